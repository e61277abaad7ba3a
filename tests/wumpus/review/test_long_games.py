"""A long game is reviewed in full, with work in proportion to its length."""

from dataclasses import replace

from pytest import approx

from fogwalk import play
from fogwalk.catalog import find_rules
from fogwalk.core.grid import Size
from fogwalk.wumpus.reasoning.carried import Places
from fogwalk.wumpus.reasoning.facts import Facts
from fogwalk.wumpus.review import review
from fogwalk.wumpus.review.estimates.luck import estimated_luck
from fogwalk.wumpus.rules.world import Board

RULES = find_rules("classic").with_options(pits=0.0)


def test_a_review_reads_each_clue_a_few_times_and_seldom_copies_them(monkeypatch):
    record = play(RULES, "safe", world=Board(Size(24, 24), frozenset(), (0, 23), (12, 12)))
    read, copied, given, copy = [], [], Places.given, Facts.copy
    monkeypatch.setattr(Places, "given", lambda *args: read.extend(args[1]) or given(*args))
    monkeypatch.setattr(Facts, "copy", lambda facts: copied.append(len(facts.clues)) or copy(facts))
    review(record)
    clues = len(set(read))
    assert clues > 2500 and len(read) < 3 * clues and sum(copied) < 3 * clues


def test_luck_on_the_robots_board_does_not_read_the_clues_again_for_each_outcome(monkeypatch):
    record = play("robot", "safe", size=Size(12, 12), pits=0.02, seed=1)
    read, given = [], Places.given
    monkeypatch.setattr(Places, "given", lambda *args: read.extend(args[1]) or given(*args))
    estimated_luck(record)
    assert len(record.actions) > 50 and len(read) < 10 * len(set(read))


def test_every_wasted_turn_late_in_a_long_game_has_its_regret():
    record = play(RULES, "safe", world=Board(Size(16, 16), frozenset(), (0, 15), (8, 8)))
    for step in (200, 230):
        actions = (*record.actions[:step], "left", "right", *record.actions[step:])
        assert sum(review(replace(record, actions=actions)).regrets[step : step + 2]) == approx(2)


def test_a_blunder_late_in_a_long_game_is_still_found():
    world = Board(Size(16, 16), frozenset(), (0, 15), (8, 8))
    record = play(RULES, "safe", world=world)
    rash = replace(record, actions=tuple(action for action in record.actions if action != "grab"))
    found = review(rash)
    assert found.moves[-1].verdict == "blunder"


def test_the_luck_of_a_safe_search_averages_zero_over_the_places_of_the_gold():
    size = Size(9, 9)
    worlds = [Board(size, frozenset(), (8, 8), cell) for cell in size.cells() if cell != (0, 0)]
    records = [play(RULES, "safe", world=world) for world in worlds]
    # These steps of each game are a safe search with many ways on, and are far from the wumpus.
    lucks = [sum(estimated_luck(replace(each, actions=each.actions[:7])).moves[3:]) for each in records]
    assert any(lucks) and sum(lucks) == approx(0, abs=1e-6)
