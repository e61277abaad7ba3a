"""The advisor and the referee, on a phone."""

import json

import pytest
from playwright.sync_api import expect

from tests.support import json_lines
from tests.web.driving import PHONE, drawn, packed, serious_faults, settle, visit

on_a_phone = pytest.mark.parametrize("page", [PHONE], ids=["phone"], indirect=True)


def tap(page, *names):
    for name in names:
        page.locator(".side").get_by_role("button", name=name).tap()
        settle(page)


def check_fits_a_thumb(page):
    assert serious_faults(page) == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    for button in page.locator(".side button").all():
        box = button.bounding_box()
        assert min(box["width"], box["height"]) >= 48


@on_a_phone
def test_a_run_with_a_slip_a_closed_tab_and_a_replay(page, server, tmp_path):
    visit(page, f"{server}#robot")
    page.get_by_label("Robot").select_option("east")
    expect(page.locator(".side h2")).to_have_text("Reading 1, at (1,1), facing east")
    tap(page, "Send 0", "Breeze", "Send 1")
    expect(page.locator(".orders li")).to_have_text(["back", "turn left", "forward"])
    tap(page, "Gold", "Send 8")
    expect(page.locator(".problem")).to_contain_text("conflicts with reading 1 (0 at (1,1))")
    check_fits_a_thumb(page)

    page = page.context.new_page()
    visit(page, f"{server}#robot")
    tap(page, "Breeze", "Send 1")
    expect(page.locator(".odds tr").nth(1)).to_have_text("(1,3)25%0%")
    check_fits_a_thumb(page)
    tap(page, "Undo", "Glitter", "Send 4", "Gold", "Send 8")
    expect(page.locator(".why")).to_contain_text("take it home")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download").tap()
    download.value.save_as(log := tmp_path / "run.jsonl")
    assert json_lines("replay", log)[0]["outcome"] == "won"
    assert [turn["said"] for turn in json.loads(log.read_text())["advisor"]["turns"]] == ["0", "1", "4", "8"]
    page.get_by_role("button", name="Watch it again").tap()
    expect(page.locator("main")).to_contain_text("a board that fits the readings")


@on_a_phone
def test_refereeing_a_painted_board(page, server):
    world = packed("robot", "0 0 0\n3 0 0\n0 2 1\n")
    visit(page, f"{server}#editor?rules=robot&world={world}")
    page.get_by_role("button", name="Referee it").tap()
    expect(page.locator(".call b")).to_have_text("6")
    check_fits_a_thumb(page)
    tap(page, "North")
    expect(page.locator(".call")).to_contain_text("met the wumpus at (1,2)Score −1,001")
    expect(page.locator("nav [aria-current]")).to_have_text("Robot")
    tap(page, "Undo", "Shoot", "North")
    expect(drawn(page, "dead-wumpus")).to_have_count(1)
    expect(page.locator(".call b")).to_have_text("4")
    tap(page, "Undo")
    page.get_by_label("Robot").select_option("north")
    tap(page, "Turn right", "Forward")
    expect(page.locator(".call")).to_have_text("Send9breeze, gold")
    tap(page, "Back")
    expect(page.locator(".call")).to_contain_text("Won")
    check_fits_a_thumb(page)


@pytest.mark.parametrize(
    ("route", "body", "cause"),
    [
        ("advisor", {"log": "{}"}, "not a log"),
        ("advisor", {"size": "17x17"}, "up to 16x16"),
        ("referee", {"setup": {"rules": "robot"}, "commands": ["fly"]}, "unknown action"),
    ],
)
def test_bad_requests_are_explained(client, route, body, cause):
    response = client.post(f"api/{route}", json=body)
    assert response.status_code == 400
    assert cause in response.json()["error"]
