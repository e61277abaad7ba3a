"""What the percepts of a whole game prove about each cell, and from which step on.

Where walls are thin, a cell is `safe` if a side of it is open, and a `wall` if it is closed on all sides.
"""

from math import inf

from fogwalk.core.grid import HEADINGS, Cell, neighbours
from fogwalk.core.record import Record
from fogwalk.maze.rules.amazebot_2012 import scan_answer
from fogwalk.maze.rules.base import MazeGame
from fogwalk.maze.rules.tiles import OPEN, WALL

SAFE, SOLID = "safe", "wall"


class Evidence:
    """A step is the number of actions played so far."""

    def __init__(self, record: Record) -> None:
        games = record.replay()
        game = next(games)
        assert isinstance(game, MazeGame)
        self.maze, self.seen = game.maze, game.known()
        self.tile_sensed_at: dict[int, int] = {}
        self.sensed: dict[Cell, tuple[str, int]] = {}  # each cell's mark, and the step that showed it
        self.deduced: dict[Cell, tuple[str, int]] = {}  # the same, for what takes reasoning to know
        self.visited_at: dict[Cell, int] = {}
        self.cells: list[Cell] = []  # where the player is at each step
        self._scans: list[tuple[Cell, int]] = []
        self._recharger: set[Cell] | None = None  # where it may be, once a scan has found it in range
        self.deduced.update(dict.fromkeys((self.maze.start, *self.maze.goal), (SAFE, 0)))
        self._take_in(0, game.trail)
        for step, (action, _) in enumerate(zip(record.actions, games, strict=True), 1):
            before = self.seen.tile
            game.known()
            self._take_in(
                step, [game.tile] if action == "reset" else self.seen.tiling.line(before, game.tile)
            )
            if game.rules.HAS_RECHARGER and not game.recharged:
                self._locate_recharger(step, game.percept.count if action == "scan" else None)

    def proves(self, mark: str, cell: Cell, step: int) -> bool:
        if not self.maze.size.holds(cell):
            return mark == SOLID
        known, since = self.deduced.get(cell) or self.sensed.get(cell) or ("", 0)
        return known == mark and since <= step

    def beside_trail_from(self, cell: Cell) -> float:
        """The first step at which the player had been next to this cell."""
        return min(self.visited_at.get(near, inf) for near in neighbours(cell))

    def _take_in(self, step: int, trail: list[int]) -> None:
        tiling, tiles = self.seen.tiling, self.seen.tiles
        for tile in trail:
            self.visited_at.setdefault(tiling.cell(tile), step)
        self.cells.append(self.seen.cell)
        for tile in self.seen.found[len(self.tile_sensed_at) :]:
            self.tile_sensed_at[tile] = step
            cell = tiling.cell(tile)
            if not tiling.thin:
                self.sensed[cell] = SAFE if tiles[tile] == OPEN else SOLID, step
                continue
            for side in (cell, tiling.edge(tile)[1].ahead(cell)):
                if tiles[tile] == OPEN:
                    self.sensed.setdefault(side, (SAFE, step))
                elif all(tiles[tiling.gate(side, way)] == WALL for way in HEADINGS):
                    self.deduced.setdefault(side, (SOLID, step))

    def _locate_recharger(self, step: int, distance: int | None) -> None:
        """The recharger stands on floor, so scans that leave it only one place prove that place safe."""
        if distance is not None:
            self._scans.append((self.cells[-1], distance))
        if self._recharger is None and distance is not None and distance >= 0:
            (x, y), reach = self.cells[-1], range(-distance, distance + 1)
            self._recharger = {(x + dx, y + dy) for dx in reach for dy in reach}
        if self._recharger:
            self._recharger = set(filter(lambda cell: self._fits_scans(cell, step), self._recharger))
            self._scans.clear()
            if len(self._recharger) == 1 and (cell := min(self._recharger)) not in self.sensed:
                self.deduced.setdefault(cell, (SAFE, step))

    def _fits_scans(self, cell: Cell, step: int) -> bool:
        fits = all(answer == scan_answer(origin, cell) for origin, answer in self._scans)
        return fits and not self.proves(SOLID, cell, step)
