from dataclasses import replace
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from fogwalk.catalog import open_rules
from fogwalk.cli.console import emit, note, say
from fogwalk.cli.options import Json, OneGame, Pits
from fogwalk.cli.picture import show
from fogwalk.wumpus.review.positions import ExplainedPosition, read_positions
from fogwalk.wumpus.rules.cave import CLASSIC


def command(
    file: Annotated[Path, Argument(metavar="FILE", help="A typed position, a misio file, or records.")],
    pits: Pits = None,
    game: OneGame = None,
    step: Annotated[
        int | None, Option(min=0, metavar="N", help="Records: the position after N actions, not the last.")
    ] = None,
    json: Json = False,
) -> None:
    """Show the chance of death in every cell of a Wumpus position, and the reason for all that is certain.

    Type a position top row first: ? unexplored, . or O quiet, B breeze, S stench, BS both.
    """
    for number, position in enumerate(
        read_positions(file, open_rules, pits=pits, game=game, step=step, tell=note)
    ):
        if json:
            emit(position.hint.to_json())
        else:
            _show(position, "\n" if number else "")


def _show(position: ExplainedPosition, gap: str) -> None:
    title, scene, hint = position
    heat = {cell: chance for cell, chance in hint.notes.heat.items() if cell not in (scene.seen or ())}
    say(gap + title, "bold")
    show(CLASSIC, scene, replace(hint.notes, heat=heat))
    for line in hint.lines():
        say(line)
    if hint.recommendation:
        say(hint.recommendation, "bold")
