"""A whole game for the viewer: the truth at each step, beside what each player knew."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from math import ceil
from typing import Any

from fogwalk.core.bot import Bot, Entrant, own_line
from fogwalk.core.errors import InputError
from fogwalk.core.game import Briefing, Game, Result, Rules
from fogwalk.core.play_loop import PlayLoop
from fogwalk.core.record import Record
from fogwalk.core.scene import Notes
from fogwalk.core.world_source import WorldSource
from fogwalk.web.families import family_of
from fogwalk.web.functions.frames import Frame, FrameEncoder
from fogwalk.web.functions.offer import OFFER

Replay = dict[str, Any]

MAX_FRAMES = 5000
MAX_CELL_FRAMES = 12_000_000  # cells times frames: a longer game is shown at every second step, or third
MAX_CELLS = 512 * 512
MAX_HINTED_CELLS = 20_000  # cells times hints, for a player who keeps no notes


class NotesLog:
    """One seat's notes, as a frame for each of its actions."""

    def __init__(self) -> None:
        self.encoder = FrameEncoder()
        self.frames: list[Frame] = []
        self.latest = Notes()
        self.is_blank, self.is_broken = True, False

    def write(self, notes: Callable[[], Notes]) -> None:
        """A mistake in a bot's notes is shown in their place. It does not cost the game."""
        if self.is_broken or len(self.frames) > MAX_FRAMES:
            return
        try:
            self.latest = notes()
            self.frames.append(self.encoder.of_notes(self.latest))
            self.is_blank = self.is_blank and self.latest == Notes()
        except Exception as error:
            self.frames.append({"text": f"Its notes failed: {own_line(error)}"})
            self.is_blank, self.is_broken = False, True

    def logging(self, entrant: Entrant) -> Entrant:
        return Entrant(entrant.name, lambda briefing: _LoggedBot(briefing, entrant.make(briefing), self))


class _LoggedBot(Bot):
    def __init__(self, briefing: Briefing, bot: Bot, log: NotesLog) -> None:
        super().__init__(briefing)
        self.bot, self.log = bot, log

    def act(self, percept: Any) -> str:
        action = self.bot.act(percept)
        self.log.write(self.bot.notes)
        return action

    def finish(self, result: Result) -> None:
        self.bot.finish(result)


def play_and_replay(
    rules: Rules[Any], world_source: WorldSource, entrants: Sequence[Entrant]
) -> tuple[Record, Replay]:
    """Play a game, keeping the bots' notes."""
    logs = {seat: NotesLog() for seat in range(len(entrants))}
    logged = [logs[seat].logging(entrant) for seat, entrant in enumerate(entrants)]
    record = PlayLoop(rules, world_source, logged).play()
    return record, _replay(record, logs)


def replay_of(record: Record) -> Replay:
    can_play_again = _stride(record) == 1 and not family_of(record.rules).is_too_long(record)
    return _replay(record, _notes_played_again(record) if can_play_again else {})


def result_of(game: Game, seat: int) -> dict[str, Any]:
    outcome, score, steps, _ = game.result(seat)
    return {"outcome": outcome, "score": score, "steps": steps}


def _notes_played_again(record: Record) -> dict[int, NotesLog]:
    """A record holds no notes, so built-in bots play the game again. No other name in it is ever run."""
    rules, names = record.rules, _players(record)
    built_in = OFFER.playable_bots(rules, record.world)
    logs = {seat: NotesLog() for seat, name in enumerate(names) if name in built_in}
    if record.seed is None or record.faults or not logs:
        return {}
    entrants = [
        logs[seat].logging(OFFER.bot(rules, name)) if seat in logs else Entrant(name, Bot)
        for seat, name in enumerate(names)
    ]
    loop = PlayLoop(rules, WorldSource(seed=record.seed, world=record.world), entrants)
    for action in record.actions:
        if loop.game.seat not in logs:
            loop.take(action)
            continue
        loop.turn()
        if loop.faults or loop.actions[-1] != action:
            return {}  # somebody else's bot of the same name
    return logs


