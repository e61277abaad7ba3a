"""What the site does with a game of no known family, such as a plug-in's."""

from collections.abc import Sequence
from math import ceil
from typing import Any

from fogwalk.core.errors import InputError
from fogwalk.core.game import Game, Rules
from fogwalk.core.record import Record
from fogwalk.core.scene import Notes, Scene
from fogwalk.web.families.commentary import Commentator
from fogwalk.web.families.painting import Painting

MAX_POINTS = 300  # of a graph


class Family:
    """A family overrides the answers that it can improve."""

    MAX_SIDE = 16  # of a board to play, watch or edit

    def __init__(self, rules: Rules[Any]) -> None:
        self.rules = rules

    def facts(self) -> dict[str, Any]:
        """How the pages treat these rules. `Rules` in static/app/api.js says what each key means."""
        return {
            "page": "race" if self.rules.MAX_PLAYERS > 1 else "cave",
            "deadly": True,
            "prices": {},
            "sizes": [],
            "difficulties": {},
            "pencil": [],
            "pitKills": True,
            "lowestScore": None,
            "paint": [],
            "paintOnce": [],
            "startTurns": False,
            "worldKind": self.rules.name,
            "heatKey": "Figures are the chance of death.",
            "speed": 3,
            "victory": ["gold", "You won"],
            "reviewLabel": "Review the game",
        }

    def briefing(self) -> dict[str, Any]:
        """What a new player is told: a legend, and a table of scores."""
        guide = [([mark], mark.capitalize(), means) for mark, means in self.rules.LEGEND.items()]
        return {"guide": guide, "scores": []}

    def commentator(self, game: Game, seat: int) -> Commentator:
        return Commentator(game, seat)

    def hint(self, record: Record, seat: int) -> tuple[Notes, list[str]]:
        """What to draw, and the reasons to list."""
        return self.rules.hint(record, seat), []

    def is_too_long(self, record: Record) -> bool:
        """Whether playing the game again with notes, or auditing them, would take too long for a page."""
        return False

    def review(self, record: Record, seat: int) -> dict[str, Any] | None:
        """The panel beside a replay: `Review` in static/viewer/review.js."""
        return None

    def painted_world(self, painting: Painting) -> Any:
        raise InputError(f"the editor cannot paint {self.rules.name} worlds")

    def painting_of(self, world: Any) -> Painting:
        """The painting from which `painted_world` makes this very world."""
        raise InputError(f"the editor cannot paint {self.rules.name} worlds")

    def sketch(self, painting: Painting) -> Scene | None:
        """What would be sensed in a painting that is not a lawful world yet."""
        return None

    def obstacle(self, world: Any) -> str | None:
        return self.rules.obstacle(world)

    def cautions(self, world: Any) -> list[str]:
        """What is lawful in a painted world, but is probably not what the painter meant."""
        return []

    def ignores_part_of(self, world: Any) -> bool:
        """Whether the world holds something that plays no part under these rules."""
        return False

    def editor_scene(self, world: Any) -> Scene:
        return self.rules.start(world, self.rules.MAX_PLAYERS).scene()

    def grading(self, world: Any) -> dict[str, Any]:
        """More for the editor's verdict on a world that can be won."""
        return {}


def curve(values: Sequence[float]) -> list[tuple[int, float]]:
    """Steps and values for a graph, thinned if there are many."""
    steps = {*range(0, len(values), ceil(len(values) / MAX_POINTS)), len(values) - 1}
    return [(step, round(values[step], 2)) for step in sorted(steps)]
