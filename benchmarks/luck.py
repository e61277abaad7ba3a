"""How many games the luck-adjusted score saves."""

from collections.abc import Iterator
from statistics import fmean, stdev, variance

from benchmarks.harness import Figure, Setup, run_games


def measure(setup: Setup) -> Iterator[Figure]:
    yield saving("classic", "safe", setup.count(1_000_000, 2000))
    yield saving("uci", "safe", setup.count(10_000, 200))
    yield saving("robot", "safe", setup.count(10_000, 200))


def saving(rules: str, bot: str, games: int) -> Figure:
    played = run_games(rules, bot, "--games", games, "--seed", 1, "--adjusted")
    raw, adjusted = ([game[key] for game in played] for key in ("score", "adjusted"))

    def interval(scores: list[float]) -> str:
        return f"{fmean(scores):.1f} ± {1.96 * stdev(scores) / games**0.5:.1f}"

    ours = (
        f"{interval(adjusted)}: {variance(raw) / variance(adjusted):.1f} times fewer games for the same error"
    )
    return Figure(f"adjusted mean of {bot} under {rules}, {games:,} games", ours, f"raw mean {interval(raw)}")
