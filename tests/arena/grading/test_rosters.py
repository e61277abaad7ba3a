"""Rosters, lateness, the teacher's changes, and the files that go back to the site."""

import csv
import zipfile

import pytest

from fogwalk import InputError
from fogwalk.arena.grading.assignment_file import read_assignment
from fogwalk.arena.grading.gradebook import lateness_of
from fogwalk.arena.grading.intake.exports import open_export
from fogwalk.arena.grading.intake.roster import read_roster, students_of
from fogwalk.arena.grading.overrides import Override, load_overrides
from tests.arena.classroom import ASSIGNMENT, agent, grades, hand_in
from tests.support import fogwalk

WORKSHEET = """\
\ufeffIdentifier,"Full name",Status,Grade,"Maximum Grade","Last modified (submission)",\
"Last modified (grade)","Feedback comments"
"Participant 11","Zoë B",Submitted,,10.00,"Monday, 1 March 2027, 11:59 AM",-,
"Participant 12","Zoë B",Submitted,4.00,10.00,"Tuesday, 2 March 2027, 12:01 PM",\
"Friday, 5 March 2027, 9:00 AM",Seen
"Participant 13",Cy,"Submitted - Extension granted until: Friday, 5 March 2027, 12:00 PM",,10.00,\
"Thursday, 4 March 2027, 1:00 PM",-,
"Participant 14",=Dee,"No submission",,10.00,-,-,
"""
CANVAS = "Student,ID,Section,Group\n  Points Possible,,,\n"
CANVAS += '"Byron, Ada",101,A,Team 3\n"Marley, Bob",102,A,Team 3\n"Young, Cy",103,A,\n"Student, Test",9,A,\n'
GRADESCOPE = "submission_7:\n  :created_at: 2027-03-02 11:00:01.000000000 Z\n  :submitters:\n"
GRADESCOPE += "  - {':name': Someone, ':sid': '7', ':email': ada@example.edu}\n  - {':name': Bob Marley}\n"


def days_late(folder, roster, files):
    """By student; None for one who handed in nothing."""
    hand_in(folder, {"roster.csv": roster, "a.toml": ASSIGNMENT})
    hand_in(folder / "class", files if isinstance(files, dict) else dict.fromkeys(files, ""))
    deadline = read_assignment(folder / "a.toml").deadline
    with open_export(folder / "class", [], print) as export:
        students = students_of(export, read_roster(folder / "roster.csv"))
    return {each.name: each.submission and lateness_of(each, deadline, Override()).days for each in students}


@pytest.mark.parametrize(
    ("roster", "files", "expected"),
    [
        (
            CANVAS.replace("102", "102.0"),
            ["team3_LATE_102_7_a.py"],
            {"Byron, Ada": 1, "Marley, Bob": 1, "Young, Cy": None},
        ),
        ("Name\nAda Byron\nCy\n", ["byronada_101_7_a.py", "cy_102_8_a.py"], {"Ada Byron": 0, "Cy": 0}),
        (
            "Last Name\tFirst Name\tUsername\nByron\tAda\ta_byron\nByron\tLord\tbyron\n",
            ["HW_a_byron_attempt_2027-03-03-12-00-01_a.py", "HW_byron_attempt_2027-03-01-12-00-00_a.py"],
            {"Ada Byron": 3, "Lord Byron": 0},
        ),
        (
            "Name,Email\nAda Byron,ada@example.edu\nBob Marley,\n",
            {"submission_metadata.yml": GRADESCOPE, "submission_7/a.py": ""},
            {"Ada Byron": 2, "Bob Marley": 2},
        ),
        (
            "The class\n\nname;student id;handed in\nAda;81234567;2027-03-01 12:30\nBob;81234568;\n",
            ["CS171_2024_81234567_x.py", "CS171_2024_81234568_y.py"],
            {"Ada": 1, "Bob": 0},
        ),
    ],
)
def test_each_submission_finds_its_students_and_its_lateness(tmp_path, roster, files, expected):
    assert days_late(tmp_path, roster, files) == expected


