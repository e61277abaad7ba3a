"""Who handed in what, from a folder of submissions or a course site's export."""

import os
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory, mkdtemp
from typing import NamedTuple
from zipfile import BadZipFile, ZipFile

from fogwalk.arena.grading.intake.sites import GRADESCOPE_INDEX, SITES, Upload
from fogwalk.arena.grading.intake.submissions import NOTEBOOK, OTHER_ARCHIVES, PROGRAMS, Submission
from fogwalk.core.errors import InputError, Tell
from fogwalk.core.files.text import explained
from fogwalk.core.words import plural

MAX_EXPORT_BYTES = 4 * 2**30
MAX_EXPORT_FILES = 500_000
MAX_WRAPPERS = 3  # folders or zips around the export itself


class Export(NamedTuple):
    site: str  # empty for a plain folder
    submissions: list[Submission]


@contextmanager
def open_export(path: Path, ignore: Sequence[Path], tell: Tell) -> Iterator[Export]:
    """The submissions in a folder or a zip. They can be loaded until the block ends."""
    with TemporaryDirectory(prefix="fogwalk-export-", ignore_cleanup_errors=True) as scratch:
        entries = _entries(path, ignore, Path(scratch))
        if not _site_of(entries)[0]:
            entries = _export_inside(entries, ignore, Path(scratch), tell) or entries
        export = _read(entries, tell)
        if not export.submissions:
            raise InputError(f"{path}: no submissions in it")
        count = len(export.submissions)
        kind = f"a {export.site} export" if export.site else "a plain folder, not a course site's export"
        tell(f"{path} is read as {kind}, with {plural(count, 'submission')}")
        if count <= MAX_WRAPPERS and not export.site:
            for submission in export.submissions:
                _warn_if_a_class(submission.parts[0][0], count == 1, tell)
        yield export


def _entries(path: Path, ignore: Sequence[Path], scratch: Path) -> list[Path]:
    ignored = set(map(os.path.realpath, ignore))
    is_zip = path.is_file()
    with explained(path):
        entries = sorted((_unzip(path, scratch) if is_zip else path).iterdir(), key=lambda entry: entry.name)
    entries = [
        entry
        for entry in entries
        if not entry.name.startswith(".")
        and entry.name not in ("__MACOSX", "__pycache__", "Thumbs.db")
        and os.path.realpath(entry) not in ignored
    ]
    if is_zip and len(entries) == 1 and entries[0].name == path.stem:  # a folder that was zipped whole
        return _entries(entries[0], ignore, scratch)
    return entries


def _unzip(path: Path, scratch: Path) -> Path:
    folder = Path(mkdtemp(dir=scratch))
    try:
        with ZipFile(path) as archive:
            members = archive.infolist()
            if len(members) > MAX_EXPORT_FILES or sum(each.file_size for each in members) > MAX_EXPORT_BYTES:
                limit = f"{MAX_EXPORT_BYTES >> 30} GB or {MAX_EXPORT_FILES:,} files"
                raise InputError(f"{path}: it unpacks to more than {limit}; unzip it yourself")
            for member in members:
                if not member.flag_bits & 0x800:  # sites write names in UTF-8, and not all of them say so
                    member.filename = member.filename.encode("cp437").decode(errors="replace")
                archive.extract(member, folder)
    except (BadZipFile, zlib.error, EOFError, RuntimeError):
        raise InputError(
            f"{path}: give a folder or a zip of submissions; this is neither, or is damaged"
        ) from None
    return folder


def _could_be_work(entry: Path) -> bool:
    if entry.is_dir():
        return not os.path.lexists(entry / "pyvenv.cfg")  # the teacher's own Python
    return entry.suffix.lower() in {".zip", NOTEBOOK, *PROGRAMS, *OTHER_ARCHIVES}


def _site_of(entries: Sequence[Path]) -> tuple[str, list[Upload]]:
    """The site whose names fit most of the entries, if they fit at least half of the work."""
    site, uploads = max(
        ((site, read(entries)) for site, read in SITES.items()), key=lambda pair: len(pair[1])
    )
    fitting = {upload.path for upload in uploads}
    others = [entry for entry in entries if entry not in fitting and _could_be_work(entry)]
    return (site, uploads) if uploads and len(uploads) >= len(others) else ("", [])


def _export_inside(entries: list[Path], ignore: Sequence[Path], scratch: Path, tell: Tell) -> list[Path]:
    """The entries of a site's export that lies further down, when the folder above it was given."""
    for _ in range(MAX_WRAPPERS):
        work = list(filter(_could_be_work, entries))
        if len(work) > MAX_WRAPPERS:
            break
        for entry in work:
            try:
                entries = _entries(entry, ignore, scratch)
                site, uploads = _site_of(entries)
            except InputError:
                return []  # it is a student's file, and is reported when it is loaded
            if len({upload.account for upload in uploads}) > 1 or site == "Gradescope":
                if len(work) > 1:
                    raise InputError(f"{entry} is a whole {site} export: give that, not the folder around it")
                tell(f"the export is one level further down, in {entry.name}")
                return entries
        if len(work) != 1:
            break
    return []


