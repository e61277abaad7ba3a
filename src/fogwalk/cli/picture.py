"""Boards and games on the terminal."""

import time
from typing import Any

from rich.console import Group, RenderableType
from rich.text import Text

from fogwalk.cli.console import out, say
from fogwalk.core.drawing.terminal import draw, fits, legend
from fogwalk.core.errors import printable
from fogwalk.core.game import Game, Rules
from fogwalk.core.record import Record
from fogwalk.core.scene import Notes, Scene
from fogwalk.core.trace import Step

LARGEST_ROOM = 520, 260  # columns and lines for a picture that goes to a file or a pipe
LONGEST_ANIMATION = 30  # seconds


def picture(
    rules: Rules[Any], scene: Scene, notes: Notes | None = None, room: tuple[int, int] | None = None
) -> Text:
    """The board, with what its symbols mean."""
    room = room or ((out.width, LARGEST_ROOM[1]) if out.is_terminal else LARGEST_ROOM)
    plain = out.options.ascii_only
    board = draw(scene, notes, lambda cell: rules.label(cell, scene.size), room=room, ascii_only=plain)
    cut = "" if fits(scene, room) else f"  (cut to fit: the board is {scene.size})"
    return Text.assemble(board, "\n", legend(scene, notes), (cut, "yellow"))


def show(rules: Rules[Any], scene: Scene, notes: Notes | None = None) -> None:
    out.print(picture(rules, scene, notes))


def status_line(scene: Scene) -> Text:
    parts = (
        Text.assemble((f"{name} ", "dim"), (_plain(value), "bold")) for name, value in scene.status.items()
    )
    return Text("   ").join(parts)


def verdict(record: Record) -> str:
    outcome, score, steps, extras = record.result
    players = record.bot if record.rival is None else f"{record.bot} against {record.rival}"
    figures = {"score": score, **extras, "steps": steps}
    where = record.name if record.part is None else f"{record.name}, map {record.part}"
    return f"{players} on {where}: {outcome}, " + ", ".join(f"{k} {_plain(v)}" for k, v in figures.items())


def show_game(record: Record, animate_for: float = 0) -> None:
    """The board with the path taken, and how the game ended; first move by move, for at most some seconds."""
    if animate_for and out.is_terminal:
        _animate(record, animate_for)
    show(record.rules, record.final().scene())
    say(verdict(record), "bold")
    if (debrief := record.rules.debrief(record)) is not None:
        out.print(debrief)


def _animate(record: Record, seconds: float) -> None:
    from rich.live import Live

    def frame(step: Step, game: Game) -> RenderableType:
        scene, notes = step.board(game) if record.rival is None else (game.scene(), step.notes)
        board = picture(record.rules, scene, notes, room=(out.width, out.height - 4))
        return Group(board, status_line(scene), Text(step.headline()))

    pause = min(0.25, seconds / max(1, len(record.actions)))
    began = time.monotonic()
    with Live(console=out, transient=True, auto_refresh=False) as live:
        for number, (step, game) in enumerate(record.trace()[:-1].with_games(), 1):
            if time.monotonic() < began + number * pause:  # else we are behind: skip the frame
                live.update(frame(step, game), refresh=True)
                time.sleep(max(0, began + number * pause - time.monotonic()))


def _plain(value: str | float) -> str:
    return printable(value) if isinstance(value, str) else f"{value:,.10g}"