@pytest.mark.parametrize(
    ("roster", "files", "message"),
    [
        (
            CANVAS,
            ["youngcy_999_7_a.py"],
            '1 of 1 submissions match no single student in this roster: "youngcy"',
        ),
        (CANVAS, ["anon_aB3xZ_7_a.py"], "Canvas hides who they are"),
        (WORKSHEET, ["Cy_99_assignsubmission_file/a.py"], "use this assignment's worksheet"),
        (
            WORKSHEET,
            ["Team 4_13_assignsubmission_file/a.py"],
            'match no single student in this roster: "Team 4"',
        ),
        (CANVAS.replace("103", "1.03E+02"), ["youngcy_103_7_a.py"], "line 5: .* is not one of Canvas's IDs"),
        ("Name,ID\nAda,1\nAda,2\n", ["ada.py"], "match no single student"),
        ("Name,ID\nAda,7\n", ["ada.py", "7.py"], "Ada has two submissions"),
        ("Name,ID\nAda,1\nBob,1\n", ["ada.py"], 'line 3: "1" is on line 2 too'),
        ("Name,ID\nByron, Ada,1\n", ["ada.py"], "line 2: more cells than columns"),
        ("Ada,1\nBob,2\n", ["ada.py"], "first row must name the columns"),
        ("Name,Handed in\nAda,1/3/27\n", ["ada.py"], 'line 2: "1/3/27" is not a time'),
    ],
)
def test_a_roster_that_does_not_match_is_refused(tmp_path, roster, files, message):
    with pytest.raises(InputError, match=message):
        days_late(tmp_path, roster, files)


def test_moodle_gets_its_worksheet_and_feedback_back(tmp_path):
    names = {11: "Zoë B", 12: "Zoë B", 13: "Cy"}
    hand_in(
        tmp_path / "all.zip",
        {f"{name}_{id}_assignsubmission_file/MyAI.py": agent() for id, name in names.items()},
    )
    hand_in(tmp_path, {"a.toml": ASSIGNMENT, "sheet.csv": WORKSHEET.replace("10.00", "5.00")})
    command = ["grade", "all.zip", "--assignment", "a.toml", "--roster", "sheet.csv", "--out", "out"]
    assert "Moodle marks this out of 5" in fogwalk(*command, cwd=tmp_path, status=2).stderr
    assert not (tmp_path / "out").exists()

    hand_in(tmp_path, {"sheet.csv": WORKSHEET, "out/overrides.csv": "student,comment\nCy,a < b\n"})
    fogwalk(*command, cwd=tmp_path)
    with (tmp_path / "out" / "moodle.csv").open(encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    columns = ("Identifier", "Grade", "Last modified (grade)", "Feedback comments")
    assert [tuple(row[column] for column in columns) for row in rows] == [
        ("Participant 11", "10", "-", ""),
        ("Participant 12", "8", "Friday, 5 March 2027, 9:00 AM", "Seen"),
        ("Participant 13", "10", "-", "a &lt; b"),
        ("Participant 14", "0", "-", ""),
    ]
    assert rows[3]["Full name"] == "'=Dee"
    with zipfile.ZipFile(tmp_path / "out" / "feedback.zip") as archive:
        pages = [name.split("_", 4)[1:] for name in archive.namelist() if name.endswith("index.html")]
    assert pages == [[str(id), "assignsubmission", "file", "/index.html"] for id in names]


def test_a_mark_changed_by_hand_outlives_every_run(tmp_path):
    hand_in(tmp_path / "class", {"ada/MyAI.py": agent(), "=bob/MyAI.py": agent(1)})
    command = ["grade", "class", "--rules", "uci", "--games", "2", "--mark=-9=4", "--out", "out"]
    fogwalk(*command, cwd=tmp_path)
    table = tmp_path / "out" / "grades.csv"
    edited = table.read_text().replace(",", ";").replace(";0;4;", ";0;2,5;", 1).replace(";0;4;", ";0;4,0;")
    table.write_text(edited, encoding="utf-16")  # as a German spreadsheet may save it
    assert "you changed the mark of =bob to 2.5" in fogwalk(*command, cwd=tmp_path).stderr
    fogwalk(*command, "--mark=-2=7", cwd=tmp_path)
    assert {name: row["mark"] for name, row in grades(tmp_path / "out").items()} == {
        "'=bob": "2.5",
        "ada": "7",
    }


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("student,mark\nAda,ten\n", 'line 2: mark must be a number from 0 to 10,000, not "ten"'),
        ("student,mark\nEve,1\n", 'line 2: "Eve" is nobody in this class'),
        ("student,mark\nAda,1\n7,2\n", "line 3: Ada has an earlier row"),
        ("student,marks\nAda,1\n", 'unknown column "marks". Did you mean "mark"'),
    ],
)
def test_a_bad_override_is_refused(tmp_path, text, message):
    hand_in(tmp_path, {"overrides.csv": text, "roster.csv": "Name,ID\nAda,7\n"})
    with pytest.raises(InputError, match=message):
        load_overrides(tmp_path, read_roster(tmp_path / "roster.csv").students, print)
