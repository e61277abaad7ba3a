"""Where a Wumpus game was won and lost: the regret of each action, and the score with the luck taken out."""

from typing import TYPE_CHECKING

from fogwalk.core.lazy import found_in

if TYPE_CHECKING:
    from fogwalk.wumpus.review.report import Move, Review
    from fogwalk.wumpus.review.reviewer import adjusted_score, review

__all__ = ["Move", "Review", "adjusted_score", "review"]
__getattr__ = found_in(__name__, __all__, "report", "reviewer")  # hints are used without the solver
