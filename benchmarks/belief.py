"""How fast the exact odds and the reasons come, and how the safe bots fare."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations, islice, permutations, product
from math import prod
from random import Random

from benchmarks.harness import Figure, Setup, seconds
from fogwalk import play
from fogwalk.catalog import find_rules
from fogwalk.core.files.text import Line, Source
from fogwalk.core.grid import Cell, Size
from fogwalk.wumpus.formats.positions import Position, read_puzzles
from fogwalk.wumpus.reasoning.belief import Belief
from fogwalk.wumpus.reasoning.knowledge import follow
from fogwalk.wumpus.reasoning.odds import pits
from fogwalk.wumpus.review.no_guess import DIFFICULTIES, grade
from fogwalk.wumpus.review.positions import puzzle_hint
from fogwalk.wumpus.rules.world import Board, Percept

WINNABLE = {0: 182, 1: 1938, 2: 8452, 3: 21854}  # 4x4 robot boards that need no risk, by number of pits


def measure(setup: Setup) -> Iterator[Figure]:
    yield from puzzles(setup)
    yield from positions_in_games(setup)
    yield from safe_bots(setup)
    yield from no_guess_shares(setup)


def cold(puzzle: Position) -> float:
    """Milliseconds for all that `explain --json` prints, odds and reasons, with nothing remembered."""

    def explain() -> None:
        pits._sweep.cache_clear()
        puzzle_hint(puzzle).to_json()

    return 1000 * seconds(explain, repeats=3)


def breezy(size: Size, cells: list[Cell]) -> Position:
    return Position(size, dict.fromkeys(cells, Percept(breeze=True)), 0.2, Line(1, ""))


def staircase(side: int) -> Position:
    """Breezes up a diagonal: one tangle, with a suspect on either hand of each."""
    return breezy(Size(side, side), [(x, x) for x in range(side)])


def chequerboard(width: int, height: int, on: Size) -> Position:
    return breezy(on, [(x + 1, y + 1) for x, y in Size(width, height).cells() if (x + y) % 2 == 0])


def frontier(puzzle: Position) -> list[Cell]:
    return sorted(
        {near for cell in puzzle.readings for near in puzzle.size.around(cell)} - set(puzzle.readings)
    )


def enumerate_frontier(puzzle: Position) -> dict[Cell, float]:
    """The textbook's way, for a puzzle whose visited cells are all breezy."""
    cells, weights, total = frontier(puzzle), Counter[Cell](), 0.0
    breezes = [puzzle.size.around(cell) for cell in puzzle.readings]
    for choice in product((False, True), repeat=len(cells)):
        dug = {cell for cell, is_pit in zip(cells, choice, strict=True) if is_pit}
        if not any(map(dug.isdisjoint, breezes)):
            weight = prod(puzzle.pits if is_pit else 1 - puzzle.pits for is_pit in choice)
            weights.update(dict.fromkeys(dug, weight))
            total += weight
    return {cell: weights[cell] / total for cell in cells}


def puzzles(setup: Setup) -> Iterator[Figure]:
    if setup.corpus:
        times = [cold(each) for each in read_puzzles(Source.open(setup.corpus / "misio/2019_02_medium.in"))]
        yield Figure(f"explain, slowest of the {len(times)} medium misio grids", f"{max(times):.1f} ms")
    small, large = staircase(setup.count(10, 6)), Size(30, 30)
    plain = f"plain enumeration: {1000 * seconds(lambda: enumerate_frontier(small)):,.0f} ms"
    yield Figure(f"explain, a frontier of {len(frontier(small))} cells", f"{cold(small):.1f} ms", plain)
    for shape, puzzle in ("a band", chequerboard(28, 5, large)), ("a square", chequerboard(12, 13, large)):
        what = f"explain, 30x30, {len(frontier(puzzle))} frontier cells tangled in {shape}"
        yield Figure(what, f"{cold(puzzle):.0f} ms")


def positions_in_games(setup: Setup) -> Iterator[Figure]:
    for name in "classic", "uci", "robot":
        records = [play(name, "safe", seed=seed) for seed in range(setup.count(200, 10))]
        known = [knowledge.copy() for record in records for _, knowledge in follow(record)]
        taken = seconds(lambda known=known: [Belief(knowledge).death for knowledge in known])
        yield Figure(f"odds for every cell, in a game of {name}", f"{1000 * taken / len(known):.2f} ms")


def robot_boards(pit_count: int) -> Iterator[Board]:
    size = Size(4, 4)
    for wumpus, gold in permutations(size.cells()[1:], 2):
        for dug in combinations([cell for cell in size.cells()[1:] if cell not in (wumpus, gold)], pit_count):
            yield Board(size, frozenset(dug), wumpus, gold)


def safe_bots(setup: Setup) -> Iterator[Figure]:
    for pit_count, winnable in islice(WINNABLE.items(), setup.count(4, 1)):
        ends = Counter(play("robot", "safe", world=board).outcome for board in robot_boards(pit_count))
        what = f"safe on all {ends.total():,} robot boards with {pit_count} pit{'s' * (pit_count != 1)}"
        yield Figure(
            what, f"wins {ends['won']:,}, dies {ends['died']}", f"winnable without risk: {winnable:,}"
        )
    if setup.corpus:
        records = [
            play("uci", "safe", world=path) for path in sorted((setup.corpus / "uci/worlds").iterdir())
        ]
        mean, deaths = sum(r.score for r in records) / len(records), sum(r.outcome == "died" for r in records)
        yield Figure(f"safe on the {len(records):,} UCI worlds", f"mean {mean:.1f}, dies {deaths}")


def no_guess_shares(setup: Setup) -> Iterator[Figure]:
    boards = setup.count(5000, 50)
    for rules in map(find_rules, ("classic", "uci", "robot", "race")):
        grades = (grade(rules, rules.generate(Random(seed))) for seed in range(boards))
        counts = Counter(each.difficulty for each in grades if each)
        shares = ", ".join(f"{level} {counts[level] / boards:.1%}" for level in DIFFICULTIES if counts[level])
        yield Figure(f"{rules.name} boards that need no guess, of {boards:,}", shares)
