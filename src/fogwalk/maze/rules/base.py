"""What the three maze games have in common."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, ClassVar

from fogwalk.core.files.text import Source
from fogwalk.core.game import Briefing, Game, Outcome, Rules
from fogwalk.core.grid import HEADINGS, Cell, Heading, Size
from fogwalk.core.scene import Notes, Piece, Point, Scene
from fogwalk.maze.formats import FORMATS, read_mazes, write_maze
from fogwalk.maze.formats.movingai import write_scenario
from fogwalk.maze.reasoning.map import Map
from fogwalk.maze.rules.scenes import fogged_scene, whole_scene
from fogwalk.maze.rules.world import Maze, digest
from fogwalk.maze.search.planner import Costs, Planner

if TYPE_CHECKING:
    from fogwalk.core.record import Record
    from fogwalk.maze.review.energy import Account

STOP = "stop"
LARGEST_PICTURE = 256 * 256  # cells; beyond this, describing a scenario's mazes would take gigabytes


@dataclass(frozen=True)
class MazeRules(Rules[Maze]):
    """Besides the game itself, a rule set tells bots how to look and move, and at what cost."""

    FORMATS = tuple(FORMATS)
    SUFFIXES: ClassVar = {
        "amazebot": ".maze",
        "maz": ".maz",
        "num": ".num",
        "map": ".map",
        "movingai": ".map",
    }
    FAMILY = "maze"
    THEME = "maze"
    MAX_SIDE = 2048
    THIN: ClassVar[bool] = False  # whether walls stand between cells
    HAS_HEADING: ClassVar[bool] = True

    @property
    @abstractmethod
    def costs(self) -> Costs:
        """Every way of getting about."""

    @property
    def plain_costs(self) -> Costs:
        """Only what `go` uses: turns, and one cell at a time."""
        return self.costs

    @abstractmethod
    def look(self, facing: Heading, heading: Heading) -> Sequence[str]:
        """The actions that show what lies toward a heading."""

    @abstractmethod
    def go(self, facing: Heading, heading: Heading) -> Sequence[str]:
        """The actions that move one cell toward a heading."""

    @abstractmethod
    def observe(self, map: Map, action: str | None, percept: Any) -> None:
        """Enter in a map all that follows from an action and its percept."""

    @abstractmethod
    def start(self, world: Maze, players: int = 1) -> MazeGame: ...

    def fit(self, maze: Maze) -> Maze:
        """The maze with the kind of wall that these rules have."""
        return maze.as_thin() if self.THIN else maze.as_blocks()

    def read(self, source: Source) -> list[Maze]:
        mazes = read_mazes(source, self.MAX_SIDE)
        if mazes[0].thin != self.THIN:
            change = "each wall cell is closed on all sides" if self.THIN else "thin walls become wall cells"
            source.note(f"under {self.name}, {change}")
        return [self.fit(maze) for maze in mazes]

    def write(self, world: Maze, format: str = "fogwalk") -> str | bytes:
        return write_maze(world, format)

    def write_beside(self, world: Maze, format: str, name: str) -> dict[str, str]:
        """A Moving AI map keeps its start and goal in a second file."""
        return {f"{name}.scen": write_scenario(world, name)} if format == "movingai" else {}

    def describe(self, world: Maze) -> dict[str, Any]:
        size = world.size
        return {
            **size._asdict(),
            "start": self.label(world.start, size),
            "heading": world.heading,
            "goal": sorted(self.label(cell, size) for cell in world.goal),
            "recharger": world.recharger and self.label(world.recharger, size),
            "walls": digest(world.tiles),
            "world": self.write(world) if size.width * size.height <= LARGEST_PICTURE else None,
        }

    def obstacle(self, world: Maze) -> str | None:
        return None if world.solvable() else "the goal is unreachable, so this cannot be won"

    def smaller(self, world: Maze) -> Iterator[Maze]:
        return world.emptier()

    def least_energy(self, maze: Maze) -> float | None:
        """What reaching the goal costs a bot that has the whole map; None if it cannot be reached."""
        return Planner(self.full_map(maze), self.costs).cost()

    def full_map(self, maze: Maze) -> Map:
        game = self.start(maze)
        return Map(game.briefing()).assuming(game.tiles)

    @abstractmethod
    def best_score(self, least_energy: float) -> float:
        """The score of a bot that spends no more than it must."""

    def hint(self, record: Record, seat: int = 0) -> Notes:
        from fogwalk.maze.review.hints import hint

        return hint(record)

    def debrief(self, record: Record) -> Account:
        from fogwalk.maze.review.energy import account

        return account(record)

    def name_of(self, cell: Cell, size: Size) -> str:
        return "({},{})".format(*self.label(cell, size))


class MazeGame(Game):
    """Where the player stands, and the pictures of it."""

    rules: MazeRules
    recharged = 0

    def __init__(self, rules: MazeRules, maze: Maze, percept: Any) -> None:
        self.rules, self.maze = rules, maze
        self.tiles, self.compass = maze.tiles, maze.tiling.compass
        self.goal = {tile for cell in maze.goal for tile in maze.tiling.tiles_of(cell)}
        self.tile, self.facing = maze.tiling.index(maze.start), 2 * HEADINGS.index(maze.heading)
        self.trail = [self.tile]
        self.percept = percept
        self.unmapped: list[tuple[str | None, Any]] = []  # actions and percepts since the last picture
        self._map: Map | None = None
        self.points: list[Point] = []  # the trail as drawn so far

    @property
    def cell(self) -> Cell:
        return self.maze.tiling.cell(self.tile)

    @property
    def heading(self) -> Heading:
        return HEADINGS[self.facing // 2]

    @abstractmethod
    def status(self) -> Mapping[str, str | float]: ...

    def briefing(self, seat: int = 0) -> Briefing:
        maze = self.maze
        heading = maze.heading if self.rules.HAS_HEADING else None
        return Briefing(self.rules, maze.size, maze.start, heading, maze.goal)

    def forfeit(self) -> None:
        self.outcome = Outcome.FAULT

    def known(self) -> Map:
        """All that the player could have mapped by now. It is kept up only when somebody asks."""
        self._map = self._map or Map(self.briefing())
        for action, percept in self.unmapped:
            self._map.update(action, percept)
        self.unmapped.clear()
        return self._map

    @property
    @abstractmethod
    def spent(self) -> float:
        """All the energy paid so far, before any recharge."""

    @property
    @abstractmethod
    def bumped(self) -> bool:
        """Whether the move just made met a wall."""

    def shows_recharger(self, fogged: bool) -> bool:
        return False

    def scene(self, seat: int | None = None) -> Scene:
        recharger = self.shows_recharger(seat is not None)
        if seat is None:
            scene = whole_scene(self.maze, recharger=recharger)
        else:
            scene = fogged_scene(self.maze, self.known(), recharger=recharger)
        self.points += map(self.maze.tiling.point, self.trail[len(self.points) :])
        facing = 45 * self.facing if self.rules.HAS_HEADING else None
        piece = Piece(self.points[-1], facing, tuple(self.points))
        return replace(scene, pieces=[piece], status=self.status())
