"""The advisor's log: a record on a board that fits the readings, with one more key to resume from."""

import json
import warnings
from itertools import count
from pathlib import Path
from typing import Any

from fogwalk.core.errors import InputError, Tell, prefixed, quote
from fogwalk.core.files.record_file import to_line
from fogwalk.core.files.text import Line, Source, explained, is_fence
from fogwalk.core.files.titles import skipped
from fogwalk.core.files.writing import cache_dir, write_whole
from fogwalk.core.grid import Heading
from fogwalk.core.record import Record
from fogwalk.robot.advice import Advice
from fogwalk.robot.advisor import WORDS, Advisor, Bookmark, Turn
from fogwalk.robot.stand_in import stand_in
from fogwalk.wumpus.reasoning.routes import cells_along
from fogwalk.wumpus.rules.robot import MOVES, ROBOT, SHOTS

VERSION = 1
NAME = "a board that fits the readings"
SAYINGS = (*WORDS, *map(str, range(16)))
MAX_ACTIONS = 300  # in one piece of advice: more than the largest board has cells


def record_of(advisor: Advisor) -> Record:
    """The run up to its last reading or, once it is over, to its end."""
    _, knowledge, _, done, advice = advisor.now
    board = stand_in(knowledge) or stand_in(advisor.turns[-2].knowledge)
    assert board is not None
    game, actions = advisor.rules.start(board), done + advice.actions * (advice.expects == "nothing")
    for action in actions:
        if game.outcome is None:
            game.step(action)
    return Record(advisor.rules, board, actions[: game.steps], name=NAME, bot="advisor")


def to_text(advisor: Advisor) -> str:
    turns = [{"said": turn.said, "actions": turn.advice.actions} for turn in advisor.turns[1:]]
    run = {"version": VERSION, "size": str(advisor.size), "facing": advisor.turns[0].facing, "turns": turns}
    run |= {"link": advisor.bookmark._asdict()} if advisor.bookmark else {}
    return json.dumps(json.loads(to_line(record_of(advisor))) | {"advisor": run}) + "\n"


def read_log(source: Source) -> Advisor:
    text = source.text
    try:
        start = text.index("{")
        data, end = json.JSONDecoder().raw_decode(text, start)
        if "{" in text[end:]:  # saving would drop them
            raise InputError("this holds several games, and a log holds one")
        _report_other_lines(source, start, end)
        return _resumed(data)
    except InputError as error:
        raise source.error(str(error)) from None
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        raise source.error("this is not a log that `fogwalk advise` wrote, or it is damaged") from None


def _report_other_lines(source: Source, start: int, end: int) -> None:
    """Name each line around the log's JSON, as the next save leaves it out."""
    before, after = source.text[:start], source.text[end:]
    for first, part in ((1, before), (source.text.count("\n", 0, end) + 1, after)):
        for number, text in enumerate(map(str.strip, part.split("\n")), first):
            if '":' in text:
                raise InputError(f"line {number} looks like part of a log, but is outside its braces")
            if text.strip(",;") and not is_fence(text):
                source.note(skipped(Line(number, text), "a title" if part is before else "a remark"))


def _resumed(data: Any) -> Advisor:
    run = data["advisor"]
    if run["version"] != VERSION:
        raise InputError(
            f"this fogwalk reads logs of version {VERSION}, not {quote(run['version'])}; upgrade it"
        )
    rules = ROBOT.with_options(**data["options"], size=run["size"])
    advisor = Advisor(rules, None if run["facing"] is None else Heading(run["facing"]))
    for number, stored in enumerate(run["turns"], 1):
        with prefixed(f"turn {number}:"):
            if stored["said"] not in SAYINGS:
                raise InputError(f"{quote(stored['said'])} is not a reading")
            advisor.turns.append(_as_stored(advisor.hear(stored["said"]), tuple(stored["actions"])))
    if link := run.get("link"):
        advisor.bookmark = Bookmark(f"{int(link['tag'], 16):08x}", int(link["sent"]))
    return advisor


def _as_stored(turn: Turn, actions: tuple[str, ...]) -> Turn:
    """The robot did what it was told then, whatever this version of the advisor would tell it."""
    if actions == turn.advice.actions:
        return turn
    knowledge, (*walk, last) = turn.knowledge, actions
    *passed, end = cells_along(knowledge, actions)
    if last in SHOTS:
        is_sound = knowledge.has_arrow and end in knowledge.visited
    elif last == "stop" or knowledge.has_gold:
        is_sound = end == knowledge.start and last in (*MOVES, "stop")
    else:
        is_sound = last in MOVES and end in (
            knowledge.frontier if turn.said == "risk" else knowledge.safe_frontier()
        )
    if not (
        is_sound and len(walk) < MAX_ACTIONS and set(walk) <= set(MOVES) and set(passed) <= knowledge.visited
    ):
        raise InputError("its actions are not ones that the advisor could have given")
    is_over = last == "stop" or knowledge.has_gold
    expects = turn.advice.expects if is_over and turn.advice.risks else "nothing" if is_over else "reading"
    return turn._replace(advice=Advice(actions, "As advised before.", expects, turn.advice.risks * is_over))


def open_log(
    path: Path,
    size: str | None,
    pits: float | None,
    facing: Heading | None,
    usual_facing: Heading | None = None,
    tell: Tell = warnings.warn,
) -> Advisor:
    """The run in a file, or a new one if there is none yet. Options may not contradict a run under way."""
    rules = ROBOT.with_options(size=size, pits=pits)
    with explained(path):
        if not path.exists() or (path.is_file() and not path.stat().st_size):
            return Advisor(rules, facing or usual_facing)
    source = Source.open(path)
    advisor = read_log(source)
    source.report(tell)
    kept = {"size": advisor.size, "pits": advisor.rules.pits, "facing": advisor.turns[0].facing}
    for option, given in {"size": rules.size, "pits": pits, "facing": facing}.items():
        if given not in (None, kept[option]):
            began = "by compass" if kept[option] is None else f"with --{option} {kept[option]}"
            raise InputError(f"{path}: this run began {began}, so it cannot go on with --{option} {given}")
    return advisor


def new_log(folder: Path) -> Path:
    """In this folder or, as a run must not wait for one that can be written in, in the cache."""
    try:
        return _claim(folder)
    except InputError:
        return _claim(cache_dir("robot"))


def _claim(folder: Path) -> Path:
    """The first free name, so that no earlier run is overwritten."""
    with explained(folder.absolute(), "write in"):
        for number in count(1):
            try:
                (path := folder / f"robot-run-{number}.jsonl").touch(exist_ok=False)
            except FileExistsError:
                continue
            break
    return path


def save(advisor: Advisor, path: Path) -> None:
    write_whole(path, to_text(advisor))