def _notes_from_hints(record: Record, seat: int) -> NotesLog:
    """What a player who keeps no notes could have worked out. It changes only with what the player finds."""
    log, notes, found = NotesLog(), Notes(), None
    budget = MAX_HINTED_CELLS
    for step, game in enumerate(record.replay()):
        if game.seat != seat or game.outcome is not None:
            continue
        scene = game.scene(seat)
        news = scene.seen, scene.size, scene.status.get("carrying")
        if news != found:
            found, notes = news, Notes()
            if (budget := budget - scene.size.width * scene.size.height) >= 0:
                with suppress(InputError):
                    hint = record.rules.hint(replace(record, actions=record.actions[:step], faults=()), seat)
                    notes = Notes(hint.marks, hint.heat)
        log.write(partial(replace, notes))
    return log


def _players(record: Record) -> list[str]:
    return [record.bot] if record.rival is None else [record.bot, record.rival]


def _stride(record: Record) -> int:
    width, height = size = record.rules.start(record.world).scene().size
    if width * height > MAX_CELLS:
        raise InputError(f"a {size} board is too large for the viewer, which shows up to 512x512")
    return max(1, ceil(len(record.actions) / min(MAX_FRAMES, MAX_CELL_FRAMES // (width * height))))


def _replay(record: Record, logs: Mapping[int, NotesLog]) -> Replay:
    seats, stride, length = range(len(_players(record))), _stride(record), len(record.actions)
    encoders = {view: FrameEncoder() for view in (None, *seats)}
    frames: dict[int | None, list[Frame]] = {view: [] for view in encoders}
    turns = []
    for step, game in enumerate(record.replay()):
        turns.append(game.seat)
        if step % stride == 0 or step == length:
            for view, encoder in encoders.items():
                frames[view].append(encoder.of_scene(game.scene(view)))
    family, hinted = family_of(record.rules), []
    for seat in seats if stride == 1 else ():
        log = logs.get(seat, NotesLog())
        if log.is_blank and family.HINTS_IN_REPLAYS:
            log = _notes_from_hints(record, seat)
            hinted.append(seat)
        _add_notes(frames[seat], log, [step for step in range(length) if turns[step] == seat])
    faults = {fault.seat: f"{fault.name}: {fault.detail}".rstrip(": ")[:1000] for fault in record.faults}
    return {
        "rules": record.rules.name,
        "theme": record.rules.THEME,
        "scored": record.rules.MAX_PLAYERS == 1,  # a race is only won or lost
        **{key: family.facts()[key] for key in ("heatKey", "speed")},
        "name": record.name,
        "players": [
            {"name": name, **result_of(game, seat), "fault": faults.get(seat), "hinted": seat in hinted}
            for seat, name in enumerate(_players(record))
        ],
        "length": length,
        "stride": stride,
        "actions": record.actions[::stride],
        "turns": turns[:length:stride] if len(seats) > 1 else [],
        "truth": frames[None],
        "views": [frames[seat] for seat in seats],
    }


def _add_notes(frames: list[Frame], log: NotesLog, acted_at: Sequence[int]) -> None:
    """The notes behind an action are shown from just after the seat's last one, when they became true."""
    shown_from = [0, *(step + 1 for step in acted_at)]
    for step, notes in zip(shown_from, log.frames[: len(acted_at)], strict=False):
        frames[step] |= notes
    if len(log.frames) == len(acted_at) and not log.is_broken:  # what it knew stays; its plans go
        frames[shown_from[-1]] |= log.encoder.of_notes(Notes(log.latest.marks, log.latest.heat))


def listing(record: Record) -> dict[str, Any]:
    """A game's line in a list of games."""
    return {"name": record.name, "bot": record.bot, "outcome": record.outcome, "score": record.score}
