"""Checking a lesson while the learner's code runs in a sandbox.

The check stays in this process. The sandbox is only asked to call functions, so it cannot say "passed".
"""

import tempfile
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path

from fogwalk.arena.foreign.withholding import withheld_folders
from fogwalk.arena.isolation import Limits
from fogwalk.arena.lessons.java_code import JavaCode
from fogwalk.arena.lessons.python_code import IsolatedPythonCode
from fogwalk.lessons.checking import Verdict, check_code
from fogwalk.lessons.code import Code
from fogwalk.lessons.lesson import BUILT_IN, Lesson


def check_isolated(
    lesson: Lesson, source: str, limits: Limits | None = None, hidden: Sequence[Path] = ()
) -> Verdict:
    """Raises MachineError if this machine fails, and InputError if a tool is missing."""
    kind = JavaCode if lesson.track.language == "java" else IsolatedPythonCode
    if limits and limits.withhold:  # the host needs the lessons' machinery, but not their solutions
        withheld = [folder for folder in withheld_folders() if folder != BUILT_IN.resolve().parent]
        hidden = [*hidden, *withheld, BUILT_IN.resolve()]
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="fogwalk-lesson-"))).resolve()

        def load() -> Code:
            code = kind(source, folder, limits or Limits(), hidden)
            stack.callback(code.close)
            return code

        return check_code(lesson, load)
