from dataclasses import replace

import pytest
from pytest import approx

from fogwalk.core.grid import Size
from fogwalk.wumpus.rules.cave import CLASSIC
from fogwalk.wumpus.search.solver import Problem, bounds, solve, solver_for, store
from fogwalk.wumpus.search.solver.formulas import optimistic_score, timid_score
from fogwalk.wumpus.search.solver.memory import Search
from fogwalk.wumpus.search.solver.state import first_state


def cave(size, pits, **costs):
    return Problem.of(replace(CLASSIC, pits=pits, scoring=replace(CLASSIC.scoring, **costs)), size)


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    Search(cave(Size(2, 1), 0.2), 100).lower(
        first_state(cave(Size(2, 1), 0.2))
    )  # kernels come from the usual cache
    solver_for(cave(Size(2, 1), 0.2))
    monkeypatch.setenv("FOGWALK_CACHE", str(tmp_path))
    return tmp_path / "solver"


@pytest.mark.parametrize(
    ("size", "pits", "value"),
    [
        ((2, 2), 0.2, 514.996444),
        ((3, 2), 0.2, 498.833856),
        ((2, 3), 0.2, 499.473856),
        ((3, 2), 0.1, 700.774766),
        ((3, 3), 0.2, 434.566246),
        ((4, 3), 0.2, 389.347092),
        ((4, 4), 0.2, 345.673718),
    ],
)
def test_known_values(size, pits, value):
    found = solve(cave(Size(*size), pits))
    assert found.exact
    assert found.high == approx(value, abs=1e-6)


@pytest.mark.parametrize("size", [Size(2, 1), Size(1, 9), Size(2, 2), Size(5, 2), Size(3, 4)], ids=str)
@pytest.mark.parametrize("pits", [0, 0.03, 0.2, 0.6, 1])
@pytest.mark.parametrize(
    "costs", [{}, {"action": -7, "gold": 90, "death": -20}, {"kill": 300, "turn": 1}], ids=str
)
def test_every_kind_of_bound_holds(size, pits, costs):
    problem = cave(size, pits, **costs)
    start, value = first_state(problem), solver_for(problem).optimum
    assert timid_score(problem) - 1e-9 <= value <= optimistic_score(problem) + 1e-9
    for real, easy, slots in [(1, 0.1, 10**5), (0.01, 1e-3, 10**5), (1e-3, 1e-9, 10**5), (1e-9, 1e-9, 50)]:
        search = Search(problem, slots)
        search.skip_below(real, easy)
        assert value <= search.upper(start) + 1e-9
        assert search.lower(start) <= value + 1e-9


def test_bounds_close_in_as_far_as_asked_and_can_be_taken_further(monkeypatch):
    monkeypatch.setattr(bounds, "SOLVED_CELLS", 4)
    wide, close, exact = (solve(cave(Size(4, 3), 0.2), gap) for gap in (5, 0.1, 0))
    assert wide.low <= close.low <= exact.low == exact.high <= close.high < wide.high
    assert (wide.high - wide.low <= 5, close.high - close.low <= 0.1) == (True, True)
    assert exact.high == approx(389.347092, abs=1e-6)


def test_too_little_memory_gives_bounds_and_more_memory_the_value():
    cramped = solve(cave(Size(4, 3), 0.2), memory=0.001)
    assert cramped.low < 389.347 < cramped.high
    assert solve(cave(Size(4, 3), 0.2)).exact


def test_an_interruption_keeps_the_rounds_that_were_finished():
    seen = []

    def interrupt(so_far, share):
        seen.append(so_far)
        if len(set(seen)) == 2 and share > 0:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        solve(cave(Size(5, 5), 0.2), watch=interrupt)
    assert solve(cave(Size(5, 5), 0.2), gap=1000) == seen[-1] != seen[0]


@pytest.mark.parametrize(
    "damage", [lambda old: b"", lambda old: old[:-3], lambda old: old.replace(b"4", b"7")]
)
def test_a_damaged_file_is_ignored_and_replaced(cache, damage):
    right = solve(cave(Size(3, 3), 0.2))
    (file,) = cache.iterdir()
    file.write_bytes(damage(good := file.read_bytes()))
    assert solve(cave(Size(3, 3), 0.2)) == right
    assert file.read_bytes() == good


def test_one_board_s_file_does_not_pass_for_another_s(cache):
    solve(cave(Size(3, 2), 0.2))
    (file,) = cache.iterdir()
    file.rename(cache / store._name(cave(Size(2, 3), 0.2), "bounds"))
    assert solve(cave(Size(2, 3), 0.2)).high == approx(499.473856)


def test_a_file_that_cannot_be_written_is_done_without(cache):
    (cache / store._name(cave(Size(2, 2), 0.2), "bounds")).mkdir(parents=True)
    assert solve(cave(Size(2, 2), 0.2)).high == approx(514.996444)


def test_old_tables_make_way_for_new_ones(cache, monkeypatch):
    monkeypatch.setattr(store, "KEEP_BYTES", 300)
    for tenths in range(5):
        store.save(cave(Size(4, 4), tenths / 10), "table", bytes(100))
    assert len(list(cache.iterdir())) == 2


def test_a_saved_answer_outlives_no_change_of_costs_or_of_code(cache, monkeypatch):
    usual = solve(cave(Size(2, 2), 0.2))
    for cost in ("action", "shot", "death", "gold"):
        assert solve(cave(Size(2, 2), 0.2, **{cost: -3})) != usual
    assert store.load(cave(Size(2, 2), 0.2), "bounds")
    monkeypatch.setattr(store, "_code", lambda: "another release")
    assert store.load(cave(Size(2, 2), 0.2), "bounds") is None
