"""The editor's side of the server: from paint to a world and a verdict, and from a file to paint."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Annotated, Any

from pydantic import BaseModel, Field

from fogwalk.catalog import find_rules, rule_names
from fogwalk.core.errors import InputError
from fogwalk.core.files.guess_rules import guess_rules
from fogwalk.core.files.text import Source
from fogwalk.core.game import Rules, parse_size
from fogwalk.core.grid import HEADINGS, Cell, Heading, Size
from fogwalk.core.scene import degrees
from fogwalk.maze.rules.base import MazeRules
from fogwalk.maze.rules.tiles import OPEN, WALL, Tiling
from fogwalk.maze.rules.world import Maze
from fogwalk.web.frames import Reel
from fogwalk.web.jobs import list_records
from fogwalk.web.setups import MAX_MAZE_SIDE, Setup, Word, check_size, max_side, pack
from fogwalk.wumpus.review.no_guess import grade
from fogwalk.wumpus.rules.base import WumpusRules
from fogwalk.wumpus.rules.world import Board

Places = Mapping[str, list[Cell]]  # the cells that hold each mark

_MAX_PAINT = 4 * MAX_MAZE_SIDE**2


class Draft(BaseModel):
    """A world as it is painted, which may not be a lawful one yet."""

    rules: Word
    size: tuple[int, int]
    marks: Annotated[list[tuple[int, int, Word]], Field(max_length=_MAX_PAINT)]
    walls: Annotated[list[tuple[int, int, Heading]], Field(max_length=_MAX_PAINT)] = []
    facing: Annotated[int, Field(ge=0, lt=360)] = 0


def judge(draft: Draft) -> dict[str, Any]:
    """The world's picture and link, whether it can be won, and whether without guessing."""
    rules = find_rules(draft.rules)
    try:
        world = _world(rules, draft)
    except InputError as error:
        return {"problem": str(error)}
    verdict = _shown(rules, world) | {"obstacle": rules.obstacle(world)}
    if isinstance(rules, WumpusRules) and not verdict["obstacle"]:
        graded = grade(rules, world)
        verdict["grade"] = graded and graded._asdict()
    return verdict


def show(setup: Setup) -> dict[str, Any]:
    return _shown(setup.chosen_rules(), setup.world_source().world)


def write(setup: Setup, format: str) -> str | bytes:
    return setup.chosen_rules().write(setup.world_source().world, format)


def open_file(data: bytes, name: str, preferred: str) -> dict[str, Any]:
    """The games in a file of records, or the first world in a file of worlds."""
    source = Source(data, name)
    try:
        is_records = any(re.match(r'\{\s*"', line.text) for line in source.lines[:10])
    except InputError:
        is_records = False  # a micromouse maze may be binary
    if is_records:
        return list_records(source)
    rules = guess_rules(source, map(find_rules, dict.fromkeys([preferred, *rule_names()])), ask=False)
    worlds = rules.read(source)
    check_size(rules, rules.start(worlds[0]).scene().size, name)
    more = [f"this is the first of {len(worlds):,} worlds"] if len(worlds) > 1 else []
    return {"rules": rules.name, "world": pack(rules, worlds[0]), "notes": source.notes + more}


def _shown(rules: Rules[Any], world: Any) -> dict[str, Any]:
    scene = rules.start(world, rules.MAX_PLAYERS).scene()
    frame = Reel().of_scene(scene)
    if isinstance(world, Maze):  # the editor keeps a heading even under rules that have none
        frame["pieces"] = [[*world.start, degrees(world.heading), True, 0]]
    return {"frame": frame, "world": pack(rules, world)}


def _world(rules: Rules[Any], draft: Draft) -> Any:
    size = parse_size(draft.size, max_side(rules))
    places: dict[str, list[Cell]] = defaultdict(list)
    for x, y, mark in draft.marks:
        if size.holds((x, y)):
            places[mark].append((x, y))
    if isinstance(rules, WumpusRules):
        return _board(rules, size, places)
    if isinstance(rules, MazeRules):
        return _maze(rules, size, places, draft)
    raise InputError(f"the editor cannot paint {rules.name} worlds")


def _board(rules: WumpusRules, size: Size, places: Places) -> Board:
    board = Board(size, frozenset(places["pit"]), _only(places, "wumpus"), _only(places, "gold"))
    if cause := rules.misfit(board):
        raise InputError(cause)
    return rules.read(Source(rules.write(board), "this world"))[0]


def _maze(rules: MazeRules, size: Size, places: Places, draft: Draft) -> Maze:
    start, goal, heading = _only(places, "start"), frozenset(places["goal"]), HEADINGS[draft.facing // 90]
    if start is None or not goal:
        raise InputError(f"a maze needs a {'goal' if start else 'start'}: paint one")
    if rules.THIN:
        tiling = Tiling(size, thin=True)
        tiles = tiling.blank(OPEN)
        for gate in _gates(tiling, draft):
            tiles[gate] = WALL
        maze = Maze(tiling, bytes(tiles), start, goal, heading)
    else:
        walls = set(places["wall"])
        rows = [[cell in walls for cell in row] for row in reversed(size.rows())]
        maze = Maze.of_blocks(rows, start, goal, heading, _only(places, "recharger"))
    return rules.read(Source(rules.write(maze), "this maze"))[0]


def _gates(tiling: Tiling, draft: Draft) -> Iterator[int]:
    return (tiling.gate((x, y), side) for x, y, side in draft.walls if tiling.size.holds((x, y)))


def _only(places: Places, mark: str) -> Cell | None:
    return next(iter(places[mark]), None)
