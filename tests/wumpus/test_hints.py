from dataclasses import replace

import pytest

import fogwalk
from fogwalk import play
from fogwalk.wumpus.reasoning.odds import pits
from fogwalk.wumpus.review.hints import TOO_WIDE, hint
from tests.wumpus.oracle import record_of


@pytest.mark.parametrize(
    ("picture", "actions", "text", "route"),
    [
        (". . W G", "", "safe: no breeze or stench at (1,1). Next: forward.", [(0, 0), (1, 0)]),
        (". . W G", "forward", "that kills the wumpus, which is in the way. Next: shoot.", [(1, 0)]),
        (". G . W", "forward forward", "fetch the gold from (2,1)", [(2, 0), (1, 0)]),
        (". G . W", "forward grab", "take the gold straight home", [(1, 0), (0, 0)]),
        (". . W / . P G", "", "even the least risk, (1,2) at 56%. Next: climb.", [(0, 0)]),
        (". P W G", "", "leave: no safe cell is left.", [(0, 0)]),
    ],
)
def test_advice(picture, actions, text, route):
    notes = hint(record_of("classic", picture, actions)).notes
    assert text in notes.text
    assert notes.route == route


@pytest.mark.parametrize("rules", ["classic", "uci"])
def test_a_hint_gives_away_nothing_that_was_not_sensed(rules):
    one = hint(record_of(rules, ". . . G / . . W . / . . . . / . . P .", "forward"))
    other = hint(record_of(rules, "W . . . / P . . G / . P . P / . . . .", "forward"))
    assert (one.notes, one.to_json()) == (other.notes, other.to_json())


def test_each_seat_gets_its_own_hint():
    record = replace(play("race", "nick", rival="nick"), actions=())
    assert hint(record, 0).notes.route[0] == (4, 0)
    assert hint(record, 1).notes.route[0] == (0, 4)


def test_where_the_odds_would_take_too_long_the_logic_remains(monkeypatch):
    monkeypatch.setattr(pits, "MAX_CASES", 1)
    found = hint(record_of("classic", ". . W / . . G / . . P", "forward", pits=0.123))
    assert (found.belief, found.notes.heat) == (None, {})
    assert found.notes.marks == {(0, 1): ("safe",)}
    assert TOO_WIDE in found.notes.text
    assert found.to_json()["caveat"] == TOO_WIDE


def test_a_cave_of_one_cell_is_not_called_impossible():
    record = fogwalk.play("uci", "safe", world=".\n")
    assert hint(record).belief.is_unusual
