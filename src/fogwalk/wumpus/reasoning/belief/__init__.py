"""The exact chances of pit, wumpus, gold and death in every cell, given what a player has sensed."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import product
from math import exp
from operator import mul

from fogwalk.core.errors import InputError
from fogwalk.core.grid import Cell, Size
from fogwalk.wumpus.reasoning.belief.cases import Odds, cases
from fogwalk.wumpus.reasoning.belief.pits import TooWide
from fogwalk.wumpus.reasoning.belief.prior import Prior, prior_of, view_of
from fogwalk.wumpus.reasoning.facts import Facts
from fogwalk.wumpus.reasoning.knowledge import Knowledge, Sensed
from fogwalk.wumpus.reasoning.reasons import conflict
from fogwalk.wumpus.rules.robot import Reading
from fogwalk.wumpus.rules.world import Percept

__all__ = ["Belief", "Impossible", "Odds", "TooWide"]

ROUNDING = 1e-12


class Impossible(InputError):
    """No board at all gives these percepts. The message names the fewest that conflict."""


class Belief:
    """Each of `pit`, `wumpus`, `gold`, `death` and `wall` maps the cells of `view` to a chance."""

    def __init__(self, knowledge: Facts, prior: Prior | None = None) -> None:
        """The prior is the rules' own, unless the facts come from no game."""
        if prior is None:
            assert isinstance(knowledge, Knowledge)
            prior = prior_of(knowledge)
        self._facts = facts = knowledge.settled().copy()
        self.view = view_of(facts.least, facts.bounds) if prior.horizon else facts.bounds
        self._cases = cases(facts, prior)
        # Whether the percepts prove that the rules' generator did not make this board.
        self.is_unusual = not self._cases or len(facts.clues) < len(knowledge.clues)
        self._prior = prior if self._cases else prior.lenient()
        self._cases = self._cases or cases(facts, self._prior)
        if not self._cases:
            found = conflict(facts)
            raise Impossible(found.text if found else "no board gives these percepts")
        self._scale = max(case.log_chance for case in self._cases)
        self._weights = [exp(case.log_chance - self._scale) for case in self._cases]
        self._total = sum(self._weights)

    def odds(self, cell: Cell) -> Odds:
        columns = zip(*(case.odds(cell) for case in self._cases), strict=True)
        return Odds(*(min(1.0, sum(map(mul, self._weights, column)) / self._total) for column in columns))

    @cached_property
    def _table(self) -> dict[Cell, Odds]:
        return {cell: self.odds(cell) for cell in self.view.cells()}

    @cached_property
    def pit(self) -> dict[Cell, float]:
        return {cell: odds.pit for cell, odds in self._table.items()}

    @cached_property
    def wumpus(self) -> dict[Cell, float]:
        """Dead or alive."""
        return {cell: odds.wumpus for cell, odds in self._table.items()}

    @cached_property
    def gold(self) -> dict[Cell, float]:
        """Still to be picked up."""
        taken = isinstance(self._facts, Knowledge) and self._facts.has_gold
        return {cell: 0.0 if taken else odds.gold for cell, odds in self._table.items()}

    @cached_property
    def death(self) -> dict[Cell, float]:
        """On walking in."""
        return {cell: odds.death for cell, odds in self._table.items()}

    @cached_property
    def wall(self) -> dict[Cell, float]:
        """That the board ends short of the cell."""
        return {cell: odds.wall for cell, odds in self._table.items()}

    @cached_property
    def sizes(self) -> dict[Size, float]:
        chances: dict[Size, float] = defaultdict(float)
        for case, weight in zip(self._cases, self._weights, strict=True):
            for size, share in case.sizes:
                chances[size] += weight * share / self._total
        return {size: chance for size, chance in chances.items() if chance}

    def outcomes(self, action: str) -> dict[Sensed | None, float]:
        """The chance of each percept that the action can bring; None stands for death."""
        knowledge = self._facts
        assert isinstance(knowledge, Knowledge)
        percepts = list(_conceivable(knowledge, action))
        if len(percepts) == 1:
            return {percepts[0]: 1.0}
        chances: dict[Sensed | None, float] = {}
        for percept in percepts:
            fitting = cases(knowledge.after(action, percept), self._prior)
            if chance := sum(exp(case.log_chance - self._scale) for case in fitting) / self._total:
                chances[percept] = chance
        death = 1 - sum(chances.values())
        return chances | {None: death} if death > ROUNDING else chances


def _conceivable(knowledge: Knowledge, action: str) -> Iterator[Sensed]:
    """The percepts that could follow, and perhaps some that the facts rule out."""
    ahead, either = knowledge.target(action), (False, True)
    shines = (False,) if knowledge.has_gold else either
    if knowledge.exclusive:
        if ahead is None or knowledge.bounds.holds(ahead):
            yield from (Reading(*senses) for senses in product(either, either, shines, shines))
        return

    def again(cell: Cell) -> Percept:
        before = knowledge.readings[cell]
        return Percept(
            before.stench, before.breeze, before.glitter and not knowledge.has_gold and action != "grab"
        )

    if ahead is None:
        yield again(knowledge.cell)
        if action == "shoot" and knowledge.has_arrow:
            yield again(knowledge.cell)._replace(scream=True)
    elif ahead in knowledge.visited:
        yield again(ahead)
    else:
        if not knowledge.least.holds(ahead):
            yield again(knowledge.cell)._replace(bump=True)
        if knowledge.bounds.holds(ahead):
            yield from (Percept(*senses) for senses in product(either, either, shines))
