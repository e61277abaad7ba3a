"""A failure of the teacher's machine is never a student's mark."""

import errno
import json
import os
import shutil
import zipfile
from pathlib import Path

import pytest

from fogwalk.arena.bot_files import BotFiles
from fogwalk.core.errors import InputError, MachineError
from tests.arena.classroom import ASSIGNMENT, agent, grades, hand_in
from tests.support import fogwalk

GRADE = ["grade", "class", "--rules", "uci", "--games", "3", "--mark=-1=5", "--out", "out", "--jobs", "1"]
INTERRUPTED = "import os; os._exit(130)"  # the status with which Ctrl-C ends a program
CPP = """\
#include "Agent.hpp"
class MyAI : public Agent {
public:
    Action getAction(bool, bool, bool, bool, bool) { return CLIMB; }
};
"""


def test_a_missing_library_gives_no_mark_until_it_is_installed(tmp_path):
    hand_in(tmp_path / "class" / "ada", {"MyAI.py": "import rare_library\n" + agent()})
    hand_in(tmp_path / "class" / "bob", {"MyAI.py": agent()})
    assert "1 of 2 not graded" in fogwalk(*GRADE, cwd=tmp_path).stdout
    ada = grades(tmp_path / "out")["ada"]
    assert (ada["mean"], ada["mark"], ada["faults"]) == ("", "", "0") and "rare_library" in ada["note"]
    (results,) = tmp_path.glob("out/students/ada-*/results.json")
    assert '"score"' not in results.read_text()

    hand_in(tmp_path / "site-packages", {"rare_library.py": ""})
    installed = os.environ | {"PYTHONPATH": str(tmp_path / "site-packages")}
    assert "Played 3 new games" in fogwalk(*GRADE, cwd=tmp_path, env=installed).stdout
    assert grades(tmp_path / "out")["ada"]["mark"] == "5"


def test_a_compiler_that_is_missing_or_a_stub_costs_no_mark(tmp_path):
    hand_in(tmp_path / "class" / "ada", {"MyAI.hpp": CPP, "MyAI.cpp": '#include "MyAI.hpp"\n'})
    (tmp_path / "bin").mkdir()
    without = os.environ | {"PATH": str(tmp_path / "bin")}
    for _ in ("missing", "a stub"):
        fogwalk(*GRADE, cwd=tmp_path, env=without)
        assert grades(tmp_path / "out")["ada"]["mark"] == ""
        shutil.copy(shutil.which("false"), tmp_path / "bin" / "g++")
    fogwalk(*GRADE, cwd=tmp_path)
    assert grades(tmp_path / "out")["ada"]["mark"] == "5"


def test_a_ctrl_c_that_reaches_a_bot_is_not_saved(tmp_path):
    hand_in(tmp_path / "class" / "ada", {"MyAI.py": agent(0, INTERRUPTED)})
    fogwalk(*GRADE, cwd=tmp_path)
    assert grades(tmp_path / "out")["ada"]["mark"] == ""
    assert not list(tmp_path.glob("out/progress/*/0.json"))


def test_a_students_own_mistake_is_marked_and_saved(tmp_path):
    hand_in(tmp_path / "class" / "ada", {"MyAI.py": agent(0, "if breeze")})
    fogwalk(*GRADE, cwd=tmp_path)
    assert "Played 0 new games" in fogwalk(*GRADE, cwd=tmp_path).stdout
    assert grades(tmp_path / "out")["ada"]["mark"] == "0"


def test_a_failure_that_the_first_release_stored_is_played_again(tmp_path):
    hand_in(tmp_path / "class" / "ada", {"MyAI.py": agent()})
    fogwalk(*GRADE, cwd=tmp_path)
    (block,) = tmp_path.glob("out/progress/*/0.json")
    faults = {"crashed": [3, "MyAI.py, line 1: ModuleNotFoundError: No module named 'numpy'"]}
    stored = {
        "version": 1,
        "results": [["fault", -1000, 0]] * 3,
        "faults": faults,
        "worst": [],
        "printed": "",
    }
    block.write_text(json.dumps(stored))
    assert "Played 3 new games" in fogwalk(*GRADE, cwd=tmp_path).stdout
    assert grades(tmp_path / "out")["ada"]["mark"] == "5"


