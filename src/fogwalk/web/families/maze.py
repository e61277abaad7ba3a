"""The mazes on the site: where the energy went, and painting walls."""

from dataclasses import replace
from typing import Any, cast

from fogwalk.core.errors import InputError
from fogwalk.core.files.text import Source
from fogwalk.core.game import Game
from fogwalk.core.grid import SOUTH, WEST
from fogwalk.core.record import Record
from fogwalk.core.scene import Piece, Scene, degrees
from fogwalk.maze.review.energy import TITLES, account
from fogwalk.maze.rules.base import MazeGame, MazeRules
from fogwalk.maze.rules.scenes import whole_scene
from fogwalk.maze.rules.tiles import OPEN, WALL, Tiling
from fogwalk.maze.rules.world import Maze
from fogwalk.web.families import maze_words
from fogwalk.web.families.base import Family, curve
from fogwalk.web.families.commentary import Commentator
from fogwalk.web.families.painting import Painting


class MazeFamily(Family):
    MAX_SIDE = 64
    rules: MazeRules

    def facts(self) -> dict[str, Any]:
        rules = self.rules
        return super().facts() | {
            "page": "maze",
            "deadly": False,
            "prices": getattr(rules, "PRICES", {}),
            "sizes": ["8x8", "32x32"] if rules.THIN else ["16x16", "64x64"],
            "paint": ["wall", "start", "goal", *([] if rules.THIN else ["recharger"])],
            "paintOnce": ["start", "recharger"],
            "startTurns": True,
            "worldKind": "thin walls" if rules.THIN else "blocks",
            "heatKey": "Darker fog is more likely wall.",
            "speed": 10 if rules.THIN else 30,
            "victory": ["goal", "You reached the goal"],
            "reviewLabel": "See where the energy went",
        }

    def briefing(self) -> dict[str, Any]:
        return {"guide": maze_words.guide(self.rules), "scores": maze_words.scores(self.rules)}

    def commentator(self, game: Game, seat: int) -> Commentator:
        return maze_words.MazeCommentator(cast(MazeGame, game), seat)

    def review(self, record: Record, seat: int) -> dict[str, Any]:
        spent = account(record)
        best = spent.best_score
        remarks = [
            "The goal cannot be reached." if best is None else f"A full map would score {round(best, 1):,}."
        ]
        if wasted := spent.wasted_looks:
            remarks.append(f"Looks at what was already known cost {sum(look.cost for look in wasted):,}.")
        return {
            "measure": "Energy spent",
            "curve": curve([cast(MazeGame, game).spent for game in record.replay()]),
            "lesson": spent.why_score,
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

    def painting_of(self, world: Maze) -> Painting:
        size = world.size
        places = {"start": frozenset([world.start]), "goal": world.goal}
        if world.recharger:
            places["recharger"] = frozenset([world.recharger])
        if not world.thin:
            places["wall"] = frozenset(cell for cell in size.cells() if not world.is_floor(cell))
            return Painting(size, places, heading=world.heading)
        sides = [
            (cell, side) for cell in size.cells() for side in (WEST, SOUTH) if size.holds(side.ahead(cell))
        ]
        return Painting(
            size, places, frozenset(side for side in sides if not world.is_open(*side)), world.heading
        )

    def cautions(self, world: Maze) -> list[str]:
        found = []
        if world.start in world.goal:
            found.append("the start is in the goal, so there is nothing to find")
        if self.ignores_part_of(world):
            found.append(f"{self.rules.name} does not use the recharger, but the file keeps it")
        return found

    def ignores_part_of(self, world: Maze) -> bool:
        return world.recharger is not None and not self.rules.HAS_RECHARGER

    def editor_scene(self, world: Maze) -> Scene:
        """The editor shows a heading and a recharger even under rules that have none."""
        return replace(whole_scene(world), pieces=[Piece(world.start, degrees(world.heading))])
