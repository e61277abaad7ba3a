"""Which world each game is played on: one from a file, or one that its seed makes."""

import os
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from fogwalk.core.errors import InputError, Tell
from fogwalk.core.files.text import Source, explained
from fogwalk.core.files.writing import write_whole
from fogwalk.core.game import Rules
from fogwalk.core.seeds import game_seed


class WorldSource(NamedTuple):
    name: str = ""
    seed: int = 0  # of this one game
    world: Any = None  # None leaves it to the seed
    part: int | None = None  # which of a file's several worlds, from 1
    folder: Path | None = None  # that holds the file called `name`
    puzzle: bool = False  # whether the player is told that it needs no guess

    @property
    def path(self) -> Path | None:
        """It is made only when asked for, as ten thousand paths would delay the start of a run."""
        return self.folder and self.folder / self.name

    def world_under(self, rules: Rules[Any]) -> Any:
        return rules.generate(Random(self.seed)) if self.world is None else self.world


@dataclass(frozen=True)
class Schedule:
    """The games of a run, made only when asked for: a million take no memory."""

    seed: int
    games: int
    files: Sequence[WorldSource] = ()  # played in turn, and again from the top if need be
    tries: int = 1  # how many times in a row each is played

    def __len__(self) -> int:
        return self.games * self.tries

    def __getitem__(self, index: int) -> WorldSource:
        index //= self.tries
        seed = game_seed(self.seed, index)
        if self.files:
            file = self.files[index % len(self.files)]
            # No folder, as it is slow to send to a worker.
            return WorldSource(file.name, seed, file.world, file.part)
        return WorldSource(f"seed-{self.seed}-{index:06d}", seed)

    def __iter__(self) -> Iterator[WorldSource]:
        return map(self.__getitem__, range(len(self)))

    def path_of(self, seed: int | None) -> Path | None:
        """The file that the game with this seed was played on."""
        games = (index for index in range(self.games) if game_seed(self.seed, index) == seed)
        return self.files[next(games) % len(self.files)].path if self.files else None


class FileWorlds(NamedTuple):
    """What came of reading one file."""

    worlds: Sequence[Any] = ()
    notes: Collection[str] = ()
    error: str = ""


Spread = Callable[[Callable[[str], FileWorlds], list[str]], Iterable[FileWorlds]]


def read_worlds(
    rules: Rules[Any], paths: Sequence[Path], tell: Tell, spread: Spread = map
) -> list[WorldSource]:
    """The worlds in some files and folders. A stray file in a folder is named and skipped.

    `spread` maps over the names of a folder's files, and may share them among processes.
    """
    schedule: list[WorldSource] = []
    noted: dict[str, list[str]] = {}

    def keep(folder: Path, name: str, reading: FileWorlds) -> None:
        for part, world in enumerate(reading.worlds, 1):
            schedule.append(WorldSource(name, 0, world, part if len(reading.worlds) > 1 else None, folder))
        for note in reading.notes:
            noted.setdefault(note, []).append(name)

    for path in paths:
        with explained(path):
            entries = sorted(os.listdir(path)) if path.is_dir() else None  # noqa: PTH208 (names are quicker)
        if entries is None:
            keep(path.parent, path.name, _read(rules, path))
            continue
        before = len(schedule)
        for name, reading in zip(entries, spread(partial(_read_entry, rules, path), entries), strict=True):
            keep(path, name, reading)
            if reading.error:
                tell(f"skipped {reading.error}")
        if len(schedule) == before:
            raise InputError(f"{path}: no {rules.name} worlds in this folder")
    for note, names in sorted(noted.items()):
        tell(f"{_some(names)}: {note}")
    return schedule


def _read(rules: Rules[Any], path: Path) -> FileWorlds:
    source = Source.open(path)
    worlds = rules.read(source)
    return FileWorlds(worlds, {*source.notes, *filter(None, map(rules.obstacle, worlds))})


def _read_entry(rules: Rules[Any], folder: Path, name: str) -> FileWorlds:
    path = folder / name
    try:
        return _read(rules, path) if path.is_file() else FileWorlds(error=f"{path}: not a file")
    except InputError as error:
        return FileWorlds(error=str(error))


def save_world(rules: Rules[Any], world: Any, format: str, path: Path) -> list[Path]:
    """Write the world's file, and any that its format keeps beside it; which those were."""
    content, companions = rules.write(world, format), rules.write_beside(world, format, path.name)
    write_whole(path, content)
    for name, text in companions.items():
        write_whole(path.with_name(name), text)
    return [path, *map(path.with_name, companions)]


def _some(names: list[str]) -> str:
    return ", ".join(names) if len(names) <= 3 else f"{names[0]} and {len(names) - 1:,} more files"
