"""Working out every value, from the fully explored cave back to the start."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from fogwalk.wumpus.search.tablebase import cave
from fogwalk.wumpus.search.tablebase.cave import ALL, CAVE, POINTS, Wumpus
from fogwalk.wumpus.search.tablebase.file_format import BYTES, UNIT, file_name, pack

Values = NDArray[np.float64]


@dataclass
class Known:
    """All that a player can know with one set of cells seen. Each mask is numbered as it is met."""

    pits: dict[int, int] = field(default_factory=dict)
    wumpuses: dict[Wumpus, int] = field(default_factory=dict)


def build_files() -> Iterator[tuple[str, bytes]]:
    """Each file's name and content."""
    known = _all_that_can_be_known()
    # By set of seen cells: what each entry is worth, as [entry, gold hidden or held, pits, wumpus].
    worth: dict[int, Values] = {}

    def worth_of(seen: int) -> Values:
        if seen not in worth:
            worth[seen] = np.zeros(
                (len(cave.entries(seen)), 2, len(known[seen].pits), len(known[seen].wumpuses))
            )
        return worth[seen]

    for seen in sorted(known, key=int.bit_count, reverse=True):
        if seen <= cave.mirrored(seen):
            yield file_name(seen), _packed(known[seen], worth_of(seen))
        if seen:
            values = _values(seen, known[seen], worth_of(seen))
            for cell in cave.CELLS:
                if (before := seen & ~(1 << cell)) != seen and before in known:
                    _enter(before, cell, known, values, worth_of(before))
        del worth[seen]


def _all_that_can_be_known() -> dict[int, Known]:
    known: dict[int, Known] = defaultdict(Known)
    known[0] = Known({ALL - 1: 0}, {Wumpus(ALL - 1, 1): 0})
    for count in range(CAVE.area + 1):
        for seen in [each for each in known if each.bit_count() == count]:
            pits, wumpuses = known[seen].pits, known[seen].wumpuses
            if seen:
                _add_shots(seen, wumpuses)
            for cell in {entry // 4 for entry in cave.entries(seen)}:
                after = known[seen | 1 << cell]
                for mask in pits:
                    for chance, left in cave.pit_outcomes(seen, mask, cell):
                        if chance:
                            after.pits.setdefault(left, len(after.pits))
                for wumpus in wumpuses:
                    for chance, where in cave.wumpus_outcomes(wumpus, cell):
                        if chance:
                            after.wumpuses.setdefault(where, len(after.wumpuses))
    return dict(known)


def _add_shots(seen: int, wumpuses: dict[Wumpus, int]) -> None:
    wumpuses.setdefault(Wumpus(0, 0), len(wumpuses))
    flights = {CAVE.flights[pose] for pose in cave.poses_in(seen)}
    for lairs in [wumpus.lairs for wumpus in wumpuses if wumpus.arrows]:
        for flight in flights:
            wumpuses.setdefault(Wumpus(lairs & ~flight, 0), len(wumpuses))


def _values(seen: int, known: Known, worth: Values) -> Values:
    """What each pose is worth, as [pose, gold, pits, wumpus]: the best of leaving, entering and shooting."""
    walks = _walks(seen)
    values = np.empty((len(walks), *worth.shape[1:]))
    values[:] = (POINTS.leave + walks[:, :4].max(axis=1))[:, None, None, None]
    values[:, 1] += POINTS.carried
    for entry, value in zip(cave.entries(seen), worth, strict=True):
        np.maximum(values, walks[:, entry, None, None, None] + value, out=values)
    for wumpus, index in known.wumpuses.items():
        poses = [pose for pose in cave.poses_in(seen) if wumpus.arrows and CAVE.flights[pose] & wumpus.lairs]
        if poses:
            outcomes = [cave.shot_outcomes(wumpus, pose) for pose in poses]
            chances = np.array([[chance for chance, _ in each] for each in outcomes])
            afters = np.array([[known.wumpuses[after] for _, after in each] for each in outcomes])
            shots = (chances[:, :, None, None] * values[np.array(poses)[:, None], :, :, afters]).sum(axis=1)
            best = (walks[:, poses, None, None] + POINTS.shot + shots).max(axis=1)
            values[..., index] = np.maximum(values[..., index], best)
    return values


def _walks(seen: int) -> Values:
    """The points of the shortest walk from each pose to each other, over seen cells."""
    walks = np.full((4 * CAVE.area, 4 * CAVE.area), -np.inf)
    np.fill_diagonal(walks, 0)
    for pose in cave.poses_in(seen):
        walks[pose, cave.moves(pose)] = POINTS.step
    for pose in cave.poses_in(seen):
        np.maximum(walks, walks[:, pose, None] + walks[pose], out=walks)
    return walks


def _enter(seen: int, cell: int, known: dict[int, Known], values: Values, worth: Values) -> None:
    """Fill in what it is worth to enter one cell, from the values of all that may be known after that."""
    before, after = known[seen], known[seen | 1 << cell]
    pit_chances = np.zeros((len(before.pits), len(after.pits)))
    for mask, row in before.pits.items():
        for chance, left in cave.pit_outcomes(seen, mask, cell):
            if chance:
                pit_chances[row, after.pits[left]] += chance
    wumpus_chances = np.zeros((len(before.wumpuses), len(after.wumpuses)))
    for wumpus, row in before.wumpuses.items():
        for chance, where in cave.wumpus_outcomes(wumpus, cell):
            if chance:
                wumpus_chances[row, after.wumpuses[where]] += chance
    death = POINTS.death * (1 - np.outer(pit_chances.sum(axis=1), wumpus_chances.sum(axis=1)))
    found = cave.gold_chance(seen)
    for index, entry in enumerate(cave.entries(seen)):
        if entry // 4 == cell:
            hidden, held = pit_chances @ (values[entry] + [[[0]], [[POINTS.grab]]]) @ wumpus_chances.T
            worth[index, 0] = death + (1 - found) * hidden + found * held
            worth[index, 1] = death + pit_chances @ values[entry, 1] @ wumpus_chances.T


def _packed(known: Known, worth: Values) -> bytes:
    units = np.rint(worth.transpose(1, 2, 3, 0) / UNIT).astype("<i8").reshape(-1, 1)
    numbers = units.view(np.uint8)[:, :BYTES]
    return pack(list(known.pits), list(known.wumpuses), numbers.tobytes())
