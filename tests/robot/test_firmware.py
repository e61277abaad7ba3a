import ast
import builtins
import shutil
import subprocess
from random import Random

import pytest

from fogwalk import play
from fogwalk.robot import brain
from fogwalk.robot.link import framed
from fogwalk.wumpus.rules.robot import ROBOT
from tests.robot.rigs import firmware_moves
from tests.support import ROOT, fogwalk, need


@pytest.fixture(scope="module")
def board_folder(tmp_path_factory):
    """What a team copies to its board."""
    folder = tmp_path_factory.mktemp("board")
    shutil.copytree(ROOT / "examples" / "robot", folder, dirs_exist_ok=True)
    fogwalk("firmware", "--out", folder / "brain.py")
    return folder


def test_the_file_is_small_and_imports_nothing(board_folder):
    source = (board_folder / "brain.py").read_bytes()
    assert len(source) < 12_000
    assert source.isascii() and source.startswith(b'"""')
    assert not any(isinstance(node, ast.Import | ast.ImportFrom) for node in ast.walk(ast.parse(source)))


@pytest.mark.parametrize(
    ("size", "pits", "count"), [("4x4", 0.15, 2000), ("6x6", 0.08, 300), ("6x6", 0, 30), ("7x2", 0.1, 100)]
)
def test_under_micropython_it_moves_as_safe_does(size, pits, count):
    boards = [ROBOT.with_options(size=size, pits=pits).generate(Random(seed)) for seed in range(count)]
    expected = [play("robot", "safe", world=board).actions for board in boards]
    assert firmware_moves(need("micropython"), boards) == expected
    assert pits == 0 or any(action.startswith("shoot") for actions in expected for action in actions)


def test_the_example_runs_as_it_stands(board_folder):
    command = [need("micropython"), "-X", "heapsize=64K", "main.py"]
    done = subprocess.run(command, cwd=board_folder, input="4\n0\n8\n", capture_output=True, text=True)
    moves = [line for line in done.stdout.splitlines() if not line.startswith("reading?")]
    assert moves == ["turn left", "forward", "back", "turn right", "forward", "back", "home with the gold"]


def test_the_remote_example_answers_under_micropython(board_folder):
    command = [need("micropython"), "-X", "heapsize=64K", "remote.py"]
    forward, back = framed("ab 1 forward") + b"\n", framed("ab 2 back") + b"\r\n"
    with subprocess.Popen(command, cwd=board_folder, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as robot:
        robot.stdin.write(b"\xff\xfe noise\n" + forward + forward + back.replace(b"2", b"3") + back)
        robot.stdin.flush()
        lines = [robot.stdout.readline().strip() for _ in range(8)]
        robot.kill()
    ok = framed("ab 1 forward = ok")
    assert list(filter(None, lines)) == [b"forward", ok, ok, b"back", framed("ab 2 back = ok")]


@pytest.mark.parametrize(
    ("readings", "drives", "has_gold"),
    [([4, 12, 16, 8], [1, -1], True), ([0, 8, 8, 8], [1, -1], False), ([8, 8, 8], [], False)],
    ids=["a second try is believed", "three false ones send it home", "on the start too"],
)
def test_a_reading_that_cannot_be_true_is_taken_again(readings, drives, has_gold):
    driven, unread = [], iter(readings)
    assert brain.run(driven.append, lambda quarters: None, unread.__next__) is has_gold
    assert (driven, list(unread)) == (drives, [])


# What the builds for the micro:bit and for Pybricks both have, by their mpconfigport.h files.
SMALL_BUILTINS = {"ImportError", "all", "bool", "bytes", "enumerate", "input", "int", "len", "max", "print"}
SMALL_BUILTINS |= {"range", "set", "str"}
SMALL_METHODS = {"add", "count", "index", "insert", "append", "pop", "split", "startswith", "strip"}
MISSING_SYNTAX = ast.JoinedStr | ast.NamedExpr | ast.Match


@pytest.mark.parametrize("name", ["brain.py", "body.py", "main.py", "remote.py"])
def test_it_keeps_to_what_the_smallest_boards_have(board_folder, name):
    nodes = list(ast.walk(ast.parse((board_folder / name).read_text())))
    assert not [node for node in nodes if isinstance(node, MISSING_SYNTAX)]
    names = {node.id for node in nodes if isinstance(node, ast.Name)}
    assert names & set(dir(builtins)) <= SMALL_BUILTINS
    methods = {node.attr for node in nodes if isinstance(node, ast.Attribute)}
    assert methods & {*dir(str), *dir(bytes), *dir(list), *dir(set), *dir(dict)} <= SMALL_METHODS


def test_the_remote_example_answers_on_a_micro_bit(board_folder, tmp_path):
    """Its serial port gives whatever bytes have come, or None, and there is no standard input."""
    shutil.copytree(board_folder, tmp_path, dirs_exist_ok=True)
    request = framed("ab 1 forward") + b"\n"
    pieces = [None, b"noise" * 99 + b"\n" + request[:4], None, request[4:-1], b"\n" + request]
    (tmp_path / "microbit.py").write_text(
        f"pieces = {pieces}\n"
        "class uart:\n"
        "    def read():\n"
        "        if not pieces:\n"
        "            raise SystemExit\n"
        "        return pieces.pop(0)\n"
        "    def write(line):\n"
        "        print(str(line, 'utf-8'))\n"
    )
    command = [need("micropython"), "-X", "heapsize=64K", "remote.py"]
    done = subprocess.run(command, cwd=tmp_path, stdin=subprocess.DEVNULL, capture_output=True, timeout=60)
    ok = framed("ab 1 forward = ok")
    assert list(filter(None, done.stdout.splitlines())) == [b"forward", ok, ok]
