"""The kernels restate the rules, the generators and the observers. Here each is held equal to its twin."""

from itertools import accumulate
from random import Random

import gymnasium
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import fogwalk.rl  # noqa: F401
from fogwalk.catalog import find_rules
from fogwalk.core.grid import HEADINGS, Size
from fogwalk.core.seeds import derive
from fogwalk.maze.rules.families import FAMILIES, layout
from fogwalk.maze.rules.world import Maze
from fogwalk.wumpus.rules.world import Board

IDS = {"classic": "Wumpus", "uci": "Wumpus", "wsu": "Wumpus", "robot": "Robot"}


class KernelDice(Random):
    """The kernels' random numbers, for the readable generators to draw from."""

    def seed(self, seed):
        self.state = derive(seed)

    def random(self):
        self.state = bits = (self.state + 0x9E3779B97F4A7C15) % 2**64
        bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9 % 2**64
        bits = (bits ^ bits >> 27) * 0x94D049BB133111EB % 2**64
        return ((bits ^ bits >> 31) >> 11) / 2**53

    def randrange(self, count):
        return int(self.random() * count)

    def choice(self, items):
        return items[self.randrange(len(items))]

    def sample(self, items, count):
        left = list(items)
        return [left.pop(self.randrange(len(left))) for _ in range(count)]


def env_id(rules):
    return f"fogwalk/{'Wumpus' if rules.endswith('.toml') else IDS.get(rules, 'Maze')}-v0"


def twins(rules, seeds, **options):
    """A compiled batch, and a loop over the readable rules that throws the same dice."""

    def readable(seed):
        env = gymnasium.make(env_id(rules), rules=rules, disable_env_checker=True, **options)
        env.unwrapped._episodes.random = KernelDice(seed)
        return env

    batch = gymnasium.make_vec(env_id(rules), len(seeds), rules=rules, **options)
    assert type(batch).__name__ == "BatchEnv"
    return batch, gymnasium.vector.SyncVectorEnv([lambda seed=seed: readable(seed) for seed in seeds])


def assert_same_games(rules, seed, habits, steps, **options):
    """`habits` weighs the actions, so that some runs are careful and some reckless. Gives all the steps."""
    seeds, random = [seed, seed + 1, seed + 2], Random(seed)
    batch, loop = twins(rules, seeds, **options)
    assert batch.observation_space == loop.observation_space and batch.action_space == loop.action_space
    np.testing.assert_array_equal(batch.reset(seed=seeds)[0], loop.reset()[0], strict=True)
    names, history = batch.action_names, []
    odds = list(accumulate(habits.get(name, habits.get("others", 0)) for name in names))
    for step in range(steps):
        actions = np.array(random.choices(range(len(names)), cum_weights=odds, k=len(seeds)))
        ours, theirs = batch.step(actions), loop.step(actions)
        for part, compiled, readable in zip(("seen", "reward", "ended", "cut"), ours, theirs, strict=False):
            assert np.array_equal(compiled, readable), f"{part} at step {step}, after {actions}"
        history.append(ours[1:4])
    return map(np.array, zip(*history, strict=True))


@st.composite
def boards(draw, one_to_a_cell):
    size = Size(draw(st.integers(1, 5)), draw(st.integers(2, 5)))
    cells = st.sampled_from(size.cells()[one_to_a_cell:])
    wumpus, gold = draw(cells | st.none()), draw(cells | st.none())
    pits = draw(st.frozensets(cells, max_size=2))
    if one_to_a_cell:
        return Board(size, pits - {wumpus, gold}, wumpus, None if gold == wumpus else gold)
    return Board(size, pits, wumpus, gold)


@st.composite
def mazes(draw):
    size = Size(draw(st.integers(2, 14)), draw(st.integers(2, 5)))
    start, recharger, *goal = draw(
        st.lists(st.sampled_from(size.cells()), min_size=3, max_size=4, unique=True)
    )
    walls = draw(st.frozensets(st.sampled_from(size.cells())))
    rows = [[cell in walls for cell in row] for row in reversed(size.rows())]
    heading = draw(st.sampled_from(HEADINGS))
    return Maze.of_blocks(rows, start, goal, heading, draw(st.sampled_from([recharger, None])))


def given_or_generated(worlds, **generator):
    return st.fixed_dictionaries(
        {"worlds": st.lists(worlds, min_size=1, max_size=3)}
    ) | st.fixed_dictionaries({}, optional=generator)


def any_habits(rules):
    return st.fixed_dictionaries({name: st.sampled_from([1, 0.2, 4]) for name in find_rules(rules).actions})


@pytest.mark.parametrize("observation", ["percepts", "map"])
@pytest.mark.parametrize("rules", IDS)
@settings(max_examples=25)
@given(data=st.data(), seed=st.integers(0, 2**40))
def test_board_kernels_play_the_readable_rules(rules, observation, data, seed):
    sizes = st.tuples(st.integers(1, 8), st.integers(3, 8))
    options = data.draw(given_or_generated(boards(rules == "robot"), size=sizes, pits=st.floats(0, 1)))
    assert_same_games(rules, seed, data.draw(any_habits(rules)), 80, observation=observation, **options)


