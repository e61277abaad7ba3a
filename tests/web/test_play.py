"""People play, in a real browser."""

import re
from functools import partial

import pytest
from playwright.sync_api import expect

from fogwalk import play
from fogwalk.catalog import find_rules
from tests.web.driving import PHONE, drawn, packed, press, serving, settle, spot, status, visit

CAVE = """fogwalk cave 1
. . . P
W . . .
. G . .
. . P .
"""
OFFICE = """fogwalk race 1
. . . . .
. G . . .
. . . . .
P . . . .
. W . . .
"""


def cave(server, rules="classic"):
    return f"{server}#cave?rules={rules}&seed=1&world={packed(rules, CAVE)}"


def button(page, name):
    return page.get_by_role("button", name=name)


def test_a_whole_race_by_keyboard_and_then_the_opponents_mind(page, server):
    visit(page, f"{server}#race?rival=nick&seed=1&world={packed('race', OFFICE)}")
    expect(drawn(page, "wumpus")).to_have_count(0)
    press(page, "right down")
    expect(status(page, "carrying")).to_have_text("the paycheck")
    press(page, "up left")
    expect(page.locator(".result h2")).to_have_text("You brought the paycheck home")
    expect(page.locator(".surface use[href='#art-office-wumpus']")).to_have_count(1)

    page.keyboard.press("Enter")
    expect(button(page, "What you could know")).to_have_attribute("aria-pressed", "true")
    button(page, "What Nick knows").click()
    page.keyboard.press("Home")
    expect(page.locator(".notes").last).to_contain_text(re.compile(r"1\. (up|left): clear and new"))
    expect(page.locator(".notes").last).to_contain_text("5. down: off the board")
    expect(page.locator(".badge-text").first).to_have_text("#1")
    expect(page.locator(".key").last).to_have_text("The lowest number is chosen.")
    page.get_by_role("slider").fill("6")
    expect(page.locator(".notes").first).to_have_text("Next is move 4 by you: left")
    holder, beside = (page.locator(part).first.bounding_box() for part in (".caption .pictured", ".notes"))
    assert holder["x"] + holder["width"] <= beside["x"]
    page.keyboard.press("End")
    expect(page.locator(".counter")).to_have_text("7 / 7")
    expect(page.locator(".analysis")).to_contain_text("Skill and luck")


@pytest.mark.serve_only  # the tab is spoilt for the next test, and this is the page's work alone
def test_giving_up_takes_two_presses_and_the_rival_plays_on(page, server):
    visit(page, f"{server}#race?rival=ki&seed=1&world={packed('race', OFFICE)}")
    page.evaluate("window.setTimeout = () => 0")  # or the warning might fade before a busy machine looks
    page.keyboard.down("g")
    page.keyboard.down("g")  # held, which is no second press
    page.keyboard.up("g")
    expect(page.locator("#banner")).to_contain_text("Once more to give up")
    press(page, "g")
    expect(page.locator(".result h2")).to_have_text("Ki got the paycheck")


@pytest.mark.parametrize("page", [PHONE], indirect=True)
def test_a_lost_race_opens_at_the_worst_slip_as_the_loser_saw_it(page, server):
    visit(page, f"{server}#race?rival=nick&seed=1&world={packed('race', OFFICE)}")
    press(page, "down down down")
    button(page, "Review the game").tap()
    own = page.locator(".pane").last
    button(page, "Show the answer").tap()
    expect(own.locator(".reason")).to_contain_text("black hole at (1,2)")
    expect(own.locator(".reason")).to_be_in_viewport()

    button(page, "What Nick knows").tap()
    page.set_viewport_size({"width": 390, "height": 640})
    page.keyboard.press("Home")
    button(page, "on move 3: down").tap()
    expect(button(page, "What you could know")).to_have_attribute("aria-pressed", "true")
    expect(own.locator(".board")).to_be_in_viewport(ratio=0.99)
    expect(own.locator(".better")).to_have_attribute("d", re.compile("L"))


def test_the_result_tells_why_nobody_is_paid(page, server):
    visit(page, f"{server}#race?rival=nick&seed=1&world={packed('race', OFFICE)}")
    press(page, "right down down left down")  # into the black hole, with the paycheck
    expect(page.locator(".result")).to_contain_text("Nick was not paid either.")


def test_a_held_key_takes_one_step_in_a_cave(page, server):
    visit(page, cave(server))
    page.keyboard.down("ArrowUp")
    page.keyboard.down("ArrowUp")  # into the pit, if it counted
    page.keyboard.up("ArrowUp")
    page.keyboard.press("ArrowLeft")
    expect(status(page, "score")).to_have_text("−2")


