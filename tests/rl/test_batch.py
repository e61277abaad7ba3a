import multiprocessing
import pickle
from concurrent.futures import ThreadPoolExecutor

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode, SyncVectorEnv
from gymnasium.wrappers.vector import RecordEpisodeStatistics

import fogwalk.rl
from fogwalk import InputError

WUMPUS = "fogwalk/Wumpus-v0"
CAVE = "fogwalk cave 1\n. P .\n. G W"


def run(count=50, seed=0, **options):
    """Every array of 40 steps, with the games along the second axis."""
    envs = gymnasium.make_vec(WUMPUS, count, observation="map", **options)
    envs.reset(seed=seed)
    steps = [envs.step((np.arange(count) + step) ** 2 % 11 % 6)[:4] for step in range(40)]
    return [np.array(part) for part in zip(*steps, strict=True)]


def same(one, other):
    return all(map(np.array_equal, one, other))


def test_games_depend_on_the_seed_and_not_on_the_threads_or_the_batch():
    alone = run(threads=1)
    assert same(alone, run(threads=3))
    assert same(alone, [part[:, :50] for part in run(count=70, threads=100)])
    assert not same(alone, run(seed=1))


def test_two_batches_can_be_stepped_at_once():
    with ThreadPoolExecutor(2) as pool:
        assert same(*pool.map(lambda _: run(threads=2), range(2)))


@pytest.mark.filterwarnings("ignore:.*fork")
def test_threads_work_in_a_child_process_after_the_parent_used_them():
    here = run(threads=2)
    method = "fork" if "fork" in multiprocessing.get_all_start_methods() else "spawn"
    with multiprocessing.get_context(method).Pool(1) as pool:
        assert same(here, pool.apply_async(run, kwds={"threads": 2}).get(60))


def test_what_is_returned_is_never_written_again_nor_read():
    envs, twin = (gymnasium.make_vec(WUMPUS, 8, observation="map") for _ in range(2))
    kept = [envs.reset(seed=0)[0]]
    twin.reset(seed=0)
    for _ in range(20):
        actions = envs.action_space.sample()
        step = envs.step(actions)[:4]
        assert same(step, twin.step(actions)[:4])
        for array in step:
            assert not any(np.shares_memory(array, earlier) for earlier in kept)
            array[:] = 1
            kept.append(array)


@pytest.mark.parametrize("mode", AutoresetMode)
@pytest.mark.parametrize(
    "options",
    [
        {"id": WUMPUS, "worlds": CAVE},
        {"id": "fogwalk/Robot-v0", "worlds": CAVE},
        {
            "id": "fogwalk/Maze-v0",
            "worlds": fogwalk.play("amazebot", "random", size="6").world,
            "battery": 60,
        },
    ],
)
def test_every_autoreset_mode_is_gymnasiums(mode, options):
    options = {**options, "num_envs": 4, "observation": "map"}
    ours = gymnasium.make_vec(**options, autoreset_mode=mode)
    theirs = gymnasium.make_vec(**options, vectorization_mode="sync", vector_kwargs={"autoreset_mode": mode})
    ours.reset(), theirs.reset(), ours.action_space.seed(0)
    for count in range(60):
        actions = ours.action_space.sample()
        step, expected = ours.step(actions), theirs.step(actions)
        assert same(step[:4], expected[:4]) and step[4].keys() == expected[4].keys()
        for game in np.flatnonzero(step[4].get("_final_obs", [])):
            assert np.array_equal(step[4]["final_obs"][game], expected[4]["final_obs"][game])
        mask = step[2] | step[3] if mode is AutoresetMode.DISABLED else np.arange(4) == count % 9
        if mask.any():
            assert np.array_equal(*(envs.reset(options={"reset_mask": mask})[0] for envs in (ours, theirs)))


def test_without_autoreset_a_finished_game_cannot_be_stepped():
    envs = gymnasium.make_vec(WUMPUS, 2, autoreset_mode="Disabled")
    with pytest.raises(ResetNeeded):
        envs.step([0, 0])
    envs.reset()
    envs.step([5, 1])
    with pytest.raises(ResetNeeded, match="reset_mask"):
        envs.step([1, 1])


def test_gymnasiums_wrappers_work():
    envs = RecordEpisodeStatistics(gymnasium.make_vec(WUMPUS, 2))
    envs.reset()
    envs.step([3, 1])
    assert envs.step([5, 5])[4]["episode"]["r"].tolist() == [-12, -2]


