"""The review of a Wumpus game, as the panel beside its replay."""

from typing import Any

from fogwalk.core.record import Record
from fogwalk.core.scene import percent
from fogwalk.web.families.base import curve
from fogwalk.wumpus.review import Move, Review, review
from fogwalk.wumpus.review.summary import Summary

MAX_MARKED = 30  # moves
REST = "the rest"
LUCK_MEANS = {
    "luck": "How much better than expected things turned out",
    "luck in finds": "How much better than expected the percepts and the finds were",
    "risks survived": "What was gained by surviving moves that could have killed",
    "the fatal risk": "What was lost by not surviving the last move",
}

Part = tuple[str, float, str]


def review_panel(record: Record, seat: int) -> dict[str, Any]:
    """`Review` in static/viewer/review.js."""
    found = review(record, seat)
    summary = Summary(found, record, seat)
    digits = 2 if found.prize <= 1 else None  # a race is scored from -1 to 1
    worst = sorted(summary.marked, key=lambda move: -move.regret)[:MAX_MARKED]
    numbers = {move.step: number for number, move in enumerate(summary.moves, 1)}
    slips = [
        _marked_move(move, digits, record.puzzle) | {"when": f"move {numbers[move.step]}"}
        for move in sorted(worst, key=lambda move: move.step)
    ]
    if summary.fault:
        slips.append(_fault(summary, digits))
    panel = _puzzle_figures(summary) if record.puzzle else _game_figures(summary, worst, digits)
    if len(summary.marked) > len(worst):
        panel["remark"] = (
            f"These are the worst {len(worst)} of {len(summary.marked)} slips. {panel['remark']}"
        )
    return panel | {"lesson": summary.lesson(), "slips": slips, "opensAt": summary.turning_point}


def _game_figures(summary: Summary, marked: list[Move], digits: int | None) -> dict[str, Any]:
    found, record = summary.found, summary.record
    remark = "Best play is known exactly here." if found.exact else "Best play is estimated on this board."
    parts = _skill_and_luck(summary, digits)
    if any(name == REST for name, _, _ in parts):
        rival = "" if record.rival is None else "the rival's play, and "
        remark += f" “The rest” is what no move explains: {rival}the error of that estimate."
    whose = "" if record.rival is None else f" for {(record.bot, record.rival)[summary.seat]}"
    return {
        "measure": f"Expected score{whose}",
        "curve": _expectations(found, marked, digits),
        "result": found.score,
        "title": "Skill and luck",
        "signed": True,
        "parts": parts,
        "total": ("score", round(found.adjusted + found.luck, digits)),
        "remark": remark,
    }


def _expectations(found: Review, marked: list[Move], digits: int | None) -> list[tuple[float, float]]:
    """A marked move falls by its regret in its first half, and only then is its luck drawn.

    The line ends at what was to be expected. Whatever else made the score is not the last move's doing.
    """
    values = [move.expected for move in found.moves]
    last = found.moves[-1] if found.moves else None
    values.append(last.expected - last.regret + last.luck if last else found.expected)
    points: dict[float, float] = dict(curve(values))
    for move in marked:
        points |= {step: values[step] for step in (move.step, move.step + 1)}
        points[move.step + 0.5] = move.expected - move.regret
    return [(step, round(value, digits)) for step, value in sorted(points.items())]


def _puzzle_figures(summary: Summary) -> dict[str, Any]:
    """A puzzle has no luck to speak of. Its graph is the chance of having survived all guesses so far."""
    chances = [100.0]
    for move in summary.found.moves:
        chances.append(chances[-1] * (1 - move.risk))
    guesses = sum(move.verdict == "guess" for move in summary.moves)
    parts = {
        "without a guess": len(summary.moves) - len(summary.marked),
        "guesses": guesses,
        "other slips": len(summary.marked) - guesses,
    }
    return {
        "measure": "Chance to get this far (%)",
        "curve": curve(chances),
        "title": "The moves",
        "signed": False,
        "parts": [(name, count, "") for name, count in parts.items() if count or name == "guesses"],
        "total": ("in all", len(summary.moves)),
        "remark": "A puzzle can be solved by reasoning alone, so it is judged by its guesses.",
    }


def _skill_and_luck(summary: Summary, digits: int | None) -> list[Part]:
    """An estimate of skill is not all in the moves, so the part that they explain is shown apart.

    The last part takes up the others' rounding, so that the figures add up as they are shown.
    """
    found = summary.found
    in_moves = "skill" if found.exact else "slips"
    parts = [
        ("best play", found.expected, "What best play scores here on average"),
        (in_moves, -sum(found.regrets), "What the moves gave away, judged by what was known"),
    ]
    if summary.fault:
        parts.append(("failing", -summary.fault_cost, "A bot that fails is scored as if it had died"))
    has_ended_badly = summary.fatal or summary.fault
    lucks = summary.luck_parts() if has_ended_badly and found.luck > 0 else {"luck": found.luck}
    parts += [(name, luck, LUCK_MEANS[name]) for name, luck in lucks.items() if luck or name == "luck"]
    parts = [(name, round(amount, digits), meaning) for name, amount, meaning in parts]
    rest = round(round(found.adjusted + found.luck, digits) - sum(part[1] for part in parts), digits)
    if found.exact:
        name, amount, meaning = parts.pop()
        parts.append((name, round(amount + rest, digits), meaning))
    elif rest:
        parts.append((REST, rest, "With the slips, this makes the estimate of skill"))
    return parts


def _marked_move(move: Move, digits: int | None, is_puzzle: bool) -> dict[str, Any]:
    shown = "step", "action", "verdict", "better", "route", "why"
    marked = {name: getattr(move, name) for name in shown} | {"regret": round(move.regret, digits)}
    if is_puzzle:
        marked["cost"] = f"{percent(move.risk)} risk" if move.risk else ""
    return marked


def _fault(summary: Summary, digits: int | None) -> dict[str, Any]:
    assert summary.fault
    return {
        "step": summary.fault.step,
        "when": f"move {len(summary.moves) + 1}",
        "action": summary.fault.name,
        "verdict": "fault",
        "better": None,
        "route": [],
        "why": "The bot gave no lawful action here.",
        "regret": round(summary.fault_cost, digits),
    }
