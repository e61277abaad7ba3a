"""The learner's file at the start of a lesson. What is in it already is never changed."""

import ast
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from fogwalk.core.errors import InputError
from fogwalk.lessons.lesson import Lesson, Track

_JAVA_COMMENT = re.compile(r"//.*|/\*[\s\S]*?\*/|\"(?:\\.|[^\"\\\n])*\"|'(?:\\.|[^'\\\n])'")
_JAVA_MEMBER = re.compile(r"(\w+)\s*(?:\(|=|;|,)")


class Start(NamedTuple):
    source: str  # the whole file
    added: tuple[str, ...]  # the names of what is new in it
    solved: tuple[str, ...]  # the earlier lessons whose solutions were added


def start(lesson: Lesson, source: str = "") -> Start:
    """Add what the file lacks: the solutions of earlier lessons, and then this lesson's starter."""
    is_java, header = lesson.track.language == "java", lesson.track.header
    steps = [(each.name, each.solution, each.given) for each in lesson.earlier]
    steps.append(("", lesson.starter, lesson.given))
    if not source.strip():
        source = header
    elif not is_java:
        steps.insert(0, ("", header, ""))
    present = _java_names(source) if is_java else _python_names(source)
    new, added, solved = [], [], []
    for name, task, given in steps:
        for code in (task, given):
            for names, part in _java_parts(code) if is_java else _python_parts(code):
                if missing := [each for each in names if each not in present]:
                    present.update(names)
                    new.append(part)
                    added += missing
                    if name and code is task:
                        solved.append(name)
    if new and is_java:
        end = _without_comments(source).rindex("}")
        source = source[:end] + "".join(f"\n{part}\n" for part in new) + source[end:]
    elif new:
        source += ("" if source.endswith("\n") else "\n") + "".join(f"\n\n{part}\n" for part in new)
    return Start(source, tuple(added), tuple(dict.fromkeys(solved)))


def refuse_other_track(lesson: Lesson, source: str, tracks: Iterable[Track]) -> None:
    """Tracks use the same names for different things. A file's track is known by its docstring."""
    lines = {line.strip() for line in source.splitlines()}
    if _title_line(lesson.track) in lines:
        return
    for track in tracks:
        if _title_line(track) in lines:
            raise InputError(
                f"this is your file for the track {track.name}, but {lesson.name} is in the track"
                f" {lesson.track.name}. Give each track a file of its own, such as {lesson.track.file}."
                " Nothing was changed"
            )


def _title_line(track: Track) -> str | None:
    """The first line of the header, if it is a docstring. An import could begin any file."""
    line = track.header.strip().partition("\n")[0].strip()
    return line if line.startswith('"""') and line.strip('"') else None


def _parse(source: str) -> ast.Module:
    try:
        return ast.parse(source)
    except SyntaxError as error:
        raise InputError(f"line {error.lineno}: {error.msg}. Mend that first; nothing was changed") from None
    except (ValueError, RecursionError, MemoryError):
        raise InputError("Python cannot read this file; nothing was changed") from None


def _python_names(source: str) -> set[str]:
    return {name for statement in _parse(source).body for name in _defined_by(statement)}


def _defined_by(statement: ast.stmt) -> list[str]:
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return [statement.name]
    if isinstance(statement, ast.Import | ast.ImportFrom):
        return [alias.asname or alias.name for alias in statement.names]
    if isinstance(statement, ast.Assign | ast.AnnAssign):
        names = (node for node in ast.walk(statement) if isinstance(node, ast.Name))
        return [name.id for name in names if isinstance(name.ctx, ast.Store)]
    return []


def _python_parts(code: str) -> Iterator[tuple[list[str], str]]:
    """Each statement with the comments above it, and the names that it defines."""
    lines, first = code.split("\n"), 0
    for statement in _parse(code).body:
        last = statement.end_lineno or statement.lineno
        yield _defined_by(statement), "\n".join(lines[first:last]).strip("\n")
        first = last


def _without_comments(source: str) -> str:
    """Comments and quoted text become spaces, so every other character keeps its place."""
    return _JAVA_COMMENT.sub(lambda found: " " * len(found[0]), source)


def _java_names(source: str) -> set[str]:
    """The fields and methods of the file's class."""
    depth, members = 0, []
    for character in _without_comments(source):
        depth += (character == "{") - (character == "}")
        members.append(character if depth == 1 else " ")
    if depth or "{" not in members:
        raise InputError("its { and } do not make a whole class. Mend that first; nothing was changed")
    without_parameters = re.sub(r"\([^()]*\)", "()", "".join(members))
    return set(_JAVA_MEMBER.findall(re.sub(r"=[^;,]*", "=", without_parameters)))


def _java_parts(code: str) -> Iterator[tuple[list[str], str]]:
    """Members are parted by empty lines."""
    for part in code.strip("\n").split("\n\n") if code.strip() else ():
        yield sorted(_java_names(f"{{{part}\n}}")), part
