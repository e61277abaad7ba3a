"""Playing every submission on the same worlds, saving each block of games as it arrives."""

import json
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, dataclass, field, replace
from hashlib import blake2b
from pathlib import Path
from typing import Any, TypedDict

from fogwalk.arena.foreign import Limits, detect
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
from fogwalk.core.game import Outcome, Result
from fogwalk.core.world_source import Schedule

VERSION = 2
WORST_KEPT = 5
PRINTS_KEPT = 4000  # characters
NOT_RUN = "not run"


class Sheet(TypedDict):
    """What is saved of one block of games."""

    version: int
    results: list[tuple[str, float, int]]  # outcome, score and steps
    faults: dict[str, tuple[int, str]]  # by name: how many, and the first one's detail
    worst: list[tuple[float, str]]  # badness, and the record as a line
    printed: str


@dataclass
class Paper:
    """One student's results."""

    student: str
    tally: Tally
    entry: str = ""  # the file that was taken for the bot
    fingerprint: str = ""
    scores: Counter[float] = field(default_factory=Counter)
    faults: dict[str, tuple[int, str]] = field(default_factory=dict)
    worst: list[tuple[float, str]] = field(default_factory=list)
    printed: str = ""
    played_now: int = 0  # games that no earlier run had saved

    def add(self, sheet: Sheet) -> None:
        for outcome, score, steps in sheet["results"]:
            self.tally.add(Result(Outcome(outcome), score, steps))
            self.scores[round(score)] += 1
        for name, (count, detail) in sheet["faults"].items():
            before, first = self.faults.get(name, (0, detail))
            self.faults[name] = before + count, first
        self.worst = sorted([*self.worst, *sheet["worst"]], key=lambda game: -game[0])[:WORST_KEPT]
        self.printed = (self.printed + sheet["printed"])[:PRINTS_KEPT]


