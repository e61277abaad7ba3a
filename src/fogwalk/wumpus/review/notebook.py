"""A review in a notebook: the game step by step, with each action's regret and the better way."""

from __future__ import annotations

from html import escape
from typing import TYPE_CHECKING

from fogwalk.core.drawing.notebook import Comment, trace_html
from fogwalk.core.record import Record

if TYPE_CHECKING:
    from fogwalk.wumpus.review.report import Move, Review

MOVES_LISTED = 8


def review_html(review: Review, record: Record) -> str:
    """The totals and the costliest actions, above the game, which opens on the worst of them."""
    figures = {
        "best play expects": review.figure(review.expected),
        "skill": review.figure(review.skill, "+"),
        "luck": review.figure(review.luck, "+"),
        "with luck taken out": review.figure(review.adjusted),
    }
    totals = ", ".join(f"{name} {figure}" for name, figure in figures.items())
    costly = sorted((move for move in review.moves if move.regret), key=lambda move: -move.regret)
    lines = [f"step {move.step}, {move.action}: {_cost(review, move)}" for move in costly[:MOVES_LISTED]]
    listed = "".join(f"<li>{escape(line)}</li>" for line in lines or ["No better action was found."])
    comments = {move.step: Comment(_cost(review, move), move.route) for move in costly}
    estimated = "" if review.exact else " (estimated)"
    return trace_html(record.trace(), f"{totals}{estimated}<ul>{listed}</ul>", comments)


def _cost(review: Review, move: Move) -> str:
    return f"{move.verdict or 'not the best'}, regret {review.figure(move.regret)}. {move.why}"
