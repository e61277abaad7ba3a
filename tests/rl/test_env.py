import pickle
import subprocess
import sys
from copy import deepcopy
from random import Random

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env

import fogwalk
import fogwalk.rl
from fogwalk import InputError
from fogwalk.catalog import find_rules
from fogwalk.rl.observers.wumpus import plane_names

pytestmark = pytest.mark.filterwarnings("error")

IDS = {"classic": "Wumpus", "uci": "Wumpus", "wsu": "Wumpus", "robot": "Robot"}
MAZES = ["amazebot", "amazebot-2012", "micromouse"]
CAVE = """fogwalk cave 1
    . . . .
    . . . .
    . P . .
    . G W .
"""


def make(rules="classic", **options):
    small = {"size": 6} if rules in MAZES and "worlds" not in options else {}
    return gymnasium.make(f"fogwalk/{IDS.get(rules, 'Maze')}-v0", rules=rules, **small | options).unwrapped


def play(env, actions):
    env.reset(seed=0)
    return [env.step(action) for action in actions.split(", ")]


def drawn(plane):
    return " ".join("".join(".#"[bool(cell)] for cell in row) for row in plane[::-1])


@pytest.mark.parametrize("observation", ["percepts", "map", "text"])
@pytest.mark.parametrize("rules", [*IDS, *MAZES])
def test_gymnasium_finds_nothing_to_warn_of(rules, observation):
    check_env(make(rules, observation=observation), skip_render_check=observation != "percepts")


@pytest.mark.parametrize("observation", ["percepts", "map", "text"])
@pytest.mark.parametrize("rules", [*IDS, *MAZES])
def test_an_episode_is_the_game_that_its_record_replays(rules, observation):
    env, random = (
        make(rules, observation=observation, **{"battery": 300} if "amaze" in rules else {}),
        Random(0),
    )
    for seed in range(5):
        seen, total, over = [env.reset(seed=seed)[0]], 0, False
        copies = deepcopy(seen)
        while not over:
            latest, reward, terminated, truncated, info = env.step(random.randrange(env.action_space.n))
            assert latest in env.observation_space and info == {}
            seen.append(latest)
            copies.append(deepcopy(latest))
            total, over = total + reward, terminated or truncated
        record = env.record()
        assert total == pytest.approx(2000 - record.score if rules == "micromouse" else record.score)
        assert record.outcome != "unfinished"
        assert all(map(np.array_equal, seen, copies)), "a later step changed an earlier observation"


def test_a_seed_gives_the_world_that_play_gives_and_then_others():
    env, worlds = make(), []
    for seed in 5, None, 5, None:
        env.reset(seed=seed)
        worlds.append(env.record().world)
    assert worlds[0] == fogwalk.play("classic", "random", seed=5).world != worlds[1]
    assert worlds[:2] == worlds[2:]


def test_percepts_and_rewards_in_a_known_cave():
    steps = play(make(worlds=CAVE), "forward, shoot, grab, right, forward, right, forward, climb")
    assert [step[0].tolist() for step in steps[:3]] == [[1, 1, 1, 0, 0], [1, 1, 1, 0, 1], [1, 1, 0, 0, 0]]
    assert [step[1] for step in steps] == [-1, -11, -1, -1, -1, -1, -1, 999]
    assert steps[-1][2:4] == (True, False)


def test_the_cave_map_holds_all_that_was_sensed():
    observation = play(make(worlds=CAVE, observation="map"), "forward, shoot, grab, left")[-1][0]
    planes = {
        name: drawn(plane)
        for name, plane in zip(plane_names(find_rules("classic")), observation, strict=True)
        if plane.any()
    }
    assert planes == {
        "north": ".... .... .... .#..",
        "visited": ".... .... .... ##..",
        "breeze": ".... .... .... .#..",
        "stench": ".... .... .... .#..",
        "shot": ".... .... .... ..##",
        "gold": "#### #### #### ####",
        "killed": "#### #### #### ####",
    }


def test_the_robot_map_infers_a_kill_from_the_stench_that_is_gone():
    env = make("robot", worlds="fogwalk robot 1\n. W G", observation="map")
    killed = plane_names(find_rules("robot")).index("killed")
    assert play(env, "shoot east")[-1][0][killed].all()
    assert not play(env, "shoot north")[-1][0][killed].any()


@pytest.mark.parametrize("rules", ["uci", "wsu"])
@pytest.mark.parametrize("observation", ["percepts", "map", "text"])
def test_a_hidden_size_stays_hidden_until_a_bump(rules, observation):
    small, large = (
        make(rules, worlds=f"fogwalk cave 1\n{'. ' * width}\n{'. ' * width}", observation=observation)
        for width in (2, 5)
    )
    assert small.observation_space == large.observation_space
    assert np.array_equal(small.reset()[0], large.reset()[0])
    steps = zip(play(small, "shoot, forward, forward"), play(large, "shoot, forward, forward"), strict=True)
    assert [np.array_equal(one[0], other[0]) for one, other in steps] == [True, True, False]


def test_text_gives_the_rules_once_and_then_what_is_sensed():
    env = make(worlds=CAVE, observation="text")
    first = env.reset()[0]
    assert "4x4" in first and first.endswith("grab, climb.\nYou sense nothing.")
    assert env.step(" Forward\n")[0] == "You smell a stench. You feel a breeze. You see a glitter."


