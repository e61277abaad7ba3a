"""What the audit finds in sound bots, and what it costs."""

import json
from collections.abc import Iterator
from functools import partial

from benchmarks.harness import Figure, Setup, fogwalk, seconds

HEADINGS = "unsound", "missed", "contradictions", "odds"


def measure(setup: Setup) -> Iterator[Figure]:
    worlds, mazes = setup.count(10_000, 100), setup.count(300, 5)
    for rules, bot, games in (
        ("classic", "safe", worlds),
        ("classic", "logician", worlds),
        ("amazebot", "mapper", mazes),
    ):
        lines = fogwalk("audit", "--rules", rules, "--bot", bot, "--games", games, "--json").splitlines()
        flawed = sum(any(json.loads(line)[heading] for heading in HEADINGS) for line in lines)
        yield Figure(f"`{bot}` under `{rules}`: games with a finding", f"{flawed:,} of {len(lines):,}")
    for bot in "safe", "logician", "random":
        games = "--rules", "classic", "--bot", bot, "--games", setup.count(1000, 50)
        audited, played = (seconds(partial(fogwalk, command, *games), 2) for command in ("audit", "run"))
        as_json = seconds(partial(fogwalk, "audit", *games, "--json"), 2)
        yield Figure(
            f"auditing {games[-1]:,} classic games of `{bot}`",
            f"{audited:.1f} s; with `--json`, {as_json:.1f} s",
            f"playing them {played:.1f} s",
        )
