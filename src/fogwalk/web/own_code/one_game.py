"""One game of a visitor's bot, for the viewer."""

import io
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import replace
from typing import Any

from fogwalk.core.bot import BotFault, Entrant
from fogwalk.core.files.record_file import to_line
from fogwalk.core.game import Rules
from fogwalk.core.notes import FAILED
from fogwalk.core.play_loop import PlayLoop
from fogwalk.core.record import Record
from fogwalk.core.recorder import MAX_PRINTS_IN_A_STEP, play_traced
from fogwalk.web.functions.in_browser import report
from fogwalk.web.functions.offer import OFFER
from fogwalk.web.functions.replay import replay_of
from fogwalk.web.functions.requests import Word
from fogwalk.web.functions.setups import Setup
from fogwalk.web.own_code.guarded import OUT_OF_MEMORY, OwnFile, problem_of


class Prints(io.TextIOBase):
    """Keeps the first of what is printed, and drops the rest."""

    text = ""

    def write(self, text: str) -> int:
        self.text += text[: MAX_PRINTS_IN_A_STEP - len(self.text)]
        return len(text)


def watch(source: str, setup: Setup, rival: Word | None = None) -> dict[str, Any]:
    """`printed` is what the file printed before the game. Its other prints are in the replay."""
    rules, prints = setup.chosen_rules(), Prints()
    try:
        with redirect_stdout(prints), redirect_stderr(prints):
            file = OwnFile(source)
    except BotFault as fault:
        return {"problem": problem_of(fault.detail), "printed": prints.text, "spent": is_memory_fault(fault)}
    record = play_traced(PlayLoop(rules, setup.world_source(), [file.entrant, *rivals(rules, rival)]))
    report({"running": "fogwalk"})
    return {
        "replay": replay_of(record),
        "record": to_line(replace(record, notes=(), prints=())),
        "problem": first_problem(file, record),
        "printed": prints.text,
        "spent": file.is_spent,
    }


def rivals(rules: Rules[Any], name: str | None) -> list[Entrant]:
    return [OFFER.bot(rules, name)] if name else []


def is_memory_fault(fault: BotFault) -> bool:
    return fault.name == OUT_OF_MEMORY


def first_problem(file: OwnFile, record: Record) -> dict[str, Any] | None:
    """A fault, or else notes that failed, with the step where it happened."""
    if record.fault:
        return file.problem(record.fault) | {"step": record.fault.step}
    for step, notes in enumerate(record.notes):
        if notes.text.startswith(FAILED):
            return problem_of(notes.text) | {"step": step}
    return None
