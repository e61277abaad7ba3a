"""Building and running a bot in Java."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from fogwalk.arena.foreign.build import Compiler, Sources, build, own_sources
from fogwalk.arena.foreign.machine import tool
from fogwalk.arena.foreign.sources import code_of, defines_class, home_of, java_package
from fogwalk.arena.isolation import Limits, Program, installation
from fogwalk.core.bot import BotFault
from fogwalk.core.files.encoding import decode

_QUICK_START = ("-XX:+UseSerialGC", "-XX:-UsePerfData", "-XX:+IgnoreUnrecognizedVMOptions", "-Xshare:auto")
_WITH_COMPASS = "import amazebot2016.*;", "import amazebot2016.*; import amazebot2016.utils.*;"
_OWN_ENGINE = (
    "this agent needs its own edits to the course's engine, but every agent is played by the same engine."
    " Move what you added into a class of your own. Without the edits, the compiler says:"
)


def _javac(files: Sequence[str]) -> list[str]:
    options = [f"-J{flag}" for flag in (*_QUICK_START, "-XX:TieredStopAtLevel=1", "-Xmx1g")]
    options += ["-encoding", "UTF-8", "-nowarn", "-proc:none", "-sourcepath", ".", "-d", "out"]
    return [tool("a Java compiler"), *options, *(f"./{name}" for name in files)]


COMPILER = Compiler(_javac, {"Sample.java": b"class Sample {}"})


class Host(NamedTuple):
    """Our classes that take the place of a course's engine."""

    main: str  # the class to start, which is given the bot's class and a seed
    sources: Sources
    engine: Sequence[str] = ()  # the course's classes of which a bot's own copies are left out
    optional: Sequence[str] = ()  # the course's classes that are compiled only if the bot uses them


def hosted(host: Host, entry: Path, seed: int, limits: Limits, hidden: Iterable[Path]) -> Program:
    """The bot, built together with a host."""
    brought = sources_of(entry)
    own = {name: code for name, code in brought.items() if Path(name).stem not in host.engine}
    main = host.main.replace(".", "/") + ".java"
    try:
        needed = {name: code for name, code in own.items() if Path(name).stem not in host.optional}
        attempts = [[main, *files] for files in files_to_compile(entry, needed)]
        classes = build(COMPILER, {**host.sources, **own}, attempts, hidden)
    except BotFault as fault:
        if own != brought and _builds_alone(entry, brought, hidden):
            raise BotFault(fault.name, f"{_OWN_ENGINE}\n{fault.detail}") from None
        raise
    return program(classes, entry, limits, host.main, class_name(entry), str(seed))


def _builds_alone(entry: Path, sources: Sources, hidden: Iterable[Path]) -> bool:
    try:
        build(COMPILER, sources, files_to_compile(entry, sources), hidden)
    except BotFault:
        return False
    return True


def place_of(name: str, code: str) -> str:
    """Where javac looks for a class: under its package's name, wherever its author kept it."""
    return "/".join([*java_package(code), Path(name).name])


def sources_of(entry: Path) -> dict[str, bytes]:
    """A bot's files in UTF-8, each in its place. Of two for one place, the one nearer the entry is taken."""
    home, own = home_of(entry), own_sources(entry, [".java"])
    sources: dict[str, bytes] = {}
    for name in sorted(own, key=lambda name: ((home / name).parent != entry.parent, name.count("/"))):
        code = decode(own[name]).replace(*_WITH_COMPASS).encode()
        if home / name == entry:
            sources[_place_of_entry(entry)] = code
        else:
            sources.setdefault(place_of(name, code_of(home / name)), code)
    return sources


def _main_class(entry: Path) -> str:
    """The class that the file is named after or, if the file was renamed, its public or first one."""
    if defines_class(entry, re.escape(entry.stem)):
        return entry.stem
    declarations = re.findall(r"^[ \t]*(public\s+)?(?:final\s+)?class\s+(\w+)", code_of(entry), re.MULTILINE)
    return str(max(declarations, key=lambda found: bool(found[0]))[1]) if declarations else entry.stem


def _place_of_entry(entry: Path) -> str:
    return place_of(f"{_main_class(entry)}.java", code_of(entry))


def host_sources(folder: Path) -> dict[str, bytes]:
    paths = [*folder.glob("*.java"), folder.with_name("Channel.java")]
    return {place_of(path.name, code_of(path)): path.read_bytes() for path in paths}


def files_to_compile(entry: Path, sources: Sources) -> list[list[str]]:
    """The entry, from which javac finds the rest; then its whole package, for classes in others' files."""
    main = _place_of_entry(entry)
    package = [
        name
        for name, code in sources.items()
        if Path(name).parent == Path(main).parent and name != main
        if not re.search(rb"\bclass\s+%s\b" % re.escape(Path(main).stem.encode()), code)  # an old draft
    ]
    return [[main], [main, *package]]


def class_name(entry: Path) -> str:
    return ".".join([*java_package(code_of(entry)), _main_class(entry)])


def program(classes: Path, entry: Path, limits: Limits, *main: str) -> Program:
    java = tool("Java")
    heap = max(limits.memory_mb - 96, 16)  # the rest is for the virtual machine
    options = [f"-Xmx{heap}m", "-Xms16m", "-Xss16m", "-XX:+DisplayVMOutputToStderr", "-Xlog:disable"]
    options += ["-Djava.awt.headless=true", "--add-opens=java.base/java.lang=ALL-UNNAMED"]
    start = [java, *_QUICK_START, *options]
    return Program(
        [*start, "-cp", str(classes), *main],
        home_of(entry),
        own=[home_of(entry)],
        tools=[classes, *installation(java)],
        self_test=[*start, "-version"],
        build=classes,
    )
