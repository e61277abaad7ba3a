"""What can be said about a maze game. The rules pass such questions on to this class."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from fogwalk.core.analysis import Analysis
from fogwalk.core.audit.findings import Findings, Losses
from fogwalk.core.game import Rules
from fogwalk.core.record import Record
from fogwalk.core.scene import Notes
from fogwalk.maze.review.audit import audit
from fogwalk.maze.review.energy import TITLES, Account, account
from fogwalk.maze.review.hints import hint
from fogwalk.maze.rules.tiles import OPEN
from fogwalk.maze.rules.world import Maze
from fogwalk.maze.search.best_routes import full_map, least_energy


class MazeAnalysis(Analysis):
    CAN_AUDIT = True
    full_map = staticmethod(full_map)
    least_energy = staticmethod(least_energy)

    def hint(self, record: Record, seat: int) -> Notes:
        return hint(record)

    def debrief(self, record: Record) -> Account:
        return account(record)

    def findings(self, record: Record) -> Findings:
        return audit(record, record.notes)

    def losses(self, record: Record) -> Losses:
        """The energy that did not go into the route."""
        parts = account(record).parts.items()
        causes = TITLES | {"forfeited": "not reaching the goal"}  # a cause follows the word "by"
        return Losses({causes[part]: spent for part, spent in parts if spent > 0 and part != "route"})

    def smaller(self, rules: Rules[Any], world: Maze) -> Iterator[Maze]:
        """The maze less all its walls, then less each half of them, each quarter, and so on."""
        walls = world.inner_walls()
        count = len(walls)
        while count:
            for first in range(0, len(walls), count):
                tiles = bytearray(world.tiles)
                for wall in walls[first : first + count]:
                    tiles[wall] = OPEN
                yield replace(world, tiles=bytes(tiles))
            count //= 2
