"""Clues, and what follows from them for certain: at any odds, at any size, with or without a wumpus."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import islice
from typing import Literal, NamedTuple, Self

from fogwalk.core.grid import Cell, Size
from fogwalk.wumpus.reasoning.carried import PitNeeds, Places
from fogwalk.wumpus.reasoning.tangles import Need
from fogwalk.wumpus.rules.variant import Thing

Perceived = Literal["breeze", "stench", "glitter", "gold", "scream", "kill", "bump", "fall"]
Events = Literal["start", "door", "visit", "shot", "move"]  # "shot" is one whose result is not told
Sense = Perceived | Events | Literal["guess", "example"]  # the last two are only supposed


class Clue(NamedTuple):
    """One thing sensed, or not sensed, at `cell`. It says whether there is a `thing` somewhere in `area`.

    A bump is the exception: its area is the one cell that turned out to lie beyond the edge.
    """

    sense: Sense
    cell: Cell
    present: bool
    thing: Thing
    area: frozenset[Cell]
    time: int = 0  # the shots and the wumpuses' moves so far, where they change what the clue means

    @property
    def is_shot(self) -> bool:
        """Whether it is an arrow's flight, which may kill. With one wumpus, a scream is a plain clue."""
        return self.time > 0 and self.sense in ("shot", "scream", "kill")

    @property
    def is_percept(self) -> bool:
        """Not something that goes without saying, such as that a visited cell is no pit."""
        return self.sense not in ("start", "door", "visit", "shot", "move")


class Whereabouts:
    """Where something can be, of which a board has at most one."""

    __slots__ = ("ruled_out", "within")

    def __init__(self, within: frozenset[Cell] | None = None, ruled_out: Iterable[Cell] = ()) -> None:
        self.within = within  # None until it has been sensed
        self.ruled_out = set(ruled_out)

    def narrow(self, area: frozenset[Cell]) -> None:
        self.within = area if self.within is None else self.within & area

    def allows(self, cell: Cell) -> bool:
        return cell not in self.ruled_out and (self.within is None or cell in self.within)

    def places(self, bounds: Size) -> list[Cell | None]:
        """The cells that fit the clues, or [None] if it has not been sensed."""
        if self.within is None:
            return [None]
        return [cell for cell in sorted(self.within - self.ruled_out) if bounds.holds(cell)]


