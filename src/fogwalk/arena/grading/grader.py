"""Playing every submission on the same worlds."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, replace
from functools import cached_property
from itertools import takewhile
from pathlib import Path

from fogwalk.arena.bot_files import BotFiles
from fogwalk.arena.foreign import detect
from fogwalk.arena.foreign.choice import STARTER
from fogwalk.arena.foreign.machine import machine_suspected
from fogwalk.arena.grading.assignment import Assignment
from fogwalk.arena.grading.audits import Audits, add_counts
from fogwalk.arena.grading.intake.submissions import Submission, drop_copies_of_fogwalk, fingerprint
from fogwalk.arena.grading.lesson_marks import check_lessons
from fogwalk.arena.grading.progress import Progress
from fogwalk.arena.grading.results import NOT_RUN, PRINTS_KEPT, WORST_KEPT, BlockResults, StudentResults
from fogwalk.arena.grading.secrecy import Secrets
from fogwalk.arena.match import Block, Match, Played, forfeit_each, play_each
from fogwalk.arena.runner import blocks, fixed_block_size, hopeless
from fogwalk.arena.stats import Tally
from fogwalk.arena.workers import Workers
from fogwalk.core.bot import BotFault
from fogwalk.core.errors import InputError, MachineError
from fogwalk.core.files.record_file import to_line
from fogwalk.core.game import Result
from fogwalk.core.world_source import Schedule


class Grader:
    def __init__(
        self, assignment: Assignment, schedule: Schedule, folder: Path, hidden: Sequence[Path] = ()
    ) -> None:
        """Progress is kept in `folder`. No bot may see the `hidden` paths."""
        self.assignment, self.schedule = assignment, schedule
        self.match = assignment.match(*hidden)
        self.progress = Progress(folder, assignment, schedule)
        self.stop_at: float | None = None  # by time.monotonic(); no game is begun after it
        self._secrets = Secrets(schedule)

    @cached_property
    def fault_result(self) -> Result:
        """What a game is worth to a bot that cannot play."""
        (played,) = forfeit_each(self.match, [self.schedule[0]], BotFault(NOT_RUN))
        return played.record.result

    def grade_all(
        self, submissions: Sequence[Submission], workers: Workers, advance: Callable[[float], None]
    ) -> Iterator[StudentResults]:
        # A thread for each student in progress keeps every worker busy; the threads only wait.
        threads = ThreadPoolExecutor(workers.count)
        try:
            yield from threads.map(lambda submission: self.grade(submission, workers, advance), submissions)
        finally:
            threads.shutdown(wait=False, cancel_futures=True)

    def grade(
        self, submission: Submission, workers: Workers, advance: Callable[[float], None]
    ) -> StudentResults:
        graded = StudentResults(submission.student, Tally(self.schedule.tries))
        files = BotFiles()
        try:
            files = submission.load()
            if self.assignment.limits.withhold:
                drop_copies_of_fogwalk(files)
            graded.fingerprint = fingerprint(files)
            for block in self._blocks(graded, files, workers):
                graded.add(block)
                advance(len(block["results"]))
        except (MachineError, InputError) as error:
            advance(len(self.schedule) - graded.tally.games)
            graded.forget_games()
            cause = self._secrets.without(str(error))
            if isinstance(error, MachineError):
                graded.machine_failure = cause
            else:
                graded.add_refusal(cause, self.fault_result, len(self.schedule))
        if self.assignment.lessons and not graded.machine_failure:
            self._check_lessons(graded, files)
        return graded

    def _check_lessons(self, graded: StudentResults, files: BotFiles) -> None:
        hidden, saved_in = tuple(self.match.hidden), self.progress.folder
        try:
            graded.lessons = check_lessons(self.assignment, files, graded.entry, hidden, saved_in)
        except MachineError as error:
            graded.forget_games()
            graded.machine_failure = self._secrets.without(str(error))

    def _blocks(self, graded: StudentResults, files: BotFiles, workers: Workers) -> Iterator[BlockResults]:
        """The saved blocks, then the rest as they are played. Blocks are saved in order."""
        work, size = files.digest(), fixed_block_size(self.schedule)
        firsts = range(0, len(self.schedule), size)
        loaded = (self.progress.load(work, first) for first in firsts)
        saved = [block for block in takewhile(bool, loaded) if block]
        if len(saved) == len(firsts) and saved[0]["entry"]:
            graded.entry, graded.why = saved[0]["entry"], saved[0]["why"]
            yield from saved
            return
        with files.unpacked() as folder:
            try:
                kind, entry, why = detect(
                    folder, self.match.rules, self.assignment.interface, self.assignment.entry
                )
                graded.entry = entry.relative_to(folder).as_posix()
                graded.why = why if "passed over" in why or STARTER in why else ""
                if saved and graded.why and saved[0]["entry"] != graded.entry:
                    saved = []  # another file may have been played
                yield from saved
                match = replace(self.match, bots=(f"{kind}:{entry}", *self.match.bots[1:]))
                rest = firsts[len(saved) :]
                for first, games in zip(rest, self._play(match, rest, workers), strict=False):
                    block = self._summarise(graded, games, folder, first)
                    if self.stop_at is None:  # or the block may have been cut short
                        self.progress.save(work, first, block)
                    graded.played_now += len(block["results"])
                    yield block
            except MachineError as error:
                raise MachineError(_relative(str(error), folder)) from None
            except InputError as error:
                raise InputError(_relative(str(error), folder)) from None

    def _play(self, match: Match, firsts: range, workers: Workers) -> Iterator[Iterable[Played]]:
        rest = blocks(match, self.schedule, firsts.step, firsts.start)
        if fault := hopeless(match, self.schedule, workers if self.stop_at is None else None):
            yield from (forfeit_each(*block, fault) for block in rest)
        elif self.stop_at is None:
            yield from workers.play(rest)
        else:
            for block in rest:
                yield _play_until(self.stop_at, block)
                if time.monotonic() > self.stop_at:
                    return

    def _summarise(
        self, graded: StudentResults, games: Iterable[Played], folder: Path, first: int
    ) -> BlockResults:
        block = BlockResults(entry=graded.entry, why=graded.why, results=[], faults={}, worst=[], printed="")
        sign = 1 if self.match.rules.LOWER_IS_BETTER else -1
        records, audits = [], Audits()
        for index, played in enumerate(games, first):
            record = played.record
            faults = tuple(fault._replace(detail=_relative(fault.detail, folder)) for fault in record.faults)
            record = self._secrets.anonymous(replace(record, faults=faults).knowing(record.result), index)
            records.append(record)
            if played.audit:
                audits.add(played.audit, record.name)
            block["results"].append((record.outcome, record.score, record.steps))
            printed = self._secrets.without(_relative(played.printed, folder))
            block["printed"] = (block["printed"] + printed)[:PRINTS_KEPT]
            if fault := record.fault:
                if cause := machine_suspected(fault):
                    raise MachineError(f"{cause}\n{fault.detail}")
                add_counts(block["faults"], {fault.name: (1, fault.detail)})
        records.sort(key=lambda record: -sign * record.score)
        block["worst"] = [(sign * record.score, to_line(record)) for record in records[:WORST_KEPT]]
        if audits.games:
            block["audits"] = asdict(audits)
        return block


def _play_until(stop_at: float, block: Block) -> Iterator[Played]:
    for played in play_each(*block):
        yield played
        if time.monotonic() > stop_at:
            return


def _relative(text: str, folder: Path) -> str:
    """The text without the temporary folder that a submission was unpacked in."""
    return text.replace(f"{folder}/", "").replace(f"{folder}\\", "").replace(str(folder), "the submission")
