from itertools import chain, islice
from typing import Any

from rich.table import Column, Table
from rich.text import Text

from fogwalk.catalog import open_rules
from fogwalk.cli.console import emit, note, out, say
from fogwalk.cli.options import Json, OneGame, Records
from fogwalk.cli.picture import show, show_game, verdict
from fogwalk.core.files.record_file import read_records
from fogwalk.core.game import Outcome
from fogwalk.core.record import Record
from fogwalk.core.scene import Notes
from fogwalk.core.words import plural
from fogwalk.wumpus.review import Move, Review, review
from fogwalk.wumpus.review.summary import Summary
from fogwalk.wumpus.rules.base import WumpusRules

COLOURS = {
    "blunder": "bold red",
    "mistake": "dark_orange",
    "inaccuracy": "yellow",
    "guess": "dark_orange",
    "": "",
}
MARKED, UNMARKED = 12, 3  # how many slips are listed: a silly game has hundreds, and --json has them all


def command(
    records: Records,
    game: OneGame = None,
    json: Json = False,
) -> None:
    """Find the mistakes in games, and tell skill from luck. One game is gone through; many are listed."""
    games = read_records(records, open_rules, only=game, tell=note)
    if json:
        for record in games:
            emit(record.summary() | _as_json(record))
        return
    first, second = next(games), next(games, None)
    if second is None:
        _go_through(first, review(first)) if _is_wumpus(first) else show_game(first)
        return
    for number, record in enumerate(chain([first, second], games), 1):
        say(
            f"{number:>4}. {verdict(record)}"
            + (f"; {_totals(review(record), record)}" if _is_wumpus(record) else "")
        )
    say("To go through one of them, add --game N.", "dim")


def _is_wumpus(record: Record) -> bool:
    """Any other game gets its rules' own account of where the points went."""
    return isinstance(record.rules, WumpusRules)


def _as_json(record: Record) -> dict[str, Any]:
    if _is_wumpus(record):
        return review(record).to_json()
    debrief = record.rules.debrief(record)
    return {} if debrief is None else {"spent": debrief.to_json()}


def _go_through(record: Record, found: Review) -> None:
    summary = Summary(found, record)
    slips = sorted(
        (move for move in found.moves if move.regret or move.verdict), key=lambda move: -move.regret
    )
    listed = [move for move in slips if move.verdict][:MARKED] or slips[:UNMARKED]
    step = summary.turning_point
    if step is not None and step < len(found.moves) and (summary.marked or summary.fatal):
        move = found.moves[step]
        say(f"As the player saw it before action {step + 1} ({move.action}):", "dim")
        show(record.rules, next(islice(record.replay(), step, None)).scene(0), Notes(route=move.route[1:]))
    else:
        show(record.rules, record.final().scene())
    say(verdict(record), "bold")
    say()
    if listed:
        out.print(_table(found, sorted(listed, key=lambda move: move.step)), soft_wrap=False)
    if rest := slips[len(listed) :]:
        # Estimates do not add up: each step of a long detour may be charged for the same way home.
        total, dearest = sum(move.regret for move in rest), max(move.regret for move in rest)
        adds_up = found.exact or len(rest) == 1
        cost = found.figure(total) if adds_up else f"at most {found.figure(dearest)} each"
        say(f"{plural(len(rest), 'smaller slip')} cost {cost}.")
    if lesson := summary.lesson():
        say(lesson)
    if record.puzzle:
        return
    if not slips and not summary.fault:
        say("No action could have been better." if found.exact else "No better action was found.")
    say()
    say(f"Best play expects {found.figure(found.expected)}; {_totals(found, record)}", "bold")
    if not found.exact:
        say("These values are estimates. Over many games, the adjusted score is still unbiased.", "dim")


def _table(found: Review, moves: list[Move]) -> Table:
    number, regret = (Column(title, justify="right", no_wrap=True) for title in ("#", "regret"))
    action, mark = Column("action", no_wrap=True), Column(no_wrap=True)
    table = Table(number, action, regret, mark, "why", box=None, pad_edge=False, header_style="dim")
    for move in moves:
        verdict = Text(move.verdict, COLOURS[move.verdict])
        table.add_row(str(move.step + 1), move.action, found.figure(move.regret), verdict, move.why)
    return table


def _totals(found: Review, record: Record) -> str:
    if record.puzzle:
        return Summary(found, record).lesson()
    skill, luck = found.figure(found.skill, "+"), found.figure(found.luck, "+")
    when = " before the end" if found.luck > 0 and record.outcome in (Outcome.DIED, Outcome.FAULT) else ""
    totals = f"{'' if found.exact else 'estimated '}skill {skill}, luck {luck}{when}"
    blunders = sum(move.verdict == "blunder" for move in found.moves)
    tally = f" ({plural(blunders, 'blunder')})" if blunders else ""
    return f"{totals}, adjusted {found.figure(found.adjusted)}{tally}"
