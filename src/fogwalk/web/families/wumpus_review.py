"""The review of a Wumpus game, as the panel beside its replay."""

from typing import Any

from fogwalk.core.game import Outcome
from fogwalk.core.record import Record
from fogwalk.core.scene import percent
from fogwalk.web.families.base import curve
from fogwalk.wumpus.review import Move, Review, review
from fogwalk.wumpus.review.hints import hint

MAX_MARKED = 30  # moves
REST = "the rest"


def review_panel(record: Record, seat: int) -> dict[str, Any]:
    found = review(record, seat)
    digits = 2 if found.prize <= 1 else None  # a race is scored from -1 to 1
    marked = [move for move in found.moves if move.verdict]
    worst = sorted(marked, key=lambda move: -move.regret)[:MAX_MARKED]
    remarks = []
    if len(marked) > len(worst):
        remarks.append(f"These are the worst {len(worst)} of {len(marked)} slips.")
    remarks.append(
        "Best play is known exactly here." if found.exact else "Best play is estimated on this board."
    )
    parts = _skill_and_luck(found, digits)
    if any(name == REST for name, _, _ in parts):
        rival = "" if record.rival is None else "the rival's play, and "
        remarks.append(f"“The rest” is what no move explains: {rival}the error of that estimate.")
    turns = [game.seat for game in record.replay()]
    own_steps = [move.step for move in found.moves if turns[move.step] == seat]
    bad_luck = _bad_luck(record, seat, found.moves[own_steps[-1]]) if own_steps else ""
    unit = "step" if record.rival is None else "move"  # the steps of a race are both players' moves
    whose = "" if record.rival is None else f" for {(record.bot, record.rival)[seat]}"
    lesson = bad_luck if marked else f"No move stands out as a mistake. {bad_luck}".strip()
    return {
        "measure": f"Expected score{whose}",
        "curve": curve([*(round(move.expected, digits) for move in found.moves), found.score]),
        "lesson": lesson,
        "title": "Skill and luck",
        "signed": True,
        "parts": parts,
        "total": ("score", round(found.adjusted + found.luck, digits)),
        "remark": " ".join(remarks),
        "slips": [
            _marked_move(move, digits) | {"when": f"{unit} {own_steps.index(move.step) + 1}"}
            for move in sorted(worst, key=lambda move: move.step)
        ],
    }


def _bad_luck(record: Record, seat: int, last: Move) -> str:
    """What lost a game, which no slip need tell of."""
    end = record.final()
    outcome = end.result(seat).outcome
    if outcome is Outcome.LOST:
        return _rivals_find(record, 1 - seat)
    if outcome is not Outcome.DIED or last.verdict:
        return ""
    x, y = end.scene(seat).pieces[0].at
    chance = hint(record, seat).notes.heat.get((int(x), int(y)))
    return (
        f"The fatal move's chance of death was {percent(chance)}, and none was clearly better."
        if chance
        else ""
    )


def _rivals_find(record: Record, rival: int) -> str:
    for game in record.replay():
        scene = game.scene()
        for cell, marks in scene.marks.items():
            if "taken-gold" in marks:
                x, y = record.rules.label(cell, scene.size)
                return f"The rival found the paycheck first, at ({x},{y}) on move {game.result(rival).steps}."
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


def _marked_move(move: Move, digits: int | None) -> dict[str, Any]:
    shown = "step", "action", "verdict", "better", "route", "why"
    return {name: getattr(move, name) for name in shown} | {"regret": round(move.regret, digits)}
