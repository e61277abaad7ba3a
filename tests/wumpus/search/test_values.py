from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from copy import copy
from dataclasses import replace
from itertools import combinations, product
from random import Random

import pytest
from pytest import approx

from fogwalk.catalog import find_rules
from fogwalk.core.grid import NORTH, Size
from fogwalk.wumpus.rules.world import Board, Percept
from fogwalk.wumpus.search.solver import Problem, Solver, solver_for, why_inexact, why_unsolvable
from fogwalk.wumpus.search.solver.memory import Search
from fogwalk.wumpus.search.solver.state import first_state

CLASSIC = find_rules("classic")


def varied(base="classic", pits=0.2, **parts):
    rules = find_rules(base)
    return replace(
        rules, pits=pits, **{part: replace(getattr(rules, part), **values) for part, values in parts.items()}
    )


def every_game(rules, size):
    placement = rules.placement
    cells = [cell for cell in size.cells() if cell != placement.start]
    for count in range(len(cells) + 1) if placement.pit_count is None else [placement.pit_count]:
        weight = (
            1
            if placement.pit_count is not None
            else rules.pits**count * (1 - rules.pits) ** (len(cells) - count)
        )
        golds = size.cells() if placement.gold_on_start else cells
        for pits, wumpus, gold in product(
            combinations(cells, count), cells if placement.wumpuses else [None], golds
        ):
            if weight:
                yield weight, rules.start(Board(size, frozenset(pits), wumpus, gold))


def stepped(game, action):
    twin = copy(game)
    vars(twin).update(
        {name: copy(value) for name, value in vars(game).items() if type(value) in (list, set, dict)}
    )
    twin.trail, twin.score, twin.steps = [], 0, 0
    twin.step(action)
    return twin


def brute_force(rules, size, solver):
    """Every action's value in every situation, by value iteration over the real game on every board.

    A situation is the set of games that the player cannot tell apart. States only ride along as labels.
    """
    numbers, queue, choices = {}, [], []

    def split(games, total, state, action):
        alike = defaultdict(list)
        for weight, game in games:
            if game.outcome is None:
                alike[game.percept].append((weight, game))
        for percept, group in alike.items():
            game = group[0][1]
            boards = frozenset((id(each.board), each.wumpus_alive) for _, each in group)
            key = boards, game.cell, game.heading, game.arrows, game.has_gold, game.in_pit
            if key not in numbers:
                numbers[key] = len(queue)
                queue.append((solver.after(state, action, percept), group))
            yield sum(weight for weight, _ in group) / total, numbers[key]

    everything = list(every_game(rules, size))
    opening = list(split(everything, sum(weight for weight, _ in everything), solver.start, ""))
    for state, games in queue:
        total, options = sum(weight for weight, _ in games), {}
        for action in solver.actions:
            after = [(weight, stepped(game, action)) for weight, game in games]
            points = sum(weight * game.score for weight, game in after) / total
            options[action] = points, list(split(after, total, state, action))
        choices.append(options)

    def worth(points, following):
        return points + sum(chance * values[number] for chance, number in following)

    # A player with a free action can stay for ever, which is worth nothing.
    values, change = [0.0 if 0 in solver.actions.values() else -1e6] * len(queue), 1
    while change > 1e-11:
        before = values.copy()
        for number in reversed(range(len(queue))):
            values[number] = max(worth(*option) for option in choices[number].values())
        change = max(abs(new - old) for new, old in zip(values, before, strict=True))
    tables = [{action: worth(*option) for action, option in options.items()} for options in choices]
    return worth(0, opening), [(state, table) for (state, _), table in zip(queue, tables, strict=True)]


def check_against_brute_force(rules, size):
    assert why_unsolvable(rules, size) is None
    solver = Solver(Problem.of(rules, size))
    optimum, situations = brute_force(rules, size, solver)
    assert solver.optimum == approx(optimum, abs=1e-7)
    assert len(situations) >= 16
    for state, values in situations:
        assert solver.action_values(state) == approx(values, abs=1e-7), state
        assert solver.value(state) == approx(max(values.values()), abs=1e-7), state
        for action in solver.best_actions(state)[:1] or [solver.problem.free_action]:
            assert values[action] == approx(max(values.values()), abs=1e-7), state


@pytest.mark.parametrize(
    ("size", "pits"), [((2, 2), 0.2), ((2, 2), 0.9), ((2, 2), 1), ((1, 4), 0.3), ((3, 2), 0), ((1, 5), 0.002)]
)
def test_every_action_in_every_situation_is_worth_what_brute_force_says(size, pits):
    check_against_brute_force(varied(pits=pits), Size(*size))


