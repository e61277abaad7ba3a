"""What came of one student's games."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any, NotRequired, TypedDict

from fogwalk.arena.foreign.machine import missing_library
from fogwalk.arena.grading.audits import Audits, Counted, add_counts
from fogwalk.arena.stats import Tally
from fogwalk.core.game import Outcome, Result

WORST_KEPT = 5
PRINTS_KEPT = 4000  # characters
NOT_RUN = "not run"


class BlockResults(TypedDict):
    """What is saved of one block of games."""

    entry: str
    why: str
    results: list[tuple[str, float, int]]  # outcome, score and steps
    faults: Counted
    worst: list[tuple[float, str]]  # badness, and the record as a line
    printed: str
    audits: NotRequired[dict[str, Any]]


@dataclass
class StudentResults:
    student: str
    tally: Tally
    entry: str = ""  # the file that was played
    why: str = ""  # that file, if there was a choice
    machine_failure: str = ""  # why there are no results, through no fault of the student's
    fingerprint: str = ""
    scores: Counter[float] = field(default_factory=Counter)
    faults: Counted = field(default_factory=dict)
    worst: list[tuple[float, str]] = field(default_factory=list)
    printed: str = ""
    audits: Audits = field(default_factory=Audits)
    lessons: dict[str, str] = field(default_factory=dict)  # why each failed, or "" for a pass
    played_now: int = 0  # games that no earlier run had saved

    def add(self, block: BlockResults) -> None:
        for outcome, score, steps in block["results"]:
            self.tally.add(Result(Outcome(outcome), score, steps))
            self.scores[round(score)] += 1
        add_counts(self.faults, block["faults"])
        self.worst = sorted([*self.worst, *block["worst"]], key=lambda game: -game[0])[:WORST_KEPT]
        self.printed = (self.printed + block["printed"])[:PRINTS_KEPT]
        if "audits" in block:
            self.audits.merge(Audits(**block["audits"]))

    def add_refusal(self, reason: str, result: Result, games: int) -> None:
        """Count every game as a fault, for work that holds no bot."""
        results = [(str(result.outcome), result.score, 0)] * games
        self.add(
            BlockResults(
                entry="", why="", results=results, faults={NOT_RUN: (games, reason)}, worst=[], printed=""
            )
        )

    def forget_games(self) -> None:
        self.tally, self.scores = Tally(self.tally.score.group), Counter()
        self.faults, self.worst, self.printed, self.audits = {}, [], "", Audits()

    @property
    def missing_library(self) -> str:
        """What could not be imported, if that is why there are no results. It may only be misspelt."""
        return missing_library(self.machine_failure)

    @property
    def advice(self) -> dict[str, str]:
        """How to earn more, by the part of the mark."""
        failed = "\n".join(f"{name}: {why}" for name, why in self.lessons.items() if why)
        return {part: text for part, text in (("Audit", self.audits.advice()), ("Lessons", failed)) if text}
