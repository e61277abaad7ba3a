"""The trace, the audit, retrying a move, and the links of a review."""

import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from fogwalk import Bot, Notes, play
from fogwalk.core.files.record_file import to_line
from fogwalk.core.record import Fault
from fogwalk.web.export import replay_html
from fogwalk.web.functions import call
from tests.web.driving import HOSTILE, drop, open_file, settle, visit
from tests.wumpus.oracle import record_of

RASH = replace(record_of("uci", ". . W / . G . / . . P", "forward forward"), bot="you")


class Wishful(Bot):
    def act(self, percept):
        print(HOSTILE)
        return "climb"

    def notes(self):
        return Notes({(2, 0): ("safe",)}, text=HOSTILE)


def review_of(setup, actions, rival=None):
    record = call("start_game", {"setup": setup, "rival": rival, "actions": actions})["record"]
    return call("review", {"record": record, "seat": int(bool(rival))})


def test_a_file_shows_the_trace_and_the_audit_as_text(page, tmp_path):
    (tmp_path / "page.html").write_text(replay_html([play("uci", Wishful, seed=3, trace=True)]), "utf-8")
    visit(page, (tmp_path / "page.html").as_uri())
    expect(page.locator(".line-prints")).to_contain_text(HOSTILE)
    expect(page.locator(".line-notes")).to_contain_text(HOSTILE)
    expect(page.locator(".line-finding").first).to_contain_text("(3,1)")
    expect(page.locator(".pane .finding").last).to_have_attribute("d", re.compile("M"))
    page.locator(".findings summary").click()
    expect(page.locator(".findings .board")).to_be_visible()
    expect(page.locator("main script, main img")).to_have_count(0)


def test_a_person_retries_a_mistake_before_seeing_the_answer(page, server):
    visit(page, server)
    drop(page, "games.jsonl", to_line(RASH))
    retry = page.get_by_role("button", name="Retry this move")
    expect(retry).to_be_visible()
    expect(page.get_by_text("Better to").locator("visible=true")).to_have_count(0)
    expect(page.locator(".board .better").last).to_have_attribute("d", "")
    retry.click()
    page.get_by_role("button", name="Forward").click()
    expect(page.locator(".judgement")).to_contain_text("Not yet. The chance of a pit at (3,1)")
    page.get_by_role("button", name="Try again").click()
    for action in ["Left", "Left", "Forward", "Right", "Forward"]:
        page.get_by_role("button", name=action, exact=True).click()
    expect(page.locator(".judgement.good")).to_be_visible()
    page.get_by_role("button", name="Back to the review").click()
    expect(page.locator(".reason").last).to_contain_text("Better to go to (1,2)")


@pytest.mark.serve_only  # a reload is slow on the static site, and this is the page's work alone
def test_a_list_keeps_its_game_over_a_reload_and_a_review_has_a_link(page, server):
    games = [RASH, play("race", "ki", rival="nick", seed=1)]
    visit(page, server)
    drop(page, "games.jsonl", "".join(map(to_line, games)) + to_line(RASH)[:50])
    expect(page.locator("main")).to_contain_text("Only the games before this line are shown")
    picker = page.get_by_label("Game")
    expect(picker.locator("option").last).to_have_text(re.compile("race, .*Ki .* against Nick"))
    picker.focus()
    picker.select_option(index=1)
    expect(page.locator("h1")).to_contain_text("race")
    settle(page)
    step = int(page.get_by_role("slider").input_value())
    page.keyboard.press("ArrowLeft" if step else "ArrowRight")
    step = step - 1 if step else 1
    expect(page).to_have_url(re.compile(f"game=2&step={step}$"))
    page.reload()
    expect(page.get_by_role("slider")).to_have_value(str(step))
    page.evaluate("navigator.clipboard.writeText = async (text) => void (window.copied = text); 0")
    page.get_by_role("button", name="Copy link").click()
    expect(page.get_by_text("link to this review is copied").first).to_be_visible()
    link = page.evaluate("sessionStorage.clear(), window.copied")
    page.goto("about:blank")
    visit(page, link)
    expect(page.locator(".reports h2")).to_have_text(["Ki", "Nick"])
    expect(page.get_by_role("slider")).to_have_value(str(step))
    page.goto(link[:-40])
    expect(page.locator("main")).to_contain_text("cut short or damaged")


@pytest.mark.serve_only
def test_two_bots_show_where_they_first_differ(page, server):
    one, other = (play("uci", bot, seed=3).actions for bot in ("safe", "random"))
    step = next(step for step, pair in enumerate(zip(one, other, strict=False)) if pair[0] != pair[1])
    visit(page, f"{server}#watch?rules=uci&bot=safe&rival=random&seed=3")
    page.get_by_role("button", name=f"They first differ on move {step + 1}").click()
    expect(page.get_by_role("slider")).to_have_value(str(step))


def test_the_graph_falls_by_the_regret_at_every_marked_move():
    panels = [review_of({"rules": "race", "seed": 3}, ["right", "left", "right", "give up"], "fooker")]
    panels += [call("review", {"record": to_line(play("uci", "random", seed=seed))}) for seed in range(8)]
    for panel in panels:
        values = dict(panel["curve"])
        for slip in panel["slips"]:
            fall = values[slip["step"]] - values[slip["step"] + 0.5]
            assert fall == pytest.approx(slip["regret"], abs=1.1 if slip["regret"] > 2 else 0.011)
        assert sum(amount for _, amount, _ in panel["parts"]) == pytest.approx(panel["total"][1])
    assert panels[0]["curve"][-1][1] < -0.5 and panels[0]["result"] == 0


def test_a_crashed_bot_shows_no_stale_odds_and_its_crash_is_marked():
    game = play("uci", "safe", seed=3, trace=True)
    crashed = replace(game, actions=game.actions[:1], notes=game.notes[:1], prints=())
    line = to_line(replace(crashed, faults=(Fault("crashed", "", 1),)))
    first, last = call("replay", {"record": line})["views"][0]
    assert last["heat"] == dict.fromkeys(first["heat"])
    panel = call("review", {"record": line})
    assert (panel["slips"][-1]["verdict"], panel["opensAt"]) == ("fault", 1)
    assert "No move stands out" not in panel["lesson"]


def test_a_puzzle_is_judged_by_its_guesses():
    setup = {"rules": "classic", "seed": 735811, "puzzle": "hard"}
    panel = call("review", {"record": call("watch_bots", {"setup": setup, "bots": ["safe"]})["record"]})
    assert panel["lesson"] == "Solved without a guess."
    assert not any("luck" in name for name, _, _ in panel["parts"])


def test_a_file_whose_only_line_is_cut_off_is_refused():
    with pytest.raises(Exception, match="line 1: not a record"):
        open_file(to_line(RASH)[:50].encode(), "games.jsonl", "classic")
