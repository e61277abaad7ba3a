"""A game's trace on the terminal."""

from rich.text import Text

from fogwalk.cli.console import out, say
from fogwalk.cli.picture import picture
from fogwalk.core.errors import InputError
from fogwalk.core.notes import NO_NOTES
from fogwalk.core.trace import Trace

_STYLES = {"prints": "", "notes": "green", "warning": "yellow", "finding": "bold red"}
SMALL_BOARD = 100  # cells; a larger board is not drawn at each change, or it would bury the text


def only_step(trace: Trace, number: int | None) -> Trace:
    """That step alone or, with no number, all of them."""
    if number is None:
        return trace
    if number >= len(trace):
        raise InputError(f"there is no step {number}; this game's steps are 0 to {len(trace) - 1}")
    return trace[number : number + 1]


def show_trace(trace: Trace, only: int | None = None) -> None:
    """Every step, or one. The board is drawn where the notes change or something is found."""
    record = trace.record
    size = record.final().scene().size
    is_small, drawn = size.width * size.height <= SMALL_BOARD, {0: NO_NOTES, 1: NO_NOTES}
    said = ""  # the text of the notes is shown only when it changes
    for step, game in only_step(trace, only).with_games():
        say(step.headline(), "bold")
        for kind, line in step.details():
            if kind != "notes" or step.notes.text != said:
                out.print(Text.assemble((f"  {kind:<8}", "dim"), (line, _STYLES[kind])))
        said = step.notes.text
        old, new = drawn[step.seat], step.notes
        has_changed = (new.marks, new.heat, new.labels) != (old.marks, old.heat, old.labels)
        if only is not None or step.findings or (has_changed and (is_small or step.action is None)):
            drawn[step.seat] = new
            out.print(picture(record.rules, *step.board(game)))
    if record.notes and only is None and not is_small:
        say("To see the notes at any step: --record FILE, then fogwalk replay FILE --step N", "dim")
    say()