@pytest.mark.parametrize("observation", ["percepts", "map"])
@pytest.mark.parametrize("rules", ["amazebot", "amazebot-2012"])
@settings(max_examples=25)
@given(data=st.data(), seed=st.integers(0, 2**40), battery=st.sampled_from([400, 1, 60, 10**12]))
def test_maze_kernels_play_the_readable_rules(rules, observation, data, seed, battery):
    options = data.draw(given_or_generated(mazes(), size=st.tuples(st.integers(5, 12), st.integers(5, 12))))
    options = options or {"size": 9}
    habits = data.draw(any_habits(rules))
    assert_same_games(rules, seed, habits, 100, observation=observation, battery=battery, **options)


@pytest.mark.parametrize("rules", [*IDS, "amazebot", "amazebot-2012"])
def test_kernels_agree_on_winning(rules):
    world = {"size": "3x1", "pits": 0} if rules in IDS else {"size": 5}
    habits = {"others": 1, "north": 0.1, "south": 0.1, "shoot east": 6} if rules == "robot" else {"others": 1}
    rewards, _, _ = assert_same_games(rules, 1, habits, 1200, observation="map", **world)
    assert rewards.max() > 900


@pytest.mark.parametrize("rules", ["classic", "uci", "wsu"])
def test_kernels_agree_where_the_start_is_not_empty(rules):
    start, nothing = (0, 0), frozenset()
    worlds = [Board(Size(2, 2), nothing, start, start), Board(Size(2, 2), frozenset([start]), None, start)]
    assert_same_games(rules, 0, {"others": 1}, 150, observation="map", worlds=worlds)


def test_kernels_agree_on_the_recharger():
    maze = Maze.of_blocks([[0, 0, 1, 0]], (0, 0), [(3, 0)], HEADINGS[1], (1, 0))
    options = {"worlds": maze, "battery": 200, "observation": "map"}
    _, ended, _ = assert_same_games(
        "amazebot-2012", 0, {"others": 1, "pick up": 4, "forward": 4}, 600, **options
    )
    assert max(np.diff(np.flatnonzero(game)).max() for game in ended.T) > 100  # longer than 200 alone lasts


@pytest.mark.parametrize(
    ("rules", "options", "idle", "length"),
    [
        ("classic", {}, {"left": 9, "shoot": 1}, 1000),
        ("classic", {"size": "8x7"}, {"left": 1}, 1120),
        ("uci", {}, {"left": 1}, 1001),
        ("uci", {}, {"left": 9, "shoot": 1}, 991),
        ("wsu", {"size": 8}, {"left": 9, "shoot": 1}, 1000),
        ("robot", {"size": "8x7"}, {"shoot north": 1}, 1120),
        ("amazebot-2012", {"size": 5, "battery": 1}, {"wait": 1}, 1051),
        ("classic", {"max_episode_steps": 7}, {"left": 1}, 7),
        ("robot", {"max_episode_steps": 7}, {"shoot north": 1}, 7),
        ("amazebot", {"max_episode_steps": 7, "size": 5}, {"position": 1}, 7),
    ],
)
def test_step_limits_truncate_alike(rules, options, idle, length):
    _, ended, cut = assert_same_games(rules, 0, idle, length + 2, **options)
    assert not ended.any()
    assert np.flatnonzero(cut.any(axis=1)).tolist() == [length - 1]


def assert_same_worlds(rules, count, **options):
    """With the same dice, the generators make the same worlds. So they have the same distribution."""
    batch = gymnasium.make_vec(env_id(rules), count, rules=rules, threads=1, **options)
    batch.reset(seed=list(range(count)))
    batch.reset()  # a second world must keep nothing of the first
    [(_, games)] = batch._shares
    readable, worlds = find_rules(rules).with_options(**options), []
    for dice in map(KernelDice, range(count)):
        worlds.append([readable.generate(dice), readable.generate(dice)][1])
    facts, grids = games.pack(worlds, Size(*(np.array(games.grids.shape[:0:-1]) - 2)))
    assert games.worlds.tolist() == facts.tolist()
    np.testing.assert_array_equal(games.grids, grids)


@pytest.mark.parametrize("rules", IDS)
@pytest.mark.parametrize("options", [{}, {"size": "7x3", "pits": 0.5}, {"size": "64x2"}])
def test_board_generators_agree(rules, options):
    assert_same_worlds(rules, 200, **options)


@pytest.mark.parametrize("family", [*FAMILIES, None])
def test_maze_generators_agree(family):
    assert_same_worlds("amazebot", 10, family=family)
    assert_same_worlds("amazebot-2012", 3, family=family)
    for size in "4x4", "5x31", "20x6", "15x16":
        assert_same_worlds("amazebot", 5, family=family, size=size)


def test_maze_generators_agree_where_a_way_must_be_dug(monkeypatch):
    dug = []
    monkeypatch.setattr(layout, "tunnel", lambda *site, dig=layout.tunnel: dug.append(1) or dig(*site))
    assert_same_worlds("amazebot", 1, family="pure-random", size="2000x9")
    assert dug


def test_kernel_dice_are_fair():
    games = gymnasium.make_vec("fogwalk/Wumpus-v0", 60_000, threads=1)
    games.reset(seed=0)
    [(_, caves)] = games._shares
    pits, boards = caves.grids[:, 1:-1, 1:-1].reshape(-1, 16)[:, 1:], caves.worlds
    places = [4 * boards[f"{thing}_y"] + boards[f"{thing}_x"] for thing in ("wumpus", "gold")]
    assert pits.mean(axis=0) == pytest.approx(0.2, abs=0.007)
    for place in places:
        assert np.bincount(place)[1:] / len(place) == pytest.approx(1 / 15, abs=0.004)
    assert np.corrcoef([*pits.T, *places]) == pytest.approx(np.eye(17), abs=0.02)
