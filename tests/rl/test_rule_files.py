"""Single environments play any rule file. The batch kernel plays any costs, and refuses the rest."""

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import fogwalk
from fogwalk.rl import as_bot, regret
from tests.rl.test_kernels import assert_same_games

WUMPUS = "fogwalk/Wumpus-v0"
CROWDED = """
[board]
size = "9x5"
start = "random"
wumpuses = 2
golds = 3
[arrows]
count = 2
[movement]
wumpus_moves_every = 4
[sensors]
size_told = false
"""
COSTLY = """
[score]
action = -2
move = -0.5
turn = 1
shot = -30
kill = 200
pickup = 7
gold = 300
leave = 11
death = -50
[ending]
max_actions = 60
min_score = -100
"""


@pytest.fixture
def rule_file(tmp_path):
    def write(text):
        (tmp_path / "course.toml").write_text(f'fogwalk = 1\nbase = "classic"\n{text}')
        return tmp_path / "course.toml"

    return write


@pytest.mark.parametrize("observation", ["percepts", "map", "text"])
@pytest.mark.parametrize("rules", ["bth", "uic", "hcmus", CROWDED], ids=lambda text: text[:8])
def test_a_return_is_the_score_under_any_rules(rule_file, rules, observation):
    rules = rule_file(rules) if "[" in rules else rules
    env = gymnasium.make(WUMPUS, rules=rules, observation=observation).unwrapped
    check_env(env, skip_render_check=True)
    env.action_space.seed(0)
    for seed in range(8):
        seen, total, ended = env.reset(seed=seed)[0], 0, False
        while not ended:
            assert env.observation_space.contains(seen)
            seen, reward, *flags, _ = env.step(env.action_space.sample())
            total, ended = total + reward, any(flags)
        assert total == env.record().score


def test_a_map_shows_a_fall_and_the_climb_out():
    world = "fogwalk cave 1\n. . P W\n. . P G\n. P . ."
    env = gymnasium.make(WUMPUS, rules="bth", observation="map", worlds=world)
    env.reset(seed=0)
    *_, pit, in_pit = env.step("forward")[0]
    assert (np.argwhere(pit).tolist(), in_pit.all()) == ([[0, 1]], True)
    assert env.step("forward")[0][1, 0, 1] == 1  # it is still there, facing east
    *_, pit, in_pit = env.step("climb")[0]
    assert (pit.sum(), in_pit.any()) == (1, False)


def test_text_states_the_rules_that_are_played(rule_file):
    def prompt(rules):
        return gymnasium.make(WUMPUS, rules=rules, observation="text").reset(seed=0)[0]

    assert "A pit does not kill you" in prompt("bth")
    assert "worth 70 points; dying costs 5," in prompt(rule_file("[score]\ngold = 70\ndeath = -5"))


@pytest.mark.parametrize("observation", ["percepts", "map"])
def test_the_kernel_plays_any_costs(rule_file, observation):
    habits = {"others": 1, "forward": 3, "climb": 0.1}
    rewards, _, cut = assert_same_games(
        str(rule_file(COSTLY)), 0, habits, 1500, observation=observation, size=2
    )
    assert {-2 + 7, -2 - 30 + 200, -2 + 11 + 300, -2.5 - 50} <= set(rewards.flat)
    assert cut.any()


def test_the_kernel_refuses_what_it_does_not_play_and_names_the_way_round():
    with pytest.raises(fogwalk.InputError, match=r'does not play bth, which sets pit_count.*"sync"'):
        gymnasium.make_vec(WUMPUS, 2, rules="bth")
    assert len(gymnasium.make_vec(WUMPUS, 2, rules="bth", vectorization_mode="sync").reset(seed=0)[0]) == 2


def test_a_rule_file_is_for_the_cave_alone(rule_file):
    with pytest.raises(fogwalk.InputError, match="describes a cave"):
        gymnasium.make("fogwalk/Robot-v0", rules=rule_file(COSTLY))


def test_regret_takes_other_costs(rule_file):
    rules = rule_file('[board]\nsize = "3x2"\n[score]\ndeath = -100')
    assert regret("expert", rules=rules, games=20) == pytest.approx(0, abs=1e-6)
    assert regret(as_bot(lambda seen: "climb"), rules=rules, games=20) > 400
    with pytest.raises(fogwalk.InputError, match="not told the size"):
        regret("safe", rules="wsu")
