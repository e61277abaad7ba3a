"""Exports, named as each site names them. In the table, a file holds its place in the list."""

import pytest

from fogwalk import InputError
from fogwalk.arena.grading.intake.exports import open_export
from tests.arena.classroom import hand_in

UUID = "3f2b8c1e-9a4d-4e6f-8b7a-123456789012"
WHEN = "attempt_2024-03-01-12-30-05"
GRADESCOPE = """\
---
submission_71:
  :submitters:
  - :name: Ada Byron
    :sid: '1001'
    :email: ada@example.edu
  :created_at: !ruby/object:ActiveSupport::TimeWithZone
    utc: 2024-03-01 12:30:05.000000000 Z
submission_72:
  :submitters:
  - :name: Bob
  - :name: Cy
  :created_at: 2024-03-01 12:30:05.000000000 Z
"""


def read(path):
    notes = []
    with open_export(path, [], notes.append) as export:
        students = {
            each.student: {name: content.decode() for name, content in each.load().files.items()}
            for each in export.submissions
        }
    return export.site, students, "\n".join(notes)


@pytest.mark.parametrize(
    ("site", "files", "students"),
    [
        ("Canvas", ["ada_1_99_MyAI.py", "ada_LATE_1_100_MyAI-1.py"], {"ada": {"MyAI.py": "1"}}),
        ("Canvas", ["ada_101_9_MyAI-7.py", f"ada_101_10_MyAI-{UUID}.py"], {"ada": {"MyAI.py": "1"}}),
        ("Canvas", ["ada_101_9_MyAI.py", "ada_101_10_MyAI (1).py"], {"ada": {"MyAI.py": "1"}}),
        ("Canvas", ["ada_101_9_MyAI (2)-1.py", "ada_101_8_MyAI.py"], {"ada": {"MyAI.py": "0"}}),
        (
            "Canvas",
            ["ada_101_7_MyAI-2.cpp", "ada_101_8_MyAI.hpp"],
            {"ada": {"MyAI.cpp": "0", "MyAI.hpp": "1"}},
        ),
        ("Canvas", ["ada_1_2_a.py", "ada_3_4_a.py"], {"ada_1": {"a.py": "0"}, "ada_3": {"a.py": "1"}}),
        (
            "Canvas",
            ["anon_aB3xZ_77_a.py", "LATE_anon_12345_78_a.py"],
            {"anon_aB3xZ": {"a.py": "0"}, "anon_12345": {"a.py": "1"}},
        ),
        (
            "Canvas",
            ["team_3_101_77_a.py", "team_4_LATE_102_78_a.py", "ada_103_79_2024_a.py"],
            {"team_3": {"a.py": "0"}, "team_4": {"a.py": "1"}, "ada": {"2024_a.py": "2"}},
        ),
        (
            "Moodle",
            ["Zoë B_8_assignsubmission_file_/a.py", "Zoë B_8_assignsubmission_onlinetext_/text.html"],
            {"Zoë B": {"a.py": "0", "text.html": "1"}},
        ),
        (
            "Moodle",
            ["Zoë B_8_assignsubmission_file_a_b.py", "Zoë B_8_assignsubmission_file_c.py"],
            {"Zoë B": {"a_b.py": "0", "c.py": "1"}},
        ),
        ("Moodle", ["Default group_assignsubmission_file/a.py"], {"Default group": {"a.py": "0"}}),
        (
            "Blackboard",
            ["HW_1_ada_attempt_2024-03-02-09-00-00_new.py", f"HW_1_ada_{WHEN}_old.py"],
            {"ada": {"new.py": "0"}},
        ),
        (
            "Blackboard",
            [f"HW_1_a_byron_{WHEN}_a.py", f"HW_1_byron_{WHEN}_a.py"],
            {"a_byron": {"a.py": "0"}, "byron": {"a.py": "1"}},
        ),
        ("Blackboard", [f"Wumpus_a_byron_{WHEN}_a.py"], {"a_byron": {"a.py": "0"}}),
        (
            "",
            ["ai_24_1_ada.py", "ai_24_1_bob.py"],
            {"ai_24_1_ada": {"ai_24_1_ada.py": "0"}, "ai_24_1_bob": {"ai_24_1_bob.py": "1"}},
        ),
        ("", ["venv/a.py", "node_modules/a.py"], {"venv": {"a.py": "0"}, "node_modules": {"a.py": "1"}}),
    ],
)
def test_each_student_gets_their_own_latest_files(tmp_path, site, files, students):
    hand_in(tmp_path, {name: str(number) for number, name in enumerate(files)})
    found_site, found, notes = read(tmp_path)
    assert (found_site, found) == (site, students)
    assert f"is read as a {site or 'plain'}" in notes
    assert notes.count("handed in again") == len(files) - sum(map(len, students.values()))


