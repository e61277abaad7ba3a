"""A game step by step: what the bot sensed, printed, noted and did, and what an audit found."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING, Any, NamedTuple, overload

from fogwalk.core.audit.findings import Finding, Findings
from fogwalk.core.errors import printable
from fogwalk.core.game import Game
from fogwalk.core.grid import Cell
from fogwalk.core.notes import FAILED, NO_NOTES, find_warnings
from fogwalk.core.scene import Notes, Scene

if TYPE_CHECKING:
    from fogwalk.core.record import Record

FINDING_MARK = "finding"
MAX_FINDINGS_SHOWN = 5  # in one step


class Step(NamedTuple):
    number: int  # how many actions came before it
    seat: int  # whose turn it is
    percept: Any
    action: str | None  # None at the end of the game
    prints: str = ""
    notes: Notes = NO_NOTES  # as they were just after the bot chose the action
    findings: tuple[Finding, ...] = ()
    warnings: tuple[str, ...] = ()  # a fault, or a likely mistake in the notes

    def headline(self) -> str:
        """Such as "step 3: breeze, stench → left"."""
        sensed = [
            name if value is True else f"{name} {value}"
            for name, value in self.percept._asdict().items()
            if value is not False and value is not None
        ]
        who = " (rival)" if self.seat and self.action else ""
        return printable(
            f"step {self.number}{who}: {', '.join(sensed) or 'nothing'} → {self.action or 'the end'}"
        )

    def details(self) -> list[tuple[str, str]]:
        """The lines below the headline, each with its kind: prints, notes, warning or finding."""
        lines = [("prints", line) for line in self.prints.splitlines()]
        if not self.notes.text.startswith(FAILED):  # that is among the warnings
            lines += [("notes", line) for line in self.notes.text.splitlines()]
        lines += [("warning", line) for warning in self.warnings for line in warning.splitlines()]
        lines += [("finding", finding.why) for finding in self.findings[:MAX_FINDINGS_SHOWN]]
        if more := len(self.findings[MAX_FINDINGS_SHOWN:]):
            lines.append(("finding", f"and {more:,} more"))
        return [(kind, printable(line.expandtabs())) for kind, line in lines]

    def to_json(self, label: Callable[[Any], Cell]) -> dict[str, Any]:
        """`label` names each cell as the players of the rules do."""
        notes = self.notes
        by_cell = {"marks": notes.marks, "heat": notes.heat, "labels": notes.labels}
        listed = {
            part: [[*label(cell), value] for cell, value in cells.items()] for part, cells in by_cell.items()
        }
        return {
            "step": self.number,
            "percept": self.percept._asdict(),
            "action": self.action,
            "prints": self.prints,
            "notes": listed | {"route": list(map(label, notes.route)), "text": notes.text},
            "warnings": self.warnings,
        }

    def board(self, game: Game) -> tuple[Scene, Notes]:
        """What to draw for this step: the bot's notes over what it has sensed, with the findings marked."""
        scene = game.scene(self.seat)
        marks = dict(scene.marks)
        has_own_map = any("wall" in noted for noted in self.notes.marks.values())
        if has_own_map:  # the true walls would hide it
            marks = {cell: shown for cell, shown in marks.items() if "wall" not in shown}
        for cell in {finding.cell for finding in self.findings if scene.size.holds(finding.cell)}:
            marks[cell] = (FINDING_MARK, *marks.get(cell, ()))
        return replace(scene, marks=marks), self.notes


class Trace(Sequence[Step]):
    """The steps of a recorded game, and one more for its end. Print it, or look at it in a notebook."""

    def __init__(self, record: Record, findings: Findings | None = None, part: range | None = None) -> None:
        self.record, self.findings = record, findings or Findings()
        self._numbers = range(len(record.actions) + 1) if part is None else part

    def with_games(self) -> Iterator[tuple[Step, Game]]:
        """Each step with the game as it stood then. The game is one object, which moves on."""
        record, found = self.record, self.findings
        findings, warnings = defaultdict(list), defaultdict(list)
        for finding in (*found.unsound, *found.contradictions, *found.missed, *found.odds):
            findings[finding.step].append(finding)
        for number, warning in find_warnings(record.notes):
            warnings[number].append(warning)
        for fault in record.faults:
            warnings[fault.step].append(record.describe(fault))
        latest = NO_NOTES  # the bot's own, which the end of the game shows once more
        for number, game in enumerate(islice(record.replay(), max(self._numbers, default=-1) + 1)):
            action = _item(record.actions, number, None)
            seat = game.seat if action else 0
            notes = _item(record.notes, number, NO_NOTES) if action else replace(latest, route=(), text="")
            if seat == 0:
                latest = notes
            if number in self._numbers:
                prints = _item(record.prints, number, "")
                extras = tuple(findings[number]), tuple(warnings[number])
                yield Step(number, seat, game.percept, action, prints, notes, *extras), game

    def to_json(self) -> list[dict[str, Any]]:
        label = self.record.final().briefing().label
        return [step.to_json(label) for step in self]

    @cached_property
    def _steps(self) -> dict[int, Step]:
        return {step.number: step for step, _ in self.with_games()}

    def __len__(self) -> int:
        return len(self._numbers)

    @overload
    def __getitem__(self, index: int) -> Step: ...
    @overload
    def __getitem__(self, index: slice) -> Trace: ...
    def __getitem__(self, index: int | slice) -> Step | Trace:
        if isinstance(index, slice):
            return Trace(self.record, self.findings, self._numbers[index])
        return self._steps[self._numbers[index]]

    def __repr__(self) -> str:
        lines = []
        for step in self:
            lines += [step.headline(), *(f"  {kind:<8}{line}" for kind, line in step.details())]
        return "\n".join(lines)

    def _repr_html_(self) -> str:
        from fogwalk.core.drawing.notebook import trace_html

        return trace_html(self)


def _item(items: Sequence[Any], index: int, default: Any) -> Any:
    return items[index] if index < len(items) else default