@pytest.mark.parametrize(
    "options",
    [
        {"id": WUMPUS, "observation": "text"},
        {"id": WUMPUS, "render_mode": "ansi"},
        {"id": "fogwalk/Maze-v0", "rules": "micromouse", "size": 5},
    ],
)
def test_what_no_kernel_covers_runs_in_a_plain_loop(options):
    envs = gymnasium.make_vec(**options, num_envs=2, max_episode_steps=1)
    envs.reset(seed=0)
    observations, _, _, truncated, _ = envs.step(np.array([2, 2]))
    assert isinstance(envs, SyncVectorEnv)
    assert observations in envs.observation_space and truncated.all()


@pytest.mark.parametrize(
    ("actions", "message"),
    [
        ([0, 6, 0], r"actions\[1\] is 6"),
        (np.int8([0, 0, -1]), r"actions\[2\] is -1"),
        (np.uint64([2**64 - 1, 0, 0]), r"actions\[0\] is 18446744073709551615"),
        ([0, 0], r"shape \(3,\), not \(2,\)"),
        ([[0], [0], [0]], r"not \(3, 1\)"),
        (0, r"not \(\)"),
        ([0.0, 1.0, 2.0], "whole numbers, not float64"),
        (["left"] * 3, "whole numbers"),
    ],
)
def test_bad_actions_are_named_and_change_nothing(actions, message):
    envs = gymnasium.make_vec(WUMPUS, 3, worlds=CAVE)
    envs.reset()
    with pytest.raises(InputError, match=message):
        envs.step(actions)
    assert envs.step(np.broadcast_to(np.int32(5), 3))[2].all()  # all are still at the exit


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"num_envs": 0}, "num_envs"),
        ({"threads": 1.5}, "threads"),
        ({"max_episode_steps": 0}, "max_episode_steps"),
        ({"autoreset_mode": "never"}, "NextStep"),
        ({"render_mode": "movie"}, "human, ansi, rgb_array"),
        ({"num_envs": 2**24, "size": 64, "observation": "map"}, "GB"),
    ],
)
def test_bad_options_are_named(options, message):
    with pytest.raises(InputError, match=message):
        gymnasium.make_vec(WUMPUS, **options)


@pytest.mark.parametrize(
    "arguments",
    [{"seed": -1}, {"seed": [1]}, {"seed": "a"}, {"options": {"x": 1}}, {"options": {"reset_mask": [True]}}],
)
def test_bad_resets_are_refused(arguments):
    with pytest.raises(InputError):
        gymnasium.make_vec(WUMPUS, 2).reset(**arguments)


@pytest.mark.parametrize("observation", ["percepts", "text"])
@pytest.mark.parametrize("actions", [[1], [1, 1, 1], [1, 6], [1, [1]], 1])
def test_bad_actions_move_no_game(observation, actions):
    envs = gymnasium.make_vec(WUMPUS, 2, observation=observation, max_episode_steps=1)
    envs.reset(seed=0)
    with pytest.raises(InputError):
        envs.step(actions)
    copy = pickle.loads(pickle.dumps(envs))
    assert copy.step([copy.action_names.index("left")] * 2)[3].all()


def test_seeds_may_be_an_array():
    assert same(run(seed=np.arange(50)), run(seed=list(range(50))))


def test_text_is_not_garbled_by_shared_memory():
    options = {"observation": "text", "vectorization_mode": "async"}
    with pytest.raises(InputError, match="shared_memory"):
        gymnasium.make_vec(WUMPUS, **options)
    envs = gymnasium.make_vec(WUMPUS, vector_kwargs={"shared_memory": False}, **options)
    assert envs.reset(seed=0)[0][0].startswith("You are at (1,1)")
    envs.close()


def first_percepts(envs):
    """Of each game's next 30 worlds."""
    return np.array([envs.reset()[0] for _ in range(30)]).swapaxes(0, 1).tolist()


def test_a_seed_of_none_leaves_that_game_as_it_was():
    def after(*seeds):
        envs = gymnasium.make_vec(WUMPUS, 2)
        for seed in seeds:
            envs.reset(seed=seed)
        return first_percepts(envs)

    assert after(5, [1, None]) == [after([1, 2])[0], after(5, None)[1]]
    assert after([1, None])[0] == after([1, 2])[0]


def test_an_assigned_np_random_chooses_the_worlds():
    def after(seed):
        envs = gymnasium.make_vec(WUMPUS, 2)
        envs.reset(seed=0)
        envs.np_random = np.random.default_rng(seed)
        return first_percepts(envs)

    assert after(1) == after(1) != after(2)
