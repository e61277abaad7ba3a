import json

import pytest

from fogwalk import InputError
from fogwalk.arena.grading.assignment_file import read_assignment
from fogwalk.arena.grading.packages.first_draft import DraftChoices, first_draft
from fogwalk.catalog import find_rules, rule_names
from tests.arena.classroom import ASSIGNMENT, agent, grades, hand_in
from tests.support import fogwalk, json_lines


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('rules = "uci"', 'rules = "ucii"', 'line 3: unknown rule set "ucii". Did you mean "uci"'),
        ('rules = "uci"', 'rules = "../mine.toml"', "line 3: .* must lie beside this file"),
        ('rules = "uci"', 'rules = "mine.toml"', "line 3: .*no such file"),
        ('rules = "uci"', 'rules = "amazebot"', "line 6: uci: bots play"),
        ('rules = "uci"', "", 'needs the key "rules"'),
        ('title = "Caves"', 'rival = "ki"', "line 2: .*for one player"),
        ("fogwalk = 1", "fogwalk = 2", "line 1: .*version 1, not 2"),
        ("public = 4", "pubic = 4", 'line 9: unknown key of .worlds. "pubic". Did you mean "public"'),
        ("public = 4", "public = true", "line 9: public must be a whole number"),
        ("secret = 3", "secret = 0", "line 10: secret must be from 1"),
        ("penalty = 10", "penalty = 0.1", "line 14: .*write 10 for 10%"),
        ("penalty = 10", "penalty = 10%", "line 14: .*not a number"),
        ("2027-03-01T12:00:00+01:00", '"1 March"', "line 13: date must be a date like"),
        ("[marks.score]", "[marks.speed]", 'line 16: unknown key of .marks. "speed"'),
        ("[marks.score]", "[marks.survival]", "line 17: survival is a percentage"),
        ("[[-11, 0], [-1, 10]]", "[[0, 9], [5, 1]]", "line 17: .*contradict"),
        ("[[-11, 0], [-1, 10]]", "[0, 9]", "line 17: thresholds are pairs"),
        ("[[-11, 0], [-1, 10]]", "[[nan, 1], [2, 2]]", "line 17: thresholds are pairs"),
        ('interface = "uci"', 'interface = "uci"\nentry = "Mine.py"', 'line 7: .*"MyAI.py"'),
        (
            'interface = "uci"',
            'interface = "uci"\nlibraries = ["--index-url=x"]',
            "line 7: .*not a Python package",
        ),
        ("[due]", "[limits]\nmemory = 1\n[due]", "line 13: the memory"),
        ("[due]", "[options]\npits = 7\n[due]", "line 13: "),
    ],
)
def test_a_bad_assignment_is_refused_with_its_line(tmp_path, old, new, message):
    (tmp_path / "a.toml").write_text(ASSIGNMENT.replace(old, new))
    with pytest.raises(InputError, match=message):
        read_assignment(tmp_path / "a.toml")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_an_assignment_reads_the_same_however_it_was_saved(tmp_path, encoding):
    (tmp_path / "a.toml").write_text(ASSIGNMENT.replace("Caves", "Höhlen"), encoding, newline="\r\n")
    assignment = read_assignment(tmp_path / "a.toml")
    assert (assignment.title, assignment.full_mark, assignment.limits.withhold) == ("Höhlen", 10, True)


@pytest.mark.parametrize("name", rule_names())
def test_the_first_draft_is_a_good_assignment_for_any_rules(tmp_path, name, monkeypatch):
    monkeypatch.setattr("fogwalk.arena.grading.packages.first_draft.SAMPLE_ACTIONS", 1)
    path = tmp_path / "a.toml"
    path.write_text(first_draft(path, find_rules(name), DraftChoices('A "title"', None, None, None)), "utf-8")
    assignment = read_assignment(path)
    assert (assignment.rules, assignment.title, assignment.full_mark) == (find_rules(name), 'A "title"', 10)


def test_an_assignment_may_have_its_own_rule_file_and_worlds(tmp_path):
    hand_in(
        tmp_path,
        {"mine.toml": 'fogwalk = 1\nbase = "uci"\n[score]\naction = -7\n', "class/ada/MyAI.py": agent()},
    )
    fogwalk("assign", "a.toml", "--rules", "mine.toml", "--interface", "uci", cwd=tmp_path)
    assert "exists already" in fogwalk("assign", "a.toml", "--rules", "uci", cwd=tmp_path, status=2).stderr
    fogwalk("generate", "--rules", "mine.toml", "--games", 2, "--out", "shown", cwd=tmp_path)
    text = (tmp_path / "a.toml").read_text().replace("public = 100", 'public = "shown"')
    (tmp_path / "a.toml").write_text(text)
    (checked,) = json_lines("check", tmp_path / "a.toml", tmp_path / "class" / "ada")
    assert (checked["games"], checked["mean"]) == (2, -7)


def test_the_secret_is_made_once_and_must_not_be_lost(tmp_path):
    hand_in(tmp_path, {"a.toml": ASSIGNMENT, "class/ada/MyAI.py": agent()})
    command = ["grade", "class", "--assignment", "a.toml", "--out", "out"]
    assert "made a secret seed" in fogwalk(*command, cwd=tmp_path).stderr
    assert "change them there" in fogwalk(*command, "--games", 9, cwd=tmp_path, status=2).stderr
    (tmp_path / "a.secret.toml").unlink()
    assert "Put it back" in fogwalk(*command, cwd=tmp_path, status=2).stderr


def test_fogwalks_own_bots_are_withheld_from_the_check_and_the_grading_alike(tmp_path):
    borrowed = "from fogwalk.wumpus.bots.safe import SafeCave as SafeBot\nclass Mine(SafeBot): pass\n"
    text = ASSIGNMENT.replace('interface = "uci"', 'interface = "py"')
    hand_in(tmp_path, {"a.toml": text, "class/ada/bot.py": borrowed})
    (checked,) = json_lines("check", "a.toml", "class/ada", cwd=tmp_path)
    fogwalk("grade", "class", "--assignment", "a.toml", "--out", "out", cwd=tmp_path)
    graded = grades(tmp_path / "out")["ada"]
    assert (checked["mark"], graded["mark"]) == (0, "0")
    assert "withholds" in checked["note"] and "withholds" in graded["note"]
    (tmp_path / "a.toml").write_text(text.replace("[worlds]", "withhold = false\n[worlds]"))
    assert json_lines("check", "a.toml", "class/ada", cwd=tmp_path)[0]["note"] == ""


def test_the_audit_earns_marks_for_sound_notes_only(tmp_path):
    says = "print('fogwalk: safe (1,1)' + ' (1,2) (2,1)' * ({}))".format
    text = (
        ASSIGNMENT.replace("public = 4", "public = 25") + "[marks.audit]\nthresholds = [[1, 1], [100, 5]]\n"
    )
    hand_in(tmp_path, {"a.toml": text, "class/silent/MyAI.py": agent()})
    hand_in(tmp_path, {"class/sound/MyAI.py": agent(0, says("not breeze and not stench"))})
    hand_in(tmp_path, {"class/hasty/MyAI.py": agent(0, says("True"))})
    for _ in ("played", "saved"):
        fogwalk("grade", "class", "--assignment", "a.toml", "--public", "--out", "out", cwd=tmp_path)
        marks = {name: row["mark"] for name, row in grades(tmp_path / "out").items()}
        assert marks == {"hasty": "11", "silent": "10", "sound": "15"}
    (results,) = tmp_path.glob("out/students/hasty-*/results.json")
    assert "unsound: called safe" in json.loads(results.read_text())["tests"][1]["output"]
