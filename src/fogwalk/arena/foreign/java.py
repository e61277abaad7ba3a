"""Building and running a bot in Java."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from fogwalk.arena.foreign.build import Compiler, Sources, own_sources
from fogwalk.arena.foreign.machine import tool
from fogwalk.arena.foreign.sources import code_of, home_of, java_package
from fogwalk.arena.isolation import Limits, Program, installation
from fogwalk.core.files.encoding import decode

_QUICK_START = ("-XX:+UseSerialGC", "-XX:-UsePerfData", "-XX:+IgnoreUnrecognizedVMOptions", "-Xshare:auto")


def _javac(files: Sequence[str]) -> list[str]:
    options = [f"-J{flag}" for flag in (*_QUICK_START, "-XX:TieredStopAtLevel=1", "-Xmx1g")]
    options += ["-encoding", "UTF-8", "-nowarn", "-proc:none", "-sourcepath", ".", "-d", "out"]
    return [tool("a Java compiler"), *options, *(f"./{name}" for name in files)]


COMPILER = Compiler(_javac, {"Sample.java": b"class Sample {}"})


def place_of(name: str, code: str) -> str:
    """Where javac looks for a class: under its package's name, wherever its author kept it."""
    return "/".join([*java_package(code), Path(name).name])


def sources_of(entry: Path) -> dict[str, bytes]:
    """A bot's files in UTF-8, each in its place. Of two for one place, the one nearer the entry is taken."""
    home, own = home_of(entry), own_sources(entry, [".java"])
    sources: dict[str, bytes] = {}
    for name in sorted(own, key=lambda name: ((home / name).parent != entry.parent, name.count("/"))):
        sources.setdefault(place_of(name, code_of(home / name)), decode(own[name]).encode())
    return sources


def host_sources(paths: Iterable[Path]) -> dict[str, bytes]:
    return {place_of(path.name, code_of(path)): path.read_bytes() for path in paths}


def files_to_compile(entry: Path, sources: Sources, left_out: Sequence[str] = ()) -> list[list[str]]:
    """The entry, from which javac finds the rest; then its whole package, for classes in others' files."""
    main = place_of(entry.name, code_of(entry))
    package = [
        name
        for name, code in sources.items()
        if Path(name).parent == Path(main).parent and name != main and Path(name).stem not in left_out
        if not re.search(rb"\bclass\s+%s\b" % re.escape(entry.stem.encode()), code)  # an old draft
    ]
    return [[main], [main, *package]]


def class_name(entry: Path) -> str:
    return ".".join([*java_package(code_of(entry)), entry.stem])


def program(build: Path, entry: Path, limits: Limits, *main: str) -> Program:
    java = tool("Java")
    heap = max(limits.memory_mb - 96, 16)  # the rest is for the virtual machine
    options = [f"-Xmx{heap}m", "-Xms16m", "-Xss16m", "-XX:+DisplayVMOutputToStderr", "-Xlog:disable"]
    options += ["-Djava.awt.headless=true", "--add-opens=java.base/java.lang=ALL-UNNAMED"]
    start = [java, *_QUICK_START, *options]
    return Program(
        [*start, "-cp", str(build), *main],
        entry.parent,
        own=[entry.parent],
        tools=[build, *installation(java)],
        self_test=[*start, "-version"],
        build=build,
    )