def test_a_cave_game_and_its_review(page, server):
    visit(page, cave(server))
    press(page, "up")
    expect(status(page, "senses")).to_have_text("breeze")
    press(page, "up")
    expect(page.locator(".result h2")).to_have_text("You fell into a pit")

    button(page, "Review the game").click()
    page.get_by_role("button", name=re.compile("Blunder on move 2: forward")).click()
    button(page, "Show the answer").click()
    expect(page.locator(".why:visible")).to_contain_text("(3,1)")
    expect(page.locator(".counter")).to_have_text("1 / 2")
    expect(page.locator(".better").last).to_have_attribute(
        "d", "M150,350L50,350L50,292"
    )  # back, then to (1,2)
    expect(page.locator(".chart .blunder")).to_have_text("??")
    best, skill, luck, score = (
        float(text.replace("−", "-").replace(",", ""))
        for text in page.locator(".bars .number").all_inner_texts()
    )
    assert (best, score) == (346, -1002)
    assert best + skill + luck == score

    button(page, "Back to the game").click()
    button(page, "Start again").click()
    expect(status(page, "score")).to_have_text("0")


def test_a_click_on_a_neighbour_turns_and_walks_and_any_other_does_nothing(page, server):
    visit(page, cave(server))
    page.mouse.click(*spot(page, 3, 3))
    page.mouse.click(*spot(page, 0, 1))
    expect(status(page, "senses")).to_have_text("stench")
    page.mouse.click(*spot(page, 1, 1))
    expect(status(page, "senses")).to_have_text("glitter")
    button(page, "Grab").click()
    expect(status(page, "carrying")).to_contain_text("gold")
    expect(status(page, "score")).to_have_text("−5")


@pytest.mark.parametrize("page", [PHONE], indirect=True)
def test_a_race_by_touch(page, server):
    visit(page, f"{server}#race?rival=fooker&seed=1&world={packed('race', OFFICE)}")
    button(page, "Pencil").tap()
    button(page, "Trudy").tap()
    page.touchscreen.tap(*spot(page, 2, 2))
    expect(drawn(page, "wumpus")).to_have_count(1)
    button(page, "Pencil").tap()
    for moves, cell in enumerate([(1, 4), (1, 3), (0, 3)], 1):
        page.touchscreen.tap(*spot(page, *cell))
        expect(page.locator(".player")).to_contain_text(f"has made {moves} move")
    button(page, "Up").first.tap()
    expect(page.locator(".result h2")).to_have_text("You brought the paycheck home")


@pytest.mark.parametrize("page", [PHONE], indirect=True)
def test_stopping_takes_two_taps_running_and_the_warning_is_not_in_their_way(page, server):
    visit(page, f"{server}#maze?rules=amazebot-2012&seed=1")
    stop = button(page, "Stop").bounding_box()
    tap_stop = partial(page.touchscreen.tap, stop["x"] + stop["width"] / 2, stop["y"] + stop["height"] - 4)
    tap_stop()
    button(page, "Look ahead").tap()
    tap_stop()
    button(page, "Look left").tap()
    expect(status(page, "battery")).to_have_text("9,996")
    tap_stop()
    page.wait_for_timeout(500)  # or it would be a double tap
    tap_stop()
    expect(page.locator(".result h2")).to_have_text("You stopped short of the goal")
    button(page, "See where the energy went").tap()
    expect(page.locator(".player b")).to_have_text("stopped short")


@pytest.mark.serve_only
@pytest.mark.parametrize("page", [PHONE], indirect=True)
def test_the_smallest_phone_shows_the_board_and_the_move_buttons_together(page, server):
    page.set_viewport_size({"width": 320, "height": 568})
    for link in "race?seed=1", "cave?rules=robot&seed=1", "maze?rules=amazebot-2012&seed=1":
        visit(page, f"{server}#{link}")
        for part in ".board", ".crosses":
            expect(page.locator(part)).to_be_in_viewport(ratio=0.99)


def test_hints_give_odds_and_reasons(page, server):
    visit(page, cave(server))
    page.keyboard.press("h")
    press(page, "up")
    expect(page.locator(".hint")).to_contain_text("It is best to go to (1,2), which is safe")
    expect(page.locator(".odds:not(.far)")).to_have_text(["56%", "56%"])
    expect(page.get_by_text("Figures are the chance of death.")).to_be_visible()
    page.get_by_text("All the reasons").click()
    expect(page.locator(".hint ul")).to_contain_text("(3,1)")
    page.keyboard.press("h")
    expect(page.locator(".odds")).to_have_count(0)


