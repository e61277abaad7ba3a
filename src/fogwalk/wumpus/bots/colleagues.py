"""Nick, Ki and Fooker: the race's three characters, who differ only in how they rank a move."""

from enum import IntEnum

from fogwalk.core.bot import Bot
from fogwalk.core.game import Briefing
from fogwalk.core.grid import Cell, Size, distances
from fogwalk.core.scene import Notes
from fogwalk.wumpus.rules.race import MOVES
from fogwalk.wumpus.rules.world import Percept


class Rank(IntEnum):
    """What a player makes of a cell, in Nick's order of preference."""

    NEW = 1
    VISITED = 2
    SUSPECT = 3
    DEADLY = 4
    OFF_BOARD = 5


_IN_WORDS = {
    Rank.NEW: "clear and new",
    Rank.VISITED: "clear, visited",
    Rank.SUSPECT: "may be deadly",
    Rank.DEADLY: "surely deadly",
    Rank.OFF_BOARD: "off the board",
}


class Memory:
    """What a character has noted about each cell. It reasons one step deep, as the original does."""

    def __init__(self, size: Size) -> None:
        self.size = size
        self.visited: set[Cell] = set()
        self.breezy: set[Cell] = set()
        self.no_pit: set[Cell] = set()
        self.maybe_trudy = set(size.cells())
        self.smelled_trudy = False

    def enter(self, cell: Cell, percept: Percept) -> None:
        around = self.size.around(cell)
        self.visited.add(cell)
        self.no_pit.add(cell)
        if percept.breeze:
            self.breezy.add(cell)
        else:
            self.no_pit.update(around)
        if percept.stench:
            self.smelled_trudy = True
            self.maybe_trudy.intersection_update(around)
        else:
            self.maybe_trudy.difference_update([cell, *around])

    def verdict(self, cell: Cell) -> Rank:
        if not self.size.holds(cell):
            return Rank.OFF_BOARD
        if cell in self.no_pit and cell not in self.maybe_trudy:
            return Rank.VISITED if cell in self.visited else Rank.NEW
        return Rank.DEADLY if 1 in (*self.pit_shares(cell), self.trudy_share(cell)) else Rank.SUSPECT

    def pit_shares(self, cell: Cell) -> list[float]:
        """For each breeze that this cell could explain, one over the number of cells that could."""
        breezes = [] if cell in self.no_pit else self.breezy.intersection(self.size.around(cell))
        return [1 / len(set(self.size.around(breeze)) - self.no_pit) for breeze in sorted(breezes)]

    def trudy_share(self, cell: Cell) -> float:
        return 1 / len(self.maybe_trudy) if self.smelled_trudy and cell in self.maybe_trudy else 0

    def suspicion(self, cell: Cell) -> float:
        return sum(self.pit_shares(cell)) + self.trudy_share(cell)

    def frontier(self) -> set[Cell]:
        return {near for cell in self.visited for near in self.size.around(cell)} - self.visited


class Nick(Bot):
    """Would rather retrace his steps than take any risk."""

    RANKING = tuple(Rank)

    def __init__(self, briefing: Briefing) -> None:
        super().__init__(briefing)
        assert briefing.size is not None
        self.memory = Memory(briefing.size)
        self.move_history = [briefing.start]
        self.has_paycheck = False
        self.priorities: dict[str, int] = {}  # of the latest choice; 1 is best
        self.errand = ""

    def act(self, percept: Percept) -> str:
        if percept.bump:
            self.move_history.pop()
        here = self.move_history[-1]
        self.memory.enter(here, percept)
        self.has_paycheck |= percept.glitter
        self.priorities = self._rank(here)
        best = min(self.priorities.values())
        move = self.random.choice([move for move, priority in self.priorities.items() if priority == best])
        self.move_history.append(MOVES[move].ahead(here))
        return move

    def destination(self) -> tuple[list[Cell], str]:
        """Cells to walk to over known ground instead of ranking the moves, and why."""
        return ([self.briefing.start], "carrying the paycheck home") if self.has_paycheck else ([], "")

    def _rank(self, here: Cell) -> dict[str, int]:
        """The priority of each move. A step towards the destination comes before all others."""
        targets, self.errand = self.destination()
        way = distances(targets, self.memory.visited.__contains__)
        priorities = {}
        for move, heading in MOVES.items():
            cell = heading.ahead(here)
            on_the_way = cell in way and way[cell] < way[here]
            priorities[move] = (
                1 if on_the_way else self.RANKING.index(self.memory.verdict(cell)) + 1 + bool(way)
            )
        return priorities

    def notes(self) -> Notes:
        memory, marks = self.memory, {}
        for cell in memory.frontier():
            shares = {"pit": max(memory.pit_shares(cell), default=0), "wumpus": memory.trudy_share(cell)}
            certain = tuple(thing for thing, share in shares.items() if share == 1)
            marks[cell] = certain or (("safe",) if memory.verdict(cell) is Rank.NEW else ("?",))
        if not self.priorities:
            return Notes(marks)
        cells = {move: heading.ahead(self.move_history[-2]) for move, heading in MOVES.items()}
        ranked = sorted(self.priorities, key=self.priorities.__getitem__)
        lines = [
            f"{self.priorities[move]}. {move}: {_IN_WORDS[memory.verdict(cells[move])]}" for move in ranked
        ]
        labels = {
            cell: f"#{self.priorities[move]}" for move, cell in cells.items() if memory.size.holds(cell)
        }
        return Notes(marks, labels=labels, text="\n".join(filter(None, [self.errand.capitalize(), *lines])))


class Ki(Nick):
    """As careful as Nick until no clear new cell is left; then she tries the least suspect one."""

    def destination(self) -> tuple[list[Cell], str]:
        verdicts = {cell: self.memory.verdict(cell) for cell in sorted(self.memory.frontier())}
        suspects = {cell: self.memory.suspicion(cell) for cell in verdicts if verdicts[cell] is Rank.SUSPECT}
        if self.has_paycheck or Rank.NEW in verdicts.values() or not suspects:
            return super().destination()
        least = min(suspects.values())
        return [cell for cell in suspects if suspects[cell] == least], "heading for the least suspect cell"


class Fooker(Nick):
    """Would rather take a risk than retrace his steps."""

    RANKING = (Rank.NEW, Rank.SUSPECT, Rank.VISITED, Rank.DEADLY, Rank.OFF_BOARD)
