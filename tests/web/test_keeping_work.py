"""Double taps, lag, Back and reload, on each page that holds work."""

import re
from pathlib import Path
from random import Random

import pytest
from playwright.sync_api import expect

from fogwalk import read_world
from fogwalk.catalog import find_rules
from tests.web.driving import (
    PHONE,
    add_lag,
    drawn,
    drop,
    intercept,
    packed,
    press,
    settle,
    spot,
    status,
    visit,
)

CAVE = "fogwalk cave 1\n. . . P\n. . . .\n. . . .\n. . . G\n"
on_a_phone = pytest.mark.parametrize("page", [PHONE], ids=["phone"], indirect=True)
pytestmark = (
    pytest.mark.serve_only
)  # a reload of the static site costs a new Python; test_firefox.py has some


def button(page, name):
    return page.get_by_role("button", name=name, exact=True).first


def double_tap(element):
    """The second tap goes to whatever is under the finger 200 ms later."""
    element.evaluate(
        """async (element) => {
            const { x, y, width, height } = element.getBoundingClientRect();
            for (const detail of [1, 2]) {
                const under = document.elementFromPoint(x + width / 2, y + height / 2);
                under.dispatchEvent(new MouseEvent("click", { bubbles: true, detail }));
                await new Promise((later) => setTimeout(later, 200));
            }
        }"""
    )


def saved(page):
    with page.expect_download() as download:
        button(page, "Download").click()
    return download.value.suggested_filename, Path(download.value.path())


def test_moves_typed_during_lag_are_all_played_even_over_back_and_reload(page, server):
    visit(page, server)
    visit(page, f"{server}#cave?rules=classic&seed=1&world={packed('classic', CAVE)}")
    add_lag(page, 300)
    for key in ["ArrowLeft", "ArrowRight"] * 3 + ["ArrowUp"]:
        page.keyboard.press(key)
    page.mouse.click(*spot(page, 2, 0))  # next to where the typed moves will end
    expect(status(page, "score")).to_have_text("−8")
    for key in "ArrowUp", "g", "g":
        page.keyboard.press(key)
    page.go_back()
    page.get_by_role("navigation").get_by_role("link", name="Cave").click()
    expect(page.locator(".news")).to_have_text("There is no gold here to grab. (−1)")
    page.reload()
    expect(status(page, "score")).to_have_text("−11")
    expect(status(page, "carrying")).to_contain_text("gold")


def test_moves_that_failed_are_counted_and_can_be_sent_again(page, server):
    visit(page, f"{server}#cave?rules=classic&seed=1&world={packed('classic', CAVE)}")
    held = []
    intercept(page, "**/move", lambda route: held.append(route))
    with page.expect_request("**/move"):
        page.keyboard.press("ArrowUp")
    page.keyboard.press("ArrowUp")
    held[0].abort()
    expect(page.locator("#banner")).to_contain_text("Your last 2 moves were not played.")
    page.unroute("**/move")
    button(page, "Try again").click()
    expect(status(page, "score")).to_have_text("−2")
    page.errors.clear()


@on_a_phone
def test_nothing_ends_or_replaces_a_game_by_accident(page, server):
    visit(page, f"{server}#race?rival=ki&seed=3")
    press(page, "right")
    link = page.url
    page.get_by_role("link", name="Ki", exact=True).tap()
    assert page.url == link

    world = packed("uic", "fogwalk cave 1\nW P P\nG . .\n")
    visit(page, f"{server}#cave?rules=uic&seed=1&world={world}")
    press(page, "g")
    page.keyboard.press("Space")  # "do nothing" under these rules
    expect(page.locator(".result h2")).to_have_text("You got the gold")

    visit(page, f"{server}#cave?rules=classic&seed=1&world={packed('classic', CAVE)}")
    double_tap(button(page, "Climb"))
    expect(page.locator("#banner")).to_have_text("Once more to climb, which ends your game with no gold.")
    expect(page.locator("#banner")).to_be_empty()
    page.keyboard.press("c")  # the warning has faded, so this is a first press again
    expect(page.locator("#banner")).to_contain_text("Once more")
    expect(status(page, "score")).to_have_text("0")
    press(page, "c")
    expect(page.locator(".result h2")).to_have_text("You left empty-handed")


@on_a_phone
def test_the_advisor_invents_no_reading_and_loses_no_run(page, server):
    visit(page, f"{server}#robot")
    heading = page.locator(".side h2")
    double_tap(button(page, "Send 0: nothing"))
    settle(page)
    expect(heading).to_contain_text("Reading 2,")
    add_lag(page, 1000)
    double_tap(button(page, "Send 0: nothing"))
    visit(page, server)  # before the answer
    page.go_back()
    expect(heading).to_contain_text("Reading 3,")
    button(page, "Undo").tap()
    expect(page.locator(".undone")).to_contain_text("Do not drive the old orders again")
    page.reload()
    expect(heading).to_contain_text("Reading 2,")
    expect(page.locator(".orders")).to_have_count(0)

    intercept(page, "**/advisor", lambda route: route.abort(), times=1)
    button(page, "Go home").tap()
    expect(page.locator("#banner")).to_contain_text("connection")
    button(page, "Go home").tap()
    expect(page.locator(".orders li")).to_have_count(2)
    expect(page.locator("#banner")).to_be_empty()
    page.errors.clear()

    button(page, "New run").tap()
    assert page.errors.pop() == "dialog: The robot has not finished this run. Begin a new one?"
    page.evaluate("window.confirm = () => true")
    button(page, "New run").tap()
    button(page, "Last run").tap()
    expect(page.locator(".orders li")).to_have_count(2)


