"""The audits of one student's games, summed up."""

from dataclasses import dataclass, field

from fogwalk.core.audit.report import Audit
from fogwalk.core.game import Outcome

KINDS_SHOWN = 5

Counted = dict[str, tuple[int, str]]  # for each kind of trouble: in how many games, and the first example


def add_counts(total: Counted, more: Counted) -> None:
    for kind, (count, example) in more.items():
        before, first = total.get(kind, (0, example))
        total[kind] = before + count, first


@dataclass
class Audits:
    games: int = 0
    passed: int = 0  # with no finding and no fault
    with_claims: int = 0
    errors: Counted = field(default_factory=dict)

    def add(self, audit: Audit, game: str) -> None:
        errors: Counted = {}
        for heading, findings in audit.findings.by_heading().items():
            for finding in findings:
                errors.setdefault(
                    f"{heading}: {finding.kind}", (1, f"{game}, step {finding.step}: {finding.why}")
                )
        passed = not audit.findings and audit.record.outcome != Outcome.FAULT
        self.merge(Audits(1, int(passed), int(audit.has_claims), errors))

    def merge(self, other: "Audits") -> None:
        self.games += other.games
        self.passed += other.passed
        self.with_claims += other.with_claims
        add_counts(self.errors, other.errors)

    def advice(self) -> str:
        if self.games and not self.with_claims:
            return "The agent keeps no notes, so there is nothing to audit."
        commonest = sorted(self.errors.items(), key=lambda error: -error[1][0])[:KINDS_SHOWN]
        return "\n".join(
            f"{kind} ({count:,} of {self.games:,} games)\n  {first}" for kind, (count, first) in commonest
        )
