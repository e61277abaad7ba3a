"""The AMazeBot expert beside the replanner, and our generators beside the contest's."""

import time
from collections.abc import Iterator
from random import Random
from statistics import mean
from typing import NamedTuple

import fogwalk
from benchmarks.harness import Figure, Setup
from fogwalk.arena.stats import Mean
from fogwalk.core.grid import Size, distances, manhattan, neighbours, spread
from fogwalk.maze.rules.families import FAMILIES, draw_maze
from fogwalk.maze.rules.world import Maze

PREFIXES = dict(zip(FAMILIES, ("CB", "GR", "NS", "RG", "PR", "FM"), strict=True))


class Run(NamedTuple):
    energy: float
    won: bool
    recharged: bool
    seconds: float


def measure(setup: Setup) -> Iterator[Figure]:
    count = setup.count(50, 1)
    for rules in "amazebot", "amazebot-2012":
        run(rules, "expert", own("recursive-growth", 1, 12, 3)[0])  # compiling is not what is timed
        if setup.corpus:
            real = {family: read(setup, f"generated/{PREFIXES[family]}_*")[:count] for family in FAMILIES}
            yield from strength(rules, "the contest's generated mazes", real)
            yield from strength(rules, "drawn mazes", {"": read(setup, "drawn/*")[:count]})
        if rules == "amazebot" or not setup.corpus:
            small = [maze for family in FAMILIES for maze in own(family, count, 29, 3)]
            yield from strength(rules, "our 29x29 mazes", {"": small})
    for family in FAMILIES:
        theirs = read(setup, f"generated/{PREFIXES[family]}_*") if setup.corpus else []
        yield Figure(
            f"{family}: wall %, route, straight, dead ends, islands, reach %",
            statistics(own(family, setup.count(200, 2), 44, 4)),
            f"the contest's: {statistics(theirs)}" if theirs else "",
        )


def own(family: str, count: int, side: int, room_side: int) -> list[Maze]:
    return [draw_maze(Random(seed), Size(side, side), room_side, family) for seed in range(count)]


def read(setup: Setup, pattern: str) -> list[Maze]:
    assert setup.corpus
    return [fogwalk.read_world("amazebot", path) for path in sorted(setup.corpus.glob(f"amazebot/{pattern}"))]


def run(rules: str, bot: str, maze: Maze) -> Run:
    start = time.process_time()
    result = fogwalk.play(rules, bot, world=maze).result
    seconds = time.process_time() - start
    return Run(
        result.extras["energy"], result.outcome == "won", bool(result.extras.get("recharged")), seconds
    )


def strength(rules: str, what: str, groups: dict[str, list[Maze]]) -> Iterator[Figure]:
    pairs = {
        name: [(run(rules, "expert", maze), run(rules, "replanner", maze)) for maze in mazes]
        for name, mazes in groups.items()
    }
    everything = [pair for group in pairs.values() for pair in group]
    yield energy(f"{rules}, {len(everything)} of {what}: energy", everything)
    if len(groups) > 1:
        yield from (energy(f"{rules}, {name}: energy", group) for name, group in pairs.items())
        ours = [run for run, _ in everything]
        seconds = [run.seconds for run in ours]
        yield Figure(f"{rules}: CPU seconds a maze", f"{mean(seconds):.2f}, at most {max(seconds):.2f}")
        if recharged := sum(run.recharged for run in ours):
            yield Figure(f"{rules}: rechargers picked up", f"{recharged} of {len(ours)}")


def energy(what: str, pairs: list[tuple[Run, Run]]) -> Figure:
    saved = Mean()
    for expert, replanner in pairs:
        saved.add(replanner.energy - expert.energy)
    ours, plain = (mean(run.energy for run in runs) for runs in zip(*pairs, strict=True))
    won, plain_won = (sum(run.won for run in runs) for runs in zip(*pairs, strict=True))
    return Figure(
        what,
        f"{ours:,.0f}, {won} won; saves {saved.format()} ({1 - ours / plain:.0%})",
        f"replanner: {plain:,.0f}, {plain_won} won",
    )


def statistics(mazes: list[Maze]) -> str:
    return ", ".join(f"{mean(column):.1f}" for column in zip(*map(describe, mazes), strict=True))


def describe(maze: Maze) -> tuple[float, ...]:
    floor = set(filter(maze.is_floor, maze.size.cells()))
    moves = distances([maze.start], floor.__contains__)
    return (
        100 * (1 - len(floor) / (maze.size.width * maze.size.height)),
        next(far for cell, far in spread([maze.start], floor.__contains__) if cell in maze.goal),
        min(manhattan(maze.start, cell) for cell in maze.goal),
        sum(len(floor.intersection(neighbours(cell))) == 1 for cell in floor),
        islands(set(moves)),
        100 * len(moves) / len(floor),
    )


def islands(floor: set[tuple[int, int]]) -> int:
    """The holes in a connected floor, by Euler's formula."""
    links = sum(((x + 1, y) in floor) + ((x, y + 1) in floor) for x, y in floor)
    squares = sum({(x + 1, y), (x, y + 1), (x + 1, y + 1)} <= floor for x, y in floor)
    return 1 - len(floor) + links - squares
