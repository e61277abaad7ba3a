"""The file that is played is the student's agent, and the note says so where there was doubt."""

import pytest

from fogwalk.arena.foreign import detect
from fogwalk.arena.foreign.starters import starter_files
from fogwalk.catalog import open_rules
from tests.arena.classroom import agent, grades, hand_in
from tests.support import fogwalk, need

STARTER = starter_files("uci", "python")["MyAI.py"].decode()
BOT = "from fogwalk import Bot\nclass Mine(Bot):\n    def act(self, percept):\n        return {}\n"
PRINTS_ITS_COMMAND = "import sys; print('started with', *sys.orig_argv[3:6])"


def test_the_agent_is_found_among_starters_backups_and_examples(tmp_path):
    work = {
        "lone": {"MyAI.py": STARTER},
        "renamed": {"MyAI.py": STARTER, "MyAI (1).py": agent(0, "if bump: return Agent.Action.GRAB")},
        "helped": {"ada.py": agent(), "util.py": "x = 1"},
        "careful": {"backup/bot.py": BOT.format("'left'"), "project/src/bot.py": BOT.format("'climb'")},
        "curious": {
            "random_bot.py": BOT.format("'a longer line'"),
            "a.py": BOT.format("'climb'"),
        },
    }
    for student, files in work.items():
        hand_in(tmp_path / "class" / student, files)
    fogwalk("grade", "class", "--rules", "uci", "--games", "1", "--out", "out", "--jobs", "1", cwd=tmp_path)
    rows = grades(tmp_path / "out")
    assert "took MyAI.py, though it looks like an untouched starter" in rows.pop("lone")["note"]
    assert {student: row["mean"] for student, row in rows.items()} == dict.fromkeys(rows, "-1.0")
    assert "took MyAI (1).py; passed over MyAI.py (an untouched starter)" in rows["renamed"]["note"]


def test_the_seed_on_a_hosts_command_line_is_not_handed_back(tmp_path):
    hand_in(tmp_path / "class" / "ada", {"MyAI.py": agent(0, PRINTS_ITS_COMMAND)})
    fogwalk("grade", "class", "--rules", "uci", "--games", "1", "--out", "out", "--jobs", "1", cwd=tmp_path)
    (page,) = tmp_path.glob("out/students/ada-*/index.html")
    assert "started with uci MyAI [hidden]" in page.read_text()


CPP_CLASS = """#include "Agent.hpp"
class MyAI : public Agent { public: Action getAction(bool, bool, bool, bool, bool)%s };
"""
CPP_METHOD = """#include "%s"
int one();
Agent::Action MyAI::getAction(bool, bool, bool, bool, bool) { return one() ? CLIMB : GRAB; }
"""
JAVA = """public class MyAI extends Agent {
    public Action getAction(boolean a, boolean b, boolean c, boolean d, boolean e) {
        return Help.ONE > 0 ? Action.CLIMB : Action.GRAB;
    }
}"""
HELPER = {"help.cpp": "int one() { return 1; }"}


@pytest.mark.parametrize(
    ("language", "files"),
    [
        ("cpp", {"MyAI (1).cpp": CPP_METHOD % "MyAI.hpp", "MyAI (1).hpp": CPP_CLASS % ";", **HELPER}),
        ("cpp", {"ada.cpp": CPP_CLASS % "{ if (this) return CLIMB; return GRAB; }"}),
        ("java", {"MyAI (1).java": JAVA, "Help.java": "class Help { static int ONE = 1; }"}),
    ],
)
def test_a_renamed_agent_is_played_and_not_the_starter_beside_it(tmp_path, language, files):
    need("g++" if language == "cpp" else "javac")
    starter = {name: code.decode() for name, code in starter_files("uci", language).items()}
    hand_in(tmp_path / "class" / "ada", starter | files)
    fogwalk("grade", "class", "--rules", "uci", "--games", "1", "--out", "out", "--jobs", "1", cwd=tmp_path)
    ada = grades(tmp_path / "out")["ada"]
    assert ada["note"].startswith(f"took {next(iter(files))}; passed over") and ada["mean"] == "-1.0"


def test_of_two_bots_in_one_file_the_note_names_the_one_played(tmp_path):
    first = BOT.format("'left'")
    last = "class Last({}):\n    def act(self, percept):\n        return 'climb'\n"
    hand_in(tmp_path / "class", {"ada.py": first + last.format("Bot"), "bob.py": first + last.format("Mine")})
    fogwalk("grade", "class", "--rules", "uci", "--games", "1", "--out", "out", "--jobs", "1", cwd=tmp_path)
    ada, bob = grades(tmp_path / "out").values()
    assert ada["note"].endswith("played the last bot class, Last, and passed over Mine")
    assert (ada["mean"], bob["mean"], bob["note"]) == ("-1.0", "-1.0", "")
    ran = fogwalk("run", "--rules", "uci", "--bot", "class/ada.py", "--games", "1", cwd=tmp_path)
    assert "passed over Mine" in ran.stderr


def test_wsus_bridge_to_python_is_not_taken_for_a_renamed_agent(tmp_path):
    code = "Action Agent::Process(Percept& percept) { if (percept.Glitter) return GRAB; return CLIMB; }"
    hand_in(tmp_path, {"PyAgent.cc": code, "ada.cc": code})
    assert detect(tmp_path, open_rules("wsu")) == ("wsu", tmp_path / "ada.cc", "")
