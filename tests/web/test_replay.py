"""Replays, and the notes in them."""

from dataclasses import replace
from functools import partial

import pytest

from fogwalk import Bot, play, read_world
from fogwalk.catalog import find_bot, find_rules
from fogwalk.core.bot import Entrant
from fogwalk.core.record import Record
from fogwalk.core.scene import Notes
from fogwalk.core.world_source import WorldSource
from fogwalk.web.export import replay_html
from fogwalk.web.families.wumpus_review import review_panel
from fogwalk.web.functions import replay
from fogwalk.web.functions.replay import play_and_replay, replay_of


def test_a_record_of_built_in_bots_recalls_the_notes_that_they_kept():
    bots = [find_bot("race", name) for name in ("ki", "fooker")]
    record, live = play_and_replay(find_rules("race"), WorldSource(seed=7), bots)
    assert replay_of(record) == live
    assert "clear and new" in live["views"][0][0]["text"]


def test_a_bot_that_only_shares_a_built_in_name_is_not_given_its_notes():
    record = replace(play("uci", "random", seed=3), bot="safe")
    assert replay_of(record)["players"][0]["hinted"]


@pytest.mark.parametrize(
    "notes", [None, Notes(heat={(0, 0): float("nan")}), Notes(route=[1]), Notes({"a": "b"})]
)
def test_faulty_notes_are_reported_and_do_not_cost_the_game(notes):
    class Careless(Bot):
        def act(self, percept):
            return "climb"

        def notes(self):
            return notes

    record, shown = play_and_replay(find_rules("classic"), WorldSource(), [Entrant("careless", Careless)])
    assert record.outcome == "left"
    assert shown["views"][0][0]["text"].startswith("Its notes failed")


def test_a_very_long_game_is_thinned_and_still_ends_at_its_end(monkeypatch):
    monkeypatch.setattr(replay, "MAX_FRAMES", 100)
    record = play("amazebot", "random", seed=1)
    shown = replay_of(record)
    assert shown["stride"] > 1
    assert len(shown["truth"]) <= 101
    battery = [frame["status"]["battery"] for frame in shown["truth"] if "status" in frame]
    assert battery[-1] == record.final().energy


def test_a_race_review_blames_the_moves_only_for_their_regret():
    reviews = [review_panel(play("race", "ki", rival="fooker", seed=seed), 0) for seed in range(8)]
    for found in reviews:
        parts = {name: amount for name, amount, _ in found["parts"]}
        assert parts["slips"] == pytest.approx(-sum(slip["regret"] for slip in found["slips"]), abs=0.06)
        assert sum(parts.values()) == pytest.approx(found["total"][1])
        assert ("the rest" in parts) == ("rival's play" in found["remark"])
    assert any("rival's play" in found["remark"] for found in reviews)


def test_a_loss_that_no_slip_explains_is_explained():
    board = read_world("race", "fogwalk race 1\n. G .\n. W P\nP . .\n")
    race = partial(Record, find_rules("race"), board, bot="one", rival="other")
    outrun = race(actions=("right", "left", "left"))
    assert review_panel(outrun, 0)["lesson"].endswith(
        "The rival found the paycheck first, at (2,3) on move 1."
    )
    assert "found" not in review_panel(outrun, 1)["lesson"]
    forced = race(actions=("give up", "up"))  # a breeze at the door, and nothing else to try
    assert "chance of death was 53%" in review_panel(forced, 0)["lesson"]
    assert "chance of death" not in review_panel(race(actions=("right", "left", "down")), 1)["lesson"]


def test_an_export_is_small_and_the_same_each_time():
    records = [play("uci", "safe", seed=seed) for seed in range(5)]
    page = replay_html(records)
    assert page == replay_html(records)
    assert len(page) < 130_000
