"""Other people's bots: that they score as under their own engines, and who wins."""

import csv
import json
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from statistics import mean

from benchmarks.harness import Figure, Game, Setup, run_games
from fogwalk import read_records
from fogwalk.arena.foreign import detect
from fogwalk.catalog import find_rules

UCI_AGENTS = ("ssmasood+worldai", "yahowang+Wumpus-World-Game-AI")
BROKEN_AGENTS = (
    "truongbvinh+Wumpus_AI",
    "Grendle44+wump",
    "beagle1998+Wumpus_World",
    "lujohn+cs171_wumpus_world_project",
)
AMAZEBOTS = ("myles-lake+Amazebot2016", "mh11wi+AMazeBot")
MICE = {  # cells and turns to the first arrival on apec2018
    "Anoshsv+Maze-solver": "198/83",
    "MUJ660151+MicroMouse": "196/77",
    "sohamroy19+a-maze-jerry": "258/111",
    "SlimRunner+mms-floodfill": "196/77",
}

# Run in an agent's folder, this plays each world with the copy of UCI's engine that lies there.
OWN_ENGINE = """
import contextlib, io, json, pathlib, sys
from World import World
scores = {}
for path in sorted(pathlib.Path(sys.argv[1]).iterdir()):
    with contextlib.redirect_stdout(io.StringIO()), path.open(newline="\\r\\n") as file:
        try: scores[path.name] = World(file=file).run()
        except Exception: scores[path.name] = None
print(json.dumps(scores))
"""


def measure(setup: Setup) -> Iterator[Figure]:
    yield from amazebots(setup)
    if setup.corpus:
        with tempfile.TemporaryDirectory() as scratch:
            folder = copies(uci_worlds(setup, setup.corpus), 1, Path(scratch, "once"))
            yield from uci_agents(setup, setup.corpus, folder)
            yield from broken_agents(setup, folder)
            yield from mice(setup, setup.corpus, Path(scratch, "record.jsonl"))


def uci_worlds(setup: Setup, corpus: Path) -> list[Path]:
    return sorted((corpus / "uci" / "worlds").iterdir())[: setup.count(2000, 100)]


def copies(worlds: list[Path], times: int, folder: Path) -> Path:
    folder.mkdir()
    for copy in range(times):
        for world in worlds:
            shutil.copy(world, folder / f"{copy or ''}{world.name}")
    return folder


def present(setup: Setup, names: tuple[str, ...]) -> list[tuple[str, Path]]:
    return [(name.partition("+")[0], folder) for name in names if (folder := setup.peer(name))]


def mean_score(played: list[Game]) -> str:
    faults = Counter(game["fault"] for game in played if "fault" in game)
    return f"{mean(game['score'] for game in played):,.1f}" + "".join(
        f", {name} on {n:,}" for name, n in faults.items()
    )


def uci_agents(setup: Setup, corpus: Path, worlds: Path) -> Iterator[Figure]:
    with (corpus / "uci" / "students.csv").open() as file:
        known = {row["world"]: row for row in csv.DictReader(file)}
    results = {name: run_games("uci", f"uci:{folder}", worlds) for name, folder in present(setup, UCI_AGENTS)}
    for name, played in results.items():
        same = sum(game["score"] == int(known[game["name"]][name]) for game in played)
        yield Figure(f"{name}'s UCI agent: worlds scored as by UCI's engine", f"{same:,} of {len(played):,}")
    if results:
        yield against("uci", "UCI worlds, mean score", results, worlds)


def against(rules: str, what: str, results: dict[str, list[Game]], *arguments: object) -> Figure:
    played = run_games(rules, "expert", *arguments)
    others = "; ".join(f"{name} {mean_score(theirs)}" for name, theirs in results.items())
    return Figure(f"`expert` on {len(played):,} {what}", mean_score(played), others)


def source_folder(agent: Path) -> Path:
    return Path(detect(agent, find_rules("uci"))[1]).parent


def broken_agents(setup: Setup, worlds: Path) -> Iterator[Figure]:
    for name, folder in present(setup, BROKEN_AGENTS):
        played = run_games("uci", f"uci:{folder}", worlds)
        command = [sys.executable, "-B", "-c", OWN_ENGINE, worlds]
        own = subprocess.run(
            command, cwd=source_folder(folder), stdin=subprocess.DEVNULL, capture_output=True
        )
        scores = json.loads(own.stdout or "{}")  # an agent that does not import leaves none
        same = sum(
            scores.get(game["name"]) == (None if "fault" in game else game["score"]) for game in played
        )
        beside = f"UCI's engine gives the same score, or fails too, on {same:,} of {len(played):,}"
        yield Figure(f"{name}'s broken UCI agent: mean score", mean_score(played), beside)


def amazebots(setup: Setup) -> Iterator[Figure]:
    mazes = "--games", setup.count(200, 6)
    if results := {
        name: run_games("amazebot", f"amazebot:{path}", *mazes) for name, path in present(setup, AMAZEBOTS)
    }:
        yield against("amazebot", "generated 29×29 mazes, mean energy left", results, *mazes)


def mice(setup: Setup, corpus: Path, record_file: Path) -> Iterator[Figure]:
    classic = sorted((corpus / "micromouse" / "classic").iterdir())
    apec = next(path for path in classic if path.stem == "apec2018")
    sample = [path for path in classic if not path.stem.startswith("001")][
        :: setup.count(5, 50)
    ]  # 001 has no route
    results = {}
    for peer, listed in MICE.items():
        for name, folder in present(setup, (peer,)):
            run_games("micromouse", f"mms:{folder}", apec, "--record", record_file)
            (record,) = read_records(record_file)
            first = next(game.percept.stats.total for game in record.replay() if game.percept.stats.best)
            what = f"{name}'s mms bot: cells/turns to its first arrival on apec2018"
            yield Figure(what, f"{first.distance:g}/{first.turns}", f"{listed} expected")
            results[name] = run_games("micromouse", f"mms:{folder}", *sample)
    if results:
        yield against("micromouse", "contest mazes, mean mms score (lower is better)", results, *sample)
