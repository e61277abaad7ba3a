"""Both AMazeBot rule sets and their observations, for a batch.

One kernel plays both: under the 2016 rules a bot faces north throughout, and has fewer kinds of action.
"""

from collections.abc import Sequence
from math import hypot
from typing import NamedTuple

import numpy as np

from fogwalk.core.grid import HEADINGS, Size
from fogwalk.maze.rules.amazebot import BUMP
from fogwalk.maze.rules.amazebot_2012 import RECHARGE, SCAN_RANGE, SPRINT, SPRINT_BUMP
from fogwalk.maze.rules.families import FAMILIES
from fogwalk.maze.rules.tiles import OPEN
from fogwalk.maze.rules.world import Maze
from fogwalk.rl.kernels.dice import Packed, lean
from fogwalk.rl.kernels.families import ANY_FAMILY, GOAL, NOWHERE, WALL, generate_mazes, workshop
from fogwalk.rl.kernels.games import (
    DX,
    DY,
    PLAYING,
    TERMINATED,
    TRUNCATED,
    WAIT,
    Array,
    Batch,
    PackedWorlds,
    Step,
    game_record,
    report,
)
from fogwalk.rl.observers.maze import LIT, NONE, capacity, middle
from fogwalk.rl.task import Task

MOVE, LOOK, TURN, POSITION, DIRECTION, LOOK_FAR, DASH, SCAN, PICK_UP, NOTHING = range(10)
MEANINGS = {  # a kind of action, and quarter turns from the heading or, for a position, cells ahead
    **{heading.value: (MOVE, way) for way, heading in enumerate(HEADINGS)},
    **{f"look {heading}": (LOOK, way) for way, heading in enumerate(HEADINGS)},
    **{"forward": (MOVE, 0), "backward": (MOVE, 2)},
    **{"left": (TURN, 3), "right": (TURN, 1), "around": (TURN, 2), "wait": (TURN, 0)},
    **{"look left": (LOOK, 3), "look ahead": (LOOK, 0), "look right": (LOOK, 1)},
    **{"look far": (LOOK_FAR, 0), "sprint": (DASH, 0), "scan": (SCAN, 0), "pick up": (PICK_UP, 0)},
    **{"position": (POSITION, 0), "next position": (POSITION, 1), "direction": (DIRECTION, 0)},
}
FLOORS, WALLS, GOALS, ENERGY, RECHARGER = range(5)  # planes; the bot's come last


class MazeTerms(NamedTuple):
    """The values of the rules that the kernel plays by."""

    meanings: Array  # of each action, with its price
    battery: int
    capacity: int
    has_heading: bool
    limit: int


class Mazes(Batch):
    """`did`, `way`, `tile`, `ok` and `count` tell of the last action; `drawn_` is the bot on its map."""

    GAME = game_record(
        **{"energy": "i8", "facing": "u1", "tile": "u1", "recharged": "?"},
        **{"did": "i1", "way": "u1", "ok": "i1", "count": "i2", "drawn_x": "i2", "drawn_y": "i2"},
    )
    WORLD = np.dtype(
        [(name, "f8") for name in ("goal_x", "goal_y")]
        + [
            (name, "i2")
            for name in ("width", "height", "start_x", "start_y", "heading", "recharger_x", "recharger_y")
        ],
        align=True,
    )

    def __init__(self, task: Task, given: PackedWorlds | None, count: int, limit: int) -> None:
        super().__init__(task, given, count, limit)
        rules = self.rules
        meanings = np.array([(*MEANINGS[action], rules.PRICES[action]) for action in task.actions])
        self.terms = MazeTerms(meanings, rules.battery, capacity(rules), rules.HAS_HEADING, limit)
        self.family = ANY_FAMILY if rules.family is None else list(FAMILIES).index(rules.family)
        self.workshop = workshop(task.largest, rules.ROOM) if self.generates else None

    @classmethod
    def pack(cls, worlds: Sequence[Maze], size: Size) -> PackedWorlds:
        mazes, grids = cls.blank(len(worlds), size)
        for row, maze in enumerate(worlds):
            heading, recharger = HEADINGS.index(maze.heading), maze.recharger or (NOWHERE, NOWHERE)
            mazes[row] = (*middle(maze.goal), *maze.size, *maze.start, heading, *recharger)
            tiles = np.frombuffer(maze.tiles, np.uint8).reshape(maze.tiling.rows, maze.tiling.stride)
            grids[row, : maze.tiling.rows, : maze.tiling.stride] = WALL * (tiles != OPEN)
            for x, y in maze.goal:
                grids[row, y + 1, x + 1] = GOAL
        return mazes, grids

    def generate(self) -> None:
        assert self.workshop
        generate_mazes(self.games, self.worlds, self.grids, self.family, self.workshop)

    def play(self, actions: Array, step: Step) -> None:
        _play(self.games, self.worlds, self.grids, self.terms, actions, step)

    def remember(self, actions: Array, maps: Array) -> None:
        _remember(self.games, self.worlds, self.grids, capacity(self.rules), self.rules.HAS_HEADING, maps)


