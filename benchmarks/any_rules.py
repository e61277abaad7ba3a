"""Odds and `safe` under rules other than the textbook's."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from time import process_time

from benchmarks.harness import Figure, Setup
from fogwalk import play
from fogwalk.core.grid import Size
from fogwalk.core.record import Record
from fogwalk.wumpus.bots.safe import SafeCave
from fogwalk.wumpus.reasoning import worlds
from fogwalk.wumpus.reasoning.belief import Belief
from fogwalk.wumpus.reasoning.knowledge import follow, knowledge_at
from fogwalk.wumpus.reasoning.tangles import TooWide
from fogwalk.wumpus.rules.cave import CLASSIC
from fogwalk.wumpus.rules.variant import Arrows, Placement
from tests.wumpus.random_rules import random_rules

THREE = Placement(sizes=((Size(10, 10), 1),), wumpuses=3, golds=3)
APART = {"wumpus_in_pit": False, "gold_in_pit": False, "gold_with_wumpus": False}
TEN_BY_TEN = {
    "pits at 0.05": THREE,
    "8 pits": replace(THREE, pit_count=8),
    "8 pits, one thing to a cell": replace(THREE, pit_count=8, **APART),
}
SIZES = [Size(4, 4), Size(5, 3), Size(3, 4), Size(5, 5)]


def measure(setup: Setup) -> Iterator[Figure]:
    yield from odds_on_ten_by_ten(setup)
    yield from safe_under_random_rules(setup)


def odds_on_ten_by_ten(setup: Setup) -> Iterator[Figure]:
    for name, placement in TEN_BY_TEN.items():
        rules = replace(CLASSIC, pits=0.05, placement=placement, arrows=Arrows(3))
        times = []
        for seed in range(setup.count(40, 1)):
            for _, knowledge in follow(play(rules, SafeCave, seed=seed)):
                worlds._counting.cache_clear()
                cold = knowledge.copy()
                cold._worlds.clear()
                start = process_time()
                _ = Belief(cold).death
                times.append(1000 * (process_time() - start))
        times.sort()
        figure = f"median {times[len(times) // 2]:.1f} ms, 99% within {times[len(times) * 99 // 100]:.1f} ms"
        yield Figure(
            f"odds from scratch, 10x10, 3 wumpuses, 3 golds, {name}; {len(times):,} positions", figure
        )


def safe_under_random_rules(setup: Setup) -> Iterator[Figure]:
    """Ten games under each rule set. In a quarter of the rule sets the wumpuses move."""
    still, moving = Counter[str](), Counter[str]()
    for seed in range(setup.count(10_000, 3)):
        rules = random_rules(seed, SIZES, moving=(0,) * 9 + (1, 2, 3))
        tally = moving if rules.movement.wumpus_moves_every else still
        for game in range(10):
            record = play(rules, SafeCave, seed=10 * seed + game)
            tally["games"] += 1
            tally[kind_of_death(record) if record.outcome == "died" else record.outcome] += 1
    faults = still["fault"] + moving["fault"]
    deaths = still["games"] - sum(still[outcome] for outcome in ("won", "left", "exhausted", "fault"))
    yield Figure(
        f"safe in {still['games']:,} games under random rules with still wumpuses",
        f"dies {deaths}, faults {faults}",
    )
    yield Figure(
        f"safe in {moving['games']:,} games under random rules with moving wumpuses",
        f"dies {moving['avoidable']} with a safe action left, {moving['forced']} with none by the exact odds,"
        f" {moving['unproved']} with none that it could prove safe, where the odds are estimates",
    )


def kind_of_death(record: Record) -> str:
    """By the exact odds, which share no code with the tracks that `safe` goes by."""
    knowledge = knowledge_at(record)
    try:
        belief = Belief(knowledge)
        is_forced = all(None in belief.outcomes(action) for action in record.rules.actions)
    except TooWide:
        return "unproved"
    return "forced" if is_forced else "avoidable"
