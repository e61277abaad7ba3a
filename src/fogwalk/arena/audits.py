"""What matters in the audits of many games: each kind of error, how often, and where the points go."""

from collections import defaultdict
from dataclasses import dataclass
from math import inf

from fogwalk.arena.match import Match
from fogwalk.arena.shrink import shrink
from fogwalk.core.audit.findings import Finding
from fogwalk.core.audit.report import Audit


@dataclass
class Error:
    """One kind of finding, with the game where it comes soonest."""

    heading: str  # unsound, missed, and so on
    kind: str
    example: Audit
    games: int = 0

    def first_in(self, audit: Audit) -> Finding | None:
        found = audit.findings.by_heading()[self.heading]
        return next((finding for finding in found if finding.kind == self.kind), None)

    def step_in(self, audit: Audit) -> float:
        return finding.step if (finding := self.first_in(audit)) else inf

    def on_smallest_world(self, match: Match) -> Audit | None:
        """None if a fresh bot does not repeat the error."""
        played = shrink(
            match, self.example.record, lambda each: bool(each.audit and self.first_in(each.audit))
        )
        return played and played.audit


class AuditTally:
    def __init__(self) -> None:
        self.games = self.games_with_notes = 0
        self.is_estimated = False
        self._errors: dict[tuple[str, str], Error] = {}
        self._losses: dict[str, float] = defaultdict(float)
        self.costliest: dict[str, Audit] = {}  # the game that lost most in each way

    def add(self, audit: Audit) -> None:
        self.games += 1
        self.games_with_notes += audit.has_claims
        for heading, found in audit.findings.by_heading().items():
            for kind in dict.fromkeys(finding.kind for finding in found):
                error = self._errors.setdefault((heading, kind), Error(heading, kind, audit))
                error.games += 1
                error.example = min(error.example, audit, key=error.step_in)
        self.is_estimated |= not audit.losses.exact
        for cause, points in audit.losses.by_cause.items():
            self._losses[cause] += points
            if cause not in self.costliest or points > self.costliest[cause].losses.by_cause[cause]:
                self.costliest[cause] = audit

    def errors(self) -> list[Error]:
        """False claims come first, as they often cause the other errors. Then the most frequent."""
        return sorted(self._errors.values(), key=lambda error: (error.heading != "unsound", -error.games))

    def mean_losses(self) -> list[tuple[str, float]]:
        """Points a game for each cause, largest first."""
        means = [(cause, points / self.games) for cause, points in self._losses.items()]
        return sorted(means, key=lambda each: -each[1])
