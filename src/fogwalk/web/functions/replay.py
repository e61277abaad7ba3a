"""A whole game for the viewer: the truth at each step, what each player knew, and the trace."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile
from math import ceil
from typing import Any

from fogwalk.core.analysis import analysis_of
from fogwalk.core.audit.findings import Findings
from fogwalk.core.audit.report import make_claims
from fogwalk.core.bot import Bot, BotFault, Entrant
from fogwalk.core.errors import InputError
from fogwalk.core.game import Briefing, Game, Rules
from fogwalk.core.notes import FAILED, NO_NOTES
from fogwalk.core.play_loop import PlayLoop
from fogwalk.core.record import Record
from fogwalk.core.recorder import play_traced
from fogwalk.core.scene import Notes
from fogwalk.core.trace import Trace
from fogwalk.core.world_source import WorldSource
from fogwalk.web.families import family_of
from fogwalk.web.functions.frames import Frame, FrameEncoder, frame_of
from fogwalk.web.functions.offer import OFFER

Replay = dict[str, Any]

MAX_FRAMES = 5000
MAX_CELL_FRAMES = 12_000_000  # cells times frames: a longer game is shown at every second step, or third
MAX_CELLS = 512 * 512
MAX_FINDINGS = 30  # that are listed beside the board; the trace has the rest


def play_and_replay(
    rules: Rules[Any], world_source: WorldSource, entrants: Sequence[Entrant]
) -> tuple[Record, Replay]:
    """Play a game, keeping the bots' prints and notes."""
    record = play_traced(PlayLoop(rules, world_source, entrants))
    return record, _replay(record)


def replay_of(record: Record) -> Replay:
    if record.notes or _stride(record) > 1 or family_of(record.rules).is_too_long(record):
        return _replay(record)
    return _replay(_played_again(record))


def result_of(game: Game, seat: int) -> dict[str, Any]:
    outcome, score, steps, _ = game.result(seat)
    return {"outcome": outcome, "score": score, "steps": steps}


def listing(record: Record) -> dict[str, Any]:
    """A game's line in a list of games."""
    players = {"bot": record.bot, "rival": record.rival}
    ending = {"outcome": record.outcome, "score": record.score}
    return {"name": record.name, "rules": record.rules.name, **players, **ending}


class _Repeater(Bot):
    """Repeats a record's actions. A built-in bot thinks along for its notes, and must agree."""

    def __init__(self, briefing: Briefing, actions: Iterator[str], bot: Bot | None) -> None:
        super().__init__(briefing)
        self.actions, self.bot = actions, bot

    def act(self, percept: Any) -> str:
        action = next(self.actions, None)
        if action is None or (self.bot and self.bot.act(percept) != action):
            raise BotFault("differs", "")
        return action

    def notes(self) -> Notes:
        return self.bot.notes() if self.bot else NO_NOTES


def _played_again(record: Record) -> Record:
    """The record with the notes of its built-in bots. No other name in a record is ever run."""
    rules, names, actions = record.rules, _players(record), iter(record.actions)
    built_in = set(names).intersection(OFFER.playable_bots(rules, record.world))
    if record.seed is None or record.faults or not built_in:
        return record

    def entrant(name: str) -> Entrant:
        make = OFFER.bot(rules, name).make if name in built_in else lambda briefing: None
        return Entrant(name, lambda briefing: _Repeater(briefing, actions, make(briefing)))

    source = WorldSource(seed=record.seed, world=record.world)
    again = play_traced(PlayLoop(rules, source, [entrant(name) for name in names]))
    if again.actions != record.actions:  # somebody else's bot of the same name
        return record
    return replace(record, notes=again.notes)


def _players(record: Record) -> list[str]:
    return [record.bot] if record.rival is None else [record.bot, record.rival]


