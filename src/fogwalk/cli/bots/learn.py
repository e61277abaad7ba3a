import json
import shlex
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

from rich.markdown import Markdown
from rich.padding import Padding
from rich.text import Text
from typer import Argument, Option

from fogwalk.cli.console import emit, note, out, say
from fogwalk.cli.options import Json
from fogwalk.core.drawing.terminal import draw, legend
from fogwalk.core.errors import InputError, prefixed, printable, unknown
from fogwalk.core.files.text import Source
from fogwalk.core.files.writing import write_whole
from fogwalk.core.grid import Cell
from fogwalk.core.scene import Scene
from fogwalk.lessons import checking, starting
from fogwalk.lessons.lesson import Lesson, all_lessons
from fogwalk.lessons.pictures import picture_as_json

PROGRESS_FILE = Path(".fogwalk-progress.json")
TEXT_WIDTH = 90


def command(
    name: Annotated[
        str | None, Argument(metavar="LESSON", help="A lesson, or a track for its next lesson.")
    ] = None,
    start: Annotated[
        Path | None, Option(metavar="FILE", help="Add the lesson's starter to this file, or make the file.")
    ] = None,
    check: Annotated[Path | None, Option(metavar="FILE", help="Check your work in this file.")] = None,
    hint: Annotated[bool, Option("--hint", help="Show one more hint.")] = False,
    folders: Annotated[
        list[Path] | None, Option("--lessons", metavar="DIR", help="Add a teacher's own track.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Build a bot yourself in small lessons, each checked at once.

    With no LESSON, list the lessons and your progress in this folder.
    """
    course = _Course(folders or [], as_json)
    if sum(map(bool, (start, check, hint))) > 1:
        raise InputError("give only one of --start, --check and --hint")
    if name is None and (start or check or hint):
        raise InputError("name the lesson too, as in: fogwalk learn maze-map --start mapper.py")
    if name is None:
        course.list_all()
    elif start:
        course.start(course.find(name), start)
    elif check:
        course.check(course.find(name), check)
    elif hint:
        course.hint(course.find(name))
    else:
        course.read(course.find(name))


class _Course:
    """The lessons, and how far the learner in this folder has come."""

    def __init__(self, folders: list[Path], as_json: bool) -> None:
        self.lessons, self.as_json = all_lessons(folders), as_json
        self.flags = [word for folder in folders for word in ("--lessons", str(folder))]
        self.progress = _read_progress()

    def find(self, name: str) -> Lesson:
        if name.lower() in self.lessons:
            return self.lessons[name.lower()]
        if track := self._track(name.lower()):
            return self._next_in(track) or track[-1]
        raise InputError(unknown("lesson", name, self.lessons))

    def list_all(self) -> None:
        if self.as_json:
            for lesson in self.lessons.values():
                emit(self._line(lesson))
            return
        width, begun = max(map(len, self.lessons)), []
        for track in dict.fromkeys(lesson.track for lesson in self.lessons.values()):
            lessons = self._track(track.name)
            done, following = sum(map(self._has_passed, lessons)), self._next_in(lessons)
            say(f"{track.title} ({done} of {len(lessons)} passed)", "bold")
            say(track.about, "dim")
            for lesson in lessons:
                state = "passed" if self._has_passed(lesson) else "next" if lesson is following else ""
                say(
                    f"  {state:6}  {lesson.name:{width}}  {lesson.title}",
                    "green" if state == "passed" else None,
                )
            say()
            if following and any(lesson.name in self.progress for lesson in lessons):
                begun.append(following)
        unpassed = [lesson for lesson in self.lessons.values() if not self._has_passed(lesson)]
        if unpassed:
            self._suggest("Read your next lesson:", (begun or unpassed)[0])

    def read(self, lesson: Lesson) -> None:
        if self.as_json:
            picture = lesson.picture and picture_as_json(lesson.picture)
            emit(self._line(lesson) | {"text": lesson.text, "picture": picture, "caption": lesson.caption})
            return
        count = len(self._track(lesson.track.name))
        say(f"{lesson.track.title}, lesson {len(lesson.earlier) + 1} of {count}", "dim")
        say(f"{lesson.title}\n", "bold")
        _say_markdown(lesson.text)
        _show(lesson.picture, lesson)
        say(f"{lesson.caption}\n")
        self._suggest("Get the starter:", lesson, "--start", self._file(lesson))
        self._suggest("Check your work:", lesson, "--check", self._file(lesson))
        self._suggest("Get a hint:     ", lesson, "--hint")

    def start(self, lesson: Lesson, path: Path) -> None:
        _check_name(lesson, path)
        old = Source.open(path) if path.is_file() else Source(b"")
        with prefixed(f"{path}:"):
            starting.refuse_other_track(lesson, old.text, (each.track for each in self.lessons.values()))
            started = starting.start(lesson, old.text)
        if started.added:
            has_crlf = b"\r\n" in old.data.replace(b"\0", b"")
            write_whole(path, started.source.replace("\n", "\r\n") if has_crlf else started.source)
        self._note(lesson, file=str(path))
        if self.as_json:
            emit({"lesson": lesson.name, "file": str(path), "added": started.added, "solved": started.solved})
            return
        if started.solved:
            say(f"You skipped {', '.join(started.solved)}, so our solutions are in your file.")
        if started.added:
            say(f"Added to {path}: {', '.join(started.added)}.")
        else:
            say(f"{path} already has all that this lesson needs. It was not changed.")
        self._suggest("Edit the file, then check it:", lesson, "--check", str(path))

    def check(self, lesson: Lesson, path: Path) -> None:
        source = Source.open(path).text
        _check_name(lesson, path)
        if lesson.track.language == "java":
            from fogwalk.arena.lessons import check_isolated  # the Python lessons start sooner without it

            verdict = check_isolated(lesson, source)
        else:
            verdict = checking.check(lesson, source)
        self._note(lesson, file=str(path), passed=verdict.passed or self._has_passed(lesson))
        if self.as_json:
            emit(verdict.as_json())
            return
        if verdict.passed:
            say(f"Passed: {lesson.title}", "bold green")
        else:
            say(f"Not yet: {lesson.title}", "bold yellow")
        say(verdict.why)
        _show(verdict.picture, lesson)
        if verdict.printed:
            say(f"\nYour code printed:\n{verdict.printed.rstrip()}", "dim")
        say()
        later = self._track(lesson.track.name)[len(lesson.earlier) + 1 :]
        if not verdict.passed:
            self._suggest("Get a hint:", lesson, "--hint")
        elif later:
            self._suggest("Read the next lesson:", later[0])
        else:
            bot = shlex.join(["--rules", lesson.track.rules, "--bot", lesson.track.bot_argument(str(path))])
            say("That was the track's last lesson. Watch your bot play, and check its reasoning:")
            say(f"  fogwalk run {bot}\n  fogwalk audit {bot} --games 100", "bold")

    def hint(self, lesson: Lesson) -> None:
        count = min(len(lesson.hints), self.progress.get(lesson.name, {}).get("hints", 0) + 1)
        self._note(lesson, hints=count)
        if self.as_json:
            emit({"lesson": lesson.name, "hints": lesson.hints[:count], "left": len(lesson.hints) - count})
            return
        for number, hint in enumerate(lesson.hints[:count], 1):
            _say_markdown(f"**Hint {number} of {len(lesson.hints)}.** {hint}")
        say(
            "Ask again for the next hint." if count < len(lesson.hints) else "There are no more hints.", "dim"
        )

    def _track(self, name: str) -> list[Lesson]:
        return [lesson for lesson in self.lessons.values() if lesson.track.name == name]

    def _has_passed(self, lesson: Lesson) -> bool:
        return bool(self.progress.get(lesson.name, {}).get("passed"))

    def _next_in(self, track: list[Lesson]) -> Lesson | None:
        """The one after the last that was passed, so that someone who joined late is not sent back."""
        passed = [number for number, lesson in enumerate(track, 1) if self._has_passed(lesson)]
        return next(iter(track[max(passed, default=0) :]), None)

    def _file(self, lesson: Lesson) -> str:
        files = [self.progress.get(each.name, {}).get("file") for each in (lesson, *lesson.earlier[::-1])]
        return str(next(filter(None, files), lesson.track.file))

    def _line(self, lesson: Lesson) -> dict[str, Any]:
        track = lesson.track
        line = {"lesson": lesson.name, "track": track.name, "title": lesson.title, "language": track.language}
        is_next = lesson is self._next_in(self._track(track.name))
        return {**line, "rules": track.rules, "passed": self._has_passed(lesson), "next": is_next}

    def _suggest(self, words: str, lesson: Lesson, *arguments: str) -> None:
        say(f"{words}  {shlex.join(['fogwalk', 'learn', lesson.name, *arguments, *self.flags])}", "bold")

    def _note(self, lesson: Lesson, **facts: Any) -> None:
        self.progress = _read_progress()  # another check may have ended meanwhile
        self.progress.setdefault(lesson.name, {}).update(facts)
        try:
            write_whole(PROGRESS_FILE, json.dumps(self.progress, indent=1) + "\n")
        except InputError as error:
            note(f"your progress was not saved: {error}")


def _read_progress() -> dict[str, dict[str, Any]]:
    if not PROGRESS_FILE.exists():
        return {}
    source = Source.open(PROGRESS_FILE)
    try:
        progress: dict[str, dict[str, Any]] = json.loads(source.text)
        if all(type(facts.get("hints", 0)) is int for facts in progress.values()):
            return progress
    except (ValueError, AttributeError, RecursionError):
        pass
    raise source.error("this record of your progress is damaged. Delete it: your code is not in it")


def _check_name(lesson: Lesson, path: Path) -> None:
    language = lesson.track.language
    if {".py": "python", ".java": "java"}.get(path.suffix.lower(), language) != language:
        language = language.capitalize()
        raise InputError(
            f"{path}: {lesson.name} is a lesson in {language}; use a file like {lesson.track.file}"
        )


def _say_markdown(text: str) -> None:
    page = Padding(Markdown(printable(text), hyperlinks=False), (0, 0, 1, 0))
    out.print(page, width=min(out.width, TEXT_WIDTH), soft_wrap=False)


def _show(scene: Scene | None, lesson: Lesson) -> None:
    """The axes count as the learner's code does: from 0, and in Java from the top."""
    if scene:
        top = scene.size.height - 1

        def label(cell: Cell) -> Cell:
            return (cell[0], top - cell[1]) if lesson.track.language == "java" else cell

        drawn = draw(scene, None, label, maze_axes=True, ascii_only=out.options.ascii_only)
        out.print(drawn)
        words = {cell: tuple(mark for mark in marks if len(mark) > 1) for cell, marks in scene.marks.items()}
        shown = {
            "@ you": bool(scene.pieces),
            "& the other player": len(scene.pieces) > 1,
            "X died here": not all(piece.alive for piece in scene.pieces),
            "dots: the path": "•" in drawn.plain,
            "? the cells that the text is about": any("?" in marks for marks in scene.marks.values()),
            "shaded: not seen yet": scene.seen is not None,
            "solid: wall": any("wall" in marks for marks in words.values()),
        }
        key = [Text(meaning, "dim") for meaning, is_shown in shown.items() if is_shown]
        out.print(Text("  ").join(filter(None, [legend(replace(scene, marks=words)), *key])))
