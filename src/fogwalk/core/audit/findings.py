"""What an audit finds when it holds a bot's notes against what its percepts entail."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import NamedTuple

from fogwalk.core.grid import Cell
from fogwalk.core.scene import Scene

CLAIMS = ("safe", "pit", "wumpus", "gold", "wall")  # the marks that an audit reads as claims


class Finding(NamedTuple):
    """One error in a bot's notes, at the first step where it appears."""

    step: int  # the number of actions before it
    cell: Cell  # counted from (0, 0) at the bottom left
    claim: str
    why: str  # names cells as the players of the rules do
    kind: str  # a few words that like errors share, such as "x and y swapped"
    counter_example: Scene | None = None  # a world that fits the percepts, where the claim is false


@dataclass(frozen=True)
class Findings:
    """All the errors of one game. Each list is in the order of steps."""

    unsound: tuple[Finding, ...] = ()  # claims that the percepts do not prove
    missed: tuple[Finding, ...] = ()  # what the percepts prove, and the notes lack
    contradictions: tuple[Finding, ...] = ()  # claims about one cell that cannot all hold
    odds: tuple[Finding, ...] = ()  # stated chances that are off

    def __bool__(self) -> bool:
        return any(self.by_heading().values())

    def by_heading(self) -> dict[str, tuple[Finding, ...]]:
        return {heading.name: getattr(self, heading.name) for heading in fields(self)}


class Losses(NamedTuple):
    """Where a game's points went. Each cause completes "lost by ..."."""

    by_cause: Mapping[str, float] = {}
    exact: bool = True