@pytest.mark.parametrize(
    ("rules", "options", "action", "ending"),
    [
        ("classic", {}, "left", (False, True)),
        ("classic", {}, "climb", (True, False)),
        ("amazebot", {"battery": 20}, "position", (True, False)),
        ("amazebot-2012", {"battery": 20}, "wait", (False, True)),
        ("micromouse", {}, "left", (False, True)),
        ("micromouse", {}, "stop", (True, False)),
    ],
)
def test_only_a_step_limit_truncates(rules, options, action, ending):
    env = make(rules, **options)
    env.reset(seed=0)
    while not any(flags := env.step(action)[2:4]):
        pass
    assert flags == ending
    with pytest.raises(ResetNeeded, match="over"):
        env.step(action)


def test_a_mouse_is_rewarded_for_a_low_score():
    mouse = fogwalk.play("micromouse", "mapper", size="6", seed=0)
    steps = play(make("micromouse"), ", ".join(mouse.actions))
    assert sum(step[1] for step in steps) == pytest.approx(2000 - mouse.score)
    assert mouse.score < 200


def test_worlds_come_from_folders_files_text_and_values(tmp_path):
    for width in 2, 3:
        (tmp_path / f"{width}.txt").write_text("fogwalk cave 1\n" + ". " * (width - 1) + "G")
    env = make(worlds=[tmp_path, CAVE, fogwalk.play("classic", "random", size="5").world], observation="map")
    sizes = {str(env.reset(seed=seed) and env.record().world.size) for seed in range(40)}
    assert sizes == {"2x1", "3x1", "4x4", "5x5"}
    assert env.observation_space.shape == (13, 5, 5)


def test_rendering_shows_the_board_and_moves_with_the_player():
    text, pixels = (make(worlds=CAVE, render_mode=mode) for mode in ("ansi", "rgb_array"))
    text.reset(), pixels.reset()
    assert {"P", "W", "G"} <= set(text.render()) and "score: 0" in text.render()
    before = pixels.render()
    pixels.step("forward")
    changed = np.argwhere((before != pixels.render()).any(axis=2))
    assert before.shape == (512, 512, 3)
    assert changed[:, 0].min() > 370 and changed[:, 1].max() < 260  # the two cells at the bottom left


@pytest.mark.parametrize("action", [6, -1, 1.0, None, "fly", [0], np.array([0, 1]), np.float32(2), 2**70])
def test_a_bad_action_is_named_and_changes_nothing(action):
    env = make()
    env.reset()
    with pytest.raises(InputError, match="action"):
        env.step(action)
    assert env.record().actions == ()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"rules": "robot"}, "Choose from: classic, uci, wsu"),
        ({"observation": "mpa"}, 'Did you mean "map"'),
        ({"size": "0x4"}, "two cells or more"),
        ({"size": 4.5}, "a size is a width and a height"),
        ({"pits": 2}, "from 0 to 1"),
        ({"pit": 0.1}, 'Did you mean "pits"'),
        ({"worlds": []}, "none to play"),
        ({"worlds": 3}, "a world is a path"),
        ({"worlds": "nowhere.txt"}, "nowhere.txt"),
        ({"worlds": CAVE, "size": 4}, "not both"),
        ({"rules": "uci", "observation": "map", "frame": 6}, 'frame="7x7"'),
        ({"rules": "wsu", "observation": "map", "size": 9}, 'frame="9x9"'),
    ],
)
@pytest.mark.parametrize("maker", [gymnasium.make, gymnasium.make_vec])
def test_a_bad_option_is_named(maker, options, message):
    with pytest.raises(InputError, match=message):
        maker("fogwalk/Wumpus-v0", **options)


def test_without_the_extra_the_import_names_the_command():
    code = "import sys; sys.modules['gymnasium'] = None; import fogwalk.rl"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert 'pip install ".[rl]"' in done.stderr


@pytest.mark.parametrize("clone", [deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
@pytest.mark.parametrize("rules", [*IDS, *MAZES])
def test_a_copy_made_in_mid_game_goes_on_drawing_its_map(rules, clone):
    env = make(rules, observation="map")
    env.reset(seed=0)
    twin = clone(env)
    for action in 4, 0, 1, 0:
        seen, _, terminated, *_ = env.step(action)
        assert np.array_equal(seen, twin.step(action)[0])
        if terminated:
            break


def test_options_may_be_numpy_values():
    env = make("amazebot", size=np.array([7, 5]), battery=np.int64(500), observation="map")
    env.reset(seed=np.int64(1))
    assert env.observation_space.shape[1:] == (5, 7) and env.record().rules.battery == 500


@pytest.mark.parametrize(
    ("actions", "words"),
    [
        ("forward forward", "You have died. The game is over, and your score is -1002."),
        ("climb", "You have left without winning. The game is over, and your score is -1."),
        ("forward grab left left forward climb", "You have won. The game is over, and your score is 994."),
    ],
)
def test_text_says_how_the_game_ended(actions, words):
    env = make(worlds=CAVE, observation="text")
    env.reset()
    *earlier, last = (env.step(action)[0] for action in actions.split())
    assert last.endswith(words) and ("You sense" in last) != ("died" in last)
    assert not any("over" in text for text in earlier)


def test_an_assigned_np_random_chooses_the_worlds():
    def worlds(seed):
        env = make().unwrapped
        env.reset(seed=0)
        env.np_random = np.random.default_rng(seed)
        return [(env.reset(), env.record().world)[1] for _ in range(3)]

    assert worlds(1) == worlds(1) != worlds(2)
    assert len(set(worlds(1))) == 3
