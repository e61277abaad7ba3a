"""What the cave, the robot's board and the race have in common as rule sets."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from random import Random
from typing import Any, ClassVar

from fogwalk.core.errors import InputError, quote
from fogwalk.core.files.text import Source
from fogwalk.core.game import Rules
from fogwalk.core.grid import Cell, Size, neighbours
from fogwalk.core.record import Record
from fogwalk.core.scene import Notes
from fogwalk.wumpus.formats import FORMATS, read_boards, write_board
from fogwalk.wumpus.rules.world import START, Board

PRIZE = 1000
DEATH = 1000


@dataclass(frozen=True)
class WumpusRules(Rules[Board]):
    pits: float = field(  # generators use it, and bots assume it
        default=0.2, metadata={"help": "The chance of a pit in each cell.", "metavar": "P"}
    )

    OPTIONS: ClassVar[tuple[str, ...]] = ("pits",)
    FAMILY = "wumpus"
    LEGEND: ClassVar = {"breeze": "a pit is next door", "stench": "the wumpus is next door"}
    FORMATS = tuple(FORMATS)
    GAME: ClassVar[str]  # what world files call it

    def __post_init__(self) -> None:
        if type(self.pits) not in (int, float) or not 0 <= self.pits <= 1:
            raise InputError(f"pits is a chance from 0 to 1, not {quote(self.pits)}")

    def doors(self, size: Size) -> tuple[Cell, ...]:
        """The start cell of each seat."""
        return (START,)

    def misfit(self, board: Board) -> str | None:
        """Why these rules cannot hold the board, if they cannot."""
        return None

    def read(self, source: Source) -> list[Board]:
        boards = read_boards(source, self.GAME, self.MAX_SIDE)
        for cause in filter(None, map(self.misfit, boards)):
            raise source.error(cause)
        return boards

    def write(self, world: Board, format: str = "fogwalk") -> str:
        return write_board(world, format, self.GAME)

    def describe(self, world: Board) -> dict[str, Any]:
        def label(cell: Cell | None) -> Cell | None:
            return cell and self.label(cell, world.size)

        places = {"wumpus": label(world.wumpus), "gold": label(world.gold)}
        pits = sorted(self.label(pit, world.size) for pit in world.pits)
        return {**world.size._asdict(), "pits": pits, **places}

    def obstacle(self, world: Board) -> str | None:
        if world.gold is None:
            return "there is no gold, so this cannot be won"
        doors = self.doors(world.size)
        # From the gold outwards and depth first, as this is asked of every file in a folder.
        pending, found = [world.gold] if self.passable(world, world.gold) else [], {world.gold}
        while pending:
            if (cell := pending.pop()) in doors:
                return None
            for near in neighbours(cell):
                if near not in found and (near in doors or self.passable(world, near)):
                    found.add(near)
                    pending.append(near)
        return "the gold is unreachable, so this cannot be won"

    def passable(self, board: Board, cell: Cell) -> bool:
        """A wumpus is no barrier to a player with an arrow."""
        return board.size.holds(cell) and cell not in board.pits

    def smaller(self, world: Board) -> Iterator[Board]:
        return (board for board in world.smaller() if not self.misfit(board) and not board.contents(START))

    # The reasoning below is built on the rules, so it is imported only when asked for.

    def generate_no_guess(self, random: Random, difficulty: str | None = None) -> tuple[Board, str]:
        from fogwalk.wumpus.review.no_guess import grade, no_guess_board

        board = no_guess_board(self, random, difficulty)
        graded = grade(self, board)
        assert graded is not None
        return board, graded.difficulty

    def hint(self, record: Record, seat: int = 0) -> Notes:
        from fogwalk.wumpus.review.hints import hint

        return hint(record, seat).notes

    def adjusted_score(self, record: Record) -> float:
        from fogwalk.wumpus.review import adjusted_score

        return adjusted_score(record)

    def label(self, cell: Cell, size: Size | None = None) -> Cell:
        return cell[0] + 1, cell[1] + 1

    def name_of(self, cell: Cell) -> str:
        """A cell as it is written for people, counted from (1,1) at the bottom left."""
        return "({},{})".format(*self.label(cell))


def step_limit(size: Size) -> int:
    return max(1000, 20 * size.width * size.height)
