"""The fewest percepts that refute a guess. A claim is proved by refuting its opposite."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from itertools import combinations

from fogwalk.core.grid import Cell
from fogwalk.wumpus.reasoning.facts import Clue, Facts
from fogwalk.wumpus.rules.variant import Thing


def guess(thing: Thing, cell: Cell, present: bool) -> Clue:
    """Suppose that the thing is, or is not, in this cell. A wumpus that is supposed there is a live one."""
    return Clue("guess", cell, present, thing, frozenset([cell]))


class Prover:
    def __init__(self, facts: Facts) -> None:
        self.facts = facts
        self.order = {clue: index for index, clue in enumerate(facts.clues)}
        self.about: dict[tuple[Thing, Cell], list[Clue]] = defaultdict(list)
        for clue in facts.clues:
            for cell in clue.area:
                self.about[clue.thing, cell].append(clue)
        self.sightings = [clue for clue in facts.clues if clue.present and clue.thing != "pit"]
        self.bumps = [clue for clue in facts.clues if clue.sense == "bump"]

    def fewest(self, guesses: Sequence[Clue]) -> list[Clue] | None:
        """A smallest set of percepts that refutes every one of the guesses, if all of them together do."""
        if not self.facts.exclusive and len(guesses) > 1:  # then guesses about different things share no clue
            parts = [self.fewest([each]) for each in guesses]
            return None if None in parts else [clue for part in parts for clue in part or ()]
        return self._search([[each] for each in guesses], self._bearing_on(guesses))

    def quiet_neighbour(self, cell: Cell) -> list[Clue]:
        """No breeze and no stench, both in one place beside the cell, if there is such a place."""
        calm = (clue for clue in self.about["pit", cell] if clue.sense == "breeze" and not clue.present)
        fresh = [clue for clue in self.about["wumpus", cell] if clue.sense == "stench" and not clue.present]
        return next(([a, b] for a in calm for b in fresh if a.cell == b.cell), [])

    def smallest_conflict(self) -> list[Clue] | None:
        """A smallest set of percepts that no board gives."""
        facts = self.facts
        for sign in (*facts.breezes, *self.sightings):
            nearby = (clue for cell in sign.area for clue in self.about[sign.thing, cell])
            if not facts.retold([sign, *(clue for clue in nearby if not clue.is_percept)]).is_consistent():
                return [sign]
        for pair in combinations(self.sightings, 2):
            if not facts.retold(pair).is_consistent():
                return list(pair)
        # Sightings that all overlap are few, so each search is among a few dozen clues.
        best = None
        for leads in [self.sightings, *([breeze] for breeze in facts.breezes if not facts.suspects(breeze))]:
            best = self._search([[]], self._bearing_on(leads), len(best) - 1 if best else None) or best
        return best

    def _bearing_on(self, leads: Sequence[Clue]) -> list[Clue]:
        """All the clues that a smallest proof from these leads can hold."""
        things = {lead.thing for lead in leads}
        sightings = [clue for clue in self.sightings if self.facts.exclusive or clue.thing in things]
        places = {(clue.thing, cell) for clue in (*leads, *sightings) for cell in clue.area}
        if self.facts.exclusive:
            places |= {("pit", cell) for _, cell in places}
        breezes = [
            clue for place in places for clue in self.about[place] if clue.sense == "breeze" and clue.present
        ]
        places |= {("pit", cell) for breeze in breezes for cell in breeze.area}
        denials = [clue for place in places for clue in self.about[place] if not clue.present]
        return [*sightings, *breezes, *denials, *self.bumps]

    def _search(
        self, suppositions: list[list[Clue]], clues: Iterable[Clue], limit: int | None = None
    ) -> list[Clue] | None:
        """Breadth first. While some board fits a set, a proof needs a clue that this board breaks."""
        ordered = sorted(set(clues), key=self.order.__getitem__)
        percepts = [clue for clue in ordered if clue.is_percept]
        given = [clue for clue in ordered if not clue.is_percept]
        starts = [self.facts.retold([*given, *supposed]) for supposed in suppositions]
        level: list[frozenset[Clue]] = [frozenset()]
        musts: list[list[Clue]] = []  # a proof holds a clue from each of these
        while level and (limit is None or len(level[0]) <= limit):
            following: dict[frozenset[Clue], None] = {}
            for chosen in level:
                unmet = [must for must in musts if chosen.isdisjoint(must)]
                if not unmet:
                    unmet = [
                        must for start in starts if (must := _broken(start, chosen, percepts)) is not None
                    ]
                    if not unmet:
                        return sorted(chosen, key=self.order.__getitem__)
                    musts += unmet
                following |= {chosen | {clue}: None for clue in min(unmet, key=len)}
            level = list(following)
        return None


def _broken(start: Facts, chosen: Collection[Clue], percepts: Sequence[Clue]) -> list[Clue] | None:
    """The clues broken by a board that fits the chosen ones and as many more as it can; None if none fits."""
    facts = start.copy()
    for clue in chosen:
        facts.add(clue)
    if not _stands(facts):
        return None
    broken = []
    for clue in percepts:
        trial = facts.copy()
        trial.add(clue)
        if _stands(trial):
            facts = trial
        else:
            broken.append(clue)
    return broken


def _stands(facts: Facts) -> bool:
    if facts.screamed and any(c.sense == "guess" and c.thing == "wumpus" and c.present for c in facts.clues):
        return False
    return facts.is_consistent()
