"""A review, as plain values."""

from dataclasses import asdict, dataclass, field
from typing import Any, Literal

from fogwalk.core.grid import Cell
from fogwalk.core.record import Record

Severity = Literal["", "inaccuracy", "mistake", "blunder", "guess"]  # the last is for puzzles


@dataclass(frozen=True)
class Move:
    step: int  # its index among the record's actions
    action: str
    expected: float  # the final score that best play could expect just before it
    regret: float = 0  # how much of that the action gave away
    luck: float = 0  # how much better than expected it turned out
    verdict: Severity = ""
    better: str | None = None
    route: tuple[Cell, ...] = ()  # where the better action leads, from the player's own cell
    why: str = ""
    risk: float = 0  # its chance of death


@dataclass(frozen=True)
class Review:
    score: float
    expected: float  # by best play, before the first percept
    luck: float  # the first percept's, and every move's
    adjusted: float  # the score less the luck; an unfinished game is credited with what was still to be had
    exact: bool  # or else estimated
    moves: tuple[Move, ...]
    prize: float  # for a win: 1,000, or 1 in the race
    _record: Record | None = field(default=None, compare=False, repr=False)  # to draw it

    @property
    def skill(self) -> float:
        """Where the review is exact and the bot did not fault, this is minus the total regret."""
        return self.adjusted - self.expected

    @property
    def regrets(self) -> list[float]:
        return [move.regret for move in self.moves]

    def figure(self, points: float, sign: str = "") -> str:
        """Some points for people, with as many decimals as suit the game."""
        return f"{points:{sign}z,.{1 if self.prize > 1 else 2}f}"

    def _repr_html_(self) -> str | None:
        from fogwalk.wumpus.review.notebook import review_html

        return review_html(self, self._record) if self._record else None

    def to_json(self) -> dict[str, Any]:
        """Cells are counted from (1,1), as they are in `why`."""
        totals = "score", "regrets", "adjusted", "expected", "skill", "luck", "exact"
        moves = [asdict(move) | {"route": [(x + 1, y + 1) for x, y in move.route]} for move in self.moves]
        return {name: getattr(self, name) for name in totals} | {"skipped": 0, "moves": moves}  # none ever is