@on_a_phone
def test_the_referee_invents_no_move_and_loses_no_run(page, server):
    world = packed("robot", "0 0 2\n0 0 0\n0 0 0\n")
    visit(page, f"{server}#referee?seed=1")
    visit(page, f"{server}#referee?world={world}")
    board, reading = page.locator(".board"), page.locator(".call b")
    add_lag(page, 300)
    double_tap(button(page, "North"))
    settle(page)
    expect(board).to_have_attribute("aria-label", re.compile(r"Player at \(1,2\)"))
    page.go_back()
    button(page, "Last run").tap()
    page.get_by_role("link", name="Paint a board").tap()
    button(page, "Referee it").tap()
    button(page, "North").tap()
    button(page, "East").tap()
    expect(reading).to_have_text("4")
    page.reload()
    button(page, "North").tap()  # off the board
    button(page, "Start again").tap()
    button(page, "Undo").tap()
    button(page, "Undo").tap()
    expect(reading).to_have_text("4")


def test_the_editor_gives_out_what_is_painted_while_the_verdict_is_slow(page, server):
    visit(page, f"{server}#editor?rules=classic&world={packed('classic', CAVE)}")
    intercept(
        page, "**/judge_world", lambda route: route.request.post_data_json["graded"] or route.continue_()
    )
    page.mouse.click(*spot(page, 1, 1))
    assert read_world("classic", saved(page)[1]).pits == {(1, 1), (3, 3)}
    friend = page.context.new_page()
    visit(friend, page.url)
    expect(drawn(friend, "pit")).to_have_count(2)
    downloads = []
    page.on("download", lambda download: downloads.append(download))
    double_tap(button(page, "Download"))
    button(page, "Play it").click()
    expect(page.locator("h1")).to_have_text("Cave")
    press(page, "up")
    expect(status(page, "senses")).to_have_text("breeze")
    assert len(downloads) == 1


def test_the_editor_undoes_clearing_shrinking_and_other_rules_over_back_and_reload(page, server):
    visit(page, f"{server}#editor?rules=robot&world={packed('robot', CAVE)}")
    page.mouse.click(*spot(page, 0, 0))
    expect(page.locator(".verdict")).to_contain_text("Not a world yet")
    page.reload()
    settle(page)
    pits = drawn(page, "pit")
    expect(pits).to_have_count(2)
    page.get_by_label("Width").fill("2")
    button(page, "Clear").click()
    expect(pits).to_have_count(0)
    page.get_by_role("link", name="micromouse").click()
    expect(page.locator(".board.mouse")).to_be_visible()
    button(page, "Undo").click()
    expect(page.locator(".board.robot")).to_be_visible()
    page.keyboard.press("Control+z")
    expect(pits).to_have_count(1)
    page.keyboard.press("Control+z")
    expect(page.get_by_label("Width")).to_have_value("4")
    button(page, "Redo").click()
    button(page, "Undo").click()
    page.get_by_role("link", name="classic").click()
    expect(page.locator(".verdict")).to_contain_text("A pit is on the start")
    page.go_back()
    expect(page.locator(".verdict")).to_contain_text("Not a world yet")
    expect(pits).to_have_count(2)


def test_erasing_a_thin_wall_leaves_the_goal_beside_it(page, server):
    maze = "+---+---+\n|   | G |\n+   +   +\n| S   G |\n+---+---+\n"
    visit(page, f"{server}#editor?rules=micromouse&world={packed('micromouse', maze)}")
    button(page, "Erase").click()
    page.mouse.click(*spot(page, 0.58, 1))
    assert read_world("micromouse", saved(page)[1]) == read_world("micromouse", maze.replace("| G", "  G"))


def test_a_dropped_maze_keeps_its_recharger_name_and_format(page, server):
    rules = find_rules("amazebot-2012")
    content = rules.write(rules.generate(Random(1)), "amazebot")
    visit(page, server)
    drop(page, "week 3.maze", content)
    expect(drawn(page, "recharger")).to_have_count(1)
    page.get_by_label("Width").fill("45")
    page.keyboard.press("Enter")
    expect(page.locator(".verdict")).to_contain_text("The amazebot format cannot hold this world")
    expect(page.get_by_label("Format").locator("option")).to_have_text(["fogwalk"])
    add_lag(page, 500)
    button(page, "Undo").click()
    assert saved(page)[0] == "week 3.maze"  # even before the verdict has offered that format again
    settle(page)
    page.reload()
    settle(page)
    name, path = saved(page)
    assert (name, path.read_text()) == ("week 3.maze", content)


@pytest.mark.filterwarnings("ignore:.*a map alone")
def test_real_files_come_back_equal_through_the_browser(page, server, corpus):
    folders = "wsu/worlds", "robot/boards", "amazebot/drawn", "micromouse/halfsize", "micromouse/twins"
    paths = [min(path for path in (corpus / folder).rglob("*") if path.is_file()) for folder in folders]
    for path in [*paths, corpus / "hcmus/kieuconghau-map_1.txt", corpus / "movingai/arena.map"]:
        visit(page, server)
        drop(page, path.name, path.read_bytes())
        expect(page.locator(".file b")).to_have_text(path.name)
        button(page, "Clear").click()
        button(page, "Undo").click()
        rules = re.search("rules=([^&]+)", page.url)[1]
        name, copy = saved(page)
        assert (name, read_world(rules, copy)) == (path.name, read_world(rules, path))