def _stride(record: Record) -> int:
    width, height = size = record.rules.start(record.world).scene().size
    if width * height > MAX_CELLS:
        raise InputError(f"a {size} board is too large for the viewer, which shows up to 512x512")
    return max(1, ceil(len(record.actions) / min(MAX_FRAMES, MAX_CELL_FRAMES // (width * height))))


def _replay(record: Record) -> Replay:
    family, stride, length = family_of(record.rules), _stride(record), len(record.actions)
    seats = range(len(_players(record)))
    turns = [game.seat for game in record.replay()][:length]
    kept = [_kept_notes(record, turns, seat) for seat in seats]
    could_know = analysis_of(record.rules).could_know
    notes = [kept[seat] or (could_know(record, seat) if stride == 1 else []) for seat in seats]
    findings = _findings(record, kept[0])
    encoders = {view: FrameEncoder() for view in (None, *seats)}
    frames: dict[int | None, list[Frame]] = {view: [] for view in encoders}
    trace = []
    for step, game in Trace(record, findings).with_games():
        is_drawn = step.number % stride == 0 or step.number == length
        if is_drawn or step.prints or step.warnings or step.findings:
            trace.append([step.number, step.headline(), *step.details()])
        if not is_drawn:
            continue
        frames[None].append(encoders[None].of_scene(game.scene()))
        for seat in seats:
            scene = step._replace(seat=0).board(game)[0] if findings and seat == 0 else game.scene(seat)
            noted = notes[seat][step.number] if notes[seat] else NO_NOTES
            frames[seat].append(encoders[seat].of_scene(scene) | encoders[seat].of_notes(noted))
    faults = {fault.seat: f"{fault.name}: {fault.detail}".rstrip(": ")[:1000] for fault in record.faults}
    return {
        "rules": record.rules.name,
        "theme": record.rules.THEME,
        "scored": record.rules.MAX_PLAYERS == 1,  # a race is only won or lost
        **{key: family.facts()[key] for key in ("heatKey", "speed")},
        "name": record.name,
        "players": [
            {"name": name, **result_of(game, seat), "fault": faults.get(seat)}
            | {"hinted": bool(notes[seat]) and not kept[seat]}
            for seat, name in enumerate(_players(record))
        ],
        "length": length,
        "stride": stride,
        "actions": record.actions[::stride],
        "turns": turns[::stride] if len(seats) > 1 else [],
        "truth": frames[None],
        "views": [frames[seat] for seat in seats],
        "trace": trace,
        "audit": None if findings is None else _audit(findings),
    }


def _kept_notes(record: Record, turns: list[int], seat: int) -> list[Notes]:
    """A seat's notes at each step and at the end; none if it kept none.

    The notes behind an action are shown from just after the seat's last one, when they became true.
    """
    shown: list[Notes] = []
    for step, notes in enumerate(record.notes):
        if turns[step] == seat:
            shown += [notes] * (step + 1 - len(shown))
    if all(notes == NO_NOTES for notes in shown):
        return []
    # A bot that failed has noted nothing of its last percept. Otherwise what it knew stays, and its plans go.
    has_failed = any(fault.seat == seat for fault in record.faults)
    last = NO_NOTES if has_failed else Notes(shown[-1].marks, shown[-1].heat)
    return shown + [last] * (len(turns) + 1 - len(shown))


def _findings(record: Record, notes: list[Notes]) -> Findings | None:
    """None if the first player's notes claim nothing that can be checked."""
    analysis = analysis_of(record.rules)
    if not analysis.CAN_AUDIT or not make_claims(notes) or family_of(record.rules).is_too_long(record):
        return None
    try:
        readable = takewhile(lambda each: not each.text.startswith(FAILED), record.notes)
        return analysis.findings(replace(record, notes=tuple(readable)))
    except InputError:
        return None


def _audit(findings: Findings) -> dict[str, Any]:
    """`Audit` in static/viewer/trace.js. False claims come first, as they often cause the other errors."""
    found = [(heading, each) for heading, some in findings.by_heading().items() for each in some]
    listed = [
        {"step": each.step, "heading": heading, "kind": each.kind, "why": each.why, "cell": each.cell}
        | {"example": each.counter_example and frame_of(each.counter_example)}
        for heading, each in found[:MAX_FINDINGS]
    ]
    return {"count": len(found), "findings": listed}
