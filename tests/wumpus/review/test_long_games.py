"""A long game is reviewed with little more work than a short one, and no less fairly."""

from dataclasses import replace

from pytest import approx

from fogwalk import play
from fogwalk.catalog import find_rules
from fogwalk.core.grid import Size
from fogwalk.wumpus.reasoning.belief import Belief
from fogwalk.wumpus.review import review
from fogwalk.wumpus.review.estimates.luck import estimated_luck
from fogwalk.wumpus.rules.world import Board

RULES = find_rules("classic").with_options(pits=0.0)


def test_a_long_game_needs_few_more_beliefs_than_its_opening(monkeypatch):
    world = Board(Size(40, 40), frozenset(), (0, 39), (20, 20))
    record, made, make = play(RULES, "safe", world=world), [], Belief.__init__
    monkeypatch.setattr(Belief, "__init__", lambda *arguments: made.append(1) or make(*arguments))
    found = review(record)
    assert record.steps > 1400 and len(made) < 300
    assert found.skipped > 1200


def test_a_blunder_late_in_a_long_game_is_still_found():
    world = Board(Size(16, 16), frozenset(), (0, 15), (8, 8))
    record = play(RULES, "safe", world=world)
    rash = replace(record, actions=tuple(action for action in record.actions if action != "grab"))
    found = review(rash)
    assert found.skipped and found.moves[-1].verdict == "blunder"


def test_the_luck_of_a_safe_search_averages_zero_over_the_places_of_the_gold():
    size = Size(9, 9)
    worlds = [Board(size, frozenset(), (8, 8), cell) for cell in size.cells() if cell != (0, 0)]
    records = [play(RULES, "safe", world=world) for world in worlds]
    # These steps of each game are a safe search with many ways on, and are far from the wumpus.
    lucks = [sum(estimated_luck(replace(each, actions=each.actions[:7])).moves[3:]) for each in records]
    assert any(lucks) and sum(lucks) == approx(0, abs=1e-6)
