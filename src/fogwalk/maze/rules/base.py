"""What the three maze games have in common."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar, cast

from fogwalk.core.analysis import analysis_of
from fogwalk.core.files.text import Source
from fogwalk.core.game import Briefing, Game, Outcome, Rules
from fogwalk.core.grid import HEADINGS, Cell, Heading, Size
from fogwalk.core.lazy import load
from fogwalk.core.scene import Piece, Point, Scene
from fogwalk.maze.rules.costs import Costs
from fogwalk.maze.rules.scenes import fogged_scene, whole_scene
from fogwalk.maze.rules.seen import Seen
from fogwalk.maze.rules.world import Maze, digest

STOP = "stop"
LARGEST_PICTURE = 256 * 256  # cells; beyond this, describing a scenario's mazes would take gigabytes


@dataclass(frozen=True)
class MazeRules(Rules[Maze]):
    """Besides the game itself, a rule set tells bots how to look and move, and at what cost."""

    FORMATS = ("fogwalk", "amazebot", "micromouse", "maz", "num", "map", "movingai")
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
    HAS_RECHARGER: ClassVar[bool] = False
    SCORES_BEST_RUN: ClassVar[bool] = False  # whether the player may make many runs from start to goal
    _FILES: ClassVar[str] = "fogwalk.maze.formats"  # built on the rules, so they know it only by name
    _ANALYSIS = "fogwalk.maze.review.analysis:MazeAnalysis"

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
    def observe(self, map: Seen, action: str | None, percept: Any) -> None:
        """Enter in a map all that follows from an action and its percept."""

    @abstractmethod
    def start(self, world: Maze, players: int = 1) -> MazeGame: ...

    def fit(self, maze: Maze) -> Maze:
        """The maze with the kind of wall that these rules have."""
        return maze.as_thin() if self.THIN else maze.as_blocks()

    def read(self, source: Source) -> list[Maze]:
        mazes = load(self._FILES).read_mazes(source, self.MAX_SIDE)
        if mazes[0].thin != self.THIN:
            change = "each wall cell is closed on all sides" if self.THIN else "thin walls become wall cells"
            source.note(f"under {self.name}, {change}")
        return [self.fit(maze) for maze in mazes]

    def write(self, world: Maze, format: str = "fogwalk") -> str | bytes:
        written: str | bytes = load(self._FILES).write_maze(world, format)
        return written

    def write_beside(self, world: Maze, format: str, name: str) -> dict[str, str]:
        """A Moving AI map keeps its start and goal in a second file."""
        beside: dict[str, str] = load(self._FILES).write_beside(world, format, name)
        return beside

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

    def full_map(self, maze: Maze) -> Any:
        """The `Map` of a bot that stands at the start and knows every wall."""
        return cast(Any, analysis_of(self)).full_map(self, maze)

    def least_energy(self, maze: Maze) -> Any:
        """What reaching the goal costs a bot that has the whole map; None if it cannot be reached."""
        return cast(Any, analysis_of(self)).least_energy(self, maze)

    @abstractmethod
    def best_score(self, least_energy: float) -> float:
        """The score of a bot that spends no more than it must."""

    def name_of(self, cell: Cell, size: Size) -> str:
        return "({},{})".format(*self.label(cell, size))


class MazeGame(Game):
    """Where the player stands, and the pictures of it."""

    rules: MazeRules
    max_steps: int
    recharged = 0
    penalty = 0  # that the next run will pay, for a reset

    def __init__(self, rules: MazeRules, maze: Maze, percept: Any) -> None:
        self.rules, self.maze = rules, maze
        self.tiles, self.compass = maze.tiles, maze.tiling.compass
        self.goal = {tile for cell in maze.goal for tile in maze.tiling.tiles_of(cell)}
        self.tile, self.facing = maze.tiling.index(maze.start), 2 * HEADINGS.index(maze.heading)
        self.trail = [self.tile]
        self.percept = percept
        self.unmapped: list[tuple[str | None, Any]] = []  # actions and percepts since the last picture
        self._map: Seen | None = None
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

    def known(self) -> Seen:
        """All that the player could have mapped by now. It is kept up only when somebody asks."""
        self._map = self._map or Seen(self.briefing())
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

    @property
    @abstractmethod
    def out_of_steps(self) -> bool:
        """Whether the game was ended by its limit on actions, and not by the player or the battery."""

    @property
    def best_run(self) -> float | None:
        """The cost of the cheapest run from start to goal so far; None before the first."""
        return self.spent if self.tile in self.goal else None

    @abstractmethod
    def explain_score(self) -> str: ...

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
