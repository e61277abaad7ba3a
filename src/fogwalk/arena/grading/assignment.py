"""An assignment: what is played, within which limits, by when, and for how many marks."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from fogwalk.arena.grading.marks import Deadline, Scheme
from fogwalk.arena.isolation import Limits
from fogwalk.arena.match import Match
from fogwalk.core.game import Rules
from fogwalk.lessons.lesson import Lesson


class WorldChoice(NamedTuple):
    """Worlds from files or, with none, from the seed."""

    seed: int
    games: int | None = None  # None plays each file's worlds once
    paths: tuple[Path, ...] = ()


@dataclass(frozen=True)
class Assignment:
    """One that `grade` makes from its flags has no path, and takes a bot of any interface."""

    rules: Rules[Any]
    limits: Limits
    parts: Mapping[str, Scheme]  # by the name of the measure
    rival: str | None = None
    path: Path | None = None
    title: str = ""
    interface: str | None = None
    language: str | None = None
    entry: str | None = None
    libraries: tuple[str, ...] = ()
    public: WorldChoice = field(default=WorldChoice(0))
    secret_games: int | None = None
    rule_file: Path | None = None
    deadline: Deadline | None = None
    lessons: tuple[Lesson, ...] = ()  # of one track
    lesson_folder: Path | None = None  # if that track is the teacher's own

    @property
    def full_mark(self) -> float:
        return round(sum(scheme.full_mark for scheme in self.parts.values()), 2)

    def match(self, *hidden: Path) -> Match:
        """The first seat is left for the student."""
        rivals = (self.rival,) if self.rival else ()
        secret = (secret_path(self.path),) if self.path else ()
        return Match(
            self.rules, ("", *rivals), self.limits, (*hidden, *secret), audited="audit" in self.parts
        )


def secret_path(assignment: Path) -> Path:
    return assignment.with_name(f"{assignment.stem}.secret.toml")


def new_seed() -> int:
    """Too long to find by trying seeds until one makes a world that a student has seen."""
    return 2**62 + secrets.randbits(62)
