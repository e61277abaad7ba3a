"""Playing a game while keeping what the bots print and note at each step."""

import io
import sys
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import replace
from typing import TextIO

from fogwalk.core.bot import Bot, BotFault, own_line, raise_unless_bots_fault
from fogwalk.core.errors import InputError
from fogwalk.core.notes import FAILED, MAX_NOTED_CELLS, NO_NOTES, copy_notes, count_new_cells
from fogwalk.core.play_loop import PlayLoop
from fogwalk.core.record import Record
from fogwalk.core.scene import Notes

MAX_PRINTS_IN_A_STEP = 4000  # characters
MAX_PRINTS_IN_A_GAME = 1_000_000

_TOO_MANY_NOTES = Notes(
    text=f"{FAILED}they have over {MAX_NOTED_CELLS:,} cells in all; the rest are not kept"
)


def play_traced(loop: PlayLoop) -> Record:
    """Play to the end. The record has `notes` for each action, and `prints` for each action and the end."""
    output, notes, prints = _Output(sys.stderr), list[Notes](), list[str]()
    latest, noted_cells = dict[int, Notes](), 0  # the latest notes are kept by seat
    with redirect_stdout(output), redirect_stderr(output):
        while loop.game.outcome is None:
            seat = loop.game.seat
            loop.turn()
            if has_acted := len(loop.actions) > len(notes):  # or else it has faulted
                previous = latest.get(seat, NO_NOTES)
                is_full = noted_cells > MAX_NOTED_CELLS
                latest[seat] = _TOO_MANY_NOTES if is_full else _ask(loop.bots[seat], previous)
                noted_cells += count_new_cells(latest[seat], previous)
                notes.append(_TOO_MANY_NOTES if noted_cells > MAX_NOTED_CELLS else latest[seat])
            output.write(_printed_elsewhere(loop.bots.get(seat)))
            if has_acted:
                prints.append(output.take())
        record = loop.play()
        output.writelines(map(_printed_elsewhere, loop.bots.values()))
    return replace(record, notes=tuple(notes), prints=(*prints, output.take())).knowing(record.result)


def _ask(bot: Bot, previous: Notes) -> Notes:
    """Notes that fail cost the bot nothing: being watched must not change a score."""
    try:
        return copy_notes(bot.notes(), previous)
    except BotFault as fault:
        cause = f"{fault.name}: {fault.detail}"
    except InputError as error:
        cause = str(error)
    except (Exception, SystemExit) as error:
        raise_unless_bots_fault(error)
        cause = own_line(error)
    return copy_notes(Notes(text=FAILED + cause), previous)


def _printed_elsewhere(bot: Bot | None) -> str:
    """A bot in another process has a stand-in here, which collects its prints."""
    is_ours = type(bot).__module__.startswith("fogwalk.")
    return str(bot.printed()) if is_ours and hasattr(bot, "printed") else ""  # type: ignore[union-attr]


class _Output(io.TextIOWrapper):
    """Standard output and error, kept step by step up to a limit."""

    def __init__(self, terminal: TextIO) -> None:
        super().__init__(io.BytesIO(), encoding="utf-8")
        self._terminal = terminal
        self._text, self._left_out, self._room = "", 0, MAX_PRINTS_IN_A_GAME

    def write(self, text: str) -> int:
        if "pdb" in sys.modules and type(getattr(sys.gettrace(), "__self__", None)).__name__.endswith("Pdb"):
            self._terminal.write(text)  # someone is talking to the debugger
            self._terminal.flush()
            return len(text)
        kept = text[: min(self._room, MAX_PRINTS_IN_A_STEP - len(self._text))]
        self._text += kept
        self._room -= len(kept)
        self._left_out += len(text) - len(kept)
        return len(text)

    def fileno(self) -> int:
        return self._terminal.fileno()

    def take(self) -> str:
        text = self._text + (f"\n[{self._left_out:,} characters left out]" if self._left_out else "")
        self._text, self._left_out = "", 0
        return text
