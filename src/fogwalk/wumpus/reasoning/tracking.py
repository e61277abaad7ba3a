"""Where moving wumpuses may be now: for certain (`Tracks`), and with what chance (`TrackOdds`)."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, reduce
from itertools import combinations, product
from math import comb, inf, log, prod
from operator import or_
from typing import NamedTuple

from fogwalk.core.grid import Cell, Size
from fogwalk.wumpus.reasoning.masks import beside, corner, mask_of

MAX_STORIES = 48  # more are merged into one, which proves less but nothing false
MAX_STEPS_WEIGHED = 200_000  # places times steps, for the exact odds of one move
ABSENT = 1  # the bit for a wumpus that a world from a file lacks


class Track(NamedTuple):
    is_alive: bool
    places: int  # a bit for each cell where this wumpus may be


Story = tuple[Track, ...]  # one way to explain the stenches: a track for each wumpus


class Tracks:
    """A stench says that some wumpus is near, but not which. So there is a story for each."""

    def __init__(self, size: Size, stories: Iterable[Story]) -> None:
        self.size = size
        self.stories = _fewest({tuple(sorted(story)) for story in stories if all(t.places for t in story)})

    @classmethod
    def anywhere(cls, size: Size, count: int) -> Tracks:
        return cls(size, [(Track(True, corner(size, size) | ABSENT),) * count])

    def sensing(self, area: frozenset[Cell], present: bool, only_live: bool) -> Tracks:
        mask = mask_of(self.size, area)
        if not present:
            return Tracks(self.size, (_without(story, mask, only_live) for story in self.stories))
        stories = (
            _changed(story, index, track._replace(places=track.places & mask))
            for story in self.stories
            for index, track in enumerate(story)
            if track.is_alive or not only_live
        )
        return Tracks(self.size, stories)

    def shooting(self, flight: Sequence[Cell], hit: bool | None, corpse_smells: bool) -> Tracks:
        stories = []
        for story in self.stories:
            for cell in flight:
                mask = mask_of(self.size, frozenset([cell]))
                for index, track in enumerate(story if hit is not False else ()):
                    if track.is_alive and track.places & mask:
                        stories.append(
                            _changed(story, index, Track(False, mask if corpse_smells else ABSENT))
                        )
                story = _without(story, mask, only_live=True)
            if not hit:
                stories.append(story)
        return Tracks(self.size, stories)

    def moving(self) -> Tracks:
        def moved(track: Track) -> Track:
            return Track(True, self.beside(track.places) | track.places & ABSENT) if track.is_alive else track

        return Tracks(self.size, (tuple(map(moved, story)) for story in self.stories))

    def chance(self, cell: Cell, only_live: bool) -> float:
        """As if all stories and all places were equally likely. It is 0 or 1 only where that is certain."""
        mask = mask_of(self.size, frozenset([cell]))
        elsewhere = (
            prod(
                1 - 1 / t.places.bit_count()
                for t in story
                if t.places & mask and (t.is_alive or not only_live)
            )
            for story in self.stories
        )
        return 1 - sum(elsewhere) / len(self.stories)

    def chance_to_meet(self, cell: Cell) -> float:
        """As rough: that a live wumpus is in the cell, or steps into it at the next move."""
        coming = (self.chance(near, True) / len(self.size.around(near)) for near in self.size.around(cell))
        return 1 - (1 - self.chance(cell, True)) * prod(1 - chance for chance in coming)

    def live_places(self) -> int:
        """A bit for each cell where a live wumpus may be."""
        return reduce(or_, (t.places for story in self.stories for t in story if t.is_alive), 0) & ~ABSENT

    def beside(self, places: int) -> int:
        return beside(self.size, places & ~ABSENT)


class JointState(NamedTuple):
    live: tuple[Cell, ...]
    dead: tuple[Cell, ...] = ()


class TrackOdds:
    """The chance of each joint state of the wumpuses. `log_weight` is the chance of the clues so far."""

    def __init__(
        self, size: Size, weighted: Iterable[tuple[JointState, float]], log_weight: float = 0
    ) -> None:
        states: dict[JointState, float] = defaultdict(float)
        for state, weight in weighted:
            states[state] += weight
        total = sum(states.values())
        self.size, self.log_weight = size, log_weight + log(total) if total else -inf
        self.states = {state: weight / total for state, weight in states.items() if weight}

    @staticmethod
    def is_affordable(size: Size, count: int, arrows: int | None) -> bool:
        """Whether a move of all the states is quick enough. Corpses about double their number."""
        states = comb(size.width * size.height + count - 1, count) * (1 if arrows == 0 else 2)
        return states << 2 * count <= MAX_STEPS_WEIGHED  # each wumpus has four steps

    @classmethod
    def anywhere(cls, size: Size, count: int, start: Cell) -> TrackOdds:
        cells = sorted(cell for cell in size.cells() if cell != start)
        share = 1 / max(1, comb(len(cells), count))
        return cls(size, ((JointState(live), share) for live in combinations(cells, count)))

    def sensing(self, area: frozenset[Cell], present: bool, only_live: bool) -> TrackOdds:
        return self._next(
            (state, weight)
            for state, weight in self.states.items()
            if area.isdisjoint(state.live if only_live else state.live + state.dead) != present
        )

    def shooting(self, flight: Sequence[Cell], hit: bool | None, corpse_smells: bool) -> TrackOdds:
        def outcomes() -> Iterator[tuple[JointState, float]]:
            for (live, dead), weight in self.states.items():
                victim = next((cell for cell in flight if cell in live), None)
                if victim is None and not hit:
                    yield JointState(live, dead), weight
                elif victim is not None and hit is not False:
                    index = live.index(victim)
                    yield JointState(live[:index] + live[index + 1 :], tuple(sorted([*dead, victim]))), weight

        return self._next(outcomes())

    def moving(self) -> TrackOdds:
        def outcomes() -> Iterator[tuple[JointState, float]]:
            for (live, dead), weight in self.states.items():
                ways = [around[cell] for cell in live]
                share = weight / prod(map(len, ways))
                for moved in product(*ways):
                    yield JointState(tuple(sorted(moved)), dead), share

        around = {cell: self.size.around(cell) for cell in self.size.cells()}
        return self._next(outcomes())

    def chance(self, cell: Cell, only_live: bool) -> float:
        live, either, _ = self._tables
        return (live if only_live else either).get(cell, 0.0)

    def chance_to_meet(self, cell: Cell) -> float:
        """That a live wumpus is in the cell, or steps into it at the next move."""
        return self._tables[2].get(cell, 0.0)

    @cached_property
    def _tables(self) -> list[dict[Cell, float]]:
        live, either, met = tables = [defaultdict[Cell, float](float) for _ in range(3)]
        for state, weight in self.states.items():
            for cell in set(state.live):
                live[cell] += weight
            for cell in {*state.live, *state.dead}:
                either[cell] += weight
            spared = dict.fromkeys(state.live, 0.0)
            for around in map(self.size.around, state.live):
                for cell in around:
                    spared[cell] = spared.get(cell, 1) * (1 - 1 / len(around))
            for cell, chance in spared.items():
                met[cell] += weight * (1 - chance)
        total = sum(self.states.values())
        return [{cell: weight / total for cell, weight in table.items()} for table in tables]

    def _next(self, weighted: Iterable[tuple[JointState, float]]) -> TrackOdds:
        return TrackOdds(self.size, weighted, self.log_weight)


def _without(story: Story, mask: int, only_live: bool) -> Story:
    return tuple(
        Track(alive, places & ~mask if alive or not only_live else places) for alive, places in story
    )


def _changed(story: Story, index: int, track: Track) -> Story:
    return (*story[:index], track, *story[index + 1 :])


def _fewest(stories: set[Story]) -> list[Story]:
    """Without those that another story covers."""
    kept: list[Story] = []
    for story in sorted(stories, key=lambda story: (-sum(t.places.bit_count() for t in story), story)):
        if not any(_covers(wider, story) for wider in kept):
            kept.append(story)
        if len(kept) > MAX_STORIES:
            return [_merged(stories)]
    return kept


def _covers(wider: Story, story: Story) -> bool:
    """Whether each track lies within a track of its own in the wider story. The pairing is greedy."""
    unused = list(wider)
    for alive, places in story:
        match = next((t for t in unused if t.is_alive == alive and not places & ~t.places), None)
        if match is None:
            return False
        unused.remove(match)
    return True


def _merged(stories: set[Story]) -> Story:
    tracks: list[Track] = []
    for alive in (False, True):
        places = reduce(or_, (t.places for story in stories for t in story if t.is_alive == alive), 0)
        most = max(sum(track.is_alive == alive for track in story) for story in stories)
        tracks += [Track(alive, places | ABSENT)] * most
    return tuple(tracks)
