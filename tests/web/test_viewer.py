"""Watching bots and replaying records, on the site and from a file."""

import json
import re
from dataclasses import replace
from random import Random

import pytest
from playwright.sync_api import expect

from fogwalk import play
from fogwalk.catalog import rule_names
from fogwalk.core.files.record_file import to_line
from fogwalk.core.record import Fault
from fogwalk.web import export
from fogwalk.web.functions import replay
from fogwalk.web.functions.replay import replay_of
from tests.support import fogwalk
from tests.web.driving import HOSTILE, drop, settle, status, visit


def test_play_pause_step_scrub_and_speed(page, server):
    record = play("amazebot", "replanner", seed=3)
    visit(page, f"{server}#watch?rules=amazebot&bot=replanner&seed=3")
    counter = page.locator(".counter")
    page.get_by_role("button", name="Step on").click()
    expect(counter).to_have_text(f"1 / {record.steps}")
    page.get_by_role("slider").fill("20")
    battery = replace(record, actions=record.actions[:20]).final().energy
    expect(status(page, "battery")).to_have_text(f"{battery:,}")
    expect(page.locator(".route").last).to_have_attribute("d", re.compile("L"))
    page.get_by_label("Speed").select_option("1")  # so that it is still playing on a busy machine
    page.get_by_role("button", name="Play", exact=True).click()
    page.get_by_role("button", name="Pause").click()
    page.get_by_label("Speed").select_option("300")
    page.get_by_role("button", name="Play", exact=True).click()
    expect(counter).to_have_text(f"{record.steps} / {record.steps}")
    expect(status(page, "battery")).to_have_text(f"{record.score:,}")


def test_two_bots_side_by_side_on_one_world(page, server):
    visit(page, f"{server}#watch?rules=classic&bot=safe&seed=3")
    expect(page.locator(".pane").last.locator(".odds").first).to_contain_text("%")
    page.get_by_label("Beside").select_option("random")
    expect(page.locator(".reports h2")).to_have_text(["safe", "random"])
    for tab in page.get_by_role("button", name="The truth").all():
        tab.click()
    left, right = (board.evaluate("board => board.innerHTML") for board in page.locator(".board").all())
    assert re.findall("<use[^>]+>", left) == re.findall("<use[^>]+>", right)
    assert "art-wumpus" in left
    page.set_viewport_size({"width": 390, "height": 780})
    assert len({board.bounding_box()["y"] for board in page.locator(".board").all()}) == 1


@pytest.mark.serve_only
def test_ones_own_bot_is_watched_and_its_words_stay_text(page, server):
    visit(page, f"{server}#watch")
    expect(page.locator(".reports h2")).to_have_text("mine.py")
    expect(page.locator(".notes").last).to_have_text(HOSTILE)
    expect(page.locator(".pane").last.locator(".badge-text").first).to_have_text(HOSTILE[:12])


@pytest.mark.serve_only  # it asks neither site for anything
def test_the_page_puts_frames_together_into_the_scenes_that_they_came_from(page, server):
    visit(page, server)
    for rules in rule_names():
        check_frames(page, rules)


def check_frames(page, rules):
    size = {"size": "16x16", "battery": 4000} if "amaze" in rules else {"size": "5x5", "pits": 0}
    players = {"bot": "nick", "rival": "fooker"} if rules == "race" else {"bot": "random"}
    record = play(rules, seed=5, **players, **({"size": "5x5"} if rules == "micromouse" else size))
    scenes = [game.scene(0) for game in record.replay()]
    steps = Random(1).choices(range(len(scenes)), k=25)
    pictures = page.evaluate(
        """async ([frames, steps]) => {
            const seek = (await import("fogwalk/board/picture.js")).seeker(JSON.parse(frames));
            return JSON.stringify(steps.map((step) => {
                const { marks, seen, walls, trail0, status } = seek(step);
                return [Object.fromEntries(marks), [...seen.keys()].sort(), walls.size, [...trail0], status];
            }));
        }""",
        [json.dumps(replay_of(record)["views"][0]), steps],
    )
    for step, picture in zip(steps, json.loads(pictures), strict=True):
        scene = scenes[step]
        assert picture == [
            {f"{x},{y}": " ".join(marks) for (x, y), marks in scene.marks.items()},
            sorted(f"{x},{y}" for x, y in scene.seen),
            len(scene.walls or ()),
            [list(point) for point in scene.pieces[0].trail],
            scene.status,
        ]


def test_an_exported_replay_works_from_disk_and_asks_for_nothing(page, tmp_path):
    records, file = tmp_path / "games.jsonl", tmp_path / "games.html"
    games = [play("robot", "safe", seed=1), play("race", "ki", rival="nick"), play("micromouse", "mapper")]
    records.write_text("".join(map(to_line, games)))
    fogwalk("replay", records, "--html", file)
    requests = []
    page.on("request", lambda request: request.url.startswith("data:") or requests.append(request.url))
    visit(page, file.as_uri())
    expect(page.locator(".analysis")).to_contain_text("Skill and luck")
    page.get_by_label("Game").select_option(index=1)
    expect(page.locator(".notes").last).to_contain_text("clear and new")
    page.get_by_label("Game").select_option(index=2)
    page.get_by_role("button", name="Last step").click()
    expect(status(page, "score")).to_have_text(f"{games[2].score:g}")
    expect(page.locator(".analysis")).to_contain_text("Where the energy went")
    assert requests == [file.as_uri()]


def test_an_export_of_very_many_games_stops_and_says_so(page, tmp_path, monkeypatch):
    monkeypatch.setattr(export, "MAX_GAMES", 3)
    endless = (play("robot", "safe", seed=seed) for seed in range(10**9))
    (tmp_path / "many.html").write_text(export.replay_html(endless), "utf-8")
    visit(page, (tmp_path / "many.html").as_uri())
    expect(page.get_by_label("Game").locator("option")).to_have_count(3)
    expect(page.locator("main")).to_contain_text("this file ends after game 3")


@pytest.mark.serve_only
@pytest.mark.parametrize("where", ["site", "file"])
def test_hostile_names_show_as_text(page, server, tmp_path, where):
    fault = Fault(HOSTILE, f"</script>{HOSTILE}$script<!--games-->", 0)
    record = replace(play("robot", "safe"), name=HOSTILE, bot=HOSTILE, actions=(), faults=(fault,))
    if where == "site":
        visit(page, server)
        drop(page, "games.jsonl", to_line(record) * 2)
    else:
        (tmp_path / "page.html").write_text(export.replay_html([record, record]), "utf-8")
        visit(page, (tmp_path / "page.html").as_uri())
    for place in "h1", ".reports h2", ".reports pre", ".tabs", "select[name=Game]":
        expect(page.locator(place)).to_contain_text(HOSTILE)
    settle(page)
    expect(page.locator("main script, main img")).to_have_count(0)


def test_a_board_too_large_to_show_costs_an_export_only_that_game(page, tmp_path, monkeypatch):
    monkeypatch.setattr(replay, "MAX_CELLS", 16)
    records = [play("robot", "safe", size="5x5"), play("robot", "safe")]
    (tmp_path / "page.html").write_text(export.replay_html(records), "utf-8")
    visit(page, (tmp_path / "page.html").as_uri())
    expect(page.locator("main")).to_contain_text("a 5x5 board is too large")
    page.get_by_label("Game").select_option(index=1)
    expect(page.locator(".board")).to_have_count(2)
