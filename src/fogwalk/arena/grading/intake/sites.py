"""How each course site names the files that it exports."""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

from fogwalk.core.errors import InputError
from fogwalk.core.files.text import explained

GRADESCOPE_INDEX = "submission_metadata.yml"

_MOODLE = re.compile(r"(?P<student>.+?)(?:_(?P<id>\d+))?_assignsubmission_[a-z]+_?(?P<name>.*)")
_BLACKBOARD = re.compile(r"(?P<owner>.+?_.+?)_attempt_(?P<time>\d{4}(?:-\d\d){5})_?(?P<name>.*)")
_CANVAS_END = r"_(?:(?P<file>\d+)_|(?=(?:text|link)\.html$))(?P<name>.+)"
_CANVAS_ANONYMOUS = re.compile(r"(?P<late>LATE_)?(?P<student>anon_(?P<id>[A-Za-z0-9]+))" + _CANVAS_END)
_CANVAS_STUDENT = re.compile(r"(?P<student>.+?)_(?P<late>(?i:late)_)?(?P<id>\d+)" + _CANVAS_END)
_CANVAS_GROUP = re.compile(
    r"(?P<student>(?P<word>.+?)_(?P<number>\d{1,4}))_(?P<late>LATE_)?(?P<id>\d+)" + _CANVAS_END
)
# For a repeated name, a browser adds " (1)", a desktop " 2" or " - Copy", and Canvas -1 to -7, then a UUID.
_REPEAT = re.compile(
    r"(?:[ +]?\(\d+\)|[ +](?:-[ +])?[Cc]opy|-[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}|[- +]\d+)*"
    r"(?=(?:\.\w+)?$)"
)
_USUAL_NAMES = {"myai", "myagent", "agent", "pyagent", "brain", "bot", "main"}


class Upload(NamedTuple):
    """A file or folder of an export."""

    path: Path
    student: str
    account: str  # tells apart students who have the same name
    name: str = ""  # inside the submission; a folder has none
    attempt: str = ""  # only the last one counts
    order: int = 0  # within an attempt, a later file replaces an earlier one
    authors: tuple[tuple[str, ...], ...] = ()  # each person's IDs and name, the most exact first
    handed_in: datetime | None = None
    is_late: bool = False


def _gradescope(entries: Sequence[Path]) -> list[Upload]:
    index = next((entry for entry in entries if entry.name == GRADESCOPE_INDEX), None)
    if index is None:
        return []
    listed, uploads = _read_gradescope_index(index), []
    for entry in entries:
        if entry.name in listed:
            people = listed[entry.name][":submitters"]
            student = " and ".join(person[":name"] for person in people) or entry.name
            authors = tuple(
                tuple(str(person.get(key, "")) for key in (":sid", ":email", ":name")) for person in people
            )
            time = _gradescope_time(listed[entry.name].get(":created_at"))
            uploads.append(
                Upload(entry, student, f"{student} ({entry.name})", authors=authors, handed_in=time)
            )
    return uploads


def _gradescope_time(stated: Any) -> datetime | None:
    """Ruby writes a time as "2024-03-01 12:30:05.000000000 Z", or as an object that holds one."""
    with suppress(ValueError):
        text = str(stated.get("utc") if isinstance(stated, dict) else stated)
        return datetime.fromisoformat(re.sub(r" (?=Z|[+-])", "", text))
    return None


def _read_gradescope_index(path: Path) -> dict[str, Any]:
    import yaml

    # This loader makes only text, lists and tables, whatever Ruby types the file names.
    loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
    try:
        with explained(path):
            listed: dict[str, Any] = yaml.load(path.read_bytes(), loader)
        for submission in listed.values():
            for person in submission[":submitters"]:
                person[":name"] = person[":name"].strip()
    except (yaml.YAMLError, AttributeError, KeyError, TypeError):
        raise InputError(f"{path}: this is not the list of submitters that Gradescope writes") from None
    return listed


def _moodle(entries: Sequence[Path]) -> list[Upload]:
    uploads = []
    for entry in entries:
        if found := _MOODLE.fullmatch(entry.name):
            name = "" if entry.is_dir() else found["name"] or entry.name
            student, id = found["student"], found["id"] or ""
            uploads.append(Upload(entry, student, f"{student}_{id}", name, authors=((id, student),)))
    return uploads


def _blackboard(entries: Sequence[Path]) -> list[Upload]:
    """Names begin TITLE_USERNAME, and both parts may hold underscores."""
    named = {entry: found for entry in entries if (found := _BLACKBOARD.fullmatch(entry.name))}
    if not named:
        return []
    words = [found["owner"].split("_")[:-1] for found in named.values()]
    title = os.path.commonprefix(words)  # noqa: RUF071 (it compares lists, word by word)
    if len(title) > 1 and re.fullmatch("[a-z]", title[-1]):
        title = title[:-1]  # the initial of a_byron
    usernames = {
        found["owner"]: "_".join(found["owner"].split("_")[len(title) :]) for found in named.values()
    }
    for entry, found in named.items():
        if found["name"] == ".txt" and entry.is_file():  # the receipt: "Name: Ada Byron (a_byron)"
            with explained(entry), entry.open("rb") as receipt:
                stated = re.search(r"\(([^()]+)\)\s*$", receipt.readline(1000).decode(errors="replace"))
            if stated and found["owner"].endswith(f"_{stated[1]}"):
                usernames[found["owner"]] = stated[1]
    return [
        Upload(
            entry,
            usernames[found["owner"]],
            found["owner"],
            "" if entry.is_dir() else found["name"] or entry.name,
            attempt=found["time"],
            handed_in=_blackboard_time(found["time"]),
        )
        for entry, found in named.items()
    ]


