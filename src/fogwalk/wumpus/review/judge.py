"""What the exact and the estimated review have in common."""

from typing import Literal, NamedTuple, Protocol

from fogwalk.wumpus.reasoning.knowledge import Knowledge
from fogwalk.wumpus.reasoning.routes import Route

Aim = Literal["enter", "shoot", "grab", "leave", "wait", "dodge"]


class Plan(NamedTuple):
    """The best thing to do next, as far as the next discovery or the end of the game."""

    value: float  # the points still to come
    aim: Aim
    route: Route  # its last action is the one that fulfils the aim


class Judge(Protocol):
    """The questions are about the moment before the record's action number `step`."""

    def plan(self, step: int, knowledge: Knowledge) -> Plan: ...

    def value(self, step: int, knowledge: Knowledge) -> float:
        """That of the plan, for a caller who needs no route."""

    def worth(self, step: int, knowledge: Knowledge, action: str) -> float:
        """The points still to come after this action, its own included."""


class Luck(NamedTuple):
    """At each chance event, the change in a game's value less the change that was to be expected.

    Each such term averages zero, however good or bad the values are. So does their sum.
    """

    expected: float  # the value before the first percept
    opening: float  # of the first percept
    moves: list[float]

    @property
    def total(self) -> float:
        return self.opening + sum(self.moves)
