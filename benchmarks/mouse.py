"""The micromouse expert at each length of sight, beside kerikun11's contest mouse.

The peer's folder must hold its own CMake build, with the targets `example_main` and `MazeLib`. The first runs
its search. The second finds the route that is fastest in seconds, by the peer's model of a real mouse.
"""

import re
import subprocess
import sys
from collections.abc import Iterable, Iterator
from dataclasses import replace
from importlib import import_module
from itertools import groupby, pairwise
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

import fogwalk
from benchmarks.harness import Figure, Setup
from fogwalk.core.grid import EAST, HEADINGS, NORTH, SOUTH, WEST, Cell, heading_to
from fogwalk.core.record import Record
from fogwalk.maze.reasoning.map import Map
from fogwalk.maze.rules.micromouse import MICROMOUSE
from fogwalk.maze.rules.tiles import OPEN, UNKNOWN, WALL
from fogwalk.maze.rules.world import Maze
from fogwalk.maze.search.best_routes import best_run

SIGHTS = {"without limit": None, "2 half steps": 2, "only the walls beside it": 1}


class Peer:
    def __init__(self, build: Path, scratch: Path) -> None:
        self.program, self.file = build / "examples" / "main" / "example_main", scratch / "maze.txt"
        sys.path.append(str(build / "pybind11"))
        self.library = import_module("MazeLib")

    def run(self, maze: Maze) -> str:
        """It waits for a key at each step, and writes a log to the folder that it runs in."""
        self.file.write_text(MICROMOUSE.write(maze, "micromouse"))
        command = [self.program, self.file]
        done = subprocess.run(command, input=b"", capture_output=True, cwd=self.file.parent, check=True)
        return done.stdout.decode()

    def search(self, maze: Maze) -> list[Cell]:
        """The cells of its search, from the start and back to it."""
        poses = re.findall(r"Pose: \( *(\d+), *(\d+),", self.run(maze))
        cells = [maze.start, *((int(x), int(y)) for x, y in poses), maze.start]
        return [cell for cell, _ in groupby(cells)]

    def fastest_route(self, maze: Maze) -> list[Cell]:
        self.file.write_text(MICROMOUSE.write(maze, "micromouse"))
        theirs, cells = self.library.Maze(), [maze.start]
        theirs.parse(str(self.file))
        for way in self.library.StepMapSlalom().calcShortestDirections(theirs):
            cells.append((EAST, NORTH, WEST, SOUTH)[int(way) // 2].ahead(cells[-1]))
        return cells

    def milliseconds(self, maze: Maze, route: list[Cell]) -> int:
        """The program times only the route that it finds, so it gets a maze with no other."""
        tiles = maze.tiling.blank(WALL)
        for here, there in pairwise(route):
            tiles[maze.tiling.gate(here, heading_to(here, there))] = OPEN
        for gate in sides(maze, maze.goal):
            if {maze.tiling.cell(gate), maze.tiling.edge(gate)[1].ahead(maze.tiling.cell(gate))} <= maze.goal:
                tiles[gate] = maze.tiles[gate]
        return int(re.findall(r"\(diag\): (\d+)", self.run(replace(maze, tiles=bytes(tiles))))[0])

    def holds_fastest(self, maze: Maze, known: bytes | bytearray) -> bool:
        """Whether a map has a route that is as fast as any in the maze."""
        charted = replace(maze, tiles=bytes(known).replace(bytes([UNKNOWN]), bytes([WALL])))
        found, fastest = self.fastest_route(charted), self.fastest_route(maze)
        return found == fastest or self.milliseconds(maze, found) <= self.milliseconds(maze, fastest)


def measure(setup: Setup) -> Iterator[Figure]:
    if setup.corpus:
        paths = sorted(setup.corpus.glob("micromouse/classic/*"))[:: setup.count(1, 50)]
        mazes = [maze for path in paths if (maze := fogwalk.read_world("micromouse", path)).solvable()]
    else:
        mazes = [fogwalk.play("micromouse", "mapper", seed=seed).world for seed in range(setup.count(132, 2))]
    folder = setup.peer("kerikun11+micromouse-maze-library/build")
    with TemporaryDirectory() as scratch:
        peer = folder and Peer(folder.resolve(), Path(scratch))
        beside = ""
        if peer:
            games, maps = zip(*(replay(maze, peer.search(maze)) for maze in mazes), strict=True)
            beside = f"kerikun11: {summary(games, maps, peer)}"
        for words, sight in SIGHTS.items():
            games = [fogwalk.play("micromouse", "expert", world=maze, sight=sight) for maze in mazes]
            maps = [game.final().known().tiles for game in games]
            yield Figure(
                f"`expert` on {len(mazes)} mazes, seeing {words}", summary(games, maps, peer), beside
            )


def summary(games: list[Record], maps: list[bytearray], peer: Peer | None) -> str:
    score = f"mean score {mean(game.score for game in games):.1f}"
    if peer is None:
        return score
    holding = sum(peer.holds_fastest(game.world, known) for game, known in zip(games, maps, strict=True))
    return f"{score}; its map holds the fastest route in {holding}"


def replay(maze: Maze, cells: list[Cell]) -> tuple[Record, bytearray]:
    """The peer's search under our rules, each straight as one move, then our best run on the map it made."""
    actions, facing = [], maze.heading
    for heading, straight in groupby(heading_to(*pair) for pair in pairwise(cells)):
        actions += [*MICROMOUSE.go(facing, heading)[:-1], f"forward {len(list(straight))}"]
        facing = heading
    known = Map(MICROMOUSE.start(maze).briefing())
    for gate in sides(maze, cells):
        known.learn(gate, maze.tiles[gate])
    run = best_run(known.charted())
    turn = (run.map.facing - 2 * HEADINGS.index(facing)) % 8
    actions += ["right"] * (turn // 2) + ["right 45"] * (turn % 2)
    game = Record(MICROMOUSE, maze, (*actions, *(move.action for move in run.moves()), "stop"))
    assert not any(state.percept.crashed for state in game.replay())
    return game, known.tiles


def sides(maze: Maze, cells: Iterable[Cell]) -> set[int]:
    return {maze.tiling.gate(cell, way) for cell in cells for way in HEADINGS}
