"""The maze bots' energy and scores, and the planner's speed beside replanning with `pathfinding`."""

import time
from collections.abc import Iterator, Sequence
from importlib.util import find_spec
from statistics import mean

from benchmarks.harness import Figure, Setup
from fogwalk.catalog import find_bot, find_rules
from fogwalk.core.bot import Entrant
from fogwalk.core.game import Outcome
from fogwalk.core.grid import heading_to
from fogwalk.core.play_loop import PlayLoop
from fogwalk.core.record import Record
from fogwalk.core.world_source import Schedule, WorldSource, read_worlds
from fogwalk.maze.bots.explorer import Explorer
from fogwalk.maze.rules.base import MazeRules

AMAZEBOT = find_rules("amazebot")
UNLIMITED = AMAZEBOT.with_options(battery=10**9)
REPLANNER = find_bot("amazebot", "replanner")
PEER_PATIENCE = 20  # seconds that the peer is given on a 512x512 map


class FromScratch(Explorer):
    """`replanner` with the `pathfinding` package's A*, run again whenever a wall blocks the route."""

    def explore(self) -> Iterator[str]:
        from pathfinding.core.grid import Grid
        from pathfinding.finder.a_star import AStarFinder

        deadline, finder = time.process_time() + PEER_PATIENCE, AStarFinder()
        grid = Grid(*self.map.size)
        while not self.map.at_goal and time.process_time() < deadline:
            here = self.map.cell
            goal = min(self.map.goal, key=lambda cell: abs(cell[0] - here[0]) + abs(cell[1] - here[1]))
            path, _ = finder.find_path(grid.node(*here), grid.node(*goal), grid)
            for node in path[1:]:
                heading = heading_to(self.map.cell, (node.x, node.y))
                if not (yield from self.look(heading)):
                    node.walkable = False
                    break
                yield from self.move(heading)


def measure(setup: Setup) -> Iterator[Figure]:
    peer = Entrant("pathfinding", FromScratch) if find_spec("pathfinding") else None
    mazes = _schedule(setup, AMAZEBOT.with_options(size="44x44"), "amazebot/generated", 300)
    _play(AMAZEBOT, mazes[:1], REPLANNER)  # loads the compiled search
    for name in ("amazebot", "amazebot-2012"):
        yield from _energies(find_rules(name), mazes, _origin(setup))
    mouse = find_rules("micromouse")
    for folder in ("classic", "halfsize") if setup.corpus else ("classic",):
        schedule = [
            world_source
            for world_source in _schedule(setup, mouse, f"micromouse/{folder}", 140)
            if world_source.world.solvable()
        ]
        yield _mouse_scores(mouse, schedule, f"{_origin(setup)} {folder}")
    yield _speed(mazes, peer)
    yield from _big_maps(setup, peer)
    yield from _growth(setup)


def _origin(setup: Setup) -> str:
    return "real" if setup.corpus else "generated"


def _schedule(setup: Setup, rules: MazeRules, folder: str, count: int) -> list[WorldSource]:
    if setup.corpus:
        return read_worlds(rules, [setup.corpus / folder], lambda note: None)[:: setup.count(1, 50)]
    return [
        WorldSource(world=world_source.world_under(rules))
        for world_source in Schedule(0, setup.count(count, 4))
    ]


def _play(rules: MazeRules, schedule: Sequence[WorldSource], bot: Entrant) -> tuple[list[Record], float]:
    """The games, and the CPU seconds that each took on average."""
    start = time.process_time()
    records = [PlayLoop(rules, world_source, [bot]).play() for world_source in schedule]
    return records, (time.process_time() - start) / len(schedule)


def _wins(records: Sequence[Record]) -> str:
    return f"{sum(record.outcome is Outcome.WON for record in records)} of {len(records)} won"


def _energies(rules: MazeRules, schedule: Sequence[WorldSource], origin: str) -> Iterator[Figure]:
    least = (
        f"{mean(rules.least_energy(world_source.world) for world_source in schedule):,.0f} with a full map"
    )
    for bot in ("random", "wall-follower", "mapper", "replanner"):
        records, _ = _play(rules, schedule, find_bot(rules.name, bot))
        energy = mean(record.result.extras["energy"] for record in records)
        what = f"`{bot}` under `{rules.name}`: mean energy on {origin} 44x44 mazes"
        yield Figure(what, f"{energy:,.0f} ({_wins(records)})", least)


def _mouse_scores(rules: MazeRules, schedule: Sequence[WorldSource], origin: str) -> Figure:
    expert, plain = (_play(rules, schedule, find_bot(rules.name, bot))[0] for bot in ("expert", "replanner"))
    best = mean(rules.best_score(rules.least_energy(world_source.world)) for world_source in schedule)
    return Figure(
        f"`expert` under `micromouse`: mean score on solvable {origin} mazes",
        f"{mean(record.score for record in expert):.1f} ({_wins(expert)})",
        f"{best:.1f} with a full map; `replanner` {mean(record.score for record in plain):.1f}",
    )


def _speed(schedule: Sequence[WorldSource], peer: Entrant | None) -> Figure:
    ours = min(_play(AMAZEBOT, schedule, REPLANNER)[1] for _ in range(3))
    beside = f"{1000 * _play(AMAZEBOT, schedule[::3], peer)[1]:.0f} ms with `pathfinding`" if peer else ""
    return Figure("`replanner`: mean CPU time for a whole 44x44 game", f"{1000 * ours:.1f} ms", beside)


def _big_maps(setup: Setup, peer: Entrant | None) -> Iterator[Figure]:
    if not setup.corpus or setup.quick:
        return
    for name in ("random512-20-0", "maze512-1-0"):
        schedule = read_worlds(UNLIMITED, [setup.corpus / "movingai" / f"{name}.map"], lambda note: None)
        (ours,), seconds = _play(UNLIMITED, schedule, REPLANNER)
        beside = ""
        if peer:
            (theirs,), their_seconds = _play(UNLIMITED, schedule, peer)
            ended = "" if theirs.outcome is Outcome.WON else f", stopped after {theirs.steps:,} actions"
            beside = f"{their_seconds:.1f} s with `pathfinding`{ended}"
        yield Figure(f"`replanner` crosses `{name}`", f"{seconds:.2f} s, {ours.steps:,} actions", beside)


def _growth(setup: Setup) -> Iterator[Figure]:
    """If time keeps in step with exploring, the time for each action stays level as mazes grow."""
    for side in (44, 128, 256, 512)[: setup.count(4, 1)]:
        rules = UNLIMITED.with_options(size=str(side), family="circuit-board")
        schedule = [WorldSource(world=world_source.world_under(rules)) for world_source in Schedule(0, 5)]
        records, seconds = _play(rules, schedule, REPLANNER)
        actions = mean(record.steps for record in records)
        what = f"`replanner`: time for each action on {side}x{side} circuit boards"
        yield Figure(what, f"{1e6 * seconds / actions:.1f} µs ({actions:,.0f} actions a game)")
