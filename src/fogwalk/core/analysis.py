"""What can be said about a family's games: hints, luck, puzzles and simpler worlds.

Analysis is built on the rules, so the rules know it only by name.
"""

from __future__ import annotations

from collections.abc import Iterable
from random import Random
from typing import TYPE_CHECKING, Any, Protocol

from fogwalk.core.audit.findings import Findings, Losses
from fogwalk.core.errors import InputError
from fogwalk.core.lazy import load
from fogwalk.core.scene import Notes

if TYPE_CHECKING:
    from fogwalk.core.game import Rules
    from fogwalk.core.record import Record


class Debrief(Protocol):
    """Something that rich can print, and that has a JSON form."""

    def to_json(self) -> dict[str, Any]: ...


class Analysis:
    """The answers for a game that has no analysis. A family overrides those that it can give."""

    CAN_AUDIT = False

    def no_guess_world(self, rules: Rules[Any], random: Random, difficulty: str | None) -> tuple[Any, str]:
        raise InputError(f"{rules.name} has no no-guess worlds; they are for the Wumpus games")

    def smaller(self, rules: Rules[Any], world: Any) -> Iterable[Any]:
        return ()

    def hint(self, record: Record, seat: int) -> Notes:
        return Notes(text=f"There are no hints under {record.rules.name}.")

    def could_know(self, record: Record, seat: int) -> list[Notes]:
        """For a player who keeps no notes: what the percepts imply at each step, and at the end."""
        return []

    def adjusted_score(self, record: Record) -> float | None:
        return None

    def debrief(self, record: Record) -> Debrief | None:
        return None

    def findings(self, record: Record) -> Findings:
        """The errors in the notes that the record has kept."""
        return Findings()

    def losses(self, record: Record) -> Losses:
        return Losses()


def analysis_of(rules: Rules[Any]) -> Analysis:
    analysis: Analysis = load(rules._ANALYSIS)()
    return analysis
