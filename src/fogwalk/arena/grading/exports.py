"""Who handed in what, by the names that course sites give to the files that they export."""

import os
import re
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from fogwalk.arena.grading.submissions import OTHER_ARCHIVES, PROGRAMS, Submission, is_litter
from fogwalk.core.errors import InputError
from fogwalk.core.files.text import explained

_MOODLE = re.compile(r"(?P<account>(?P<student>.+?)_\d+)_assignsubmission_[a-z]+_?(?P<name>.*)")
_BLACKBOARD = re.compile(r"(?P<account>.+_(?P<student>.+))_attempt_(?P<attempt>[\d-]{19})_?(?P<name>.*)")
_CANVAS = re.compile(  # it adds -1, -2 and so on to the name of a file that is handed in again
    r"(?P<prefix>(?P<student>.+?)_(?:late_)?(?P<id>\d+)_(?:(?P<serial>\d+)_|(?=(?:text|link)\.html$)))"
    r"(?P<stem>.+?)(?:-\d+)?(?P<suffix>\.\w+|)",
    re.IGNORECASE,
)


class Upload(NamedTuple):
    path: Path
    student: str
    account: str  # tells namesakes apart
    name: str  # inside the submission; a folder has none
    attempt: str = ""  # only the last one counts
    serial: int = 0  # of files with one name, only the last one counts


def find_submissions(folder: Path, ignore: list[Path], tell: Callable[[str], None]) -> list[Submission]:
    if folder.is_file():
        raise InputError(
            f"{folder}: give the folder of submissions; if this is the site's export, unzip it first"
        )
    with explained(folder):
        entries = sorted(folder.iterdir(), key=lambda entry: entry.name)
    ignored = {*map(os.path.realpath, ignore)}
    numbered = (_CANVAS.fullmatch(entry.name) for entry in entries)
    serials = Counter(site.group("prefix", "suffix") for site in numbered if site)
    found: dict[tuple[str, str], list[Upload]] = {}
    for entry in entries:
        if is_litter(entry.name) or os.path.realpath(entry) in ignored:
            continue
        if upload := _upload(entry, serials):
            found.setdefault((upload.student, upload.account), []).append(upload)
        else:
            tell(f"skipped {entry}: not a folder, a zip or a program")
    if not found:
        raise InputError(f"{folder}: no submissions in this folder")
    namesakes = Counter(student for student, _ in found)
    return [
        Submission(student if namesakes[student] == 1 else account, _latest(uploads, tell))
        for (student, account), uploads in found.items()
    ]


def _upload(path: Path, serials: Counter[tuple[str, ...]]) -> Upload | None:
    if site := _MOODLE.fullmatch(path.name) or _BLACKBOARD.fullmatch(path.name):
        name = "" if path.is_dir() else site["name"] or path.name
        return Upload(path, site["student"], site["account"], name, site.groupdict().get("attempt", ""))
    if path.is_dir():
        return Upload(path, path.name, path.name, "")
    # Canvas numbers each file, so cs171_2024_1_ada.zip beside cs171_2024_1_bob.zip is not its work.
    if (site := _CANVAS.fullmatch(path.name)) and serials[site.group("prefix", "suffix")] == 1:
        account, name = f"{site['student']}_{site['id']}", site["stem"] + site["suffix"]
        return Upload(path, site["student"], account, name, serial=int(site["serial"] or 0))
    if path.suffix.lower() in {".zip", *PROGRAMS, *OTHER_ARCHIVES}:
        return Upload(path, path.stem, path.name, path.name)
    return None


def _latest(uploads: list[Upload], tell: Callable[[str], None]) -> tuple[tuple[Path, str], ...]:
    last = max(upload.attempt for upload in uploads)
    in_order = sorted(uploads, key=lambda upload: upload.serial)
    kept = {upload.name or upload.path: upload for upload in in_order if upload.attempt == last}.values()
    for upload in uploads:
        if upload not in kept:
            tell(f"skipped {upload.path}: it was handed in again")
    return tuple((upload.path, upload.name) for upload in kept)