class Facts:
    """The sum of some clues."""

    def __init__(self, least: Size, bounds: Size, *, exclusive: bool = False) -> None:
        self.least, self.bounds = least, bounds  # the smallest and the largest that the board can be
        self.limit = bounds  # as they were before any bump
        self.exclusive = exclusive  # one thing to a cell
        self.clues: dict[Clue, int] = {}  # each with the number of actions that came before it
        self.pit_free: set[Cell] = set()
        self.breezes: list[Clue] = []
        self.wumpus, self.gold = Whereabouts(), Whereabouts()
        self.is_simple = True  # one wumpus and one gold at most; with more, only `ruled_out` is kept
        self.has_wumpus = True  # False in a puzzle that is about pits alone
        self.screamed = False
        self.aim: Cell | None = None  # where the robot's arrow went: nothing is left alive there
        self._places, self._pit_needs = Places(), PitNeeds(bounds)  # brought up to date when asked for

    def copy(self) -> Self:
        twin = object.__new__(type(self))
        twin.__dict__.update(self.__dict__)
        twin.clues, twin.pit_free, twin.breezes = self.clues.copy(), self.pit_free.copy(), self.breezes.copy()
        twin.wumpus = Whereabouts(self.wumpus.within, self.wumpus.ruled_out)
        twin.gold = Whereabouts(self.gold.within, self.gold.ruled_out)
        return twin

    def retold(self, clues: Iterable[Clue]) -> Facts:
        """What only these clues would say of the same board."""
        facts = Facts(self.least, self.limit, exclusive=self.exclusive)
        facts.aim, facts.has_wumpus = self.aim, self.has_wumpus
        for clue in clues:
            facts.add(clue, self.clues.get(clue, 0))
        return facts

    def settled(self) -> Self:
        """These facts, less any assumption about the start that they refute: a cave's file may fill it."""
        if self.is_consistent():
            return self
        facts = self.retold(clue for clue in self.clues if clue.sense != "start")
        for clue in self.clues:
            if clue.sense == "start" and facts.admits(clue):
                facts.add(clue)
        twin = self.copy()
        twin.__dict__.update(facts.__dict__)
        return twin

    def admits(self, clue: Clue) -> bool:
        trial = self.copy()
        trial.add(clue)
        return trial.is_consistent()

    def add(self, clue: Clue, step: int = 0) -> None:
        known = len(self.clues)
        self.clues.setdefault(clue, step)
        if len(self.clues) == known:
            return
        if clue.thing != "pit":
            whereabouts = self.wumpus if clue.thing == "wumpus" else self.gold
            if not clue.present:
                if clue.sense != "shot":
                    whereabouts.ruled_out |= clue.area
            elif self.is_simple:
                whereabouts.narrow(clue.area)
                self.screamed |= clue.sense == "scream"
        elif clue.sense == "bump":
            ((x, y),) = clue.area
            self.bounds = self.bounds._replace(**{"width": x} if x > clue.cell[0] else {"height": y})
        elif clue.present:
            self.breezes.append(clue)
        else:
            self.pit_free |= clue.area

    def clues_after(self, count: int) -> list[Clue]:
        """All but the first so many, which are not even looked at."""
        return list(islice(reversed(self.clues), len(self.clues) - count))[::-1]

    def places(self) -> Places:
        """Its masks, like all masks of these facts, are those of a board of the size `limit`."""
        if (count := self._places.clue_count) < len(self.clues):
            self._places = self._places.given(self.clues_after(count), self.limit, self.is_simple)
        return self._places

    def pit_needs(self) -> frozenset[Need]:
        """Each holds a pit. Together they say all that the breezes do."""
        known = self._pit_needs
        self._pit_needs = known.given(self.breezes[known.breeze_count :], self.pit_free, self.bounds)
        return self._pit_needs.needs

    def suspects(self, breeze: Clue) -> list[Cell]:
        """The cells that this breeze could come from."""
        return [cell for cell in breeze.area - self.pit_free if self.bounds.holds(cell)]

    def placements(self) -> list[tuple[Cell | None, Cell | None]]:
        """Each way to place the wumpus and the gold (None if not sensed) that leaves every breeze a pit."""
        pairs = [(w, g) for w in self.wumpus.places(self.bounds) for g in self.gold.places(self.bounds)]
        needs = self.pit_needs()
        if not self.exclusive:
            return [] if frozenset() in needs else pairs
        return [(w, g) for w, g in pairs if (w != g or w is None) and all(need - {w, g} for need in needs)]

    def is_consistent(self) -> bool:
        return bool(self.placements())

    def is_threatened(self, cell: Cell) -> bool:
        """Whether the stenches and the arrow leave room for a live wumpus here."""
        return self.has_wumpus and not self.screamed and cell != self.aim and self.wumpus.allows(cell)

    def safe_among(self, cells: Iterable[Cell]) -> set[Cell]:
        """Those of the cells that cannot kill."""
        if not self.exclusive:
            clear = self.pit_free.intersection(cells)
            return clear - {cell for cell in clear - self.wumpus.ruled_out if self.is_threatened(cell)}
        placements = self.placements()

        def is_safe(cell: Cell, wumpus: Cell | None, gold: Cell | None) -> bool:
            eaten = wumpus in (cell, None) and self.is_threatened(cell)
            return cell == gold or (not eaten and (cell == wumpus or cell in self.pit_free))

        return {cell for cell in cells if placements and all(is_safe(cell, *pair) for pair in placements)}

    def located(self, thing: Literal["wumpus", "gold"]) -> Cell | None:
        """The one cell where it can be, or have been before it was killed or taken."""
        if self.exclusive:
            places = list({pair[thing == "gold"] for pair in self.placements()})
        else:
            places = (self.gold if thing == "gold" else self.wumpus).places(self.bounds)
        return places[0] if len(places) == 1 else None

    def sure_wumpuses(self) -> set[Cell]:
        """The cells that must hold a live wumpus."""
        lair = self.located("wumpus")
        return {lair} if lair and self.is_threatened(lair) else set()

    def sure_pits(self) -> set[Cell]:
        """The cells that some breeze needs, wherever the wumpus and the gold are."""
        suspects = self.pit_needs()
        taken = [set(pair) for pair in self.placements()] if self.exclusive else [set()]
        needed = [{cell for s in suspects if len(s - other) == 1 for cell in s - other} for other in taken]
        return set.intersection(*needed) if needed else set()
