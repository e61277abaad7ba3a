from collections import Counter
from dataclasses import replace
from itertools import product
from random import Random

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from pytest import approx

from fogwalk.catalog import find_rules
from fogwalk.core.game import Outcome
from fogwalk.core.grid import Size, neighbours
from fogwalk.wumpus.reasoning.belief import Belief, Impossible
from fogwalk.wumpus.reasoning.knowledge import follow, knowledge_at
from fogwalk.wumpus.reasoning.odds.prior import HORIZON, RARE
from fogwalk.wumpus.review.hints import hint_for
from fogwalk.wumpus.rules.world import Board, Reading
from tests.wumpus import oracle
from tests.wumpus.oracle import known, typed

seeds = st.integers(0, 10**6)


def test_two_breezes_make_the_shared_neighbour_likely_but_not_certain():
    belief = typed("""
        ? ? ?
        B ? ?
        . B ?
    """).belief
    assert belief.pit[1, 1] == approx(25 / 29)
    assert belief.pit[2, 0] == approx(9 / 29)
    assert belief.pit[2, 2] == approx(0.2)


@pytest.mark.parametrize("name", ["classic", "robot", "race"])
@settings(max_examples=30)
@given(seed=seeds, size=st.sampled_from(["3x2", "2x3", "4x2", "1x5", "3x3"]), length=st.integers(0, 16))
def test_odds_and_outcomes_equal_those_of_every_board_replayed(name, seed, size, length):
    random = Random(seed)
    rules = find_rules(name).with_options(size=size, pits=random.choice([0.1, 0.2, 0.5]))
    boards = dict(oracle.generated_boards(rules, rules.size))
    record = oracle.wander(rules, random.choices(list(boards), list(boards.values()))[0], seed, length)
    percepts, knowledge = oracle.percepts_of(record), knowledge_at(record)
    games = {game: p for board, p in boards.items() if (game := oracle.replayed(record, board, percepts))}
    total, belief = sum(games.values()), Belief(knowledge)

    def chance(holds):
        return {c: sum(p for game, p in games.items() if holds(game, c)) / total for c in rules.size.cells()}

    def kills(game, cell):
        return cell in game.board.pits or (cell == game.board.wumpus and getattr(game, "wumpus_alive", True))

    assert belief.pit == approx(chance(lambda game, cell: cell in game.board.pits))
    assert belief.wumpus == approx(chance(lambda game, cell: cell == game.board.wumpus))
    assert belief.gold == approx(
        chance(lambda game, cell: cell == game.board.gold and not knowledge.has_gold)
    )
    assert belief.death == approx(chance(kills))
    assert not belief.is_unusual

    action, following = random.choice(rules.actions[:-1]), Counter()
    for game, p in games.items():
        game.step(action)
        following[None if game.outcome is Outcome.DIED else game.percept] += p / total
    assert belief.outcomes(action) == approx(dict(following), abs=1e-8)


def hidden_sizes(rules):
    """Each size with its weight and the side of the square that can hold pits."""
    for size, weight in rules.placement.sizes:
        yield size, weight, min(size)
    for width, height in product(range(1, HORIZON + 1), repeat=2):
        if width * height > 1:
            yield Size(width, height), RARE / 2 ** (abs(width - 4) + abs(height - 4)), HORIZON


@pytest.mark.parametrize(
    ("name", "picture", "actions"),
    [
        ("uci", ". . . G / . . . . / . . . W / . . . .", "shoot forward forward forward forward"),
        ("uci", ". . . . . . / . . . . . . / . . . . G . / . . . . . W", "forward " * 4 + "shoot"),
        ("uci", ". . . . . . / . . . . . . / . . . . P . / . . . . G W", "forward " * 4),
        ("wsu", ". . W . / . . . . / P . . . / . G . .", "forward grab left shoot forward"),
        ("wsu", ". W G / . . .", "left forward forward"),
    ],
)
def test_a_hidden_size_is_weighed_as_if_each_size_were_replayed(name, picture, actions):
    record = oracle.record_of(name, picture, actions)
    percepts, knowledge = oracle.percepts_of(record), knowledge_at(record)
    near = {cell for visited in knowledge.visited for cell in neighbours(visited)} - knowledge.visited
    sizes, pit, wumpus, gold = Counter(), Counter(), Counter(), Counter()
    for size, weight, side in hidden_sizes(record.rules):
        empty, cells = Board(size, frozenset(), None, None), size.cells()[1:]

        def fits(senses, empty=empty, **things):
            return oracle.replayed(record, replace(empty, **things), percepts, senses) is not None

        if not fits(lambda p: p.bump):
            continue
        dug = [cell for cell in cells if max(cell) < side]
        trodden = 0.8 ** len(knowledge.visited.intersection(dug))
        edge = sorted(near.intersection(dug))
        pit_sets = [pits for pits in oracle.subsets(edge) if fits(lambda p: p.breeze, pits=pits)]
        lairs = [cell for cell in cells if fits(lambda p: (p.stench, p.scream), wumpuses=cell)]
        hoards = [cell for cell in cells if fits(lambda p: p.glitter, golds=cell)]
        weight *= trodden * len(lairs) * len(hoards) / len(cells) ** 2
        for pits in pit_sets if weight else ():
            share = weight * oracle.chance_of(pits, edge, 0.2)
            sizes[size] += share
            pit.update(
                dict.fromkeys(pits, share) | dict.fromkeys(set(dug) - near - knowledge.visited, share / 5)
            )
            wumpus.update(dict.fromkeys(lairs, share / len(lairs)))
            gold.update(dict.fromkeys(hoards, share / len(hoards) * (not knowledge.has_gold)))
    belief, total = Belief(knowledge), sizes.total()
    assert belief.sizes == approx({size: weight / total for size, weight in sizes.items()})
    for odds, weights in (belief.pit, pit), (belief.wumpus, wumpus), (belief.gold, gold):
        assert odds == approx({cell: weights[cell] / total for cell in belief.view.cells()})
    ahead = knowledge.target("forward")
    outcomes, wall = belief.outcomes("forward"), sum(p for s, p in belief.sizes.items() if not s.holds(ahead))
    assert sum(p for percept, p in outcomes.items() if percept and percept.bump) == approx(wall)
    assert outcomes.get(None, 0) == approx(belief.odds(ahead).death, abs=1e-11)


