import json
import os
import signal
import subprocess
import sys

import pytest
from pytest import approx

from tests.support import COMMAND, fogwalk, json_lines


def test_two_processes_agree_and_a_third_answers_from_the_cache():
    pits = 0.1 + os.getpid() * 1e-16  # a problem that no earlier run has cached
    command = [*COMMAND, "solve", "--size", "3x2", "--pits", repr(pits), "--json"]
    both = [subprocess.Popen(command, stdout=subprocess.PIPE) for _ in range(2)]
    values = [json.loads(process.communicate()[0])["value"] for process in both]
    third = fogwalk(*command[len(COMMAND) :], env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"})
    assert [*values, json.loads(third.stdout)["value"]] == approx([700.774766] * 3, abs=1e-6)
    assert "typer" in third.stderr
    assert "numba" not in third.stderr


def test_a_huge_board_says_so_and_gives_bounds():
    done = fogwalk("solve", "--size", "12x12")
    assert "too large" in done.stderr
    assert "between" in done.stdout
    (line,) = json_lines("solve", "--size", "12x12")
    assert line["value"] is None
    assert -1 < line["low"] < line["high"] < 1000


def test_a_search_that_runs_out_of_memory_says_so():
    done = fogwalk("solve", "--size", "4x4", "--pits", "0.23", "--memory", "0.001")
    assert "between" in done.stdout
    assert "larger --memory" in done.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl-C cannot be sent to one process")
def test_each_round_is_reported_and_ctrl_c_gives_the_bounds_so_far():
    pits = 0.2 + os.getpid() * 1e-16  # a problem that no earlier run has cached
    command = [*COMMAND, "solve", "--size", "5x5", "--pits", repr(pits)]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        said = [process.stderr.readline() for _ in range(2)]
        process.send_signal(signal.SIGINT)
        said += process.stderr
    assert "too large" in said[0]
    assert "so far, between" in said[1]
    assert "interrupted; the best expected score is between" in said[-1]
    assert process.returncode == 1


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [("--size 1x1", "two cells"), ("--pits 2", "0 to 1"), ("--gap nan", "gap"), ("--memory 0", "gigabytes")],
)
def test_bad_input_is_named(arguments, cause):
    assert cause in fogwalk("solve", *arguments.split(), status=2).stderr


def test_a_rule_file_s_costs_reach_the_answer(tmp_path):
    rules = tmp_path / "course.toml"
    for gold, value in [
        (100, 97),
        (2, -1),
    ]:  # a wumpus on the gold: shoot, step, grab, turn twice, step and climb
        costs = f"[score]\ngold = {gold + 4}\nshot = 0"
        rules.write_text(f'fogwalk = 1\nbase = "classic"\n[board]\nsize = "2x1"\npits = 0\n{costs}')
        assert json_lines("solve", "--rules", rules)[0]["value"] == approx(value)


def test_bth_is_solved_and_its_limit_is_said_to_be_left_out():
    done = fogwalk("solve", "--rules", "bth", "--size", "2x2")
    assert "2x2, pit count 3: the best expected score is -1" in done.stdout
    assert "no limit on the number of actions" in done.stderr


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("wsu", "not told the size"),
        ("hcmus", "more than one wumpus"),
        ("micromouse", "not a Wumpus cave"),
        ("bth --size 5x5", "at most 16 cells"),
    ],
)
def test_rules_that_it_cannot_solve_are_refused_for_the_true_cause(arguments, cause):
    assert cause in fogwalk("solve", "--rules", *arguments.split(), status=2).stderr
