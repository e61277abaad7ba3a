"""Painting worlds and opening files."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from fogwalk import play, read_world
from fogwalk.catalog import find_rules
from fogwalk.core.errors import InputError
from fogwalk.core.grid import EAST, NORTH
from fogwalk.web.functions.setups import Setup
from tests.web.driving import HOSTILE, drawn, drop, intercept, open_file, press, settle, spot, visit


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def downloaded(page, rules):
    settle(page)
    with page.expect_download() as download:
        button(page, "Download").click()
    return read_world(rules, Path(download.value.path()))


def drag(page, start, end):
    page.mouse.move(*spot(page, *start))
    page.mouse.down()
    page.mouse.move(*spot(page, *end))
    page.mouse.up()


def test_paint_a_cave_see_the_verdict_download_it_and_play_it(page, server):
    visit(page, f"{server}#editor?rules=classic")
    verdict = page.locator(".verdict")
    button(page, "Clear").click()
    expect(verdict).to_contain_text("There is no gold")
    button(page, "Gold").click()
    page.mouse.click(*spot(page, 3, 0))
    expect(verdict).to_contain_text("No guess needed: easy")
    button(page, "Pit").click()
    drag(page, (2, 0), (2, 3))
    expect(verdict).to_contain_text("Cannot be won")
    page.mouse.click(*spot(page, 2, 3))
    expect(verdict).to_contain_text("Needs a guess")
    expect(drawn(page, "breeze")).to_have_count(7)

    board = downloaded(page, "classic")
    assert (board.pits, board.gold) == ({(2, 0), (2, 1), (2, 2)}, (3, 0))
    button(page, "Play it").click()
    expect(page.locator("h1")).to_have_text("Cave")
    press(page, "up up")
    expect(page.locator(".result h2")).to_have_text("You fell into a pit")


@pytest.mark.serve_only
def test_a_dropped_world_that_needs_no_guess_is_played_as_a_puzzle(page, server):
    visit(page, f"{server}#editor?rules=classic")
    drop(page, "puzzle.txt", "fogwalk cave 1\n. . W\n. . .\n. G .\n")
    expect(page.locator(".file b")).to_have_text("puzzle.txt")
    expect(page.locator(".verdict")).to_contain_text("No guess needed")
    button(page, "Play it").click()
    expect(page.locator(".about")).to_contain_text("a puzzle that needs no guess")
    press(page, "up g left left up c")
    button(page, "Review the game").click()
    expect(page.locator(".reports")).to_contain_text("Solved without a guess.")


def test_an_unlawful_board_is_explained_and_cannot_be_played(page, server):
    visit(page, f"{server}#editor?rules=race&seed=1")
    page.mouse.click(*spot(page, 4, 0))
    expect(page.locator(".verdict")).to_contain_text("(5,1) holds the black hole")
    expect(button(page, "Play it")).to_be_disabled()


def test_paint_a_maze_of_blocks(page, server):
    visit(page, f"{server}#editor?rules=amazebot-2012&seed=1&size=16x16")
    button(page, "Clear").click()
    button(page, "Start").click()
    page.mouse.click(*spot(page, 7, 15))
    button(page, "Recharger").click()
    page.mouse.click(*spot(page, 8, 15))
    button(page, "Wall").click()
    drag(page, (6, 15), (6, 14))
    drag(page, (7, 14), (9, 14))
    page.mouse.click(*spot(page, 9, 15))
    expect(page.locator(".verdict")).to_contain_text("Cannot be won")
    maze = downloaded(page, "amazebot-2012")
    assert (maze.start, maze.recharger) == ((7, 15), (8, 15))
    assert sum(not maze.is_floor(cell) for cell in maze.size.cells()) == 6


def test_paint_thin_walls_by_keyboard_and_pointer_and_resize(page, server):
    visit(page, f"{server}#editor?rules=micromouse&seed=1&size=5x5")
    button(page, "Clear").click()
    page.keyboard.press("Shift+ArrowUp")
    page.mouse.click(*spot(page, 0.45, 0))
    expect(page.locator(".verdict")).to_contain_text("Cannot be won")
    page.get_by_label("Width").fill("7")
    page.keyboard.press("Enter")
    maze = downloaded(page, "micromouse")
    inner = [
        (cell, way) for cell in maze.size.cells() for way in (NORTH, EAST) if maze.size.holds(way.ahead(cell))
    ]
    assert maze.size == (7, 5)
    assert [edge for edge in inner if not maze.is_open(*edge)] == [((0, 0), NORTH), ((0, 0), EAST)]


def test_a_dropped_file_opens_or_is_explained(page, server):
    visit(page, server)
    drop(page, HOSTILE, "fogwalk cave 1\n. Q\n. .\n")
    expect(page.locator("#banner")).to_contain_text(f'{HOSTILE}, line 2: "Q" at column 2')
    drop(page, HOSTILE, "fogwalk cave 1\r\nW G\r\n. .\r\n".encode("utf-16"))
    expect(page.locator(".file b")).to_have_text(HOSTILE)
    expect(drawn(page, "wumpus")).to_have_count(1)
    assert all("status of 400" in error for error in page.errors)
    page.errors.clear()


@pytest.mark.serve_only  # in a browser, files are opened in turn
def test_a_slow_file_does_not_replace_one_that_was_dropped_after_it(page, server):
    visit(page, server)
    held = []

    def is_slow(request):
        return '"name":"slow"' in (request.post_data or "")

    intercept(
        page,
        "**/open_file",
        lambda route: held.append(route) if is_slow(route.request) else route.continue_(),
    )
    with page.expect_request(is_slow):
        drop(page, "slow", "fogwalk cave 1\nP G\n. W\n")
    drop(page, "quick", "fogwalk cave 1\nW G\n. .\n")
    expect(page.locator(".file b")).to_have_text("quick")
    with page.expect_event("requestfinished", is_slow):
        held[0].continue_()
    assert downloaded(page, "classic").pits == set()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"0 0 7\n0 9 0\n0 0 0\n", '(?s)^(?!.*--rules).*under race: file, line 2: "9"'),
        (b"fogwalk cave 1\nW G" + b" ." * 15 + b"\n" + b". " * 17, "^file: .* up to 16x16"),
    ],
)
def test_a_refusal_names_the_file_and_no_option_of_the_command_line(content, cause):
    with pytest.raises(InputError, match=cause):
        open_file(content, "file", "classic")


@pytest.mark.parametrize(
    ("rules", "format"),
    [
        ("classic", "uci"),
        ("classic", "wsu"),
        ("robot", "fogwalk"),
        ("race", "fogwalk"),
        ("amazebot", "fogwalk"),
        ("amazebot-2012", "amazebot"),
        ("micromouse", "micromouse"),
        ("micromouse", "maz"),
        ("micromouse", "fogwalk"),
    ],
)
def test_a_file_opens_under_rules_that_take_it_as_it_is(rules, format):
    world = play(rules, "nick" if rules == "race" else "random", seed=4).world
    content = find_rules(rules).write(world, format)
    opened = open_file(content.encode() if isinstance(content, str) else content, "file", "classic")
    assert find_rules(opened["rules"]).THEME == find_rules(rules).THEME
    assert Setup(rules=opened["rules"], world=opened["world"]).world_source().world == world
