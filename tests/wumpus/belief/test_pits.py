from math import exp

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from fogwalk.core.files.text import Source
from fogwalk.core.grid import Size
from fogwalk.wumpus.formats.positions import read_puzzles
from fogwalk.wumpus.reasoning.odds import pits
from fogwalk.wumpus.reasoning.odds.pits import pit_odds
from fogwalk.wumpus.reasoning.tangles import TooWide, narrow_order
from fogwalk.wumpus.review.positions import puzzle_hint
from tests.wumpus import oracle

CELLS = Size(3, 3).cells()


def chequered(size):
    """A breeze on every black square: the widest frontier that there is."""
    return [size.around(cell) for cell in size.cells() if sum(cell) % 2]


@given(
    st.lists(st.frozensets(st.sampled_from(CELLS), min_size=1, max_size=4), max_size=9),
    st.sampled_from([0.001, 0.2, 0.9, 1]),
)
def test_odds_equal_enumeration(breezes, chance):
    fitting = [some for some in oracle.subsets(CELLS) if all(some & breeze for breeze in breezes)]
    weights = {some: oracle.chance_of(some, CELLS, chance) for some in fitting}
    total, found = sum(weights.values()), pit_odds(breezes, chance)
    assert exp(found.log_chance) == approx(total)
    for cell in CELLS:
        assert found.odds.get(cell, chance) == approx(sum(weights[s] for s in fitting if cell in s) / total)


def test_a_long_frontier_neither_underflows_nor_costs_more_than_its_length(monkeypatch):
    monkeypatch.setattr(pits, "MAX_CASES", 2 * 2001)
    odds = pit_odds([[(x, 0), (x + 1, 0)] for x in range(2000)], 1e-12).odds
    assert odds[1001, 0] == approx(1, abs=1e-3)  # the one way to explain them with a thousand pits
    assert odds[1000, 0] == approx(0, abs=1e-3)


def test_the_sweep_follows_a_frontier_that_branches(monkeypatch):
    """A cross of two combs, which any straight sweep cuts in dozens of places."""
    monkeypatch.setattr(pits, "MAX_CASES", 50_000)
    teeth = [[(x, y), (x, y + 1)] for x in range(0, 60, 2) for y in range(60)]
    spine = [[(x, 0), (x + 2, 0)] for x in range(0, 58, 2)]
    comb = teeth + spine
    turned = [[(-y, -x) for x, y in breeze] for breeze in comb]
    odds = pit_odds(comb + turned, 0.2).odds
    assert odds[10, 7] == approx(odds[-7, -10])


def test_a_wide_tangle_gives_symmetric_odds():
    odds = pit_odds(chequered(Size(11, 11)), 0.1).odds
    assert all(odds[x, y] == approx(odds[10 - y, x]) for x, y in odds)


def test_a_case_takes_no_more_memory_in_a_longer_tangle():
    def bits(length):
        tangle = frozenset(map(frozenset, chequered(Size(length, 4))))
        return max(turn.beside for turn in pits._turns(tangle, narrow_order(tangle))).bit_length()

    assert bits(100) == bits(20)


def test_a_frontier_too_wide_is_refused():
    with pytest.raises(TooWide, match="450 cells depend on one another"):
        pit_odds(chequered(Size(30, 30)), 0.2)


@pytest.mark.parametrize("name", ["2015", "2016"])
def test_every_published_misio_answer(corpus, name):
    puzzles = read_puzzles(Source.open(corpus / "misio" / f"{name}.in"))
    ours = [chance for puzzle in puzzles for row in puzzle_hint(puzzle).to_json()["pit"] for chance in row]
    published = [float(word) for word in (corpus / "misio" / f"{name}.out").read_text().split()]
    assert len(puzzles) == 11
    assert [round(chance, 2) for chance in ours] == published
