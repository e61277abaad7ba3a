"""What the pages say about a game: a hint during it and, after it, the review or where the energy went."""

from collections.abc import Sequence
from math import ceil
from typing import Any

from fogwalk.core.game import Outcome
from fogwalk.core.record import Record
from fogwalk.core.scene import percent
from fogwalk.maze.review.energy import TITLES, account
from fogwalk.maze.rules.base import MazeGame, MazeRules
from fogwalk.web.frames import Frame, Reel
from fogwalk.wumpus.review import Move, Review, review
from fogwalk.wumpus.review.hints import hint
from fogwalk.wumpus.rules.base import WumpusRules
from fogwalk.wumpus.rules.race import RaceGame

MAX_POINTS = 300  # of a graph
MAX_SLIPS = 30
MAX_REASONS = 20
MAX_CELL_STEPS = 500_000  # of a Wumpus game that is reasoned through again, which takes seconds
REST = "the rest"


def advise(record: Record, seat: int) -> Frame:
    if not isinstance(record.rules, WumpusRules):
        return Reel().of_notes(record.rules.hint(record, seat))
    found = hint(record, seat)
    return Reel().of_notes(found.notes) | {"reasons": found.lines()[:MAX_REASONS]}


def is_too_long(record: Record) -> bool:
    if not isinstance(record.rules, WumpusRules):
        return False
    width, height = record.world.size
    return bool(width * height * len(record.actions) > MAX_CELL_STEPS)


def analyse(record: Record, seat: int = 0) -> dict[str, Any] | None:
    if is_too_long(record):
        return None
    if isinstance(record.rules, WumpusRules):
        return _review(record, seat)
    return _energy(record) if isinstance(record.rules, MazeRules) else None


def _review(record: Record, seat: int) -> dict[str, Any]:
    found = review(record, seat)
    digits = 2 if record.rules.MAX_PLAYERS > 1 else None  # a race is scored from -1 to 1
    slips = [move for move in found.moves if move.verdict]
    worst = sorted(slips, key=lambda move: -move.regret)[:MAX_SLIPS]
    remarks = [
        f"These are the worst {len(worst)} of {len(slips)} slips." * (len(slips) > len(worst)),
        "Best play is known exactly here." if found.exact else "Best play is estimated on this board.",
    ]
    parts = _skill_and_luck(found, digits)
    if any(name == REST for name, _, _ in parts):
        rival = "the rival's play, and " * (record.rival is not None)
        remarks.append(f"“The rest” is what no move explains: {rival}the error of that estimate.")
    turns = [game.seat for game in record.replay()]
    own_steps = [move.step for move in found.moves if turns[move.step] == seat]
    bad_luck = _bad_luck(record, seat, found.moves[own_steps[-1]]) if own_steps else ""
    unit = "step" if record.rival is None else "move"  # the steps of a race are both players' moves
    return {
        "measure": "Expected score" + f" for {(record.bot, record.rival)[seat]}" * (record.rival is not None),
        "curve": _curve([*(round(move.expected, digits) for move in found.moves), found.score]),
        "lesson": ("No move stands out as a mistake. " * (not slips) + bad_luck).strip(),
        "title": "Skill and luck",
        "signed": True,
        "parts": parts,
        "total": ("score", round(found.adjusted + found.luck, digits)),
        "remark": " ".join(filter(None, remarks)),
        "slips": [
            _slip(move, digits) | {"when": f"{unit} {own_steps.index(move.step) + 1}"}
            for move in sorted(worst, key=lambda move: move.step)
        ],
    }


def _bad_luck(record: Record, seat: int, last: Move) -> str:
    """What lost a game, which no slip need tell of."""
    end = record.final()
    outcome = end.result(seat).outcome
    if outcome is Outcome.LOST:
        return _rivals_find(record)
    if outcome is not Outcome.DIED or last.verdict:
        return ""
    x, y = end.scene(seat).pieces[0].at
    chance = hint(record, seat).notes.heat.get((int(x), int(y)))
    return (
        f"The fatal move's chance of death was {percent(chance)}, and none was clearly better."
        if chance
        else ""
    )


def _rivals_find(record: Record) -> str:
    for game in record.replay():
        if isinstance(game, RaceGame) and game.holder is not None:
            finder = game.runners[game.holder]
            place = game.rules.name_of(finder.cell)
            return f"The rival found the paycheck first, at {place} on move {finder.steps}."
    return ""


def _skill_and_luck(found: Review, digits: int | None) -> list[tuple[str, float, str]]:
    """An estimate of skill is not all in the moves, so the part that they explain is shown apart.

    The last part takes up the others' rounding, so that the figures add up as they are shown.
    """
    best = round(found.expected, digits)
    in_moves = round(found.skill if found.exact else -sum(found.regrets), digits)
    remainder = round(round(found.adjusted + found.luck, digits) - best - in_moves, digits)
    luck = remainder if found.exact else round(found.luck, digits)
    parts = [
        ("best play", best, "What best play scores here on average"),
        ("skill" if found.exact else "slips", in_moves, "What the moves gave away, judged by what was known"),
        ("luck", luck, "How much better than expected things turned out"),
    ]
    if rest := round(remainder - luck, digits):
        parts.append((REST, rest, "With the slips, this makes the estimate of skill"))
    return parts


def _slip(move: Move, digits: int | None) -> dict[str, Any]:
    shown = "step", "action", "verdict", "better", "route", "why"
    return {name: getattr(move, name) for name in shown} | {"regret": round(move.regret, digits)}


def _energy(record: Record) -> dict[str, Any]:
    spent = account(record)
    best = spent.best_score
    remarks = ["The goal cannot be reached." if best is None else f"A full map would score {best:,}."]
    if wasted := spent.wasted_looks:
        remarks.append(f"Looks at what was already known cost {sum(look.cost for look in wasted):,}.")
    return {
        "measure": "Energy spent",
        "curve": _curve([game.spent for game in record.replay() if isinstance(game, MazeGame)]),
        "lesson": "",
        "title": "Where the energy went",
        "signed": False,
        "parts": [(TITLES[part], amount, "") for part, amount in spent.parts.items() if amount],
        "total": ("in all", spent.energy),
        "remark": " ".join(remarks),
        "slips": [],
    }


def _curve(values: Sequence[float]) -> list[tuple[int, float]]:
    steps = {*range(0, len(values), ceil(len(values) / MAX_POINTS)), len(values) - 1}
    return [(step, round(values[step], 2)) for step in sorted(steps)]