def _blackboard_time(text: str) -> datetime | None:
    with suppress(ValueError):
        return datetime.strptime(text, "%Y-%m-%d-%H-%M-%S")
    return None


def _canvas(entries: Sequence[Path]) -> list[Upload]:
    files = [entry for entry in entries if not entry.is_dir()]
    groups = _canvas_groups(files)
    uploads = []
    for file in files:
        found = (
            _CANVAS_ANONYMOUS.fullmatch(file.name) or groups.get(file) or _CANVAS_STUDENT.fullmatch(file.name)
        )
        if found:
            name = _REPEAT.sub("", found["name"], count=1) or found["name"]
            student, id = found["student"], found["id"]
            upload = Upload(file, student, f"{student}_{id}", name, order=int(found["file"] or 0))
            authors = () if student.startswith("anon_") else ((id, student),)
            uploads.append(upload._replace(authors=authors, is_late=bool(found["late"])))
    return uploads if _is_from_canvas(uploads) else []


def _canvas_groups(files: Sequence[Path]) -> dict[Path, re.Match[str]]:
    """In team_3_101_7755_a.py, 3 is part of a group's name. In ada_101_7755_2024_a.py, 101 is an ID."""
    readings = {file: found for file in files if (found := _CANVAS_GROUP.fullmatch(file.name))}
    others = (_CANVAS_STUDENT.fullmatch(file.name) for file in files if file not in readings)
    students = {(found["student"], found["id"]) for found in others if found}
    numbers = defaultdict(set)
    for found in readings.values():
        numbers[found["word"]].add(found["number"])
    uses = Counter(found.group("student", "id") for found in readings.values())

    def is_group(found: re.Match[str]) -> bool:
        if found["late"] or len(found["number"]) < 3 or len(numbers[found["word"]]) > 1:
            return True
        is_id_repeated = uses[found.group("student", "id")] > 1  # as a file's number could not be
        return is_id_repeated or found["word"].lower().endswith(("team", "group"))

    return {
        file: found
        for file, found in readings.items()
        if found.group("word", "number") not in students and is_group(found)
    }


def _is_from_canvas(uploads: Sequence[Upload]) -> bool:
    """A course's own pattern, such as CS171_2024_81234567_ada.zip, can look like Canvas's."""
    numbered = [(upload.account, upload.order) for upload in uploads if upload.order]
    if len(set(numbered)) < len(numbered):
        return False  # Canvas gives each file a number of its own
    people = {upload.authors[0] for upload in uploads if upload.authors}
    if len({id for id, _ in people}) < len({(id, name.lower()) for id, name in people}):
        return False  # and each person too
    for name, count in Counter(upload.student.lower() for upload in uploads).most_common(1):
        own = [upload for upload in uploads if upload.student.lower() == name]
        accounts = {upload.account for upload in own}
        each_alone = [[upload for upload in own if upload.account == account] for account in accounts]
        are_zips = all(upload.name.lower().endswith(".zip") for upload in own)
        is_most = count > len(uploads) / 2
        if count == len(uploads) or (is_most and are_zips and _looks_like_a_course(own[0].student)):
            return all(map(_is_one_student, [own, *each_alone]))
    return True


def _is_one_student(uploads: Sequence[Upload]) -> bool:
    """Either one student handed these in, or the "student" is the course and the rest tells people apart."""
    student = uploads[0].student
    # Canvas would have renamed a file that came a second time.
    repeats = max(Counter(upload.path.name.split(f"_{upload.order}_", 1)[-1] for upload in uploads).values())
    if repeats > (1 if _looks_like_a_course(student) else 2):
        return False
    stems = {Path(upload.name).stem.lower() for upload in uploads}
    if len(stems) > 1 and _looks_like_a_course(student) and all(one.name.endswith(".zip") for one in uploads):
        return False
    if stems & _USUAL_NAMES:
        return True
    return len(stems) == 1 and (student == student.lower() or student.startswith("anon_"))


def _looks_like_a_course(name: str) -> bool:
    """As CS171 and hw1 do. Canvas writes people's names in small letters, and team_3 is a group."""
    return not name.startswith("anon_") and re.search(r"[A-Z]|[a-z]\d", name) is not None


SITES: dict[str, Callable[[Sequence[Path]], list[Upload]]] = {
    "Gradescope": _gradescope,
    "Moodle": _moodle,
    "Blackboard": _blackboard,
    "Canvas": _canvas,
}
