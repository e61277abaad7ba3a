"""What the site does with a game of no known family, such as a plug-in's."""

from collections.abc import Mapping, Sequence
from math import ceil
from typing import Any, NamedTuple

from fogwalk.core.errors import InputError
from fogwalk.core.game import Rules
from fogwalk.core.grid import Cell, Heading, Size
from fogwalk.core.record import Record
from fogwalk.core.scene import Notes, Scene

MAX_POINTS = 300  # of a graph


class Painting(NamedTuple):
    """A world as it is painted in the editor, which may not be a lawful one yet."""

    size: Size
    places: Mapping[str, list[Cell]]  # the cells that hold each mark
    walls: Sequence[tuple[Cell, Heading]]  # thin ones
    heading: Heading

    def all(self, mark: str) -> frozenset[Cell]:
        return frozenset(self.places.get(mark, ()))

    def only(self, mark: str) -> Cell | None:
        return next(iter(self.places.get(mark, ())), None)


class Family:
    """A family overrides the answers that it can improve."""

    MAX_SIDE = 16  # of a board to play, watch or edit
    HINTS_IN_REPLAYS = False  # whether a player who keeps no notes is shown what the hints would have said

    def __init__(self, rules: Rules[Any]) -> None:
        self.rules = rules

    def facts(self) -> dict[str, Any]:
        """How the pages treat these rules. `Rules` in static/app/api.js says what each key means."""
        return {
            "page": "race" if self.rules.MAX_PLAYERS > 1 else "cave",
            "deadly": True,
            "resignations": ["give up"],
            "prices": {},
            "sizes": [],
            "difficulties": {},
            "pencil": [],
            "paint": [],
            "worldKind": self.rules.name,
            "heatKey": "Figures are the chance of death.",
            "speed": 3,
            "victory": ["gold", "You won"],
            "reviewLabel": "Review the game",
        }

    def hint(self, record: Record, seat: int) -> tuple[Notes, list[str]]:
        """What to draw, and the reasons to list."""
        return self.rules.hint(record, seat), []

    def is_too_long(self, record: Record) -> bool:
        """Whether reasoning through the game again would take too long for a page."""
        return False

    def review(self, record: Record, seat: int) -> dict[str, Any] | None:
        """The panel beside a replay: `Review` in static/viewer/review.js."""
        return None

    def painted_world(self, painting: Painting) -> Any:
        raise InputError(f"the editor cannot paint {self.rules.name} worlds")

    def editor_scene(self, world: Any) -> Scene:
        return self.rules.start(world, self.rules.MAX_PLAYERS).scene()

    def grading(self, world: Any) -> dict[str, Any]:
        """More for the editor's verdict on a world that can be won."""
        return {}


def curve(values: Sequence[float]) -> list[tuple[int, float]]:
    """Steps and values for a graph, thinned if there are many."""
    steps = {*range(0, len(values), ceil(len(values) / MAX_POINTS)), len(values) - 1}
    return [(step, round(values[step], 2)) for step in sorted(steps)]
