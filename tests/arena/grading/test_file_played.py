"""The file that is played is the student's agent, and the note says so where there was doubt."""

from fogwalk.arena.foreign.starters import starter_files
from tests.arena.classroom import agent, grades, hand_in
from tests.support import fogwalk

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
