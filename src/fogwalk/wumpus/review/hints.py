"""The odds and the reasons for a person, from nothing but what that player has sensed."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

from fogwalk.core.game import Outcome
from fogwalk.core.grid import Cell
from fogwalk.core.record import Record
from fogwalk.core.scene import Notes, percent
from fogwalk.wumpus.reasoning.belief import Belief, Impossible
from fogwalk.wumpus.reasoning.explaining.phrases import name
from fogwalk.wumpus.reasoning.explaining.reasons import Reason, reasons, verdicts
from fogwalk.wumpus.reasoning.facts import Facts
from fogwalk.wumpus.reasoning.knowledge import Knowledge, follow
from fogwalk.wumpus.reasoning.odds.cases import Odds
from fogwalk.wumpus.reasoning.tangles import TooWide

if TYPE_CHECKING:
    from fogwalk.wumpus.review.advice import Advice

MAX_HINTED_CELLS = 50_000  # cells times positions, in the replay of a player who keeps no notes
UNUSUAL = "The generator would not make this board, so the odds assume as little oddity as will fit."
ESTIMATED = "The odds of the moving wumpuses are estimates here. What is called certain is still certain."
TOO_WIDE = "The clues are too tangled for exact odds, so only what is certain is shown."


@dataclass(frozen=True)
class Hint:
    facts: Facts
    cells: frozenset[Cell]  # those that a player could try next
    belief: Belief | None  # None where the odds would take too long
    advice: Advice | None = None  # None in a typed position, and once the game is over

    @cached_property
    def reasons(self) -> list[Reason]:
        return reasons(self.facts, self.cells)

    @cached_property
    def findings(self) -> Notes:
        """The chance of death in each cell that is still to be entered, and what is certain."""
        facts, belief = self.facts, self.belief
        marks = {cell: tuple(found) for cell, found in verdicts(facts.settled(), self.cells).items()}
        heat = {} if belief is None else belief.danger
        if isinstance(facts, Knowledge) and not facts.rules.movement.wumpus_moves_every:
            heat = {cell: chance for cell, chance in heat.items() if cell not in facts.visited}
        return Notes(marks, heat)

    @cached_property
    def notes(self) -> Notes:
        """The same, and what to do about it."""
        if not isinstance(self.facts, Knowledge):
            return self.findings
        text = "\n".join(filter(None, [self.recommendation, self.caveat]))
        return replace(self.findings, route=self.advice.route if self.advice else (), text=text)

    @property
    def recommendation(self) -> str:
        if self.advice is None:
            return ""
        best = "By an estimate, it is best" if self.advice.is_estimate else "It is best"
        return f"{best} to {self.advice.why}. Next: {self.advice.action}."

    @property
    def caveat(self) -> str:
        if self.belief is None:
            return TOO_WIDE
        return UNUSUAL if self.belief.is_unusual else ESTIMATED if self.belief.is_estimate else ""

    @property
    def _danger(self) -> str:
        """What the figures are the chance of."""
        if isinstance(self.facts, Knowledge) and not self.facts.rules.movement.pit_kills:
            return "a pit or a live wumpus"
        return "death" if self.facts.has_wumpus else "a pit"

    def lines(self) -> list[str]:
        """Everything in words: what the heat means, each reason, and the odds of the cells left in doubt."""
        lines = [self.caveat, *map(str, self.reasons)]
        if self.belief is not None:
            settled = {each.cell for each in self.reasons}
            doubtful = sorted(
                self.cells - settled, key=lambda cell: (round(self.findings.heat[cell], 9), cell)
            )
            lines += [_in_doubt(cell, self.belief.odds(cell)) for cell in doubtful]
            lines.insert(0, f"Figures are the chance of {self._danger}.")
        return [line for line in lines if line]

    def to_json(self) -> dict[str, Any]:
        """Odds are rows, top row first."""
        line: dict[str, Any] = {}
        if belief := self.belief:
            tables = {"pit": belief.pit}
            if self.facts.has_wumpus:
                tables |= {"wumpus": belief.wumpus, "death": belief.death}
            if isinstance(self.facts, Knowledge):
                tables |= {"gold": belief.gold} | ({} if self.facts.size else {"wall": belief.wall})
            line = {
                key: [[odds[cell] for cell in row] for row in belief.view.rows()]
                for key, odds in tables.items()
            }
        line["reasons"] = [each.to_json() for each in self.reasons]
        if isinstance(self.facts, Knowledge):
            line["advice"] = self.advice and self.advice.action
            if self.advice:
                line |= {"advice_why": self.advice.why, "advice_is_estimate": self.advice.is_estimate}
        return line | ({"caveat": self.caveat} if self.caveat else {})


def hint(record: Record, seat: int = 0) -> Hint:
    """For the seat's next action, or for its last if that was fatal. It advises what the review would."""
    from fogwalk.wumpus.review.advice import adviser_for  # bots import this file, and need no judge

    *_, (step, knowledge) = follow(record, seat)
    found = hint_for(knowledge)
    if record.final().result(seat).outcome not in (Outcome.UNFINISHED, Outcome.DIED, Outcome.FAULT):
        return found
    return replace(found, advice=adviser_for(record).advice(step, knowledge))


def hint_for(knowledge: Knowledge) -> Hint:
    try:
        belief = Belief(knowledge)
    except TooWide:
        belief = None
    return Hint(knowledge.copy(), frozenset(knowledge.frontier), belief)


def notes_on(knowledge: Knowledge) -> Notes:
    """A heat map and marks, to which a bot can add its own route and words."""
    return hint_for(knowledge).findings


def could_know(record: Record, seat: int) -> list[Notes]:
    """The odds and the certainties at each step and at the end. They change only with a new clue."""
    shown: list[Notes] = []
    notes, clues, budget = Notes(), 0, MAX_HINTED_CELLS
    for step, knowledge in follow(record, seat):
        if len(knowledge.clues) != clues:
            clues, budget = len(knowledge.clues), budget - knowledge.least.width * knowledge.least.height
            try:
                notes = notes_on(knowledge) if budget >= 0 else Notes()
            except Impossible:
                notes = Notes()
        shown += [notes] * (step + 1 - len(shown))
    return shown + [notes] * (len(record.actions) + 1 - len(shown))


def _in_doubt(cell: Cell, odds: Odds) -> str:
    chances = {"pit": odds.pit, "wumpus": odds.wumpus, "wall": odds.wall}
    parts = [f"{thing} {percent(chance, 1)}" for thing, chance in chances.items() if chance]
    return f"{name(cell)} is in doubt: {', '.join(parts) or 'harmless at these odds, but not at all odds'}."