def random_rules(random):
    pick = random.choice
    scoring = {
        "action": pick([-1, -1, -0.3, -25, 0]),
        "move": pick([0, 0, -10]),
        "turn": pick([0, 0, -4]),
        "shot": pick([-10, 0, -300]),
        "kill": pick([0, 0, 200, -50]),
        "death": pick([-1000, -30, 0, 40]),
        "pickup": pick([0, 0, 100, -20]),
        "gold": pick([1000, 60, 5, -10]),
        "leave": pick([0, 0, 10, -80]),
    }
    placement = {
        "pit_count": pick([None, None, 1]),
        "wumpuses": pick([1, 1, 1, 0]),
        "start": pick([(0, 0), (0, 1)]),
        "gold_on_start": pick([False, True]),
    }
    return varied(
        pits=pick([0.1, 0.4]),
        scoring=scoring,
        placement=placement,
        movement={"heading": pick([CLASSIC.movement.heading, NORTH])},
        arrows={"count": pick([1, 1, 0, 2, None]), "reach": pick([None, 1])},
        ending=pick([{}, {}, {"won_by": "any gold"}, {"won_by": "any gold", "can_leave": False}]),
    )


@pytest.mark.parametrize("seed", range(30))
def test_the_same_holds_for_any_costs_arrows_and_endings(seed):
    random = Random(seed)
    rules = random_rules(random)
    if not rules.ending.can_leave and rules.scoring.action:  # with no way to stop, a death may be needed
        rules = replace(rules, scoring=replace(rules.scoring, gold=1000))
    check_against_brute_force(rules, random.choice([Size(2, 2), Size(2, 2), Size(1, 4)]))


@pytest.mark.parametrize(("size", "count"), [(Size(2, 2), 2), (Size(1, 4), 1), (Size(2, 2), None)])
def test_the_same_holds_where_pits_do_not_kill(size, count):
    check_against_brute_force(varied("bth", placement={"pit_count": count}, sensors={"scream": True}), size)


@pytest.mark.parametrize("base", ["bth", "uic"])
def test_without_a_scream_the_optimum_lies_between_two_solved_games(base):
    rules, size = varied(base, placement={"pit_count": 1}, sensors={"scream": False}), Size(2, 2)
    problem = Problem.of(rules, size)
    deaf, hearing = Solver(problem), Solver(replace(problem, hears_kills=True))
    assert deaf.optimum - 1e-7 <= brute_force(rules, size, deaf)[0] <= hearing.optimum + 1e-7


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        (varied(placement={"wumpuses": 2}), "more than one wumpus"),
        (varied(placement={"golds": 2}), "one gold"),
        (varied(placement={"gold_in_pit": False}), "share a cell"),
        (varied(movement={"wumpus_moves_every": 3}), "moves"),
        (varied(scoring={"action": 1}), "earns points"),
        (varied(ending={"max_actions": 30}), "limit of 30"),
        (varied("wsu"), "not told the size"),
        (find_rules("robot"), "does not turn"),
    ],
)
def test_what_it_cannot_solve_is_refused_for_the_true_cause(rules, cause):
    assert cause in why_inexact(rules, Size(4, 4))


@pytest.mark.parametrize("seed", range(12))
def test_pruning_leaves_no_value_at_odds_with_its_own_actions(seed):
    """On a board too large for brute force, wander at random and check Bellman's equation on the way."""
    size, random = Size(4, 3) if seed == 0 else Size(3, 3), Random(seed)
    rules = [CLASSIC, varied("bth", sensors={"scream": True})][seed] if seed < 2 else random_rules(random)
    rules, solver = rules.with_options(size=size), Solver(Problem.of(rules, size))
    for _ in range(60):
        game = rules.start(rules.generate(random))
        state = solver.after(solver.start, "", game.percept)
        while game.outcome is None and game.steps < 60:
            assert solver.value(state) == approx(max(solver.action_values(state).values()), abs=1e-7)
            action = random.choice([*solver.best_actions(state)[:1], random.choice(rules.actions[:5])])
            game.step(action)
            state = solver.after(state, action, game.percept)


def test_it_leaves_at_once_on_a_breeze_and_shoots_at_a_stench():
    solver = solver_for(Problem.of(CLASSIC, Size(4, 4)))
    assert solver.best_actions(solver.after(solver.start, "", Percept(breeze=True))) == ("climb",)
    assert solver.best_actions(solver.after(solver.start, "", Percept(stench=True))) == ("shoot",)


def test_a_table_that_is_too_small_grows():
    problem = Problem.of(CLASSIC, Size(3, 3))
    assert Search(problem, slots=16).exact(first_state(problem)) == approx(434.566246, abs=1e-6)


def test_a_saved_table_gives_the_same_answers_without_searching():
    problem = Problem.of(CLASSIC, Size(3, 3))
    first, second = Search(problem, slots=9001), Search(problem, slots=10)
    value = first.exact(first_state(problem))
    second.restore(first.dump())
    second.stop()
    assert (second.exact(first_state(problem)), second.states) == (value, first.states)


def test_threads_can_share_a_solver():
    problem = Problem.of(CLASSIC, Size(4, 3))
    shared, alone = Solver(problem), Solver(problem)
    start = shared.after(shared.start, "", Percept())
    states = [start._replace(lairs=start.lairs & ~(1 << cell), arrows=0) for cell in range(12)]
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(shared.value, states))
    assert together == approx(list(map(alone.value, states)))