def test_a_full_disk_is_the_machines_failure_and_a_bad_name_the_students(monkeypatch):
    with pytest.raises(InputError, match="cannot be unpacked"), BotFiles({"a": b"", "a/b": b""}).unpacked():
        pass

    def full(*arguments):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", full)
    with pytest.raises(MachineError, match="No space left"), BotFiles({"a": b""}).unpacked():
        pass


def test_the_note_says_which_file_was_played_and_why(tmp_path):
    base = "import fogwalk\nclass Base(fogwalk.Bot):\n    def act(self, percept):\n        return 'left'\n"
    mine = "from bot import Base\nclass Mine(Base):\n    def act(self, percept):\n        return 'climb'\n"
    hand_in(tmp_path / "class" / "ada", {"bot.py": base, "mine.py": mine})
    for _ in ("played", "saved"):
        fogwalk(*GRADE, cwd=tmp_path)
        ada = grades(tmp_path / "out")["ada"]
        assert ada["mark"] == "5" and ada["note"].startswith("took mine.py") and "bot.py" in ada["note"]


def test_a_crash_is_played_again_once_a_library_is_installed(tmp_path):
    optional = "try: import rare_library\nexcept Exception: pass\n"
    hand_in(tmp_path / "class" / "ada", {"MyAI.py": optional + agent(0, "rare_library.__name__")})
    fogwalk(*GRADE, cwd=tmp_path)
    assert grades(tmp_path / "out")["ada"]["mark"] == "0"

    hand_in(tmp_path / "site-packages", {"rare_library.py": ""})
    fogwalk(*GRADE, cwd=tmp_path, env=os.environ | {"PYTHONPATH": str(tmp_path / "site-packages")})
    assert grades(tmp_path / "out")["ada"]["mark"] == "5"


def test_a_misspelt_import_tells_the_teacher_what_to_do_and_the_student_why(tmp_path):
    hand_in(tmp_path, {"a.toml": ASSIGNMENT, "class/ada_101_7_MyAI.py": "import nmupy\n" + agent()})
    command = "grade", "class", "--assignment", "a.toml", "--out", "out", "--jobs", "1"
    (line,) = [line for line in fogwalk(*command, cwd=tmp_path).stdout.splitlines() if "nmupy" in line]
    assert "misspelt" in line and "put a mark in" in line and "install it" in line

    hand_in(tmp_path, {"out/overrides.csv": "student,mark,comment\nada,4,One typo"})
    assert "without a mark" not in fogwalk(*command, cwd=tmp_path).stdout
    with zipfile.ZipFile(tmp_path / "out" / "feedback.zip") as archive:
        (feedback,) = map(archive.read, archive.namelist())
    assert b"One typo" in feedback and b"line 1" in feedback and b"Check the spelling" in feedback

    fogwalk("check", "a.toml", "class", "--gradescope", ".", "--jobs", "1", cwd=tmp_path, status=1)
    results = json.loads((tmp_path / "results" / "results.json").read_text())
    assert results["score"] == 0 and "nmupy" in results["output"] and "not your mark" not in results["output"]
    assert [(test["name"], test["score"], test["max_score"]) for test in results["tests"]] == [
        ("Score", 0, 10)
    ]


def test_an_import_that_can_only_be_the_students_mistake_is_marked(tmp_path):
    lines = {
        "ada": "from fogwalk.wumpus.bots.safe import SafeCave",
        "bob": "from Agent import Agnet",
        "cy": "from util import pth",
    }
    for student, line in lines.items():
        hand_in(tmp_path / "class" / student, {"MyAI.py": f"{line}\n{agent()}", "util.py": "path = 1"})
    hand_in(tmp_path, {"a.toml": ASSIGNMENT})
    fogwalk("grade", "class", "--assignment", "a.toml", "--out", "out", "--jobs", "1", cwd=tmp_path)
    rows = grades(tmp_path / "out")
    assert [row["mark"] for row in rows.values()] == ["0", "0", "0"]
    assert "withholds" in rows["ada"]["note"]
