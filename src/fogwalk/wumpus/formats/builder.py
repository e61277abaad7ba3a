"""A board as a reader finds its things, so that one that does not fit the rules is refused with its line."""

from fogwalk.core.files.text import Line, Source
from fogwalk.core.grid import Cell, Size
from fogwalk.wumpus.rules.base import PLURALS, WumpusRules
from fogwalk.wumpus.rules.variant import THINGS, Thing
from fogwalk.wumpus.rules.world import Board


class BoardBuilder:
    def __init__(self, source: Source, rules: WumpusRules, first: Line, width: int, height: int) -> None:
        if min(width, height) < 1 or max(width, height) > rules.MAX_SIDE:
            cause = f"a board's sides run from 1 to {rules.MAX_SIDE}, but this is {width}x{height}"
            raise source.error(cause, first)
        self.source, self.rules, self.first = source, rules, first
        self.size = Size(width, height)
        self.cells: dict[Thing, set[Cell]] = {"pit": set(), "wumpus": set(), "gold": set()}
        self.start: Cell | None = None

    def add(self, thing: Thing, cell: Cell, line: Line) -> None:
        cells, most = self.cells[thing], self.rules.placement.most(thing)
        if cell in cells:
            self.source.note(f"a {thing} that is given twice on one cell counts once")
        cells.add(cell)
        if most is not None and len(cells) > most:
            which = {0: f"a {thing}", 1: f"a second {thing}"}.get(most, f"one {thing} too many")
            allowed = {0: "none", 1: "one"}.get(most, most)
            where = self.rules.name_of(cell)
            raise self.source.error(f"{which} at {where}; the rules {self.rules.name} have {allowed}", line)

    def set_start(self, cell: Cell, line: Line) -> None:
        rules, where = self.rules, self.rules.name_of(cell)
        if self.start:
            raise self.source.error(f"a second start at {where}; a world has one", line)
        if rules.placement.start and cell != (door := rules.doors(self.size)[0]):
            cause = f"the start is at {where}, but the rules {rules.name} start at {rules.name_of(door)}"
            raise self.source.error(cause, line)
        self.start = cell

    def board(self, seed: int = 0) -> Board:
        pits, wumpuses, golds = (frozenset(self.cells[thing]) for thing in THINGS)
        start = None if self.rules.placement.start else self.start  # equal whether or not a file marks it
        board = Board(self.size, pits, wumpuses, golds, start, seed)
        if cause := self.rules.misfit(board):
            raise self.source.error(cause, self.first)
        if not self.rules.has_one_still_wumpus:  # whose bots allow for a missing wumpus or gold
            self._note_wrong_counts()
        return board

    def _note_wrong_counts(self) -> None:
        for thing, cells in self.cells.items():
            if (count := self.rules.placement.count(thing)) not in (None, len(cells)):
                things = thing if len(cells) == 1 else PLURALS[thing]
                self.source.note(
                    f"a world has {len(cells)} {things}, but {self.rules.name} tells bots of {count}"
                )
