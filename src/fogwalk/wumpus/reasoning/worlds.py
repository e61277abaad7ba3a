"""All the worlds of one size that fit some clues, under any Wumpus rules.

This is the general reasoner: several wumpuses and golds, counted pits, things that may not share a cell, any
shots, and wumpuses that move. `Facts` and `belief.cases` are short cuts for the textbook's hidden world.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import copy
from functools import lru_cache
from itertools import combinations
from math import exp, inf, log
from typing import Literal, NamedTuple, TypeVar

from fogwalk.core.grid import Cell, Size, manhattan
from fogwalk.wumpus.reasoning.counting import Content, Contents, Counting
from fogwalk.wumpus.reasoning.evidence import Evidence, merged
from fogwalk.wumpus.reasoning.facts import Clue
from fogwalk.wumpus.reasoning.tangles import TooWide, essential
from fogwalk.wumpus.reasoning.tracking import TrackOdds, Tracks
from fogwalk.wumpus.rules.base import WumpusRules
from fogwalk.wumpus.rules.variant import THINGS, Placement, Thing

# Which worlds count: the generator's, at its odds; also those that only a file can hold, as rarities;
# or all of those alike, to tell only what is impossible and what is certain.
Scope = Literal["generated", "lenient", "logic"]
Tracker = TypeVar("Tracker", Tracks, TrackOdds)

MAX_ALTERNATIVES = 400  # of what the shots did
SPARE = 3  # rows and columns beyond those seen, which a board of a hidden size may have
RARITY = 1e-6  # the weight of each thing that a world lacks, where that is allowed
PIT, WUMPUS, GOLD = (frozenset([thing]) for thing in THINGS)


class Chances(NamedTuple):
    pit: float
    wumpus: float  # dead or alive
    gold: float  # taken or not
    live_wumpus: float
    attack: float  # that a player who steps in now meets a live wumpus, there or on its next move
    danger: float  # of a pit or an attack


class Weighing(NamedTuple):
    log_weight: float
    chances: Callable[[Cell], Chances]
    is_estimate: bool = False


class ThingModel(NamedTuple):
    """How some kinds of things that depend on one another are placed."""

    things: tuple[Thing, ...]
    placement: Placement
    chances: tuple[float, ...]  # for each of the things
    size: Size
    start: Cell
    scope: Scope


class PossibleWorlds:
    """It never changes: `given` returns another, so the work on earlier clues is never done again."""

    def __init__(
        self, rules: WumpusRules, start: Cell, size: Size, placement: Placement | None = None
    ) -> None:
        self.rules, self.start, self.size = rules, start, size
        self.placement = placement or rules.placement
        self.evidence: dict[Thing, list[Evidence]] = {thing: [Evidence()] for thing in THINGS}
        self.tracks = None
        if rules.movement.wumpus_moves_every:
            self.tracks = Tracks.anywhere(size, self.placement.wumpuses)
        self.clue_count = 0
        self._track_odds: TrackOdds | None = None  # dear, so brought up to date only when asked for
        self._unweighed: tuple[Clue, ...] = ()
        self._weighings: dict[tuple[Scope, bool], Weighing | None] = {}

    def given(self, clues: Iterable[Clue]) -> PossibleWorlds:
        later = copy(self)
        later.evidence, later._weighings = self.evidence.copy(), {}
        for clue in clues:
            later.clue_count += 1
            if clue.sense != "bump":  # the size says it all
                later._add(clue)
        return later

    def _add(self, clue: Clue) -> None:
        if clue.thing == "wumpus" and self.tracks:
            self.tracks = self._tracked(self.tracks, clue)
            self._unweighed += (clue,)
            return
        alternatives: list[Evidence] = []
        for each in self.evidence[clue.thing]:
            if clue.is_shot:
                alternatives += each.shooting(self._flight(clue), _heard(clue), self.placement.most("wumpus"))
            elif after := each.sensing(clue.area & _cells(self.size), clue.present, self._is_of_live(clue)):
                alternatives.append(after)
        if len(alternatives) > MAX_ALTERNATIVES:
            alternatives = [merged(alternatives)]
        self.evidence[clue.thing] = alternatives

    def _tracked(self, tracker: Tracker, clue: Clue) -> Tracker:
        if clue.sense == "move":
            return tracker.moving()
        if clue.is_shot:
            return tracker.shooting(self._flight(clue), _heard(clue), self.rules.sensors.corpse_smells)
        return tracker.sensing(clue.area, clue.present, self._is_of_live(clue))

    def _flight(self, shot: Clue) -> list[Cell]:
        return sorted(shot.area & _cells(self.size), key=lambda cell: manhattan(cell, shot.cell))

    def _is_of_live(self, clue: Clue) -> bool:
        """Whether a dead wumpus goes unnoticed by this clue."""
        if clue.sense == "stench":
            return not self.rules.sensors.corpse_smells
        return clue.sense in ("visit", "guess")

    def _denials_only(self) -> PossibleWorlds:
        """Without the clues that say where things are. That proves less, but nothing false."""
        simpler = self.given([])
        for thing, alternatives in self.evidence.items():
            simpler.evidence[thing] = [each._replace(needs=frozenset()) for each in alternatives]
        return simpler

    def plainly_safe(self, cells: set[Cell]) -> set[Cell] | None:
        """The safe ones of these cells, or None if it takes counting to tell.

        It does not where things share cells freely and a spare one of each could be anywhere.
        """
        is_one_story = all(len(each) == 1 for each in self.evidence.values())
        if self.tracks or not self.placement.shares_freely or not is_one_story:
            return None
        (pits,), (wumpuses,) = self.evidence["pit"], self.evidence["wumpus"]
        for known, most in ((pits, self.placement.most("pit")), (wumpuses, self.placement.most("wumpus"))):
            if most is not None and known.enough() >= most:
                return None
        return {cell for cell in cells & pits.empty if cell in wumpuses.empty or cell in wumpuses.cleared}

    def is_possible(self, things: Iterable[Thing] = THINGS) -> bool:
        """Whether any world fits the clues about these things, and about those that depend on them."""
        if self.tracks and not self.tracks.stories:
            return False
        models = (model for model in self._models("logic") if not set(model.things).isdisjoint(things))
        return all(next(self._countings(model), None) for model in models)

    def weigh(self, scope: Scope, move_is_due: bool = False) -> Weighing | None:
        """None if no world fits. `move_is_due` says that the wumpuses move after the next action."""
        if (scope, move_is_due) not in self._weighings:
            try:
                self._weighings[scope, move_is_due] = self._weigh(scope, move_is_due)
            except TooWide:
                if scope != "logic":
                    raise
                self._weighings[scope, move_is_due] = self._denials_only()._weigh(scope, move_is_due)
        return self._weighings[scope, move_is_due]

    def _weigh(self, scope: Scope, move_is_due: bool) -> Weighing | None:
        if scope != "logic" and any(each.blurred for each in self.evidence["wumpus"]):
            raise TooWide("too many shots have an unknown result for exact odds")
        parts = [_Mixture(model, list(self._countings(model))) for model in self._models(scope)]
        if not all(part.countings for part in parts) or (self.tracks and not self.tracks.stories):
            return None
        log_weight = sum(part.log_weight for part in parts)
        part_of = {thing: part for part in parts for thing in part.model.things}
        odds = self._exact_tracks() if scope == "generated" else None
        if odds and not odds.states:
            return None

        def chances(cell: Cell) -> Chances:
            pit, gold = part_of["pit"].chance(cell, PIT), part_of["gold"].chance(cell, GOLD)
            if self.tracks:
                wumpus, live, attack = _moving_chances(odds or self.tracks, cell, move_is_due)
            else:
                wumpus = part_of["wumpus"].chance(cell, WUMPUS)
                live = attack = part_of["wumpus"].chance(cell, WUMPUS, only_live=True)
            if part_of["pit"] is part_of.get("wumpus"):
                danger = part_of["pit"].chance(cell, PIT | WUMPUS, only_live=True)
            else:
                danger = 1 if attack == 1 else pit + (1 - pit) * attack
            return Chances(pit, wumpus, gold, live, attack, danger)

        is_apart = not (self.placement.wumpus_in_pit and self.placement.gold_with_wumpus)
        is_estimate = self.tracks is not None and (odds is None or is_apart)
        return Weighing(log_weight + (odds.log_weight if odds else 0), lru_cache(None)(chances), is_estimate)

    def _exact_tracks(self) -> TrackOdds | None:
        count = self.placement.wumpuses
        if not self.tracks or not TrackOdds.is_affordable(self.size, count, self.rules.arrows.count):
            return None
        odds = self._track_odds or TrackOdds.anywhere(self.size, count, self.start)
        for clue in self._unweighed:
            odds = self._tracked(odds, clue)
        self._track_odds, self._unweighed = odds, ()
        return odds

    def _models(self, scope: Scope) -> Iterator[ThingModel]:
        for things in _dependent(self.placement, wumpuses_move=self.tracks is not None):
            chances = tuple(self.rules.chance(thing, self.size) for thing in things)
            yield ThingModel(things, self.placement, chances, self.size, self.start, scope)

    def _countings(self, model: ThingModel) -> Iterator[tuple[Counting, Evidence]]:
        """One for each alternative that some world fits, with what it says of the wumpuses."""
        if not all(self.evidence[thing] for thing in model.things):
            return
        for wumpuses in self.evidence["wumpus"] if "wumpus" in model.things else [Evidence()]:
            evidence = (wumpuses if thing == "wumpus" else self.evidence[thing][0] for thing in model.things)
            counting = _counting(model, tuple(Evidence(each.empty, each.needs) for each in evidence))
            if counting.log_weight > -inf:
                yield counting, wumpuses


class _Mixture:
    """The alternatives of one model, each by its weight."""

    def __init__(self, model: ThingModel, countings: Sequence[tuple[Counting, Evidence]]) -> None:
        self.model, self.countings, self.log_weight = model, countings, 0.0
        self.weights = [1.0] * len(countings)
        if countings and model.scope != "logic":
            largest = max(counting.log_weight for counting, _ in countings)
            self.weights = [exp(counting.log_weight - largest) for counting, _ in countings]
            unconstrained = _counting(model, (Evidence(),) * len(model.things))
            self.log_weight = largest + log(sum(self.weights)) - unconstrained.log_weight

    def chance(self, cell: Cell, things: Content, only_live: bool = False) -> float:
        total = 0.0
        for weight, (counting, wumpuses) in zip(self.weights, self.countings, strict=True):
            if only_live and cell in wumpuses.cleared:
                total += weight * counting.chance(cell, things - WUMPUS)
            elif only_live and cell in wumpuses.blurred:  # possible, but not certain
                total += weight * counting.chance(cell, things) / 2
            else:
                total += weight * counting.chance(cell, things)
        return total / sum(self.weights)


def _heard(shot: Clue) -> bool | None:
    return None if shot.sense == "shot" else shot.present


def _moving_chances(tracker: Tracks | TrackOdds, cell: Cell, move_is_due: bool) -> tuple[float, float, float]:
    """Of a wumpus, of a live one, and of an attack."""
    live = attack = tracker.chance(cell, only_live=True)
    if move_is_due:
        attack = tracker.chance_to_meet(cell)
    return tracker.chance(cell, only_live=False), live, attack


@lru_cache(maxsize=2**7)
def _cells(size: Size) -> frozenset[Cell]:
    return frozenset(size.cells())


@lru_cache(maxsize=2**7)
def _dependent(placement: Placement, wumpuses_move: bool) -> list[tuple[Thing, ...]]:
    """The things in groups. Those that keep another out of their cell are weighed together."""
    things = [thing for thing in placement.order if not (wumpuses_move and thing == "wumpus")]
    rivals = {thing for pair in combinations(things, 2) if not placement.may_share(*pair) for thing in pair}
    groups = [tuple(thing for thing in things if thing in rivals), *((t,) for t in things if t not in rivals)]
    return [group for group in groups if group]


@lru_cache(maxsize=2**10)
def _counting(model: ThingModel, evidence: tuple[Evidence, ...]) -> Counting:
    groups: dict[tuple[Content, Content], frozenset[Cell]] = {}  # by what has no room, and what is ruled out
    for barred, cells in _by_room(model):
        parts: dict[Content, frozenset[Cell]] = {frozenset(): cells}
        for thing, known in zip(model.things, evidence, strict=True):
            split = {absent | {thing}: some & known.empty for absent, some in parts.items()}
            parts = {absent: some - known.empty for absent, some in parts.items()} | split
        groups |= {(barred, absent): some for absent, some in parts.items() if some}
    needs = [
        (thing, need)
        for thing, known in zip(model.things, evidence, strict=True)
        for need in essential(sorted(known.needs, key=sorted))
    ]
    limits = {thing: most for thing in model.things if (most := _limit(model, thing)) is not None}
    shortfall: dict[Scope, Callable[[int], float]] = {
        "generated": lambda missing: missing == 0,
        "lenient": lambda missing: RARITY ** min(missing, 20),
        "logic": lambda missing: 1,
    }
    choices = [(cells, _choices(model, *key)) for key, cells in groups.items()]
    return Counting(choices, needs, limits, shortfall[model.scope], only_whether=model.scope == "logic")


def _limit(model: ThingModel, thing: Thing) -> int | None:
    return model.placement.count(thing) if model.scope == "generated" else model.placement.most(thing)


@lru_cache(maxsize=2**8)
def _by_room(model: ThingModel) -> list[tuple[Content, frozenset[Cell]]]:
    """The cells in groups, each with the things that the generator never puts there."""
    if model.scope != "generated":
        return [(frozenset(), _cells(model.size))]
    groups: dict[Content, set[Cell]] = {}
    for cell in model.size.cells():
        barred = (t for t in model.things if not model.placement.has_room(t, cell, model.size, model.start))
        groups.setdefault(frozenset(barred), set()).add(cell)
    return [(barred, frozenset(cells)) for barred, cells in groups.items()]


@lru_cache(maxsize=2**10)
def _choices(model: ThingModel, barred: Content, ruled_out: Content) -> Contents:
    """What one cell may hold, with the weight that the generator gives it."""
    choices: list[tuple[Content, float]] = [(frozenset(), 1.0)]
    for thing, chance in zip(model.things, model.chances, strict=True):
        present, absent = _weights(model, thing, chance)
        longer = []
        for content, weight in choices:
            if thing in barred or not all(model.placement.may_share(thing, other) for other in content):
                longer.append((content, weight))
            else:
                longer += [(content, weight * absent), (content | {thing}, weight * present)]
        choices = longer
    return tuple((content, weight) for content, weight in choices if weight and content.isdisjoint(ruled_out))


def _weights(model: ThingModel, thing: Thing, chance: float) -> tuple[float, float]:
    """Of a cell with the thing, and of one without it."""
    if model.scope == "logic":
        return 1, 1
    if model.scope == "lenient" or _limit(model, thing) is not None:
        chance = min(max(chance, RARITY), 1 - RARITY)
    if _limit(model, thing) is None:
        return chance, 1 - chance
    # Any weight gives the same odds, as the count is fixed. This one keeps the numbers near 1.
    return min(chance, 0.99) / (1 - min(chance, 0.99)), 1
