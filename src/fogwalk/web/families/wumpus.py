"""The Wumpus games on the site: hints with reasons, the review, puzzles and painting boards."""

from typing import Any

from fogwalk.core.errors import InputError
from fogwalk.core.files.text import Source
from fogwalk.core.game import Game
from fogwalk.core.grid import Cell
from fogwalk.core.record import Record
from fogwalk.core.scene import Notes, Scene
from fogwalk.web.families import wumpus_words
from fogwalk.web.families.base import Family
from fogwalk.web.families.commentary import Commentator, points
from fogwalk.web.families.painting import Painting
from fogwalk.web.families.wumpus_review import review_panel
from fogwalk.wumpus.review.hints import hint
from fogwalk.wumpus.review.no_guess import GRADES, grade
from fogwalk.wumpus.rules.base import WumpusRules
from fogwalk.wumpus.rules.variant import THINGS
from fogwalk.wumpus.rules.world import Board

MAX_REASONS = 20
MAX_CELL_STEPS = 200_000  # of a game that is reasoned through at each step, which takes seconds


class WumpusFamily(Family):
    rules: WumpusRules

    def facts(self) -> dict[str, Any]:
        rules = self.rules
        has_arrow, placement = rules.arrows.count != 0, rules.placement
        things = [thing for thing in THINGS if placement.most(thing) != 0]
        shot = rules.scoring.action + rules.scoring.shot
        brings_home = rules.ending.won_by == "leaving"
        return super().facts() | {
            "sizes": ["5x5", "6x6", "8x8"] if rules.MAX_PLAYERS == 1 else [],
            "difficulties": self._difficulties(),
            "prices": {"shoot": points(shot)} if has_arrow and rules.scoring.shot else {},
            "pencil": ["pit", "wumpus", "safe", "gold"],
            "pitKills": rules.movement.pit_kills,
            "lowestScore": rules.ending.min_score,
            "paint": things if placement.start else [*things, "start"],
            "paintOnce": ["start", *(thing for thing in things if placement.most(thing) == 1)],
            "worldKind": rules.GAME,
            "victory": ["gold", "You brought the gold home" if brings_home else "You got the gold"],
        }

    def _difficulties(self) -> dict[str, str]:
        """The puzzles that these rules can have. The two hardest reason about the wumpus."""
        rules, difficulties = self.rules, dict(GRADES)
        if rules.movement.wumpus_moves_every:
            return {}
        if not rules.placement.count("wumpus"):
            del difficulties["hard"]
        if rules.arrows.count == 0 or rules.placement.most("wumpus") == 0:
            del difficulties["fiendish"]
        return difficulties

    def briefing(self) -> dict[str, Any]:
        return {"guide": wumpus_words.guide(self.rules), "scores": wumpus_words.scores(self.rules)}

    def commentator(self, game: Game, seat: int) -> Commentator:
        return wumpus_words.WumpusCommentator(game, seat, self.rules)

    def hint(self, record: Record, seat: int) -> tuple[Notes, list[str]]:
        found = hint(record, seat)
        return found.notes, found.lines()[:MAX_REASONS]

    def is_too_long(self, record: Record) -> bool:
        width, height = record.world.size
        return bool(width * height * len(record.actions) > MAX_CELL_STEPS)

    def review(self, record: Record, seat: int) -> dict[str, Any] | None:
        is_quick = self.rules.has_one_still_wumpus and not self.rules.placement.one_thing_to_a_cell
        return None if self.is_too_long(record) and not is_quick else review_panel(record, seat)

    def painted_world(self, painting: Painting) -> Board:
        board = self._board(painting)
        if cause := self.rules.misfit(board):
            raise InputError(cause)
        return self.rules.read(Source(self.rules.write(board), "this world"))[0]

    def _board(self, painting: Painting) -> Board:
        pits, wumpuses, golds = map(painting.all, THINGS)
        start = None if self.rules.placement.start else painting.only("start")
        return Board(painting.size, pits, wumpuses, golds, start, painting.seed)

    def painting_of(self, world: Board) -> Painting:
        places: dict[str, frozenset[Cell]] = {thing: world.cells_of(thing) for thing in THINGS}
        if world.start:
            places["start"] = frozenset([world.start])
        return Painting(world.size, places, seed=world.seed)

    def sketch(self, painting: Painting) -> Scene:
        board = self._board(painting)
        marks = board.marks(board.size.cells())
        for start in self.rules.starts(board):
            marks[start] = ("start", *marks.get(start, ()))
        return Scene(board.size, marks)

    def obstacle(self, world: Board) -> str | None:
        rules = self.rules
        start = rules.starts(world)[0]
        must_return = rules.ending.won_by == "leaving" and start not in world.golds
        if must_return and rules.movement.pit_kills and start in world.pits:
            return rules.obstacle(world) or "the only way out is through the pit on the start"
        return rules.obstacle(world)

    def cautions(self, world: Board) -> list[str]:
        start = self.rules.starts(world)[0]
        found = [
            f"a {thing} is on the start. You begin unharmed, but die if you step back onto it"
            for thing in world.contents(start)
            if thing != "gold"
        ]
        source = Source(self.rules.write(world), "this world")
        self.rules.read(source)
        return found + source.notes

    def grading(self, world: Board) -> dict[str, Any]:
        graded = grade(self.rules, world)
        return {"grade": graded and graded._asdict()}
