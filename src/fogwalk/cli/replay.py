from itertools import chain
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from fogwalk.catalog import find_rules
from fogwalk.cli.console import emit, note, say
from fogwalk.cli.options import Animate, Json
from fogwalk.cli.picture import LONGEST_ANIMATION, show_game, verdict
from fogwalk.core.files import refuse_to_overwrite, write_whole
from fogwalk.core.record import Record
from fogwalk.core.record_file import read_records


def command(
    records: Annotated[
        Path, Argument(metavar="RECORDS", help="A file that `run --record` or another program wrote.")
    ],
    game: Annotated[int | None, Option(min=1, metavar="N", help="Only the Nth game of the file.")] = None,
    html: Annotated[Path | None, Option(metavar="FILE", help="Write a viewer that works offline.")] = None,
    animate: Animate = False,
    json: Json = False,
) -> None:
    """Play recorded games again. One game is drawn; many are listed."""

    if html:
        from fogwalk.web.export import replay_html

        refuse_to_overwrite([html], [records])
        write_whole(html, replay_html(read_records(records, find_rules, game)))
        note(f"wrote {html}")
    if json:
        for record in read_records(records, find_rules, game):
            spent = {"spent": debrief.to_json()} if (debrief := record.rules.debrief(record)) else {}
            emit(record.summary() | {"percepts": _percepts(record)} | spent)
    elif not html:
        games = read_records(records, find_rules, game)
        first, second = next(games), next(games, None)
        for number, record in enumerate(chain([first, second] if second else [first], games), 1):
            show_game(record, LONGEST_ANIMATION * animate) if animate or second is None else say(
                f"{number:>4}. {verdict(record)}"
            )


def _percepts(record: Record) -> list[Any]:
    """Before each action: the names of what is sensed or, where that is more than yes or no, the fields."""
    percepts = [game.percept._asdict() for game in record.replay()][:-1]
    if all(isinstance(value, bool) for percept in percepts for value in percept.values()):
        return [[name for name, sensed in percept.items() if sensed] for percept in percepts]
    return percepts
