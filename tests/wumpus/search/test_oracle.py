from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from math import prod
from random import Random

import pytest
from pytest import approx

from fogwalk.core.grid import Size
from fogwalk.wumpus.rules.cave import CLASSIC, CaveGame
from fogwalk.wumpus.rules.world import Board, Percept
from fogwalk.wumpus.search import Position, Solver, solver_for
from fogwalk.wumpus.search.search import Search


def every_game(size, pits):
    cells = size.cells()[1:]
    for dug in product([False, True], repeat=len(cells)):
        if weight := prod(pits if pit else 1 - pits for pit in dug):
            holes = frozenset(cell for cell, pit in zip(cells, dug, strict=True) if pit)
            for wumpus, gold in product(cells, cells):
                yield weight, CLASSIC.start(Board(size, holes, wumpus, gold))


def stepped(game, action):
    twin = object.__new__(CaveGame)
    vars(twin).update(vars(game), trail=[], sensed={}, score=0, steps=0)
    twin.step(action)
    return twin


def brute_force(size, pits):
    """Every action's value in every situation, by value iteration over the real game on every board.

    A situation is the set of games that the player cannot tell apart. Positions only ride along as labels.
    """
    numbers, queue, choices = {}, [], []

    def split(games, total, label):
        alike = defaultdict(list)
        for weight, game in games:
            if game.outcome is None:
                alike[game.percept].append((weight, game))
        for percept, group in alike.items():
            game = group[0][1]
            key = (
                frozenset(id(g.board) for _, g in group),
                game.cell,
                game.heading,
                game.has_arrow,
                game.has_gold,
            )
            if (key := (*key, game.wumpus_alive)) not in numbers:
                numbers[key] = len(queue)
                queue.append((label(percept), group))
            yield sum(weight for weight, _ in group) / total, numbers[key]

    everything = list(every_game(size, pits))
    list(split(everything, 1, Position.start(size).sensing))
    for position, games in queue:
        total, options = sum(weight for weight, _ in games), {}
        for action in CLASSIC.actions:
            after = [(weight, stepped(game, action)) for weight, game in games]
            points = sum(weight * game.score for weight, game in after) / total
            options[action] = points, list(split(after, total, lambda p: position.after(action, p)))  # noqa: B023
        choices.append(options)

    def worth(points, following):
        return points + sum(chance * values[number] for chance, number in following)

    values, before = [-2000.0] * len(queue), None
    while values != before:
        before = values.copy()
        for number in reversed(range(len(queue))):
            values[number] = max(worth(*option) for option in choices[number].values())
    for (position, _), options in zip(queue, choices, strict=True):
        yield position, {action: worth(*option) for action, option in options.items()}


@pytest.mark.parametrize(
    ("size", "pits"), [((2, 2), 0.2), ((2, 2), 0.9), ((2, 2), 1), ((1, 4), 0.3), ((3, 2), 0), ((2, 3), 0.002)]
)
def test_every_action_in_every_situation_is_worth_what_brute_force_says(size, pits):
    solver, situations = Solver(Size(*size), pits), list(brute_force(Size(*size), pits))
    assert len(situations) >= 16
    for position, values in situations:
        assert solver.action_values(position) == approx(values, abs=1e-9), position
        assert solver.value(position) == approx(max(values.values()), abs=1e-9)


def test_pruning_leaves_no_value_at_odds_with_its_own_actions():
    """On a board too large for brute force, wander at random and check Bellman's equation on the way."""
    size, random = Size(4, 3), Random(1)
    rules, solver = CLASSIC.with_options(size=size), solver_for(size, 0.2)
    for _ in range(300):
        game = rules.start(rules.generate(random))
        position = Position.start(size).sensing(game.percept)
        while game.outcome is None:
            assert solver.value(position) == approx(max(solver.action_values(position).values()), abs=1e-9)
            action = random.choice([solver.best_action(position), random.choice(rules.actions[:5])])
            game.step(action)
            position = position.after(action, game.percept)


def test_it_leaves_at_once_on_a_breeze_and_shoots_at_a_stench():
    solver, start = solver_for(Size(4, 4), 0.2), Position.start(Size(4, 4))
    assert solver.best_action(start.sensing(Percept(breeze=True))) == "climb"
    assert solver.best_action(start.sensing(Percept(stench=True))) == "shoot"


def test_a_table_that_is_too_small_grows():
    size = Size(3, 3)
    assert Search(size, 0.2, slots=16).exact(Position.start(size)) == approx(434.566246, abs=1e-6)


def test_a_saved_table_gives_the_same_answers_without_searching():
    size = Size(3, 3)
    first, second = Search(size, 0.2, slots=9001), Search(size, 0.2, slots=10)
    value = first.exact(Position.start(size))
    second.restore(first.dump())
    second.stop()
    assert (second.exact(Position.start(size)), second.states) == (value, first.states)


def test_threads_can_share_a_solver():
    size = Size(4, 3)
    start = Position.start(size).sensing(Percept())
    positions = [start._replace(lairs=start.lairs & ~(1 << cell), arrow=0) for cell in range(12)]
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(Solver(size, 0.2).value, positions))
    assert together == approx(list(map(Solver(size, 0.2).value, positions)))
