"""A beginner's usual slips with coordinates, recognised from all the claims of a game.

Each slip is a guess at where the bot meant its marks to go. If that guess makes nearly every claim sound,
the bot has made that slip.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from fogwalk.core.grid import Cell, Size
from fogwalk.maze.reasoning.evidence import Evidence

SHARE = 0.9  # of the claims, that a slip must explain
FEWEST_CELLS = 3  # with fewer, some slip would fit by chance


class Claim(NamedTuple):
    step: int
    cell: Cell
    mark: str  # "safe" or "wall"


class Slip(NamedTuple):
    kind: str
    advice: str
    meant: Callable[[Claim], Sequence[Cell]]  # the cells that a claim may have been meant for


def usual_slips(size: Size, start: Cell, drifts: Sequence[Cell]) -> Iterator[Slip]:
    """`drifts[step]` is how far off a bot would be by then, if it took every blocked move to succeed."""
    top = size.height - 1

    def moved(to: Callable[[int, int], Cell]) -> Callable[[Claim], list[Cell]]:
        return lambda claim: [to(*claim.cell)]

    def shifted(dx: int, dy: int) -> Callable[[Claim], list[Cell]]:
        return moved(lambda x, y: (x - dx, y - dy))

    def without_drift(claim: Claim) -> list[Cell]:
        """The wall itself may be marked before or after the position goes wrong."""
        x, y = claim.cell
        return [(x - dx, y - dy) for dx, dy in drifts[max(claim.step - 1, 0) : claim.step + 1]]

    yield Slip(
        "position updated after a bump", "A move into a wall leaves the bot where it was.", without_drift
    )
    swapped = "x and y swapped"
    yield Slip(swapped, "A cell is (x, y), so the column comes first.", moved(lambda x, y: (y, x)))
    advice = "A cell is (x, y), not (row, column), and notes count y from the bottom."
    yield Slip(swapped, advice, moved(lambda row, column: (column, top - row)))
    upside_down = "y upside down"
    yield Slip(upside_down, "Notes count y from 0 at the bottom.", moved(lambda x, y: (x, top - y)))
    yield Slip(upside_down, "Going north adds 1 to y.", moved(lambda x, y: (x, 2 * start[1] - y)))
    shifts = {"north": (0, 1), "east": (1, 0), "south": (0, -1), "west": (-1, 0)}
    shifts |= {"north-east": (1, 1), "south-east": (1, -1), "south-west": (-1, -1), "north-west": (-1, 1)}
    for way, shift in shifts.items():
        yield Slip(
            "off by one", f"The marks are one cell too far {way}. Cells count from 0.", shifted(*shift)
        )


def recognise(
    slips: Sequence[Slip], claims: Sequence[Claim], evidence: Evidence
) -> tuple[Slip, dict[Claim, Cell]] | None:
    """The slip that explains these claims best, if any does, and the cell that each claim was meant for."""

    def explained(meant: Callable[[Claim], Sequence[Cell]]) -> dict[Claim, Cell]:
        pairs = ((claim, cell) for claim in claims for cell in meant(claim))
        return {claim: cell for claim, cell in pairs if evidence.proves(claim.mark, cell, claim.step)}

    def support(cells: dict[Claim, Cell]) -> int:
        """Any wall fits outside the maze, so only the cells inside speak for a slip."""
        return len(set(filter(evidence.maze.size.holds, cells.values())))

    best, most = None, max(support(explained(lambda claim: [claim.cell])), FEWEST_CELLS - 1)
    for slip in slips:
        cells = explained(slip.meant)
        if support(cells) > most and len(cells) >= SHARE * len(claims):
            best, most = (slip, cells), support(cells)
    return best
