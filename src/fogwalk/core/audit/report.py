"""The audit of one game, in words, as JSON and in a notebook."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from fogwalk.core.analysis import analysis_of
from fogwalk.core.audit.findings import CLAIMS, Finding, Findings, Losses
from fogwalk.core.errors import InputError
from fogwalk.core.game import Rules
from fogwalk.core.record import Record
from fogwalk.core.scene import Notes
from fogwalk.core.trace import Trace


@dataclass(frozen=True, repr=False)
class Audit:
    """A game with its findings. Print it, or look at it in a notebook."""

    record: Record
    findings: Findings

    @cached_property
    def losses(self) -> Losses:
        """This takes a review, so it waits until someone asks. One process then shares the solver's work."""
        return analysis_of(self.record.rules).losses(self.record)

    @property
    def unsound(self) -> tuple[Finding, ...]:
        return self.findings.unsound

    @property
    def missed(self) -> tuple[Finding, ...]:
        return self.findings.missed

    @property
    def has_claims(self) -> bool:
        return make_claims(self.record.notes)

    def lines(self) -> list[str]:
        """Every finding in words, in the order of steps."""
        found = [(heading, each) for heading, some in self.findings.by_heading().items() for each in some]
        found.sort(key=lambda pair: pair[1].step)
        return [f"step {finding.step}, {heading}: {finding.why}" for heading, finding in found]

    def to_json(self) -> dict[str, Any]:
        """The line that `audit --json` prints. Cells are counted as the players of the rules count them."""
        line = self.record.summary()
        label = self.record.rules.start(self.record.world).briefing().label
        for heading, found in self.findings.by_heading().items():
            line[heading] = [
                {"step": step, "cell": label(cell), "claim": claim, "why": why, "kind": kind}
                for step, cell, claim, why, kind, _ in found
            ]
        return line

    def __repr__(self) -> str:
        lost = [f"{points:,.1f} lost by {cause}" for cause, points in self.losses.by_cause.items()]
        return "\n".join([*(self.lines() or ["No error of reasoning was found."]), *lost])

    def _repr_html_(self) -> str:
        from fogwalk.core.drawing.notebook import audit_html

        return audit_html(self, Trace(self.record, self.findings))


def make_claims(game_notes: Iterable[Notes]) -> bool:
    """Whether a game's notes ever say anything that an audit can check."""
    distinct = {id(notes): notes for notes in game_notes}.values()
    marks = (mark for notes in distinct for each in notes.marks.values() for mark in each)
    return any(notes.heat for notes in distinct) or any(mark in CLAIMS for mark in marks)


def check_auditable(rules: Rules[Any]) -> None:
    if not analysis_of(rules).CAN_AUDIT:
        raise InputError(f"{rules.name} has no audit; it is for the Wumpus games and the mazes")


def audit_of(record: Record) -> Audit:
    check_auditable(record.rules)
    analysis = analysis_of(record.rules)
    return Audit(record, analysis.findings(record))
