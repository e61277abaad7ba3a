"""The Wumpus games on the site: hints with reasons, the review, puzzles and painting boards."""

from typing import Any

from fogwalk.core.errors import InputError
from fogwalk.core.files.text import Source
from fogwalk.core.record import Record
from fogwalk.core.scene import Notes
from fogwalk.web.families.base import Family, Painting
from fogwalk.web.families.wumpus_review import review_panel
from fogwalk.wumpus.review.hints import hint
from fogwalk.wumpus.review.no_guess import GRADES, grade
from fogwalk.wumpus.rules.base import WumpusRules
from fogwalk.wumpus.rules.world import Board

MAX_REASONS = 20
MAX_CELL_STEPS = 500_000  # of a game that is reasoned through again, which takes seconds


class WumpusFamily(Family):
    HINTS_IN_REPLAYS = True
    rules: WumpusRules

    def facts(self) -> dict[str, Any]:
        rules = self.rules
        difficulties = list(dict(GRADES).items())
        has_arrow = any(action.startswith("shoot") for action in rules.actions)
        return super().facts() | {
            "sizes": ["5x5", "6x6", "8x8"] if rules.MAX_PLAYERS == 1 else [],
            "difficulties": dict(difficulties if has_arrow else difficulties[:-1]),  # the hardest needs one
            "pencil": ["pit", "wumpus", "safe", "gold"],
            "paint": ["pit", "wumpus", "gold"],
            "worldKind": rules.GAME,
            "victory": ["gold", "You brought the gold home"],
        }

    def hint(self, record: Record, seat: int) -> tuple[Notes, list[str]]:
        found = hint(record, seat)
        return found.notes, found.lines()[:MAX_REASONS]

    def is_too_long(self, record: Record) -> bool:
        width, height = record.world.size
        return bool(width * height * len(record.actions) > MAX_CELL_STEPS)

    def review(self, record: Record, seat: int) -> dict[str, Any] | None:
        return None if self.is_too_long(record) else review_panel(record, seat)

    def painted_world(self, painting: Painting) -> Board:
        board = Board(painting.size, painting.all("pit"), painting.only("wumpus"), painting.only("gold"))
        if cause := self.rules.misfit(board):
            raise InputError(cause)
        return self.rules.read(Source(self.rules.write(board), "this world"))[0]

    def grading(self, world: Board) -> dict[str, Any]:
        graded = grade(self.rules, world)
        return {"grade": graded and graded._asdict()}
