"""Finding disguised copies among real students' agents, and grading again when nothing is new."""

import ast
import os
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from random import Random

from benchmarks._disguises import disguised
from benchmarks.harness import Figure, Setup, fogwalk, seconds
from fogwalk.arena.foreign.starters import starter_files
from fogwalk.arena.grading.similarity import closest_pairs

EXAMPLE = Path(__file__).parents[1] / "examples/class/submissions/examplelate_LATE_103_7009_MyAI.py"


def measure(setup: Setup) -> Iterator[Figure]:
    agents = real_agents(setup)
    if len(agents) >= 10:
        found = [copies_found(agents, Random(seed)) for seed in range(setup.count(10, 1))]
        what = f"of 10 disguised copies among {len(agents)} real UCI agents, those in the 12 closest pairs"
        yield Figure(what, f"{min(found)} in the worst of {len(found)} classes")
    students, games = setup.count(100, 3), setup.count(1000, 10)
    wall, processor = grade_again(students, games)
    yield Figure(
        f"grading {students} students on {games:,} worlds again", f"{wall:.2f} s; {processor:.2f} s of CPU"
    )


def real_agents(setup: Setup) -> list[dict[str, bytes]]:
    """Each comes with the course's own files, as students hand it in."""
    agents = []
    for entry in sorted(setup.peers.glob("*/Wumpus_World_Python_Shell/src/MyAI.py")) if setup.peers else ():
        with suppress(SyntaxError):
            if len(list(ast.walk(ast.parse(entry.read_bytes())))) > 200:  # not the course's empty agent
                agents.append({file.name: file.read_bytes() for file in entry.parent.glob("*.py")})
    return agents


def copies_found(agents: list[dict[str, bytes]], random: Random) -> int:
    work = {f"honest {number}": files for number, files in enumerate(agents)}
    planted = set()
    for name in random.sample(list(work), 10):
        copy = disguised(work[name]["MyAI.py"].decode(errors="replace"), random)
        work[f"copy of {name}"] = work[name] | {"MyAI.py": copy.encode()}
        planted.add((name, f"copy of {name}"))
    return len(planted & {pair.students for pair in closest_pairs(work, starter_files("uci"), 12)})


def grade_again(students: int, games: int) -> tuple[float, float]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        assignment, roster = folder / "a.toml", folder / "roster.csv"
        fogwalk("assign", assignment, "--rules", "uci")
        assignment.write_text(assignment.read_text().replace("secret = 1000", f"secret = {games}"))
        (folder / "class").mkdir()
        for id in range(1000, 1000 + students):
            (folder / "class" / f"student{id}_{id}_9{id}_MyAI.py").write_text(
                f"{EXAMPLE.read_text()}# {id}\n"
            )
        roster.write_text(
            "Student,ID,Section\n" + "".join(f"S {id},{id},A\n" for id in range(1000, 1000 + students))
        )
        command = [
            "grade",
            folder / "class",
            "--assignment",
            assignment,
            "--roster",
            roster,
            "--out",
            folder / "out",
        ]
        fogwalk(*command)
        before = sum(os.times()[2:4])
        wall = seconds(lambda: fogwalk(*command), repeats=3)
        return wall, (sum(os.times()[2:4]) - before) / 3
