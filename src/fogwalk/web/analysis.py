"""What the pages say about a game: a hint during it and, after it, the review or where the energy went."""

from collections.abc import Sequence
from math import ceil
from typing import Any

from fogwalk.core.record import Record
from fogwalk.maze.energy import TITLES, account
from fogwalk.maze.rules import MazeGame, MazeRules
from fogwalk.web.frames import Frame, Reel
from fogwalk.wumpus.hints import hint
from fogwalk.wumpus.review import Move, Review, review
from fogwalk.wumpus.rules import WumpusRules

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
        "No move stands out as a mistake." * (not slips),
        f"These are the worst {len(worst)} of {len(slips)} slips." * (len(slips) > len(worst)),
        "Best play is known exactly here." if found.exact else "Best play is estimated on this board.",
    ]
    parts = _skill_and_luck(found, digits)
    if any(name == REST for name, _, _ in parts):
        rival = "the rival's play, and " * (record.rival is not None)
        remarks.append(f"“The rest” is what no move explains: {rival}the error of that estimate.")
    own_steps = [step for step, game in enumerate(record.replay()) if game.seat == seat]
    unit = "step" if record.rival is None else "move"  # the steps of a race are both players' moves
    return {
        "measure": "Expected score" + f" for {(record.bot, record.rival)[seat]}" * (record.rival is not None),
        "curve": _curve([*(round(move.expected, digits) for move in found.moves), found.score]),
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


def _skill_and_luck(found: Review, digits: int | None) -> list[tuple[str, float, str]]:
    """An estimate of skill is not all in the moves, so the part that they explain is shown apart."""
    in_moves = found.skill if found.exact else -sum(found.regrets)
    parts = [
        ("best play", found.expected, "What best play scores here on average"),
        ("skill" if found.exact else "slips", in_moves, "What the moves gave away, judged by what was known"),
        ("luck", found.luck, "How much better than expected things turned out"),
    ]
    if round(rest := found.skill - in_moves, digits):
        parts.append((REST, rest, "With the slips, this makes the estimate of skill"))
    return [(name, round(amount, digits), meaning) for name, amount, meaning in parts]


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