class Exam:
    def __init__(self, match: Match, schedule: Schedule, folder: Path) -> None:
        """Each submission takes the first seat of `match`. Progress is kept in `folder`."""
        self.match, self.schedule, self.folder = match, schedule, folder
        self.secrets = Secrets(schedule)
        rules = match.rules
        worlds = [(world_source.name, rules.write(world_source.world)) for world_source in schedule.files]
        options = {name: getattr(rules, name) for name in rules.OPTIONS + rules.GENERATOR_OPTIONS}
        # Plain values only, and no defaults, so that a later release finds the same saved results.
        chosen = _unusual(options, find_rules(rules.name)), _unusual(asdict(match.limits), Limits())
        terms = rules.name, chosen, match.bots[1:], schedule.seed, schedule.games, worlds
        self.terms = blake2b(json.dumps(terms, sort_keys=True).encode(), digest_size=6).hexdigest()

    def sit_all(
        self, submissions: Sequence[Submission], workers: Workers, advance: Callable[[float], None]
    ) -> Iterator[Paper]:
        # A thread for each student in progress keeps every worker busy; the threads only wait.
        threads = ThreadPoolExecutor(workers.count)
        try:
            yield from threads.map(lambda submission: self._sit(submission, workers, advance), submissions)
        finally:
            threads.shutdown(wait=False, cancel_futures=True)

    def _sit(self, submission: Submission, workers: Workers, advance: Callable[[float], None]) -> Paper:
        paper = Paper(submission.student, Tally(self.schedule.tries))
        try:
            bot_files = submission.load()
            paper.fingerprint = fingerprint(bot_files)
            saved = self.folder / f"{bot_files.digest()}-{self.terms}"
            with bot_files.unpacked() as folder:
                for sheet in self._sheets(paper, folder, saved, workers):
                    paper.add(sheet)
                    advance(len(sheet["results"]))
        except InputError as error:
            # This is never saved: the cause may be this machine's, such as a missing compiler.
            paper = Paper(submission.student, Tally(self.schedule.tries))
            for block in blocks(self.match, self.schedule, fixed_block_size(self.schedule)):
                paper.add(
                    self._sheet(forfeit_each(*block, BotFault(NOT_RUN, str(error))), None, paper.tally.games)
                )
                advance(len(block.schedule))
        return paper

    def _sheets(self, paper: Paper, folder: Path, saved: Path, workers: Workers) -> Iterator[Sheet]:
        """The saved blocks, then the rest as they are played. Blocks are saved in order."""
        size, done = fixed_block_size(self.schedule), 0
        try:
            kind, entry = detect(folder, self.match.rules)
            paper.entry = Path(entry).relative_to(folder).as_posix()
            while done < len(self.schedule) and (sheet := _read_sheet(saved / f"{done}.json")):
                yield sheet if sheet["version"] == VERSION else self._upgraded(sheet)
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
                sheet = self._sheet(games, folder, done)
                _save_sheet(saved / f"{done}.json", sheet)
                paper.played_now += len(sheet["results"])
                yield sheet
                done += size
        except InputError as error:
            raise InputError(_relative(str(error), folder)) from None

    def _sheet(self, games: Iterable[Played], folder: Path | None, first: int) -> Sheet:
        sheet = Sheet(version=VERSION, results=[], faults={}, worst=[], printed="")
        sign, records = 1 if self.match.rules.LOWER_IS_BETTER else -1, []
        for index, (record, _, printed) in enumerate(games, first):
            faults = tuple(fault._replace(detail=_relative(fault.detail, folder)) for fault in record.faults)
            shown = replace(record, faults=faults).knowing(record.result)
            records.append((sign * record.score, self.secrets.anonymous(shown, index)))
            sheet["results"].append((record.outcome, record.score, record.steps))
            sheet["printed"] = (sheet["printed"] + self.secrets.without(_relative(printed, folder)))[
                :PRINTS_KEPT
            ]
            if fault := records[-1][1].fault:
                count, detail = sheet["faults"].get(fault.name, (0, fault.detail))
                sheet["faults"][fault.name] = count + 1, detail
        worst = sorted(records, key=lambda game: -game[0])[:WORST_KEPT]
        sheet["worst"] = [(badness, to_line(record)) for badness, record in worst]
        return sheet

    def _upgraded(self, sheet: Sheet) -> Sheet:
        """Version 1 kept the names of worlds from files, and whatever a bot said."""
        places = {(file.name, file.part): place for place, file in enumerate(self.schedule.files)}
        for number, (badness, line) in enumerate(sheet["worst"]):
            (record,) = parse_records([line], "progress", find_rules)
            place = places[record.name, record.part] if places else int(record.name.split()[-1]) - 1
            sheet["worst"][number] = (
                badness,
                to_line(self.secrets.anonymous(record, place * self.schedule.tries)),
            )
        for name, (count, detail) in sheet["faults"].items():
            sheet["faults"][name] = count, self.secrets.without(detail)
        sheet["printed"] = self.secrets.without(sheet["printed"])
        return sheet


def _unusual(values: dict[str, Any], usual: object) -> dict[str, Any]:
    return {name: value for name, value in values.items() if value != getattr(usual, name)}


def _relative(text: str, folder: Path | None) -> str:
    """The text without the temporary folder that a submission was unpacked in."""
    for prefix, instead in ((f"{folder}/", ""), (f"{folder}\\", ""), (str(folder), "the submission")):
        text = text.replace(prefix, instead) if folder else text
    return text


def _save_sheet(path: Path, sheet: Sheet) -> None:
    try:
        write_whole(path, json.dumps(sheet))
    except InputError as error:
        raise OSError(str(error)) from None  # a full disk stops the run; it is no fault of the student's


def _read_sheet(path: Path) -> Sheet | None:
    try:
        sheet: Any = json.loads(path.read_bytes())
        Paper("", Tally()).add(sheet)
    except (OSError, ValueError, TypeError, LookupError, AttributeError):
        return None  # not there yet, or damaged: the block is played again
    return sheet if sheet.get("version") in (1, VERSION) else None
