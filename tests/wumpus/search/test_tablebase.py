"""The tablebase, held equal to the compiled solver."""

import io
import zipfile
from random import Random

import pytest

from fogwalk.wumpus.rules.cave import CLASSIC
from fogwalk.wumpus.search.solver import Solver, solver_for
from fogwalk.wumpus.search.tablebase.cave import CAVE
from fogwalk.wumpus.search.tablebase.file_format import BEST_PLAY
from fogwalk.wumpus.search.tablebase.lookup import NotInTablebase, Tablebase
from fogwalk.wumpus.search.tablebase.store import tablebase_files


@pytest.fixture(scope="module")
def files():
    return tablebase_files()


def states(solver, seed, carelessness):
    """The states of a game in which some of the moves are made at random."""
    random = Random(seed)
    game = CLASSIC.start(CLASSIC.generate(random))
    state = solver.after(solver.start, "", game.percept)
    while game.outcome is None and game.steps < 80:
        yield state
        action = solver.best_actions(state)[0]
        if random.random() < carelessness:
            action = random.choice(["forward"] * 6 + ["left", "right"] * 2 + ["shoot", "grab"])
        game.step(action)
        state = solver.after(state, action, game.percept)


@pytest.mark.parametrize("carelessness", [0.1, 0.5, 1])
def test_every_action_is_worth_what_the_solver_says_even_after_bad_play(files, carelessness):
    solver, table = solver_for(CAVE), Solver(CAVE, Tablebase(files.__getitem__))
    assert table.optimum == pytest.approx(solver.optimum, abs=1e-9)
    for seed in range(150):
        for state in states(solver, seed, carelessness):
            assert table.action_values(state) == pytest.approx(solver.action_values(state), abs=2e-10), state
            assert table.best_actions(state) == solver.best_actions(state), state


def test_one_file_holds_all_that_the_expert_reads(files):
    bundle = zipfile.ZipFile(io.BytesIO(files[BEST_PLAY]))
    table = Solver(CAVE, Tablebase(bundle.read))
    for seed in range(1000):
        assert list(states(table, seed, 0)) == list(states(solver_for(CAVE), seed, 0))


def test_the_files_are_small(files):
    assert len(files[BEST_PLAY]) < 3e6
    assert max(len(content) for name, content in files.items() if name != BEST_PLAY) < 40e3


def test_what_the_rules_cannot_make_has_no_value(files):
    table = Solver(CAVE, Tablebase(files.__getitem__))
    with pytest.raises(NotInTablebase):
        table.value(table.start._replace(seen=1, lairs=0b1100_0000_0000_0000))
