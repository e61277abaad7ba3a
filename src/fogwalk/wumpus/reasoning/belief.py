"""The exact chances of pit, wumpus, gold and death in every cell, given what a player has sensed."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from math import exp
from operator import mul
from typing import cast

from fogwalk.core.errors import InputError
from fogwalk.core.grid import Cell, Size
from fogwalk.wumpus.reasoning.explaining.reasons import conflict
from fogwalk.wumpus.reasoning.facts import Clue, Facts
from fogwalk.wumpus.reasoning.knowledge import Knowledge
from fogwalk.wumpus.reasoning.masks import singles, split
from fogwalk.wumpus.reasoning.odds.cases import Case, Odds, cases
from fogwalk.wumpus.reasoning.odds.general import FullOdds, GeneralPrior, general_cases, general_priors
from fogwalk.wumpus.reasoning.odds.prior import Prior, prior_of, view_of
from fogwalk.wumpus.reasoning.percepts import conceivable_percepts
from fogwalk.wumpus.reasoning.tangles import TooWide
from fogwalk.wumpus.rules.world import Sensed

ROUNDING = 1e-11


class Impossible(InputError):
    """No board at all gives these percepts. The message names the fewest that conflict."""


class Belief:
    """Each of `pit`, `wumpus`, `gold`, `death` and `wall` maps the cells of `view` to a chance."""

    def __init__(self, knowledge: Facts, prior: Prior | None = None) -> None:
        """The prior is the rules' own, unless the facts come from no game."""
        facts = knowledge.settled()
        self._prior: Prior | GeneralPrior
        # Whether the percepts prove that the rules' generator did not make this board.
        self.is_unusual = len(facts.clues) < len(knowledge.clues)
        for self._prior in _priors(facts, prior):
            self._cases = self._fitting(facts)
            if self._cases:
                break
            self.is_unusual = True
        else:
            found = conflict(facts)
            raise Impossible(found.text if found else "no board gives these percepts")
        self._facts = self._kept(facts)
        is_hidden = prior.horizon if prior else facts.least != facts.limit
        self.view = view_of(facts.least, facts.bounds) if is_hidden else facts.bounds
        # Only the odds of moving wumpuses can be estimates, where they are too many to follow exactly.
        self.is_estimate = any(case.is_estimate for case in self._cases)
        self._scale = max(case.log_chance for case in self._cases)
        self._weights = [exp(case.log_chance - self._scale) for case in self._cases]
        self._total = sum(self._weights)

    def _kept(self, facts: Facts) -> Facts:
        return facts.copy()

    def _fitting(self, facts: Facts) -> list[Case]:
        if isinstance(self._prior, Prior):
            return cases(facts, self._prior)
        return general_cases(cast(Knowledge, facts), self._prior)

    def odds(self, cell: Cell) -> Odds:
        return Odds(*self._mixed(cell)[:5])

    def alike(self, mask: int) -> list[int]:
        """The mask in parts whose cells have the same odds. However long a frontier is, they are few."""
        borders: list[int] = []
        for case in self._cases:
            if case.borders is None:
                return singles(mask)
            borders += case.borders
        return split(mask, borders)

    def _mixed(self, cell: Cell) -> list[float]:
        columns = zip(*(case.odds(cell) for case in self._cases), strict=True)
        return [min(1.0, sum(map(mul, self._weights, column)) / self._total) for column in columns]

    def live_wumpus_at(self, cell: Cell) -> float:
        if isinstance(self._prior, GeneralPrior):
            return FullOdds(*self._mixed(cell)).live_wumpus
        return self.odds(cell).wumpus if self._facts.is_threatened(cell) else 0.0

    def live_wumpus_among(self, cells: Sequence[Cell]) -> float:
        """The chance that at least one of these cells holds a live wumpus."""
        if isinstance(self._prior, Prior) or self.is_estimate or not cells:
            return min(1.0, sum(map(self.live_wumpus_at, cells)))
        without = self._facts.copy()
        without.add(Clue("guess", cells[0], False, "wumpus", frozenset(cells)))
        return max(0.0, 1 - self._chance_of(without))

    def danger_at(self, cell: Cell) -> float:
        """Of a pit or a live wumpus on walking in. It differs from `death` where pits do not kill."""
        if isinstance(self._prior, Prior):
            return self.odds(cell).death
        return FullOdds(*self._mixed(cell)).danger

    def _chance_of(self, more: Facts) -> float:
        """Of some further clues, given those so far."""
        return sum(exp(case.log_chance - self._scale) for case in self._fitting(more)) / self._total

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
        facts, gold = self._facts, {cell: odds.gold for cell, odds in self._table.items()}
        if isinstance(facts, Knowledge):
            gold |= dict.fromkeys(gold if facts.has_all_gold else gold.keys() & facts.taken, 0.0)
        return gold

    @cached_property
    def live_wumpus(self) -> dict[Cell, float]:
        return {cell: self.live_wumpus_at(cell) for cell in self.view.cells()}

    @cached_property
    def danger(self) -> dict[Cell, float]:
        if isinstance(self._prior, Prior):
            return self.death
        return {cell: self.danger_at(cell) for cell in self.view.cells()}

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
        if self.is_estimate:
            raise TooWide("the moving wumpuses are too many for the exact odds of a percept")
        percepts = list(conceivable_percepts(knowledge, action))
        if len(percepts) == 1 and not knowledge.rules.movement.wumpus_moves_every:
            return {percepts[0]: 1.0}
        chances: dict[Sensed | None, float] = {}
        for percept in percepts:
            if chance := self._chance_of(knowledge.after(action, percept)):
                chances[percept] = chance
        death = 1 - sum(chances.values())
        return chances | {None: death} if death > ROUNDING else chances


class CurrentBelief(Belief):
    """It holds only until the player senses more. So it needs no copy of all that the player knows."""

    def _kept(self, facts: Facts) -> Facts:
        return facts


def belief_if_any(knowledge: Knowledge, kind: type[Belief] = Belief) -> Belief | None:
    """None on a board that breaks the rules, or whose clues are too tangled. Then logic must do."""
    try:
        return kind(knowledge)
    except (Impossible, TooWide):
        return None


def _priors(facts: Facts, prior: Prior | None) -> Iterator[Prior | GeneralPrior]:
    """Each allows for more than the one before."""
    if prior is None and not cast(Knowledge, facts).is_simple:
        yield from general_priors(cast(Knowledge, facts))
    else:
        prior = prior or prior_of(cast(Knowledge, facts))
        yield prior
        yield prior.lenient()
