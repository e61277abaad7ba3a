import stat
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fogwalk import InputError
from fogwalk.arena import bot_files
from fogwalk.arena.bot_files import MAX_BYTES
from fogwalk.arena.grading.intake.submissions import Submission
from fogwalk.arena.grading.marks import Scheme
from tests.arena.classroom import hand_in, submissions_in


def load(path):
    return Submission("ada", ((path, path.name),)).load().files


def test_an_old_zip_does_not_overwrite_the_files_beside_it(tmp_path):
    hand_in(tmp_path / "ada" / "s_team.zip", {"MyAI.py": "old"})
    hand_in(tmp_path / "ada", {"MyAI.py": "new"})
    (ada,) = submissions_in(tmp_path)
    assert ada.load().files == {"MyAI.py": b"new", "s_team.zip/MyAI.py": b"old"}


def test_thousands_of_worlds_may_lie_beside_the_code(tmp_path):
    hand_in(tmp_path / "ada.zip", {"MyAI.py": ""} | {f"Worlds/{number}.txt": "" for number in range(2500)})
    assert len(load(tmp_path / "ada.zip")) == 2501


@pytest.mark.parametrize(("files", "cause"), [({}, "is empty"), ({"a/essay.pdf": ""}, 'only "essay.pdf"')])
def test_with_no_code_the_error_says_what_there_is(tmp_path, files, cause):
    hand_in(tmp_path / "ada.zip", files)
    with pytest.raises(InputError, match=cause):
        load(tmp_path / "ada.zip")


@pytest.mark.parametrize("name", ["../out.py", "/etc/out.py", "a/../../out.py", "C:\\out.py", "..\\out.py"])
def test_a_path_that_leads_outside_is_refused(tmp_path, name):
    hand_in(tmp_path / "ada.zip", {name: ""})
    with pytest.raises(InputError, match="leads outside"):
        load(tmp_path / "ada.zip")


def test_links_bombs_and_endless_nesting_are_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(bot_files, "MAX_FILES", 20)
    link = zipfile.ZipInfo("worlds")
    link.external_attr = stat.S_IFLNK << 16
    hand_in(tmp_path / "link.zip", {link: "elsewhere"})
    hand_in(tmp_path / "bomb.zip", {"zeros": bytes(MAX_BYTES + 1)})
    hand_in(tmp_path / "many.zip", dict.fromkeys(map(str, range(21)), ""))
    hand_in(tmp_path / "deep.zip", {"MyAI.py": ""})
    for _ in range(3):
        hand_in(tmp_path / "deep.zip", {"inner.zip": (tmp_path / "deep.zip").read_bytes()})
    for name, cause in {
        "link": "is a link",
        "bomb": "50 MB",
        "many": "20 files",
        "deep": "nested",
    }.items():
        with pytest.raises(InputError, match=cause):
            load(tmp_path / f"{name}.zip")


@given(at=st.integers(0, 150), damage=st.binary(min_size=1, max_size=4))
def test_a_damaged_zip_gives_its_files_or_a_clear_error(tmp_path_factory, at, damage):
    path = tmp_path_factory.getbasetemp() / "damaged.zip"
    hand_in(path, {zipfile.ZipInfo("src/MyAI.py"): "pass\n" * 9})
    whole = path.read_bytes()
    path.write_bytes(whole[:at] + damage + whole[at + len(damage) :])
    try:
        assert list(load(path).values()) == [b"pass\n" * 9]
    except InputError as error:
        assert "damaged.zip" in str(error) or "MyAI" in str(error) or str(error).startswith("it ")


def test_marks_step_or_slide_between_thresholds():
    thresholds, means = ["200=10", "-10=4", "100=7"], [-11, -10, 150, 900]
    assert list(map(Scheme.parse(thresholds, False, False).mark, means)) == [0, 4, 7, 10]
    assert list(map(Scheme.parse(thresholds, True, False).mark, means)) == [0, 4, 8.5, 10]
    assert list(map(Scheme.parse(["500=5", "200=10"], True, True).mark, [2000, 350, 100])) == [0, 7.5, 10]


@pytest.mark.parametrize("thresholds", [["200"], ["a=b"], ["nan=1"], ["100=9", "200=5"]])
def test_bad_thresholds_are_refused(thresholds):
    with pytest.raises(InputError, match="--mark"):
        Scheme.parse(thresholds, False, False)


@pytest.mark.parametrize(
    ("name", "code", "proper"),
    [
        ("ada.py", "class MyAI(Agent): def getAction", "MyAI.py"),
        ("ada.java", "public class MyAI extends Agent { getAction", "MyAI.java"),
        ("ada.py", "class Agent: def Process def GameOver", "Agent.py"),
        ("ada.py", "def PyAgent_Process(): pass", "PyAgent.py"),
        ("ada.java", "public class Brain extends BotBrain", "Brain.java"),
        ("ada.py", "class MyAI(fogwalk.Bot): pass", "ada.py"),
    ],
)
def test_a_lone_program_gets_the_name_that_its_course_expects(tmp_path, name, code, proper):
    hand_in(tmp_path / "ada", {name: code, "report.pdf": ""})
    (ada,) = submissions_in(tmp_path)
    assert set(ada.load().files) == {proper, "report.pdf"}


def test_another_kind_of_archive_is_refused_only_if_there_is_no_program_beside_it(tmp_path):
    hand_in(tmp_path / "ada", {"MyAI.py": "", "backup.rar": ""})
    (tmp_path / "bob.rar").write_text("")
    ada, bob = submissions_in(tmp_path)
    assert "MyAI.py" in ada.load().files
    with pytest.raises(InputError, match="only zips are opened"):
        bob.load()
