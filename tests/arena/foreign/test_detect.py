import shutil

import pytest

from fogwalk import InputError
from fogwalk.arena.foreign import adapter_for, detect
from fogwalk.catalog import find_rules
from tests.arena.guests import write
from tests.support import fogwalk

WORK, TEMPLATE = (
    "return plan.pop()",
    "// FORWARD, and five more\nreturn CLIMB; // is all that it does, at length",
)
FORWARDER = "from Agent import Agent\ndef PyAgent_Process(): pass"


@pytest.mark.parametrize(
    ("rules", "kind", "files"),  # the first file is the one to find
    [
        ("uci", "uci", {"a/b/src/MyAI.py": WORK, "a/b/bin/MyAI.pyc": "", "__MACOSX/MyAI.py": WORK * 2}),
        ("uci", "uci", {"src/MyAI.py": WORK, "src/Backup/MyAI.py": WORK * 2, "src/._MyAI.py": ""}),
        ("uci", "uci", {"x/src/MyAI.java": WORK, "y/MyAI.cpp": TEMPLATE, "z/MyAI.py": "return CLIMB"}),
        ("wsu", "wsu", {"Agent.cc": "Process", "Agent.py": "Process('Action? ')", "PyAgent.py": FORWARDER}),
        ("wsu", "wsu", {"PyAgent.py": FORWARDER, "Agent.py": "Process", "Agent.cc": 'Process "Action? "'}),
        ("wsu", "wsu", {"hw/PyAgent.py": "def PyAgent_Process(): pass", "hw/Action.py": ""}),
        ("classic", "uci", {"MyAI.py": WORK, "Agent.py": "class Agent: pass"}),
        (
            "race",
            "py",
            {"mine.py": "from fogwalk import Bot\nclass A(Bot): pass", "util.py": "import fogwalk"},
        ),
        (
            "amazebot",
            "amazebot",
            {"bots/Mine/Brain.java": "", "bots/S/Brain.java": "package bots.SampleBot;"},
        ),
        (
            "micromouse",
            "mms",
            {"m/Main.py": "import API", "m/API.py": "'moveForward'", "m/old.py": "import API"},
        ),
        (
            "micromouse",
            "mms",
            {"src/go.c": "int main() {}", "src/API.c": '"moveForward"', "include/API.h": ""},
        ),
        ("robot", "rpi", {"robot.py": "print('input:')", "plot.py": "print('a longer program')"}),
    ],
)
def test_the_bot_is_found_among_the_litter(tmp_path, rules, kind, files):
    assert detect(write(tmp_path, files), find_rules(rules))[:2] == (kind, tmp_path / next(iter(files)))


def test_no_bot_or_two_bots_are_named_as_such(tmp_path):
    write(tmp_path, {"outside/MyAI.py": WORK, "empty/report.pdf": "", "class/a/MyAI.py": WORK})
    (tmp_path / "empty" / "MyAI.py").symlink_to(tmp_path / "outside" / "MyAI.py")
    with pytest.raises(InputError, match=r"no bot for uci was found\. Looked for: MyAI\.py, MyAI\.cpp"):
        detect(tmp_path / "empty", find_rules("uci"))
    write(tmp_path, {"class/b/MyAI.py": WORK * 2})
    with pytest.raises(InputError, match="more than one bot here"):
        detect(tmp_path / "class", find_rules("uci"))


@pytest.mark.parametrize(
    ("kind", "what"), [("uci", "home"), ("json", "home/src/MyAI.py"), ("mms", "python home/src/MyAI.py -v")]
)
def test_a_bot_can_be_moved(tmp_path, monkeypatch, kind, what):
    monkeypatch.chdir(tmp_path)
    write(tmp_path / "home", {"src/MyAI.py": WORK, "src/data/table.txt": "", "src/.git/x": "", "README": ""})
    adapter = adapter_for(kind)
    assert adapter.own_files(what) == [
        tmp_path / "home/src/MyAI.py",
        tmp_path / "home/src/data/table.txt",
    ]
    moved = adapter.rerooted(what, lambda path: tmp_path / "far away" / path.relative_to(tmp_path / "home"))
    shutil.move("home", "far away")
    assert adapter.own_files(moved)[0] == tmp_path / "far away/src/MyAI.py"


BASE = "from fogwalk import Bot\nclass Walker(Bot):\n    def act(self, percept): return 'a long, long plan'"
MMS_TEMPLATE = "import API\nAPI.setText(0, 0, 'abc')\nwhile True: API.moveForward()"


@pytest.mark.parametrize(
    ("rules", "files", "why"),
    [
        (
            "classic",
            {"bot.py": BASE, "mine.py": "from bot import Walker as W\nclass Mine(W): pass"},
            "took mine.py; passed over bot.py (a base class that mine.py extends)",
        ),
        (
            "classic",
            {"mine.py": BASE, "test_mine.py": "import mine\nclass Spy(mine.Walker): pass"},
            "took mine.py; passed over test_mine.py (a test)",
        ),
        (
            "classic",
            {"MyAI.py": "return Agent.Action.CLIMB", "mine.py": BASE},
            "took mine.py; passed over MyAI.py (the course's placeholder)",
        ),
        (
            "wsu",
            {
                "Agent.cc": "Process() { return next(); }",
                "PyAgent.py": "def Process(): return Action.GOFORWARD",
            },
            "took Agent.cc; passed over PyAgent.py (the course's placeholder)",
        ),
        (
            "micromouse",
            {"Main.py": MMS_TEMPLATE, "API.py": "'moveForward'", "flood.py": "import API", "plot.py": "pass"},
            "took flood.py; passed over Main.py (the course's placeholder)",
        ),
        (
            "uci",
            {"MyAI.py": WORK, "old/MyAI.py": WORK},
            "took MyAI.py; passed over old/MyAI.py (in a deeper folder)",
        ),
        (
            "uci",
            {"MyAI.java": "return Action.CLIMB;"},
            "took MyAI.java, though it looks like the course's placeholder",
        ),
        ("uci", {"MyAI.py": WORK, "report.pdf": ""}, ""),
        ("amazebot", {"Brain.java": "package bots.SampleBot;" + "move(way);" * 200}, ""),
    ],
)
def test_an_open_choice_is_explained(tmp_path, rules, files, why):
    assert detect(write(tmp_path, files), find_rules(rules)).why == why


def test_run_passes_over_an_untouched_starter_and_says_so(tmp_path):
    fogwalk("starter", "--out", tmp_path)
    write(tmp_path, {"mine.py": BASE.replace("a long, long plan", "climb")})
    told = fogwalk("run", "--rules", "classic", "--bot", f"py:{tmp_path}", "--json")
    assert "took mine.py; passed over bot.py (an untouched starter)" in told.stderr
    assert '"steps": 1,' in told.stdout.replace('":1', '": 1')


def test_an_assignment_may_name_the_file(tmp_path):
    write(tmp_path, {"bot.py": BASE, "agent.py": BASE, "MyAI.py": WORK})
    assert detect(tmp_path, find_rules("classic"), "py", "agent.py").entry.name == "agent.py"


@pytest.mark.parametrize(
    ("rules", "name", "kind"),
    [
        ("amazebot", "Brain.java", "amazebot"),
        ("micromouse", "Main.java", "mms"),
        ("classic", "MyAI.java", "uci"),
    ],
)
def test_a_file_without_its_kind_gets_the_right_suggestion(tmp_path, rules, name, kind):
    write(tmp_path, {name: ""})
    assert (
        f"like {kind}:{name}"
        in fogwalk("run", "--rules", rules, "--bot", name, status=2, cwd=tmp_path).stderr
    )
