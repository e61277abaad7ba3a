import os
import select
import subprocess
import sys

import pytest

from tests.support import COMMAND, fogwalk, json_lines

UP, DOWN, RIGHT, LEFT = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D"


def type_keys(arguments, keys, cwd):
    """Play on a real pseudo-terminal; everything that appeared on it."""
    import pty

    ours, theirs = pty.openpty()
    terminal = {"stdin": theirs, "stdout": theirs, "stderr": theirs, "env": os.environ | {"TERM": "xterm"}}
    with subprocess.Popen(COMMAND + arguments.split(), cwd=cwd, **terminal) as process:
        shown = b""
        while process.poll() is None or select.select([ours], [], [], 0)[0]:
            if select.select([ours], [], [], 0.1)[0]:
                shown += os.read(ours, 65536)
            if keys and b"quit" in shown:
                os.write(ours, keys.encode())
                keys = ""
    os.close(ours), os.close(theirs)
    assert process.returncode == 0, shown
    return shown.decode()


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
@pytest.mark.parametrize(
    ("rules", "world", "keys", "ending"),
    [
        ("classic", ". W\n. G", f"{UP}hg{LEFT}{LEFT}{UP}c", "won, score 994"),
        ("robot", ". W\n. G", f"{RIGHT}w{LEFT}", "won, score 997"),
        ("race --rival fooker", ". G . .\n. . . .\nW . . .", f"{RIGHT}{LEFT}", "against fooker (@): won"),
        ("amazebot", "fogwalk maze 1\nS#\n.G", f"{DOWN}{RIGHT}", "won, score 9,984"),
        ("classic", ". W\n. G", f"{LEFT}q", "unfinished"),
    ],
    ids=["cave", "robot", "race", "maze", "quitting"],
)
def test_a_person_plays_with_the_arrow_keys(tmp_path, rules, world, keys, ending):
    (tmp_path / "world.txt").write_text(world)
    assert ending in type_keys(f"play world.txt --rules {rules}", keys, tmp_path)


def test_piped_actions_are_played_hinted_and_recorded(tmp_path):
    (tmp_path / "world.txt").write_text(". . .\n. . W\n. G P")
    typed = "forward\nhint\ndance\ng\nLeft\nleft\nforward\nclimb\n"
    done = fogwalk("play", "world.txt", "--rules", "classic", "--record", "game", input=typed, cwd=tmp_path)
    assert "56%" in done.stdout
    assert 'unknown action "dance"' in done.stderr
    assert json_lines("replay", tmp_path / "game")[0]["score"] == 994


def test_remarks_on_the_world_come_after_the_game(tmp_path):
    (tmp_path / "world.csv").write_text(",.,W\n,.,G\n")
    done = fogwalk("play", "world.csv", "--rules", "classic", input="climb\n", cwd=tmp_path)
    assert "blank rows and columns were left out" in done.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="has no /dev/stdout")
def test_a_record_sent_to_standard_output_leaves_what_was_there(tmp_path):
    (log := tmp_path / "log").write_text("earlier\n")
    with log.open("a") as file:
        command = [*COMMAND, "play", "--rules", "classic", "--record", "/dev/stdout"]
        subprocess.run(command, input=b"climb\n", stdout=file, check=True)
    assert log.read_text().startswith("earlier\n") and '"actions"' in log.read_text()