def test_uci_digs_no_pits_outside_the_square():
    walk = "left forward forward forward forward right forward forward forward forward"
    belief = Belief(known("uci", ". . . . . . . / . . . . . . . / . . . . . . . / . . . . . W G", walk))
    assert belief.pit[5, 0] < 1e-4 < belief.wumpus[5, 0]
    assert belief.pit[2, 1] == approx(0.2)


@pytest.mark.parametrize(
    ("name", "picture", "actions", "options"),
    [
        ("classic", ". G / . .", "forward left forward", {}),
        ("classic", ". W / . .", "forward left shoot forward left forward", {}),
        ("classic", ". . W / . . G / P . .", "forward left forward right forward right forward", {}),
        ("classic", "G . . / W . .", "forward", {}),
        ("classic", "W . . / G . .", "", {}),
        ("uci", ". . . / . . G / W . .", "forward forward left forward left forward", {}),
        ("uci", ". . G / W . .", "shoot", {}),
        ("classic", "W . G / . P .", "", {"pits": 0}),
        ("classic", ". . W / . . G", "", {"pits": 1}),
        ("robot", ". . / . G", "north", {}),
    ],
)
def test_a_board_that_no_generator_makes_is_unusual_but_possible(name, picture, actions, options):
    record = oracle.record_of(name, picture, actions, **options)
    belief = Belief(knowledge_at(record))
    assert belief.is_unusual
    assert all(belief.pit[cell] > 0 for cell in record.world.pits)


@pytest.mark.parametrize("name", ["classic", "uci", "wsu", "robot", "race"])
@settings(max_examples=40)
@given(seed=seeds)
def test_no_legal_game_is_impossible_and_what_is_called_safe_is(name, seed):
    random = Random(seed)
    rules = find_rules(name).with_options(pits=random.choice([0, 0.2, 1]))
    size = Size(random.choice([1, 2, 3, 5, 13]), random.randint(2, 5))
    wumpus, gold = (random.choice([None, *size.cells()]) for _ in range(2))
    board = Board(size, frozenset(cell for cell in size.cells() if random.random() < 0.15), wumpus, gold)
    assume(not rules.misfit(board))
    record = oracle.wander(rules, board, seed, 30)
    for (_, knowledge), game in zip(follow(record), record.replay(), strict=True):
        alive = getattr(game, "wumpus_alive", True)
        for cell in knowledge.safe_frontier():
            assert cell not in board.pits and not (alive and cell == board.wumpus)
    hint = hint_for(knowledge)
    assert all(0 <= chance <= 1 for chance in hint.belief.death.values())
    assert all(hint.belief.death[each.cell] == 0 for each in hint.reasons if each.verdict == "safe")
    assert record.outcome != "unfinished" or rules.hint(record).text


def test_percepts_that_no_board_gives_are_named():
    knowledge = known("robot", ". . W / . . G / . . .", "east").after("west", Reading(breeze=True))
    with pytest.raises(Impossible, match=r"breeze at \(1,1\) and no breeze at \(1,1\)"):
        Belief(knowledge)


def test_a_belief_stays_as_it_was_when_the_player_moves_on():
    record = oracle.record_of("classic", ". . W / . . G / . . P", "forward")
    first, _ = (Belief(knowledge) for _, knowledge in follow(record))
    assert first.pit[2, 0] == approx(0.2)
    assert first.wumpus[2, 0] == first.wumpus[2, 2] > 0 and first.gold[1, 0] == first.gold[2, 2] > 0