@lean
def _play(games: Packed, mazes: Packed, grids: Array, terms: MazeTerms, actions: Array, step: Step) -> None:
    meanings, battery, capacity, has_heading, limit = terms
    _fetch(games, grids, meanings, actions)
    for row in range(len(games)):
        game, action, reward = games[row], actions[row], 0
        maze = mazes[game.world]
        if game.due:
            game.x, game.y, game.facing = maze.start_x, maze.start_y, maze.heading * has_heading
            game.energy, game.steps, game.recharged = battery, 0, False
            game.ending, game.did, game.ok = PLAYING, NOTHING, -1
        elif action != WAIT:
            game.steps += 1
            game.did, game.ok = NOTHING, -1
            if game.steps > battery + 1000 + (maze.width + 2) * (maze.height + 2):
                game.ending = TRUNCATED
            elif not _act(game, maze, grids, meanings[np.uintp(action)]):
                game.ending = TERMINATED
            elif (game.tile == GOAL) & ((game.did == MOVE) | (game.did == DASH)):
                game.ending, reward = TERMINATED, game.energy
            elif game.steps >= limit:
                game.ending = TRUNCATED
        _read(game, maze, capacity, has_heading, step.observations[row])
        report(game, reward, step, row)


@lean
def _fetch(games: Packed, grids: Array, meanings: Array, actions: Array) -> None:
    """The tile that each action points at. In a loop this short, the waits for memory overlap."""
    for row in range(len(games)):
        game, action = games[row], actions[row]
        if action != WAIT and not game.due:
            game.tile = _tile(game, grids, (game.facing + meanings[np.uintp(action), 1]) & 3, 1)


@lean
def _tile(game: Packed, grids: Array, way: int, cells: int) -> int:
    x, y = np.uintp(game.x + 1 + cells * DX[way]), np.uintp(game.y + 1 + cells * DY[way])
    return int(grids[game.world, y, x])


@lean
def _act(game: Packed, maze: Packed, grids: Array, meaning: Array) -> bool:
    """Whether there was energy enough."""
    kind, turn, price = meaning[0], meaning[1], meaning[2]
    way = (game.facing + turn) & 3
    ok, count, cells = -1, 0, 0
    if kind <= LOOK:
        ok = game.tile != WALL
        cells, price = (kind == MOVE) * ok, price + (kind == MOVE) * (1 - ok) * (BUMP - price)
    elif kind == POSITION:
        count = turn
    elif kind == LOOK_FAR:
        while _tile(game, grids, way, count + 1) != WALL:
            count += 1
    elif kind == DASH:
        ok, count = _sprint(game, grids)
        cells, price = count, price if ok else SPRINT_BUMP
    elif kind == SCAN:
        count = -1 if game.recharged else _scan(game, maze.recharger_x, maze.recharger_y)
    elif kind == PICK_UP:
        ok = not game.recharged and game.x == maze.recharger_x and game.y == maze.recharger_y
    if price > game.energy:
        return False
    game.energy -= price
    game.x, game.y = game.x + cells * DX[way], game.y + cells * DY[way]
    game.did, game.way, game.ok, game.count = kind, way, ok, count
    if kind == TURN:
        game.facing = way
    elif kind == PICK_UP and ok:
        game.energy, game.recharged = game.energy + RECHARGE, True
    return True


