"""A world as it is painted in the editor, which may not be a lawful one yet."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from fogwalk.core.grid import NORTH, Cell, Heading, Size
from fogwalk.core.scene import degrees

MARKS = "pit", "wumpus", "gold", "wall", "goal", "recharger", "start"


class Painting(NamedTuple):
    size: Size
    places: Mapping[str, frozenset[Cell]]  # the cells that hold each mark
    walls: frozenset[tuple[Cell, Heading]] = frozenset()  # thin ones
    heading: Heading = NORTH
    seed: int = 0  # of the steps that moving wumpuses take

    def all(self, mark: str) -> frozenset[Cell]:
        return self.places.get(mark, frozenset())

    def only(self, mark: str) -> Cell | None:
        return min(self.all(mark), default=None)

    def as_json(self) -> dict[str, Any]:
        """As `judge_world` takes it. The seed is text, since JavaScript would round so large a number."""
        return {
            "size": list(self.size),
            "marks": [[x, y, mark] for mark, cells in self.places.items() for x, y in sorted(cells)],
            "walls": [[x, y, str(side)] for (x, y), side in sorted(self.walls)],
            "facing": degrees(self.heading),
            "seed": str(self.seed),
        }
