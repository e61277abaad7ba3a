"""Playing every submission on the same worlds, saving each block of games as it arrives."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, replace
from hashlib import blake2b
from pathlib import Path
from typing import Any

from fogwalk.arena.foreign import Limits, detect
from fogwalk.arena.grading.results import NOT_RUN, PRINTS_KEPT, WORST_KEPT, BlockResults, StudentResults
from fogwalk.arena.grading.secrecy import Secrets
from fogwalk.arena.grading.submissions import Submission, fingerprint
from fogwalk.arena.match import Match, Played, forfeit_each
from fogwalk.arena.runner import blocks, fixed_block_size, hopeless
from fogwalk.arena.stats import Tally
from fogwalk.arena.workers import Workers
from fogwalk.catalog import find_rules
from fogwalk.core.bot import BotFault
from fogwalk.core.errors import InputError
from fogwalk.core.files.record_file import parse_records, to_line
from fogwalk.core.files.writing import write_whole
from fogwalk.core.world_source import Schedule

VERSION = 2


class Grader:
    def __init__(self, match: Match, schedule: Schedule, folder: Path) -> None:
        """Each submission takes the first seat of `match`. Progress is kept in `folder`."""
        self.match, self.schedule, self.folder = match, schedule, folder
        self.secrets = Secrets(schedule)
        rules = match.rules
        worlds = [(world_source.name, rules.write(world_source.world)) for world_source in schedule.files]
        options = {name: getattr(rules, name) for name in rules.OPTIONS + rules.GENERATOR_OPTIONS}
        # Plain values only, and no defaults, so that a later release finds the same saved results.
        chosen = _changed(options, find_rules(rules.name)), _changed(asdict(match.limits), Limits())
        conditions = rules.name, chosen, match.bots[1:], schedule.seed, schedule.games, worlds
        self.conditions = blake2b(json.dumps(conditions, sort_keys=True).encode(), digest_size=6).hexdigest()

    def grade_all(
        self, submissions: Sequence[Submission], workers: Workers, advance: Callable[[float], None]
    ) -> Iterator[StudentResults]:
        # A thread for each student in progress keeps every worker busy; the threads only wait.
        threads = ThreadPoolExecutor(workers.count)
        try:
            yield from threads.map(lambda submission: self._grade(submission, workers, advance), submissions)
        finally:
            threads.shutdown(wait=False, cancel_futures=True)

    def _grade(
        self, submission: Submission, workers: Workers, advance: Callable[[float], None]
    ) -> StudentResults:
        graded = StudentResults(submission.student, Tally(self.schedule.tries))
        try:
            bot_files = submission.load()
            graded.fingerprint = fingerprint(bot_files)
            saved = self.folder / f"{bot_files.digest()}-{self.conditions}"
            with bot_files.unpacked() as folder:
                for block in self._blocks(graded, folder, saved, workers):
                    graded.add(block)
                    advance(len(block["results"]))
        except InputError as error:
            # This is never saved: the cause may be this machine's, such as a missing compiler.
            graded = StudentResults(submission.student, Tally(self.schedule.tries))
            forfeits = forfeit_each(self.match, self.schedule, BotFault(NOT_RUN, str(error)))
            graded.add(self._summarise(forfeits, None, 0))
            advance(len(self.schedule))
        return graded

    def _blocks(
        self, graded: StudentResults, folder: Path, saved: Path, workers: Workers
    ) -> Iterator[BlockResults]:
        """The saved blocks, then the rest as they are played. Blocks are saved in order."""
        size, done = fixed_block_size(self.schedule), 0
        try:
            kind, entry, _ = detect(folder, self.match.rules)
            graded.entry = Path(entry).relative_to(folder).as_posix()
            while done < len(self.schedule) and (block := self._load(saved / f"{done}.json")):
                yield block
                done += size
            if done >= len(self.schedule):
                return
            match = replace(self.match, bots=(f"{kind}:{entry}", *self.match.bots[1:]))
            rest = blocks(match, self.schedule, size, done)
            if fault := hopeless(match, self.schedule, workers):
                results: Iterable[Iterable[Played]] = (forfeit_each(*block, fault) for block in rest)
            else:
                results = workers.play(rest)
            for games in results:
                block = self._summarise(games, folder, done)
                _save(saved / f"{done}.json", block)
                graded.played_now += len(block["results"])
                yield block
                done += size
        except InputError as error:
            raise InputError(_relative(str(error), folder)) from None

    def _summarise(self, games: Iterable[Played], folder: Path | None, first: int) -> BlockResults:
        block = BlockResults(results=[], faults={}, worst=[], printed="")
        sign, records = 1 if self.match.rules.LOWER_IS_BETTER else -1, []
        for index, (record, _, printed) in enumerate(games, first):
            faults = tuple(fault._replace(detail=_relative(fault.detail, folder)) for fault in record.faults)
            shown = replace(record, faults=faults).knowing(record.result)
            records.append((sign * record.score, self.secrets.anonymous(shown, index)))
            block["results"].append((record.outcome, record.score, record.steps))
            block["printed"] = (block["printed"] + self.secrets.without(_relative(printed, folder)))[
                :PRINTS_KEPT
            ]
            if fault := records[-1][1].fault:
                count, detail = block["faults"].get(fault.name, (0, fault.detail))
                block["faults"][fault.name] = count + 1, detail
        worst = sorted(records, key=lambda game: -game[0])[:WORST_KEPT]
        block["worst"] = [(badness, to_line(record)) for badness, record in worst]
        return block

    def _load(self, path: Path) -> BlockResults | None:
        try:
            block: Any = json.loads(path.read_bytes())
            StudentResults("", Tally()).add(block)
            if block["version"] == 1:
                return self._upgraded(block)
            return block if block["version"] == VERSION else None
        except (OSError, ValueError, TypeError, LookupError, AttributeError):
            return None  # not there yet, or damaged: the block is played again

    def _upgraded(self, block: BlockResults) -> BlockResults:
        """Version 1 kept the names of worlds from files, and whatever a bot said."""
        places = {(file.name, file.part): place for place, file in enumerate(self.schedule.files)}
        for number, (badness, line) in enumerate(block["worst"]):
            (record,) = parse_records([line], "progress", find_rules)
            place = places[record.name, record.part] if places else int(record.name.split()[-1]) - 1
            block["worst"][number] = (
                badness,
                to_line(self.secrets.anonymous(record, place * self.schedule.tries)),
            )
        for name, (count, detail) in block["faults"].items():
            block["faults"][name] = count, self.secrets.without(detail)
        block["printed"] = self.secrets.without(block["printed"])
        return block


def _changed(values: dict[str, Any], usual: object) -> dict[str, Any]:
    return {name: value for name, value in values.items() if value != getattr(usual, name)}


def _relative(text: str, folder: Path | None) -> str:
    """The text without the temporary folder that a submission was unpacked in."""
    for prefix, instead in ((f"{folder}/", ""), (f"{folder}\\", ""), (str(folder), "the submission")):
        text = text.replace(prefix, instead) if folder else text
    return text


def _save(path: Path, block: BlockResults) -> None:
    try:
        write_whole(path, json.dumps({"version": VERSION, **block}))
    except InputError as error:
        raise OSError(str(error)) from None  # a full disk stops the run; it is no fault of the student's
