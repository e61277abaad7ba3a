"""A plug-in's own option, from the command line, in a link and in the form."""

import json

import pytest
from playwright.sync_api import expect

from tests.support import ROOT, fogwalk
from tests.web.driving import press, serving, visit


@pytest.fixture
def plug_in(tmp_path, monkeypatch):
    """The example, as if it were installed."""
    about = tmp_path / "hot_and_cold-1.0.dist-info"
    about.mkdir()
    (about / "METADATA").write_text("Name: hot-and-cold\nVersion: 1.0\n")
    (about / "entry_points.txt").write_text(
        "[fogwalk.rules]\nhot-and-cold = hot_and_cold:RULES\n"
        "[fogwalk.bots]\nhot-and-cold.seeker = hot_and_cold:Seeker\n"
    )
    (tmp_path / "hot_and_cold.py").write_text((ROOT / "examples/hot_and_cold/hot_and_cold.py").read_text())
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))


def test_it_is_a_flag(plug_in):
    run = "run", "--rules", "hot-and-cold", "--bot", "seeker", "--json"
    game = json.loads(fogwalk(*run, "--prize", 700).stdout)
    assert game["score"] == 700 - game["steps"]
    assert "--prize N What the coin is worth." in " ".join(fogwalk("run", "--help").stdout.split())
    assert 'prize is a whole number, not "much"' in fogwalk(*run, "--prize", "much", status=2).stderr
    refused = fogwalk("run", "--rules", "classic", "--bot", "safe", "--prize", 1, status=2)
    assert "--prize does not apply to classic" in refused.stderr


def test_it_is_a_key_of_links_and_a_field_of_the_form(plug_in, page):
    with serving() as address:
        visit(page, f"{address}#cave?rules=hot-and-cold&size=2x1&prize=700")
        press(page, "right")
        expect(page.locator(".result")).to_contain_text("Score 699.")
        page.get_by_label("Prize").fill("50")
        page.keyboard.press("Enter")
        expect(page.locator(".result")).to_have_count(0)
        page.locator(".board").focus()
        press(page, "right")
        expect(page.locator(".result")).to_contain_text("Score 49.")
