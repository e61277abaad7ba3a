from itertools import chain, islice, tee
from pathlib import Path
from typing import Annotated, Any

from typer import Option

from fogwalk.catalog import open_rules
from fogwalk.cli.console import emit, note, say
from fogwalk.cli.options import Animate, Json, OneGame, Records
from fogwalk.cli.picture import LONGEST_ANIMATION, show_game, verdict
from fogwalk.cli.trace import only_step, show_trace
from fogwalk.core.files.record_file import read_records
from fogwalk.core.files.writing import refuse_to_overwrite, write_whole
from fogwalk.core.record import Record


def command(
    records: Records,
    game: OneGame = None,
    html: Annotated[Path | None, Option(metavar="FILE", help="Write a viewer that works offline.")] = None,
    animate: Animate = False,
    trace: Annotated[
        bool, Option("--trace", help="Show each step's percept and action, and any prints and notes.")
    ] = False,
    step: Annotated[
        int | None, Option(min=0, metavar="N", help="Show only the step after N actions, with its board.")
    ] = None,
    json: Json = False,
) -> None:
    """Play recorded games again. One game is drawn; many are listed."""
    games = read_records(records, open_rules, game, note)
    if html:
        from fogwalk.web.export import replay_html

        refuse_to_overwrite([html], [records])
        games, copies = tee(games) if json else (iter(()), games)  # a pipe cannot be read twice
        write_whole(html, replay_html(copies))
        note(f"wrote {html}")
    opening = list(islice(games, 0 if json else 2))
    for number, record in enumerate(chain(opening, games), 1):
        if json:
            spent = {"spent": debrief.to_json()} if (debrief := record.rules.debrief(record)) else {}
            steps = {"trace": only_step(record.trace(), step).to_json()} if trace or step is not None else {}
            emit(record.summary() | {"percepts": _percepts(record)} | spent | steps)
        elif step is not None:
            say(verdict(record), "bold")
            show_trace(record.trace(), step)
        elif animate or trace or len(opening) == 1:
            if trace:
                show_trace(record.trace())
            show_game(record, LONGEST_ANIMATION if animate else 0)
        else:
            say(f"{number:>4}. {verdict(record)}")
        if number == 1 and (trace or step is not None) and not record.prints:
            note("this record has no prints or notes; `run --trace --record FILE` keeps them")


def _percepts(record: Record) -> list[Any]:
    """Before each action: the names of what is sensed or, where that is more than yes or no, the fields."""
    percepts = [game.percept._asdict() for game in record.replay()][:-1]
    if all(isinstance(value, bool) for percept in percepts for value in percept.values()):
        return [[name for name, sensed in percept.items() if sensed] for percept in percepts]
    return percepts
