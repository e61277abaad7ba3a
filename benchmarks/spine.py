"""Start-up, the readable engine beside UCI's, and the race's characters."""

import io
import json
import os
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import fogwalk as library
from benchmarks.harness import Figure, Setup, fogwalk, seconds
from fogwalk.catalog import find_rules
from fogwalk.core.bot import Entrant
from fogwalk.core.play_loop import PlayLoop
from fogwalk.core.world_source import WorldSource


def measure(setup: Setup) -> Iterator[Figure]:
    yield Figure("`fogwalk --help`", f"{seconds(lambda: fogwalk('--help'), 5):.2f} s")
    with tempfile.TemporaryDirectory() as cache:
        env = os.environ | {"FOGWALK_CACHE": cache}
        first, later = (seconds(lambda: fogwalk("demo", env=env)) for _ in range(2))
    yield Figure(
        "`fogwalk demo` without its animation, first and later runs", f"{first:.1f} s, {later:.1f} s"
    )
    if setup.corpus and (peer := setup.peer("edyounis+Wumpus_World_Student")):
        yield from engines(setup.corpus, peer / "Wumpus_World_Python_Shell" / "src")
    games = setup.count(10_000, 100)
    for name in ("nick", "ki", "fooker"):
        records = [library.play("race", name, seed=seed, wild=True) for seed in range(games)]
        shares = {
            word: sum(record.outcome == word for record in records) / games
            for word in ("won", "draw", "died")
        }
        bumps = sum(game.percept.bump for record in records for game in record.replay())
        shown = ", ".join(f"{word} {share:.1%}" for word, share in shares.items())
        yield Figure(f"`{name}` alone on {games:,} wild boards", f"{shown}; {bumps} bumps")


def engines(corpus: Path, source: Path) -> Iterator[Figure]:
    """Each engine's own play loop, with a bot that only repeats a trace's actions."""
    sys.path.insert(0, str(source))
    import World as theirs
    from Agent import Agent

    traces = [json.loads(line) for line in (corpus / "uci" / "traces.jsonl").read_text().splitlines()]
    words = dict(zip(("left", "right", "forward", "shoot", "grab", "climb"), Agent.Action, strict=True))
    their_actions = [[words[word] for word in trace["actions"]] for trace in traces]
    script = iter(())

    class Repeater(library.Bot):
        def act(self, percept: object) -> str:
            return next(script)

    class TheirRepeater:
        def getAction(self, *percept: bool) -> object:
            return next(script)

    def play_ours() -> None:
        nonlocal script
        entrants = [Entrant("", Repeater)]
        for trace in traces:
            script = iter(trace["actions"])
            world_source = WorldSource(world=find_rules("uci").read(library.Source(trace["world"]))[0])
            assert PlayLoop(find_rules("uci"), world_source, entrants).play().score == trace["score"]

    def play_theirs() -> None:
        nonlocal script
        for trace, actions in zip(traces, their_actions, strict=True):
            script = iter(actions)
            assert theirs.World(file=io.StringIO(trace["world"], newline="\r\n")).run() == trace["score"]

    theirs.MyAI = TheirRepeater
    times = [(seconds(play_ours), seconds(play_theirs)) for _ in range(20)]
    ours, peer = (min(column) for column in zip(*times, strict=True))
    yield Figure(
        "reading and playing the 400 UCI traces",
        f"{ours * 1000:.0f} ms ({ours / peer:.2f} times)",
        f"UCI's Python engine {peer * 1000:.0f} ms",
    )