@lean
def _sprint(game: Packed, grids: Array) -> tuple[bool, int]:
    for cells in range(1, SPRINT + 1):
        game.tile = _tile(game, grids, game.facing, cells)
        if game.tile:
            return game.tile == GOAL, cells - (game.tile == WALL)
    return True, SPRINT


@lean
def _scan(game: Packed, x: int, y: int) -> int:
    distance = int(hypot(float(x - game.x), float(y - game.y)) + 0.5)
    return distance if distance <= SCAN_RANGE else -1


@lean
def _read(game: Packed, maze: Packed, capacity: int, has_heading: bool, out: Array) -> None:
    scale = 1 / (maze.width + maze.height)
    out[0], out[1] = maze.start_x * scale, maze.start_y * scale
    out[2], out[3] = maze.goal_x * scale, maze.goal_y * scale
    out[4], out[5], out[6], out[7] = game.energy / capacity, game.ok, NONE, NONE
    if game.did == POSITION:
        out[6] = (game.x + game.count * DX[game.facing]) * scale
        out[7] = (game.y + game.count * DY[game.facing]) * scale
    if has_heading:
        out[8] = game.count * scale if LOOK_FAR <= game.did <= SCAN else NONE
        out[9], out[10] = game.facing / 4 if game.did == DIRECTION else NONE, maze.heading / 4


@lean
def _remember(
    games: Packed, mazes: Packed, grids: Array, capacity: int, has_heading: bool, maps: Array
) -> None:
    here = RECHARGER + has_heading
    for row in range(len(games)):
        game, planes = games[row], maps[row]
        maze, level = mazes[game.world], LIT * game.energy // capacity
        if game.steps == 0:
            _begin_map(maze, grids[game.world], has_heading, planes)
        if planes[ENERGY, 0, 0] != level:
            planes[ENERGY] = level
        planes[here:, game.drawn_y, game.drawn_x] = 0
        planes[here + game.facing, game.y, game.x] = planes[FLOORS, game.y, game.x] = LIT
        game.drawn_x, game.drawn_y = game.x, game.y
        _learn(game, maze, planes)


@lean
def _begin_map(maze: Packed, grid: Array, has_recharger: bool, planes: Array) -> None:
    planes[:] = 0
    planes[WALLS] = LIT
    for y in range(maze.height):
        for x in range(maze.width):
            planes[FLOORS, y, x] = planes[GOALS, y, x] = LIT * (grid[y + 1, x + 1] == GOAL)
            planes[WALLS, y, x], planes[RECHARGER, y, x] = 0, LIT * has_recharger


@lean
def _learn(game: Packed, maze: Packed, planes: Array) -> None:
    """Enter the last answer: floor from `first` to `last` cells along its way, then maybe a wall."""
    first, last, then_wall = 1, 0, game.did != PICK_UP and game.ok == 0
    if game.did == LOOK:
        last = game.ok
    elif game.did == LOOK_FAR:
        last, then_wall = game.count, True
    elif game.did == DASH:
        first = -game.count
    elif game.did == PICK_UP and game.ok:
        planes[RECHARGER] = 0
    elif game.did == PICK_UP:
        planes[RECHARGER, game.y, game.x] = 0
    elif game.did == SCAN:
        for y in range(maze.height):
            for x in range(maze.width):
                if planes[RECHARGER, y, x] and _scan(game, x, y) != game.count:
                    planes[RECHARGER, y, x] = 0
    for cells in range(first, last + 1 + then_wall):
        x, y = game.x + cells * DX[game.way], game.y + cells * DY[game.way]
        if 0 <= x < maze.width and 0 <= y < maze.height:
            planes[WALLS if cells > last else FLOORS, y, x] = LIT
