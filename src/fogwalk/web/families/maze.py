"""The mazes on the site: where the energy went, and painting walls."""

from dataclasses import replace
from typing import Any, cast

from fogwalk.core.errors import InputError
from fogwalk.core.files.text import Source
from fogwalk.core.record import Record
from fogwalk.core.scene import Piece, Scene, degrees
from fogwalk.maze.review.energy import TITLES, account
from fogwalk.maze.rules.base import MazeGame, MazeRules
from fogwalk.maze.rules.tiles import OPEN, WALL, Tiling
from fogwalk.maze.rules.world import Maze
from fogwalk.web.families.base import Family, Painting, curve


class MazeFamily(Family):
    MAX_SIDE = 64
    rules: MazeRules

    def facts(self) -> dict[str, Any]:
        rules = self.rules
        return super().facts() | {
            "page": "maze",
            "deadly": False,
            "resignations": ["stop"],
            "prices": getattr(rules, "PRICES", {}),
            "sizes": ["8x8", "32x32"] if rules.THIN else ["16x16", "64x64"],
            "paint": ["wall", "start", "goal", *(["recharger"] if "pick up" in rules.actions else [])],
            "worldKind": "thin walls" if rules.THIN else "blocks",
            "heatKey": "Darker fog is more likely wall.",
            "speed": 10 if rules.THIN else 30,
            "victory": ["goal", "You reached the goal"],
            "reviewLabel": "See where the energy went",
        }

    def review(self, record: Record, seat: int) -> dict[str, Any]:
        spent = account(record)
        best = spent.best_score
        remarks = [spent.why_score]
        remarks.append("The goal cannot be reached." if best is None else f"A full map would score {best:,}.")
        if wasted := spent.wasted_looks:
            remarks.append(f"Looks at what was already known cost {sum(look.cost for look in wasted):,}.")
        return {
            "measure": "Energy spent",
            "curve": curve([cast(MazeGame, game).spent for game in record.replay()]),
            "lesson": "",
            "title": "Where the energy went",
            "signed": False,
            "parts": [(TITLES[part], amount, "") for part, amount in spent.parts.items() if amount],
            "total": ("in all", spent.energy),
            "remark": " ".join(remarks),
            "slips": [],
        }

    def painted_world(self, painting: Painting) -> Maze:
        start, goal = painting.only("start"), painting.all("goal")
        if start is None or not goal:
            raise InputError(f"a maze needs a {'goal' if start else 'start'}: paint one")
        if self.rules.THIN:
            tiling = Tiling(painting.size, thin=True)
            tiles = tiling.blank(OPEN)
            for cell, side in painting.walls:
                tiles[tiling.gate(cell, side)] = WALL
            maze = Maze(tiling, bytes(tiles), start, goal, painting.heading)
        else:
            walls = painting.all("wall")
            rows = [[cell in walls for cell in row] for row in reversed(painting.size.rows())]
            maze = Maze.of_blocks(rows, start, goal, painting.heading, painting.only("recharger"))
        return self.rules.read(Source(self.rules.write(maze), "this maze"))[0]

    def editor_scene(self, world: Maze) -> Scene:
        """The editor keeps a heading even under rules that have none."""
        return replace(super().editor_scene(world), pieces=[Piece(world.start, degrees(world.heading))])
