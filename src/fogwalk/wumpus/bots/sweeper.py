"""A student team's algorithm for its robot, mistakes included: see docs/reference/sweeper.md."""

from collections.abc import Generator, Iterator

from fogwalk.core.bot import Bot
from fogwalk.core.game import Briefing
from fogwalk.core.grid import EAST, NORTH, SOUTH, WEST, Cell, Heading, Size, heading_to
from fogwalk.core.scene import Notes
from fogwalk.wumpus.rules.robot import MOVES
from fogwalk.wumpus.rules.world import Reading

Actions = Iterator[str]
SIDES = EAST, NORTH, WEST, SOUTH  # the order in which it tries them


class History:
    """The first reading in each cell, and what the team's rule of two makes of them."""

    def __init__(self, size: Size) -> None:
        self.size = size
        self.readings: dict[Cell, Reading] = {}
        self.marked: dict[str, set[Cell]] = {"pit": set(), "wumpus": set(), "gold": set()}
        self.cleared: dict[str, set[Cell]] = {thing: set() for thing in self.marked}
        self.shot: Cell | None = None

    def save(self, cell: Cell, reading: Reading) -> None:
        self.readings[cell] = reading
        for thing, sign in ("pit", "breeze"), ("wumpus", "stench"), ("gold", "glitter"):
            self.marked[thing].discard(cell)
            if not getattr(reading, sign):
                self.cleared[thing].update(self.size.around(cell))
            elif thing != "wumpus" or self.shot is None:
                for suspect in self.unvisited_around(cell):
                    self._mark(suspect, thing, sign)

    def _mark(self, suspect: Cell, thing: str, sign: str) -> None:
        """Two signs beside a cell mark it, and clear the other cells that they could have come from."""
        around = self.size.around(suspect)
        signs = [cell for cell in around if cell in self.readings and getattr(self.readings[cell], sign)]
        if len(signs) >= 2:
            self.marked[thing].add(suspect)
            self.cleared[thing].update(other for cell in signs for other in self.size.around(cell))

    def shoot(self, cell: Cell) -> None:
        """The arrow is taken to have hit."""
        self.shot = cell
        self.marked["wumpus"].clear()

    def unvisited_around(self, cell: Cell) -> list[Cell]:
        return [near for near in self.size.around(cell) if near not in self.readings]

    def is_safe(self, cell: Cell) -> bool:
        if cell in self.readings or cell == self.shot:
            return True
        if cell in self.marked["pit"] or cell in self.marked["wumpus"]:
            return False
        no_wumpus = self.shot is not None or cell in self.cleared["wumpus"]
        return cell in self.marked["gold"] or (cell in self.cleared["pit"] and no_wumpus)

    def is_new_and_safe(self, cell: Cell) -> bool:
        return cell not in self.readings and self.is_safe(cell)

    def warns(self, cell: Cell) -> bool:
        reading = self.readings.get(cell, Reading())
        return reading.breeze or (reading.stench and self.shot is None)


class Sweeper(Bot):
    """Sweeps each row to the right, backs up to the left, and goes up. It needs one reading a cell."""

    def __init__(self, briefing: Briefing) -> None:
        super().__init__(briefing)
        assert briefing.size is not None
        self.history = History(briefing.size)
        self.cell = briefing.start
        self.path = [briefing.start]  # from the start to here, less any loops
        self.errand, self.action = "", ""
        self.plan = self._search()

    def act(self, percept: Reading | None) -> str:
        if self.action in MOVES:
            self.cell = MOVES[self.action].ahead(self.cell)
            loop = self.path.index(self.cell) if self.cell in self.path else len(self.path)
            self.path[loop:] = [self.cell]
        if self.cell not in self.history.readings:
            self.history.save(self.cell, percept or Reading())
            if percept and percept.gold:
                self.plan = self._retrace("Retracing its steps with the gold")
        self.action = str(next(self.plan))
        return self.action

    def notes(self) -> Notes:
        history = self.history
        frontier = {near for cell in history.readings for near in history.unvisited_around(cell)}
        known = history.marked | {"safe": set(filter(history.is_safe, frontier))}
        marks = {cell: tuple(mark for mark in known if cell in known[mark]) for cell in sorted(frontier)}
        route = [self.cell, MOVES[self.action].ahead(self.cell)] if self.action in MOVES else []
        return Notes({cell: shown for cell, shown in marks.items() if shown}, route=route, text=self.errand)

    def _search(self) -> Actions:
        yield from self._look_for_gold(EAST)
        while True:
            while self.history.is_safe(ahead := EAST.ahead(self.cell)) and not self.history.warns(ahead):
                yield from self._advance(EAST, "Sweeping to the right")
            while self.history.is_safe(WEST.ahead(self.cell)):
                yield from self._advance(WEST, "Backing up to the left")
            if not (yield from self._go_up()):
                yield from self._retrace("Retracing its steps, as the sweep is over")

    def _go_up(self) -> Generator[str, None, bool]:
        """Try each cell of the row, from left to right; say whether one led up."""
        row = self.cell[1]
        while self.cell[1] == row:
            if self._leads_on(NORTH.ahead(self.cell)):
                yield from self._advance(NORTH, "Going up")
            elif self.history.is_safe(EAST.ahead(self.cell)):
                yield from self._advance(EAST, "Trying to go up further right")
            else:
                return False
        return True

    def _leads_on(self, above: Cell) -> bool:
        """A cell that it has backed off from is entered again only if the next one up is safe."""
        return self.history.is_new_and_safe(NORTH.ahead(above) if above in self.history.readings else above)

    def _advance(self, heading: Heading, errand: str) -> Actions:
        """One move and, in a new cell, what its reading calls for."""
        is_new = heading.ahead(self.cell) not in self.history.readings
        yield from self._move(heading, errand)
        if is_new:
            yield from self._look_for_gold(heading)
            if self.history.warns(self.cell):
                yield from self._move(heading.back, "Backing off from a breeze or a stench")

    def _move(self, heading: Heading, errand: str) -> Actions:
        self.errand = errand
        yield heading
        if lairs := [side for side in SIDES if side.ahead(self.cell) in self.history.marked["wumpus"]]:
            self.errand = "Shooting at the cell that two stenches mark"
            yield f"shoot {lairs[0]}"
            self.history.shoot(lairs[0].ahead(self.cell))

    def _look_for_gold(self, forward: Heading) -> Actions:
        """At a glitter, try the safe neighbours: any marked as gold, then forward, then the rest."""
        here, history = self.cell, self.history
        if history.readings[here].glitter:
            gold = history.marked["gold"]
            for side in sorted(SIDES, key=lambda side: (side.ahead(here) not in gold, side != forward)):
                if history.is_new_and_safe(side.ahead(here)):
                    yield from self._move(side, "Looking for the gold beside the glitter")
                    yield from self._move(side.back, "Going back to the glitter")

    def _retrace(self, errand: str) -> Actions:
        self.errand = errand
        while len(self.path) > 1:
            yield heading_to(self.cell, self.path[-2])
        yield "stop"
