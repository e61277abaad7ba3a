"""fogwalk's bots as agents of the WumpusTester. The benchmark runs them under the real one."""

import os
import subprocess
from collections import Counter
from random import Random

import pytest

from fogwalk import play, read_world
from fogwalk.catalog import find_bot
from fogwalk.robot.tester import play_tester
from fogwalk.wumpus.rules.robot import MOVES, ROBOT
from tests.support import fogwalk

WAYS = {way[0]: way for way in MOVES}


def outcome_of(bot, board):
    """The outcome under the tester's terms: one reading a cell, none on the start, and one arrow."""
    game, sensed = ROBOT.start(board), {(0, 0)}

    def send(line):
        if line == "input:":
            assert game.cell not in sensed
            sensed.add(game.cell)
        elif line.startswith("kill "):
            assert game.has_arrow
            game.step(f"shoot {WAYS[line[5:]]}")
        elif not game.outcome:
            game.step(WAYS[line])

    play_tester(find_bot("robot", bot), send, lambda: "" if game.outcome else f"{game.percept.number}\n")
    if not game.outcome:
        game.step("stop")
    return game.outcome


def test_every_bot_keeps_to_the_protocol_and_the_sound_ones_never_die():
    boards = [ROBOT.generate(Random(seed)) for seed in range(400)]
    quiet = [board for board in boards if ROBOT.start(board).percept.number == 0]
    for board in quiet:
        assert outcome_of("safe", board) == (safe := play("robot", "safe", world=board).outcome)
        assert outcome_of("expert", board) in ("won", safe)
        assert outcome_of("sweeper", board) == play("robot", "sweeper", world=board).outcome
    assert Counter(outcome_of("random", board) for board in quiet)["died"] > 10


def test_expert_passes_the_testers_boards_but_for_the_one_that_needs_a_guess(corpus):

    outcomes = {
        path.stem: outcome_of("expert", read_world("robot", path)) for path in corpus.glob("robot/boards/*")
    }
    assert outcomes.pop("hardest") == "left"
    assert list(outcomes.values()) == ["won"] * 9


@pytest.mark.parametrize(
    ("act", "said"),
    [
        ("print('thinking'); return 'south' if percept.gold else 'north'", "n input: s"),
        ("return 1 / 0", "line 4: ZeroDivisionError: division by zero"),
    ],
    ids=["prints are dropped", "a crash is shown"],
)
def test_the_launcher_needs_no_arguments(tmp_path, act, said):
    (tmp_path / "my bot.py").write_text(
        f"from fogwalk import Bot\nclass Mine(Bot):\n def act(self, percept):\n  {act}\n"
    )
    agent = tmp_path / ("agent.bat" if os.name == "nt" else "agent")
    fogwalk("tester", "--bot", "my bot.py", "--out", agent, cwd=tmp_path)
    done = subprocess.run([agent], input="8\n", capture_output=True, text=True)
    assert " ".join(done.stdout.split()).endswith(said)
    assert "thinking" not in done.stdout
