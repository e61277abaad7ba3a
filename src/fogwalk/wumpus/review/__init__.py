"""Where a Wumpus game was won and lost: the regret of each action, and the score with the luck taken out."""

from fogwalk.wumpus.review.report import Move, Review
from fogwalk.wumpus.review.reviewer import adjusted_score, review

__all__ = ["Move", "Review", "adjusted_score", "review"]
