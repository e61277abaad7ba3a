from random import Random

import pytest

import fogwalk
from fogwalk.core.grid import HEADINGS
from fogwalk.core.record import Record
from fogwalk.core.scene import Notes
from fogwalk.maze.review.audit import audit
from fogwalk.maze.rules.world import Maze
from tests.maze.pictures import RULE_SETS, record, start_game


def watch(name, bot, seed, **options):
    """A game, and the bot's notes at each step."""
    world = fogwalk.play(name, "replanner", seed=seed, **options).world
    loop, notes = start_game(name, bot, world, **options), []
    while loop.game.outcome is None:
        loop.turn()
        notes.append(loop.bots[0].notes())
    return loop.play(), notes


def where(findings):
    return [(finding.step, finding.cell, finding.claim) for finding in findings]


@pytest.mark.parametrize("bot", ["mapper", "replanner", "wall-follower", "expert"])
@pytest.mark.parametrize("name", RULE_SETS)
def test_the_built_in_bots_audit_clean(name, bot):
    for seed in range(3):
        assert not audit(*watch(name, bot, seed, size="13x10"))


def test_the_mapper_audits_clean_on_300_mazes():
    for seed in range(300):
        options = {"sight": 1} if seed % 6 == 5 else {}
        assert not audit(*watch(RULE_SETS[seed % 3], "mapper", seed, size="9x7", **options))


def test_each_error_is_given_once_at_its_first_step():
    game = record("amazebot", "S#.\n..G", "look east, look south, south, east")
    guess = {(2, 1): ("safe",)}  # true, but not seen
    notes = [Notes(), Notes(guess), Notes({(0, 0): ("safe", "wall")}), Notes(guess)]
    found = audit(game, notes)
    assert where(found.unsound) == [(1, (2, 1), "safe"), (2, (0, 0), "wall")]
    assert where(found.missed) == [(1, (1, 1), "wall")]
    assert where(found.contradictions) == [(2, (0, 0), "wall")]
    assert found.unsound[0].why == "(2,0) is marked as floor, but the bot has not sensed it."
    assert found.unsound[0].counter_example.marks[2, 1] == ("wall",)
    assert found.missed[0].why == 'Action 1 showed that (1,0) is a wall, but the notes have no "wall" there.'


def test_a_mark_that_is_dropped_later_is_missed_then():
    game = record("amazebot", "S#.\n..G", "look east, south, east")
    assert where(audit(game, [Notes(), Notes({(1, 1): ("wall",)}), Notes()]).missed) == [(2, (1, 1), "wall")]


def test_scans_can_prove_the_rechargers_cell():
    game = record("amazebot-2012", "facing east\nS..R.G", "scan, wait")
    claim = Notes({(3, 0): ("safe",)})
    assert where(audit(game, [claim, claim]).unsound) == [(0, (3, 0), "safe")]
    assert not audit(game, [Notes(), claim])


@pytest.mark.parametrize("name", ["amazebot", "amazebot-2012"])
def test_against_every_maze_that_fits_the_percepts(name):
    rules, random = fogwalk.play(name, "replanner", size=9).rules, Random(0)
    mazes = [
        Maze.of_blocks([[bits >> (3 * y + x) & 1 for x in range(3)] for y in range(3)], (0, 0), [(2, 2)])
        for bits in range(0, 256, 2)
    ]
    cells = list(mazes[0].size.cells())
    for world in random.sample(mazes, 12):
        games, truth, actions = [rules.start(maze) for maze in mazes], rules.start(world), []
        while truth.outcome is None and len(actions) < 12:
            everything = Notes(dict.fromkeys(cells, ("safe", "wall")))
            found = audit(Record(rules, world, tuple(actions)), [Notes()] * len(actions) + [everything])
            refuted = {
                (cell, "wall" if game.maze.is_floor(cell) else "safe") for game in games for cell in cells
            }
            assert {(finding.cell, finding.claim) for finding in found.unsound} == refuted
            actions.append(random.choice([action for action in rules.actions if action != "stop"]))
            for game in (truth, *games):
                game.step(actions[-1])
            games = [game for game in games if game.percept == truth.percept]


SLIPS = [
    ("x and y swapped", lambda x, y: (y, x)),
    ("x and y swapped", lambda x, y: (10 - y, x)),
    ("y upside down", lambda x, y: (x, 10 - y)),
    ("off by one", lambda x, y: (x + 1, y + 1)),
    ("off by one", lambda x, y: (x, y - 1)),
]


@pytest.mark.parametrize(("kind", "slip"), SLIPS)
@pytest.mark.parametrize("name", RULE_SETS)
def test_a_slip_with_coordinates_is_named(name, kind, slip):
    for seed in range(4):
        game, notes = watch(name, "mapper", seed, size="14x11")
        found = audit(game, [Notes({slip(*cell): marks for cell, marks in n.marks.items()}) for n in notes])
        assert {finding.kind for finding in found.unsound} == {kind}
        assert kind in found.unsound[0].why


def test_a_position_updated_after_a_bump_is_named():
    for seed in range(5):
        random, world = Random(seed), fogwalk.play("amazebot", "replanner", seed=seed).world
        ways = random.choices(HEADINGS, k=60)
        game = Record(fogwalk.play("amazebot", "replanner", size=9).rules, world, tuple(map(str, ways)))
        here, marks, notes = world.start, {}, []
        for way, state in zip([None, *ways], game.replay(), strict=True):
            here = way.ahead(here) if way else here  # the slip: it does not ask whether the move worked
            marks[here] = ("wall",) if state.percept.ok is False else ("safe",)
            notes.append(Notes(dict(marks)))
        assert {finding.kind for finding in audit(game, notes).unsound} == {"position updated after a bump"}


def test_guesses_are_not_taken_for_a_slip():
    game, notes = watch("amazebot", "mapper", 1, size="14x11")
    guesses = dict.fromkeys([(5, 5), (6, 5), (7, 5), (8, 5)], ("wall",))
    found = audit(game, [Notes(guesses | dict(note.marks)) for note in notes])
    assert {finding.kind for finding in found.unsound} == {"a mark on an unseen cell"}
