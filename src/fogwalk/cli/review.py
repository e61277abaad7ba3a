from itertools import chain, islice
from pathlib import Path
from typing import Annotated

from rich.padding import Padding
from rich.table import Table
from rich.text import Text
from typer import Argument, Option

from fogwalk.api import read_records
from fogwalk.cli.console import emit, out, say
from fogwalk.cli.options import Json
from fogwalk.cli.picture import show, verdict
from fogwalk.core.errors import InputError
from fogwalk.core.record import Record
from fogwalk.core.scene import Notes
from fogwalk.wumpus.review import Move, Review, review

COLOURS = {"blunder": "bold red", "mistake": "dark_orange", "inaccuracy": "yellow", "": "dim"}
LISTED = 12  # a silly game has hundreds of faults; --json has them all


def command(
    records: Annotated[Path, Argument(metavar="RECORDS", help="A file of recorded Wumpus games.")],
    game: Annotated[int | None, Option(min=1, metavar="N", help="Only the Nth game of the file.")] = None,
    json: Json = False,
) -> None:
    """Find a game's mistakes, and tell skill from luck. One game is gone through in full; many are listed."""
    games = islice(read_records(records), game and game - 1, game)
    if (first := next(games, None)) is None:
        raise InputError(f"{records}: it holds fewer than {game} games")
    if json:
        for record in chain([first], games):
            emit(record.summary() | review(record).to_json())
        return None
    if (second := next(games, None)) is None:
        return _in_full(first, review(first))
    for number, record in enumerate(chain([first, second], games), 1):
        found = review(record)
        say(f"{number:>4}. {verdict(record)}; {_totals(found)}{_tally(found)}")
    say("To go through one of them, add --game N.", "dim")


def _in_full(record: Record, found: Review) -> None:
    faults = sorted((move for move in found.moves if move.regret), key=lambda move: -move.regret)
    if faults and (worst := faults[0]).verdict:
        say(
            f"Before action {worst.step + 1}, as the player saw it{', with the better way' * (len(worst.route) > 1)}:",
            "dim",
        )
        scene = next(game.scene(0) for step, game in enumerate(record.replay()) if step == worst.step)
        show(record.rules, scene, Notes(route=worst.route))
    else:
        show(record.rules, record.final().scene())
    say(verdict(record), "bold")
    if faults:
        out.print(
            Padding(_table(sorted(faults[:LISTED], key=lambda move: move.step)), (1, 0)), soft_wrap=False
        )
    if rest := faults[LISTED:]:
        say(f"{len(rest):,} smaller faults cost {_points(sum(move.regret for move in rest))} in all.")
    if record.fault:
        say(f"The bot's fault ({record.fault.name}) is scored as a death, and counts against its skill.")
    elif not faults:
        say("No action could have been better." if found.exact else "No better action was found.")
    say(f"Best play expects {_points(found.expected)}; {_totals(found)}{_tally(found)}", "bold")
    if not found.exact:
        say("These values are estimates. Over many games, the adjusted score is still unbiased.", "dim")


def _table(moves: list[Move]) -> Table:
    table = Table(box=None, pad_edge=False, header_style="dim")
    for title in ("#", "action", "regret", "", "why"):
        table.add_column(
            title, justify="right" if title in ("#", "regret") else "left", no_wrap=title != "why"
        )
    for move in moves:
        mark = Text(move.verdict, COLOURS[move.verdict])
        table.add_row(str(move.step + 1), move.action, _points(move.regret), mark, move.why)
    return table


def _totals(found: Review) -> str:
    about = "" if found.exact else "estimated "
    return f"{about}skill {_points(found.skill, '+')}, luck {_points(found.luck, '+')}, adjusted {_points(found.adjusted)}"


def _tally(found: Review) -> str:
    blunders = sum(move.verdict == "blunder" for move in found.moves)
    return f" ({blunders} blunder{'s' * (blunders > 1)})" if blunders else ""


def _points(points: float, sign: str = "") -> str:
    """The race is played for one point, the other games for a thousand."""
    return f"{points:{sign}z,.{2 if abs(points) < 3 else 1}f}"
