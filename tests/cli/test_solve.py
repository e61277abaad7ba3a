import json
import os
import subprocess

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


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [("--size 1x1", "two cells"), ("--pits 2", "0 to 1"), ("--gap nan", "gap"), ("--memory 0", "gigabytes")],
)
def test_bad_input_is_named(arguments, cause):
    assert cause in fogwalk("solve", *arguments.split(), status=2).stderr