def _warn_if_a_class(folder: Path, is_alone: bool, tell: Tell) -> None:
    inside = [folder]
    for _ in range(MAX_WRAPPERS):
        if len(inside) == 1 and inside[0].is_dir():
            with explained(folder):
                inside = [one for one in inside[0].iterdir() if _could_be_work(one) and one.name[0] != "."]
    # Beside other students, it takes more to look like a class: folders or zips with files of one name.
    names = Counter(name for one in inside for name in _programs_in(one, one.name))
    if len(inside) > 1 and (is_alone or max(names.values(), default=0) > 1):
        tell(f"{folder.name} is graded as one student; if it holds the whole class, give that folder")


def _read(entries: Sequence[Path], tell: Tell) -> Export:
    site, uploads = _site_of(entries)
    fitting = {upload.path for upload in uploads}
    for entry in entries:
        if entry in fitting or entry.name == GRADESCOPE_INDEX:
            continue
        if not _could_be_work(entry):
            tell(f"skipped {entry.name}: not a student's folder, zip or program")
            continue
        if site:
            tell(f"{entry.name} is not named as {site} names things; it is taken as one more student")
        if entry.is_dir():
            uploads.append(Upload(entry, entry.name, entry.name))
        else:
            uploads.append(Upload(entry, entry.stem, entry.name, entry.name))
    by_student = defaultdict(list)
    for upload in uploads:
        by_student[upload.student, upload.account].append(upload)
    namesakes = Counter(student for student, _ in by_student)
    submissions = [
        _submission(student if namesakes[student] == 1 else account, _latest(own, tell))
        for (student, account), own in by_student.items()
    ]
    return Export(site, submissions)


def _submission(student: str, uploads: list[Upload]) -> Submission:
    last = max(uploads, key=lambda upload: upload.order)
    return Submission(
        student,
        tuple((upload.path, upload.name) for upload in uploads),
        last.authors,
        last.handed_in,
        last.is_late,
        canvas_file=f"{last.authors[0][0]}_{last.order}" if last.order and last.authors else "",
    )


def _latest(uploads: list[Upload], tell: Tell) -> list[Upload]:
    """A student's uploads, less those that a later one replaces."""
    with_work = [upload for upload in uploads if _could_be_work(upload.path)]
    last_attempt = max(upload.attempt for upload in with_work or uploads)
    kept = []
    for upload in uploads:
        later = [other for other in uploads if other.order > upload.order and _replaces(other, upload)]
        if later and all(other.name.lower() != upload.name.lower() for other in later):
            _tell_of_doubt(upload, later[-1], tell)
        elif later or upload.attempt < last_attempt:
            tell(f"skipped {upload.path.name}: it was handed in again")
        elif upload.attempt > last_attempt:
            tell(f"skipped {upload.path.name}: that attempt holds no program, so an earlier one counts")
        else:
            kept.append(upload)
    return kept


def _tell_of_doubt(earlier: Upload, later: Upload, tell: Tell) -> None:
    """Two whole pieces of work with different names may be two students', under a course's own pattern."""
    advice = "If they are two students', put each in a folder with its student's name"
    if earlier.student != earlier.student.lower() and not earlier.student.startswith("anon_"):
        # Canvas writes names in small letters, so these are hardly its files.
        raise InputError(
            f"cannot tell whether {earlier.path.name} and {later.path.name} are from one student."
            f" {advice}; if not, remove the older"
        )
    tell(f"skipped {earlier.path.name}: it seems to be handed in again as {later.path.name}. {advice}")


def _replaces(later: Upload, earlier: Upload) -> bool:
    if later.name.lower() == earlier.name.lower():
        return True
    # A later loose file needs no help: it lies nearer the top than a zip's, so it is the one that is played.
    if not later.name.lower().endswith(".zip"):
        return False
    return bool(_programs_in(later.path, later.name) & _programs_in(earlier.path, earlier.name))


def _programs_in(path: Path, name: str) -> set[str]:
    """The names of the source files in a folder or a zip, or a loose file's own name."""
    try:
        with ZipFile(path) as archive:
            names = archive.namelist()
    except (BadZipFile, OSError, ValueError):
        names = [name, *(file for _, _, files in os.walk(path) for file in files)]
    paths = (PurePosixPath(name.replace("\\", "/").lower()) for name in names)
    return {path.name for path in paths if path.suffix in PROGRAMS}