@pytest.mark.parametrize("course", ["CS171", "cs171"])
def test_a_courses_own_numbering_is_not_taken_for_canvas(tmp_path, course):
    names = [f"{course}_2024_8123456{number}_{name}" for number, name in enumerate(["ada", "bob", "cy"])]
    for name in names:
        hand_in(tmp_path / f"{name}.zip", {"MyAI.py": ""})
    site, students, _ = read(tmp_path)
    assert (site, list(students)) == ("", names)


def test_one_name_like_canvass_does_not_make_an_export(tmp_path):
    for name in ("ada_2024_1_final.zip", "bob.zip", "cy"):
        hand_in(tmp_path / name, {"MyAI.py": ""})
    assert list(read(tmp_path)[1]) == ["ada_2024_1_final", "bob", "cy"]


def test_on_canvas_a_later_zip_replaces_an_earlier_program(tmp_path):
    hand_in(tmp_path, {"ada_101_7_MyAI.py": "old", "bob_102_5_MyAI.py": ""})
    hand_in(tmp_path / "ada_101_6_first.zip", {"MyAI.py": "older"})
    hand_in(tmp_path / "ada_101_8_fixed.zip", {"src/MyAI.py": "new"})
    _, students, notes = read(tmp_path)
    assert students["ada"] == {"fixed.zip/src/MyAI.py": "new"}
    assert "handed in again as ada_101_8_fixed.zip. If they are two students'" in notes


def test_work_that_may_be_two_students_stops_the_run(tmp_path):
    hand_in(tmp_path, {"cy_101_1_a.py": "", "di_102_2_a.py": "", "ed_103_3_a.py": ""})
    for name in ("CS171_2024_81234567_ada.zip", "CS171_2024_81234568_bob.zip"):
        hand_in(tmp_path / name, {"MyAI.py": name})
    with pytest.raises(InputError, match=r"cannot tell whether .*ada\.zip and .*bob\.zip are from one"):
        read(tmp_path)


def test_blackboards_receipt_settles_the_username(tmp_path):
    files = {f"HW_ada_byron_{WHEN}.txt": "Name: Ada Byron (ada_byron)\r\n", f"HW_ada_byron_{WHEN}_a.py": ""}
    hand_in(tmp_path, files)
    assert list(read(tmp_path)[1]) == ["ada_byron"]


def test_gradescopes_folders_are_named_by_its_index_even_inside_the_download(tmp_path):
    files = {"submission_metadata.yml": GRADESCOPE, "submission_71/a.py": "0", "submission_72/a.py": "1"}
    hand_in(
        tmp_path / "submissions.zip", {f"assignment_5_export/{name}": text for name, text in files.items()}
    )
    site, students, notes = read(tmp_path / "submissions.zip")
    assert (site, students) == ("Gradescope", {"Ada Byron": {"a.py": "0"}, "Bob and Cy": {"a.py": "1"}})
    assert "further down, in assignment_5_export" in notes
    hand_in(tmp_path / "broken", files | {"submission_metadata.yml": "[]"})
    with pytest.raises(InputError, match=r"submission_metadata\.yml: this is not"):
        read(tmp_path / "broken")


