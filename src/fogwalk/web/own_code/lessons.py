"""Starting and checking a lesson in a learner's file."""

from typing import Any

from fogwalk.lessons import checking, starting
from fogwalk.lessons.lesson import find_lesson
from fogwalk.web.functions.frames import frame_of
from fogwalk.web.functions.in_browser import report
from fogwalk.web.functions.requests import Word


def start(name: Word, source: str) -> dict[str, Any]:
    return starting.start(find_lesson(name), source)._asdict()


def check(name: Word, source: str) -> dict[str, Any]:
    """`Verdict` in static/pages/learn/lesson.js."""
    lesson = find_lesson(name)
    report({"running": "file"})
    verdict = checking.check(lesson, source)
    picture = verdict.picture and frame_of(verdict.picture)
    return verdict._asdict() | {"picture": picture, "spent": "MemoryError" in verdict.why}
