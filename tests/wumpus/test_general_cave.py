"""The cave under rules other than the textbook's."""

from collections import Counter
from dataclasses import replace
from itertools import pairwise
from random import Random

import pytest
from pytest import approx

from fogwalk.catalog import find_rules
from fogwalk.core.grid import Size
from fogwalk.core.record import Record
from fogwalk.wumpus.reasoning.belief import Belief
from fogwalk.wumpus.reasoning.knowledge import follow
from fogwalk.wumpus.rules.cave import CLASSIC
from fogwalk.wumpus.rules.player import advance, new_player
from fogwalk.wumpus.rules.variant import Arrows, Movement, Placement, RuleConflict, Sensors
from fogwalk.wumpus.rules.world import Board
from tests.wumpus import oracle
from tests.wumpus.random_rules import all_boards, random_rules

NONE = frozenset()
ROW = Size(5, 1)


def after(rules, board, actions):
    return Record(rules, board, tuple(actions.split())).final()


def test_an_arrow_stops_at_the_first_live_wumpus_and_flies_over_the_dead():
    rules = replace(CLASSIC, placement=Placement(wumpuses=2), arrows=Arrows(2))
    board = Board(ROW, NONE, frozenset([(2, 0), (4, 0)]), None)
    assert after(rules, board, "shoot").wumpuses == [(4, 0)]
    game = after(rules, board, "shoot shoot shoot")
    assert (game.wumpuses, game.score, game.percept.scream) == ([], -23, False)


def test_hcmus_pays_on_pickup_and_ends_when_the_cave_is_cleared():
    rules, board = find_rules("hcmus"), Board(ROW, NONE, (3, 0), (2, 0), start=(1, 0))
    assert after(rules, board, "shoot").wumpuses == [(3, 0)]  # out of reach
    game = after(rules, board, "forward grab left right")
    assert (game.score, game.outcome, game.percept.stench) == (90, None, True)
    game.step("shoot")
    assert (game.score, game.outcome, game.percept.stench) == (-10, "won", False)
    assert after(rules, board, "climb").result()[:2] == ("left", 10)


def test_moving_wumpuses_follow_the_worlds_seed_and_a_player_never_sees_them():
    rules = replace(CLASSIC, movement=Movement(wumpus_moves_every=2))
    board = Board(Size(9, 9), NONE, (8, 8), None, seed=5)

    def path(board):
        return [game.wumpuses[0] for game in Record(rules, board, ("left",) * 12).replay()]

    steps = path(board)
    assert steps == path(board) != path(replace(board, seed=6))
    assert [before != now for before, now in pairwise(steps)] == [False, True] * 6
    for seed in range(30):
        record = oracle.wander(rules, rules.generate(Random(seed)), seed, 30)
        assert not any("wumpus" in marks for marks in record.final().scene(0).marks.values())


def test_a_player_is_not_shown_a_kill_that_it_could_not_sense():
    rules = replace(CLASSIC, sensors=Sensors(scream=False))
    games = [after(rules, Board(Size(2, 2), NONE, lair, None), "shoot forward") for lair in [(1, 0), (0, 1)]]
    assert all("wumpus" not in marks for game in games for marks in game.scene(0).marks.values())
    quiet = replace(CLASSIC, sensors=Sensors(corpse_smells=False))
    game = after(
        quiet, Board(Size(2, 2), NONE, (1, 1), None), "forward left left forward right forward right shoot"
    )
    assert "stench" in game.scene(0).marks[1, 0] and (1, 0) not in game.scene().marks


def test_one_wumpus_is_not_taken_for_several():
    with pytest.raises(ValueError, match=r"2 wumpuses; use \.wumpuses"):
        _ = Board(ROW, NONE, frozenset([(2, 0), (4, 0)]), None).wumpus


@pytest.mark.parametrize(
    ("changes", "key"),
    [
        ({"sensors": Sensors(size_told=False, bump=False)}, "sensors.bump"),
        ({"placement": Placement(pit_count=16)}, "placement.pit_count"),
        ({"placement": Placement(pit_count=14, wumpuses=2, wumpus_in_pit=False)}, "placement.wumpuses"),
        ({"placement": Placement(start=(4, 0))}, "placement.start"),
    ],
)
def test_an_impossible_combination_names_its_key(changes, key):
    with pytest.raises(RuleConflict) as refusal:
        replace(CLASSIC, **changes)
    assert refusal.value.keys[0] == key


@pytest.mark.parametrize("seed", range(6))
def test_the_generator_draws_as_the_odds_assume(seed):
    rules = random_rules(seed, [Size(2, 2)])
    rules = replace(rules, placement=replace(rules.placement, start=(0, 0)))
    chances, random = dict(all_boards(rules, (0, 0))), Random(seed)
    drawn = Counter(replace(rules.generate(random), start=(0, 0)) for _ in range(3000))
    assert drawn.keys() <= chances.keys()
    for board, chance in chances.items():
        assert drawn[board] / 3000 == approx(chance / sum(chances.values()), abs=0.03)


@pytest.mark.parametrize("seed", range(30))
def test_a_player_can_work_out_what_it_has_from_its_percepts(seed):
    rules = random_rules(seed, [Size(4, 3)], moving=(0, 2))
    record = oracle.wander(rules, rules.generate(Random(seed)), seed, 40)
    player = new_player(rules, rules.starts(record.world)[0])
    for action, game in zip(("", *record.actions), record.replay(), strict=True):
        player = advance(rules, player, action, game.percept, game.briefing().size)
        assert player == (
            game.cell,
            game.heading,
            game.arrows,
            len(game.taken),
            game.percept.glitter,
            game.in_pit,
        )


@pytest.mark.parametrize("seed", range(30))
def test_a_world_from_a_file_that_lacks_things_misleads_no_verdict(seed):
    rules, random = random_rules(seed, [Size(4, 3)], moving=(0, 0, 2)), Random(seed)
    full = rules.generate(random)
    kept = (
        frozenset(c for c in sorted(cells) if random.random() < 0.5)
        for cells in (full.pits, full.wumpuses, full.golds)
    )
    record = oracle.wander(rules, Board(Size(4, 4), *kept, full.start), seed, 40)
    for (_, knowledge), game in zip(follow(record), record.replay(), strict=True):
        assert knowledge.safe_frontier().isdisjoint([*game.board.pits, *game.wumpuses])
        assert knowledge.sure_pits() <= game.board.pits and knowledge.sure_wumpuses() <= set(game.wumpuses)
    assert all(0 <= chance <= 1 for chance in Belief(knowledge).death.values())