def test_one_level_too_high_is_never_silent(tmp_path):
    hand_in(tmp_path / "plain" / "class", {"ada/a.py": "", "bob/a.py": ""})
    assert "class is graded as one student" in read(tmp_path / "plain")[2]
    export = {"ada_101_7_a.py": "", "bob_102_8_a.py": ""}
    hand_in(tmp_path / "site" / "submissions", export)
    assert list(read(tmp_path / "site")[1]) == ["ada", "bob"]
    hand_in(tmp_path / "site" / "submissions.zip", export)
    with pytest.raises(InputError, match="is a whole Canvas export"):
        read(tmp_path / "site")


def test_strays_are_named_and_work_added_by_hand_counts(tmp_path):
    hand_in(tmp_path, {"ada_101_7_a.py": "", "bob_102_8_a.py": "", "roster.csv": "", "venv/pyvenv.cfg": ""})
    hand_in(tmp_path / "venv.zip", {"venv/a.py": "mine", "__MACOSX/._a.py": ""})
    _, students, notes = read(tmp_path)
    assert list(students) == ["ada", "bob", "venv"] and students["venv"] == {"venv.zip/a.py": "mine"}
    assert "skipped roster.csv" in notes and "skipped venv:" in notes and "venv.zip is not named" in notes


@pytest.mark.parametrize("again", ["MyAI 2.py", "MyAI - Copy.py", "MyAI copy 2-1.py", "MyAI-2-1.py"])
def test_a_later_copy_replaces_the_earlier_file(tmp_path, again):
    hand_in(tmp_path, {"ada_101_7_MyAI.py": "old", f"ada_101_8_{again}": "new"})
    assert read(tmp_path)[1] == {"ada": {"MyAI.py": "new"}}


@pytest.mark.parametrize(
    "names",
    [
        ["cs171_2024_81234567_MyAI.py", "cs171_2024_81234568_MyAI.py"],
        ["hw_1_81234567_ada.py", "hw_1_81234568_bob.py", "late_1_81234569_cy.py"],
        ["CS171_2024_81234567_ada.zip", "CS171_2024_81234568_bob.zip", "CS_171_81234569_cy.zip"],
        ["CS171_2024_81234567_ada.zip", "CS171_2024_81234568_bob.zip", "CS171_2025_81234569_main.zip"],
        ["CS171_2024_81234567_ada.zip", "CS171_2024_81234568_main.zip"],
        ["hw_2024_81234567_ada.py", "hw_2024_81234568_bob.py", "hw_2025_81234569_main.py"],
    ],
)
def test_a_courses_own_pattern_merges_nobody(tmp_path, names):
    hand_in(tmp_path, dict.fromkeys(names, ""))
    with open_export(tmp_path, [], print) as export:
        assert (export.site, len(export.submissions)) == ("", len(names))


def test_a_group_with_a_long_number_keeps_its_files(tmp_path):
    hand_in(tmp_path, {"team_2024_101_7_a.py": "a", "team_2024_101_8_b.py": "b", "owls_102_9_a.py": "c"})
    assert read(tmp_path)[1] == {"team_2024": {"a.py": "a", "b.py": "b"}, "owls": {"a.py": "c"}}


def test_an_attempt_with_only_a_comment_does_not_replace_the_work(tmp_path):
    hand_in(tmp_path, {f"HW_ada_{WHEN}_a.py": "work", "HW_ada_attempt_2024-03-02-09-00-00.txt": "Sorry!"})
    _, students, notes = read(tmp_path)
    assert students == {"ada": {"a.py": "work"}} and "that attempt holds no program" in notes


@pytest.mark.parametrize(
    ("files", "is_warned"),
    [
        (["all/week/ada/a.py", "all/week/bob/a.py"], True),
        (["all/ada/a.py", "all/bob/src/a.py", "more/cy/a.py"], True),
        (["all/src/a.py", "all/tests/test_a.py", "bob/a.py"], False),
    ],
)
def test_a_folder_that_looks_like_a_class_is_named(tmp_path, files, is_warned):
    hand_in(tmp_path, dict.fromkeys(files, ""))
    assert ("all is graded as one student" in read(tmp_path)[2]) == is_warned
