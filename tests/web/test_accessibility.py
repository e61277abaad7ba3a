"""Every screen, on a projector and on a phone, light and dark."""

import pytest
from playwright.sync_api import expect

from tests.web.driving import press, serious_faults, settle, visit

SCREENS = [
    "race?seed=1",
    "maze?rules=amazebot-2012&seed=1",
    "watch?rules=amazebot&bot=replanner&rival=mapper&seed=1",
    "editor?rules=micromouse&seed=1",
    "replay",
    "cave?seed=12",
]
LOOKS = {"light": {"width": 1280, "height": 720}, "dark": {"width": 390, "height": 780}}


@pytest.mark.serve_only  # both sites show the same; test_site.py looks at what the static one adds
def test_axe_finds_nothing_serious_and_nothing_overflows(page, server):
    def check():
        settle(page)
        for scheme, size in LOOKS.items():
            page.emulate_media(color_scheme=scheme)
            page.set_viewport_size(size)
            assert serious_faults(page) == [], (page.url, scheme)
            assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), (page.url, size)

    visit(page, server)
    check()
    for screen in SCREENS:
        visit(page, f"{server}#{screen}")
        check()
    page.keyboard.press("h")
    page.keyboard.press("n")
    expect(page.locator(".hint")).to_contain_text("(")
    check()
    page.keyboard.press("n")
    press(page, "left up")
    expect(page.locator(".result")).to_be_visible()
    check()
    page.keyboard.press("Enter")
    page.locator(".slips button").first.click()
    check()