def test_a_reload_keeps_the_game_and_the_pencil_marks(page, server):
    visit(page, cave(server))
    press(page, "up")
    for key in "n", "ArrowRight", "Space", "ArrowUp", "2", "Space", "n":
        page.keyboard.press(key)
    page.mouse.click(*spot(page, 3, 3), button="right")
    page.reload()
    expect(status(page, "score")).to_have_text("−1")
    expect(page.locator(".pencil")).to_have_count(3)
    press(page, "left up g")
    expect(status(page, "carrying")).to_contain_text("gold")


def test_a_link_repeats_the_world_that_its_seed_makes_anywhere(page, server):
    visit(page, f"{server}#cave?rules=wsu")
    seed = int(re.search(r"seed=(\d+)", page.url)[1])
    page.keyboard.press("c")  # it asks for a second
    press(page, "c")
    expect(page.locator(".result h2")).to_have_text("You left empty-handed")
    expect(drawn(page, "pit")).to_have_count(len(play("wsu", "safe", seed=seed).world.pits))


@pytest.mark.parametrize(
    ("rules", "bot", "options"),
    [
        ("uci", "safe", {"size": "4x4", "pits": 0}),
        ("robot", "safe", {"pits": 0}),
        ("amazebot", "replanner", {"size": "12x12"}),
        ("amazebot-2012", "replanner", {"size": "16x16"}),
        ("micromouse", "replanner", {"size": "5x5"}),
    ],
)
def test_the_keyboard_alone_wins(page, server, rules, bot, options):
    record = play(rules, bot, seed=2, **options)
    assert record.outcome == "won"
    keys = {action: key.replace("space", "Space") for key, action in find_rules(rules).KEYS.items()}
    is_maze = bot == "replanner"
    query = "&".join(f"{name}={value}" for name, value in options.items())
    visit(page, f"{server}#{'maze' if is_maze else 'cave'}?rules={rules}&seed=2&{query}")
    for action in record.actions:
        if action == "stop":
            page.keyboard.press("x")  # it asks for a second
        press(page, keys[action])
    expect(page.locator(".result")).to_contain_text(f"Score {record.score:,}.")
    page.keyboard.press("Enter")
    expect(page.locator(".analysis")).to_contain_text(
        "Where the energy went" if is_maze else "Skill and luck"
    )
    if is_maze:
        expect(page.locator(".bars tfoot .number")).to_have_text(f"{record.result.extras['energy']:,g}")


def test_a_no_guess_puzzle_is_chosen_by_difficulty(page, server):
    visit(page, f"{server}#cave")
    page.get_by_role("link", name="Hard").click()
    expect(page).to_have_url(re.compile(r"seed=\d+.*puzzle=hard"))
    expect(page.locator(".about")).to_contain_text("The hardest step: there is one wumpus")
    visit(page, page.url.replace("#cave", "#editor"))
    expect(page.locator(".verdict")).to_contain_text("No guess needed: hard")


def test_a_lost_connection_is_explained_and_the_game_outlives_the_server(page):
    with serving() as address:
        visit(page, cave(address))
        press(page, "up")
        expect(status(page, "score")).to_have_text("−1")
    page.keyboard.press("ArrowLeft")
    expect(page.locator("#banner")).to_contain_text("Is “fogwalk serve” still running?")
    with serving(port=address.rstrip("/").rpartition(":")[2]):
        page.wait_for_timeout(1000)  # a key pressed sooner is taken to follow the move that failed
        press(page, "left up")
        expect(status(page, "senses")).to_have_text("glitter")
        expect(page.locator("#banner")).to_be_empty()
    assert all("Failed to load resource" in error for error in page.errors)
    page.errors.clear()


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        ("nowhere", "no such page"),
        ("cave?rules=micromouse", "classic, uci, wsu, bth, uic, hcmus, robot"),
        ("cave?seed=x", "Seed must be a whole number"),
        ("maze?world=eNpLy08v", "cut short"),
    ],
)
def test_a_bad_link_is_explained(page, server, link, cause):
    visit(page, f"{server}#{link}")
    expect(page.locator("main")).to_contain_text(cause)
    page.get_by_role("link", name="Start afresh").click()
    expect(page.locator(".board").first).to_be_visible()
    settle(page)
    assert all("status of 400" in error for error in page.errors)
    page.errors.clear()
