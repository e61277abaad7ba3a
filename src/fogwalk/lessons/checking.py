"""Checking a learner's file against a lesson."""

import random
import runpy
from collections.abc import Callable
from importlib import import_module
from typing import Any, NamedTuple

from fogwalk.core.bot import BotFault, own_line
from fogwalk.core.errors import InputError, MachineError, printable
from fogwalk.core.scene import Scene
from fogwalk.lessons.code import Code, Mistake
from fogwalk.lessons.lesson import BUILT_IN, Lesson
from fogwalk.lessons.pictures import picture_as_json
from fogwalk.lessons.python_code import PythonCode


class Verdict(NamedTuple):
    lesson: str
    passed: bool
    why: str  # what is wrong or, after a pass, what was tried
    picture: Scene | None = None
    line: int | None = None  # of the learner's file, where it raised or looped
    printed: str = ""  # by the learner's code, in the case that failed

    def as_json(self) -> dict[str, Any]:
        line = self._asdict() | {"picture": self.picture and picture_as_json(self.picture)}
        if self.passed:
            line["note"] = line.pop("why")
        return line


def check(lesson: Lesson, source: str) -> Verdict:
    """Check Python source in this process. It is not isolated: the code can do all that its user can."""
    if lesson.track.language != "python":
        raise InputError(f"{lesson.name} is a lesson in Java, so check it with: fogwalk learn")
    dice = random.getstate()
    try:
        return check_code(lesson, lambda: PythonCode(source))
    finally:
        random.setstate(dice)


def check_code(lesson: Lesson, load: Callable[[], Code]) -> Verdict:
    """If the lesson fails because an earlier one is still wrong, the verdict is about the earlier one."""
    try:
        code = load()
    except BotFault as fault:
        return _failed(lesson, fault, "")
    verdict = _verdict(lesson, code)
    if verdict.passed or verdict.line:  # a line already points at the cause
        return verdict
    for earlier in lesson.earlier:
        if earlier.name in lesson.uses and not (cause := _verdict(earlier, code)).passed:
            why = f"This lesson uses your code from {earlier.name}, so mend that first.\n{cause.why}"
            return cause._replace(lesson=lesson.name, why=why)
    return verdict


def _verdict(lesson: Lesson, code: Code) -> Verdict:
    function = _check_function(lesson)
    try:
        said = function(code)
    except BotFault as fault:
        return _failed(lesson, fault, code.printed)
    except MachineError:
        raise
    except Exception as error:
        raise InputError(f"the check of {lesson.name} itself failed: {own_line(error)}") from error
    note, picture = said if isinstance(said, tuple) else (said, None)
    return Verdict(lesson.name, True, note or "", picture)


def _failed(lesson: Lesson, fault: BotFault, printed: str) -> Verdict:
    mistake = fault if isinstance(fault, Mistake) else Mistake(f"Your code {fault.name}: {fault.detail}")
    why = printable(mistake.why)
    return Verdict(lesson.name, False, why, mistake.picture, mistake.line, printable(printed))


def _check_function(lesson: Lesson) -> Callable[[Code], Any]:
    folder = lesson.track.folder
    path = folder / "checks.py"
    if folder.parent == BUILT_IN:
        names = vars(import_module(f"fogwalk.lessons.tracks.{folder.name}.checks"))
    elif not path.is_file():
        raise InputError(f"{path}: no such file, and {lesson.name} needs it")
    else:
        try:
            names = runpy.run_path(str(path))
        except Exception as error:
            raise InputError(own_line(error)) from None
    if not callable(names.get(lesson.check)):
        raise InputError(f"{path}: it has no function {lesson.check}, which {lesson.name} names as its check")
    function: Callable[[Code], Any] = names[lesson.check]
    return function
