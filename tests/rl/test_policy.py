import subprocess
import sys
from runpy import run_path
from zlib import crc32

import gymnasium
import numpy as np
import pytest

import fogwalk
from fogwalk.core.seeds import game_seed
from fogwalk.rl import as_bot, race_env, regret, regret_interval
from tests.support import ROOT, json_lines


@pytest.mark.parametrize("observation", ["percepts", "map", "text"])
@pytest.mark.parametrize(
    ("name", "rules"),
    [
        ("Wumpus", "classic"),
        ("Wumpus", "uci"),
        ("Robot", "robot"),
        ("Maze", "amazebot-2012"),
        ("Maze", "micromouse"),
    ],
)
def test_a_bot_plays_as_its_policy_does_in_the_environment(name, rules, observation):
    options = {"size": "5"} | ({"battery": 200} if rules == "amazebot-2012" else {})
    env = gymnasium.make(f"fogwalk/{name}-v0", rules=rules, observation=observation, **options)

    class Checksum:
        """Any difference in any observation changes its later actions."""

        total = 0

        def __call__(self, seen):
            self.total = crc32(np.array(seen).tobytes(), self.total)
            return np.array(self.total % env.action_space.n)

    for seed in range(3):
        policy, seen, ends = Checksum(), env.reset(seed=seed)[0], ()
        while not any(ends):
            seen, _, *ends, _ = env.step(policy(seen))
        played = fogwalk.play(rules, as_bot(Checksum, observation), seed=seed, **options)
        assert (played.actions, played.faults, played.bot) == (env.unwrapped.record().actions, (), "Checksum")


def test_a_racer_sees_its_own_corner_from_either_seat():
    seen, env = [], race_env()
    env.reset(seed=0)
    bot = as_bot(lambda percepts: seen.append(percepts.tolist()) or "give up")
    fogwalk.play("race", bot, rival=bot, seed=0)
    assert seen == [env.observe(player).tolist() for player in ("player_1", "player_0")]
    assert seen[0] != seen[1]


def test_one_line_in_a_file_is_a_bot(tmp_path):
    (tmp_path / "agent.py").write_text("import fogwalk.rl\nAgent = fogwalk.rl.as_bot(lambda seen: 5)\n")
    games = json_lines("run", "--rules", "classic", "--bot", tmp_path / "agent.py", "--games", 2)
    assert [(game["outcome"], game["score"]) for game in games] == [("left", -1)] * 2


@pytest.mark.parametrize(
    ("rules", "bot", "cause"),
    [
        ("classic", as_bot(lambda seen: (0, None)), "a whole number from 0 to 5"),
        ("classic", as_bot(lambda seen: 0, "map", frame=2), "cannot hold a world of 4x1"),
        ("uci", as_bot(lambda seen: 0, "map", frame=2), "larger than the map's frame of 2x2"),
    ],
)
def test_a_policy_that_does_not_fit_faults_with_the_cause(rules, bot, cause):
    assert cause in fogwalk.play(rules, bot, world="fogwalk cave 1\n. . . G").fault.detail


def test_an_action_that_does_not_exist_is_illegal_and_no_crash():
    assert fogwalk.play("classic", as_bot(lambda seen: 9)).fault.name == "illegal action"


def test_regret_is_the_distance_from_the_optimum():
    optimum = json_lines("solve", "--size", "3x2", "--pits", 0.2)[0]["value"]
    assert regret("expert", size="3x2", games=30) == pytest.approx(0, abs=1e-6)
    assert regret(as_bot(lambda seen: "climb"), size="3x2", games=1000) == pytest.approx(optimum + 1, rel=0.1)
    with pytest.raises(fogwalk.InputError, match="up to 16 cells"):
        regret("safe", size="5")
    with pytest.raises(fogwalk.InputError, match="whole number"):
        regret(as_bot(lambda seen: 9), size="3x2")


def test_the_interval_of_regret_is_students():
    leaver = as_bot(lambda seen: "climb")
    each = [regret(leaver, size="3x2", games=1, seed=game_seed(7, index)) for index in range(30)]
    mean, margin = np.mean(each), 2.0452 * np.std(each, ddof=1) / 30**0.5
    found = regret_interval(leaver, size="3x2", games=30, seed=7)
    assert found == pytest.approx((mean, mean - margin, mean + margin), rel=1e-4)
    assert type(regret(leaver, size="3x2", games=1)) is float


EXAMPLE = ROOT / "examples" / "train_agent.py"


def test_the_example_trains_and_measures_three_learners_and_is_then_a_bot(tmp_path):
    command = [sys.executable, EXAMPLE, "--steps", "40000", "--games", "10"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    rows = [line.split() for line in done.stdout.splitlines()[1:-1]]
    assert [row[0] for row in rows] == ["optimum", "safe", "memoryless", "recurrent", "map"]
    assert [float(row[1]) + float(row[2]) for row in rows] == pytest.approx([345.67] * 5, abs=0.11)
    assert (tmp_path / "learning_curves.png").read_bytes().startswith(b"\x89PNG")
    [game] = json_lines("run", "--rules", "classic", "--bot", EXAMPLE, "--games", 1, cwd=tmp_path)
    assert "fault" not in game


def test_the_examples_gradient_through_time_is_right():
    example, random = run_path(str(EXAMPLE)), np.random.default_rng(0)
    memory = example["Memory"](2, 3, random)
    weights = memory.layer.weights = memory.layer.weights.astype(float)
    game = random.normal(size=(6, 4, 2)), random.random((6, 4)) < 0.3, random.normal(size=(4, 3))
    slopes, nudge = random.normal(size=(6, 4, 3)), 1e-6 * random.normal(size=weights.shape)
    before = (memory(*game) * slopes).sum()
    memory.backward(slopes, rate=0)
    weights += nudge
    gradient = 10 * memory.layer.mean  # Adam's running mean, after one step
    assert (memory(*game) * slopes).sum() - before == pytest.approx((gradient * nudge).sum(), rel=1e-3)
