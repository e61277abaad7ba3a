"""The odds and the reasons for a person, from nothing but what that player has sensed."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from fogwalk.core.grid import Cell
from fogwalk.core.record import Record
from fogwalk.core.scene import Notes, percent
from fogwalk.wumpus.reasoning.belief import Belief, Odds, TooWide
from fogwalk.wumpus.reasoning.facts import Facts
from fogwalk.wumpus.reasoning.knowledge import Knowledge, knowledge_at
from fogwalk.wumpus.reasoning.reasons import Reason, name, reason, reasons, verdicts
from fogwalk.wumpus.reasoning.routes import Route, nearest, shot_at_wumpus, way_home

UNUSUAL = "The generator would not make this board, so the odds assume as little oddity as will fit."
ESTIMATED = "The odds of the moving wumpuses are estimates here. What is called certain is still certain."
TOO_WIDE = "The clues are too tangled for exact odds, so only what is certain is shown."


@dataclass(frozen=True)
class Hint:
    facts: Facts
    cells: frozenset[Cell]  # those that a player could try next
    belief: Belief | None  # None where the odds would take too long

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
        advice, route = _advice(self.facts, self.findings.heat)
        text = "\n".join(filter(None, [advice, self.caveat]))
        return replace(self.findings, route=route.cells(self.facts) if route else (), text=text)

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
        return line | ({"caveat": self.caveat} if self.caveat else {})


def hint(record: Record, seat: int = 0) -> Hint:
    """For the seat's next action, or for its last if that was fatal."""
    return hint_for(knowledge_at(record, seat))


def hint_for(knowledge: Knowledge) -> Hint:
    try:
        belief = Belief(knowledge)
    except TooWide:
        belief = None
    return Hint(knowledge.copy(), frozenset(knowledge.frontier), belief)


def notes_on(knowledge: Knowledge) -> Notes:
    """A heat map and marks, to which a bot can add its own route and words."""
    return hint_for(knowledge).findings


def _advice(knowledge: Knowledge, death: Mapping[Cell, float]) -> tuple[str, Route | None]:
    """What is sure to help, if anything is; else the least risk, which may not be worth taking."""
    ending = knowledge.rules.ending
    if knowledge.in_pit and not knowledge.on_gold:
        return "You are in a pit: climb out of it.", None
    if knowledge.has_gold and knowledge.has_all_gold and ending.can_leave:
        return "You have the gold: take it home.", way_home(knowledge)
    if route := nearest(knowledge, knowledge.gold_in_sight()):
        return f"The gold is at {name(route.cell)}: grab it there.", route
    safe = knowledge.safe_frontier()
    if route := nearest(knowledge, safe & {knowledge.located("gold")} or safe):
        return str(reason(knowledge, route.cell)), route
    if route := shot_at_wumpus(knowledge):
        return f"{reason(knowledge, route.cell)} Shooting it opens the way.", route
    if knowledge.has_gold and ending.can_leave:
        return f"{_least_risk(knowledge.frontier, death)} Or take your gold home.", way_home(knowledge)
    return _least_risk(knowledge.frontier, death), None


def _least_risk(cells: Iterable[Cell], death: Mapping[Cell, float]) -> str:
    risks = {cell: death[cell] for cell in sorted(cells) if death.get(cell, 1) < 1}
    if not risks:
        return "No safe cell is left."
    cell = min(risks, key=risks.__getitem__)
    return f"No cell is sure to be safe. The least risky is {name(cell)}, at {percent(risks[cell], 1)}."


def _in_doubt(cell: Cell, odds: Odds) -> str:
    chances = {"pit": odds.pit, "wumpus": odds.wumpus, "wall": odds.wall}
    parts = [f"{thing} {percent(chance, 1)}" for thing, chance in chances.items() if chance]
    return f"{name(cell)} is in doubt: {', '.join(parts) or 'harmless at these odds, but not at all odds'}."
