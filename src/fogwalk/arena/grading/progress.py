"""Results saved block by block, so that a run goes on where the last one stopped."""

import json
import shutil
import sys
from dataclasses import asdict
from functools import cache
from hashlib import blake2b
from pathlib import Path
from typing import Any

from fogwalk.arena.foreign.machine import libraries, machine_suspected
from fogwalk.arena.grading.assignment import Assignment
from fogwalk.arena.grading.results import BlockResults, StudentResults
from fogwalk.arena.grading.secrecy import Secrets
from fogwalk.arena.isolation import Limits
from fogwalk.arena.stats import Tally
from fogwalk.catalog import find_rules
from fogwalk.core.bot import BotFault
from fogwalk.core.errors import InputError, MachineError
from fogwalk.core.files.record_file import parse_records, to_line
from fogwalk.core.files.writing import write_whole
from fogwalk.core.world_source import Schedule

VERSION = 2
NOT_BUILT = "did not build"


class Progress:
    def __init__(self, folder: Path, assignment: Assignment, schedule: Schedule) -> None:
        self.folder, self._schedule, self._secrets = folder, schedule, Secrets(schedule)
        rules = assignment.rules
        worlds = [(file.name, rules.write(file.world)) for file in schedule.files]
        options = {name: getattr(rules, name) for name in rules.OPTIONS + rules.GENERATOR_OPTIONS}
        # Plain values only, and no defaults, so that a later release finds the same saved results.
        chosen = (
            _changed(options, find_rules(rules.name, rules.definition)),
            _changed(asdict(assignment.limits), Limits()),
        )
        rivals = assignment.match().bots[1:]
        game = rules.definition or rules.name
        conditions: list[object] = [game, chosen, rivals, schedule.seed, schedule.games, worlds]
        if assignment.path:
            conditions += [assignment.interface, assignment.entry, "audit" in assignment.parts]
        self._conditions = digest(conditions)

    def save(self, work: str, first: int, block: BlockResults) -> None:
        """`work` is the digest of a student's files, and `first` the index of the block's first game."""
        try:
            write_whole(self._path(work, first), json.dumps({**block, "version": VERSION, "tools": _tools()}))
        except InputError as error:
            raise MachineError(str(error)) from None

    def load(self, work: str, first: int) -> BlockResults | None:
        """None if the block must be played: it is not there, is damaged, or may blame the student wrongly."""
        try:
            block: Any = json.loads(self._path(work, first).read_bytes())
            distinct: Any = block | {"results": set(map(tuple, block["results"]))}
            StudentResults("", Tally()).add(distinct)  # this raises if the block is damaged
            if block["version"] == 1:
                return self._upgraded(block)
            if block["faults"].keys() & {NOT_BUILT, "crashed"} and block["tools"] != _tools():
                return None
            return block if block["version"] == VERSION and "entry" in block else None
        except (OSError, ValueError, TypeError, LookupError, AttributeError):
            return None

    def _path(self, work: str, first: int) -> Path:
        return self.folder / f"{work}-{self._conditions}" / f"{first}.json"

    def _upgraded(self, block: BlockResults) -> BlockResults | None:
        """Version 1 kept failures of the machine and the names of secret worlds, but not the file played."""
        for name, (count, detail) in block["faults"].items():
            was_interrupted = "Interrupt" in detail
            if name == NOT_BUILT or was_interrupted or machine_suspected(BotFault(name, detail)):
                return None
            block["faults"][name] = count, self._secrets.without(detail)
        places = {(file.name, file.part): place for place, file in enumerate(self._schedule.files)}
        for number, (badness, line) in enumerate(block["worst"]):
            (record,) = parse_records([line], "progress", find_rules)
            place = places[record.name, record.part] if places else int(record.name.split()[-1]) - 1
            record = self._secrets.anonymous(record, place * self._schedule.tries)
            block["worst"][number] = badness, to_line(record)
        block["printed"] = self._secrets.without(block["printed"])
        block["entry"] = block["why"] = ""
        return block


def digest(value: object) -> str:
    return blake2b(json.dumps(value, sort_keys=True, default=str).encode(), digest_size=6).hexdigest()


def _changed(values: dict[str, Any], usual: object) -> dict[str, Any]:
    return {name: value for name, value in values.items() if value != getattr(usual, name)}


@cache
def _tools() -> str:
    """It changes with the compilers and the libraries, since other ones may run what these could not."""
    names = ("g++", "clang++", "c++", "gcc", "clang", "cc", "javac", "node", "python2")
    paths = [Path(path).resolve() for path in (sys.executable, *map(shutil.which, names)) if path]
    packages = sorted(path.name for folder in libraries() for path in folder.glob("[!_]*"))
    return digest([[(path, path.stat().st_mtime) for path in paths], packages])
