"""What makes one Wumpus game differ from another, as frozen values. The defaults are the textbook's.

A field made by `setting` can be set in a rule file. The others tell the robot's board and the race apart.
"""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

from fogwalk.core.errors import InputError
from fogwalk.core.grid import EAST, HEADINGS, Cell, Heading, Size

Thing = Literal["pit", "wumpus", "gold"]
THINGS: tuple[Thing, ...] = ("pit", "wumpus", "gold")
START: Cell = (0, 0)
NO_OP = "no-op"  # the action that does nothing


class RuleConflict(InputError):
    """Settings that cannot hold together. `keys` names them, such as "sensors.bump", the likeliest first."""

    def __init__(self, message: str, *keys: str) -> None:
        super().__init__(message)
        self.keys = keys


def setting(default: Any, help: str, **limits: Any) -> Any:
    """A field for rule files. `limits` may hold `least`, `most`, and `none` (the word for None)."""
    return field(default=default, metadata={"help": help, **limits})


@dataclass(frozen=True)
class Placement:
    """How a world is made. The chance of a pit is an option of the rules: `rules.pits`."""

    sizes: tuple[tuple[Size, float], ...] = setting(((Size(4, 4), 1),), "Each size, with its weight.")
    start: Cell | None = setting(START, "The player's first cell, which is also the way out.", none="random")
    wumpuses: int = setting(1, "How many wumpuses there are, each on a cell of its own.", least=0, most=64)
    golds: int = setting(1, "How many golds there are, each on a cell of its own.", least=0, most=64)
    pit_count: int | None = setting(None, "How many pits there are, in place of a chance.", least=0)
    wumpus_chance: float | None = setting(
        None, "The chance of a wumpus in each cell, in place of a count.", least=0, most=1
    )
    gold_chance: float | None = setting(
        None, "The chance of gold in each cell, in place of a count.", least=0, most=1
    )
    wumpus_in_pit: bool = setting(True, "Whether a wumpus may start in a pit.")
    gold_in_pit: bool = setting(True, "Whether gold may lie in a pit.")
    gold_with_wumpus: bool = setting(True, "Whether a wumpus may start on gold.")
    gold_on_start: bool = setting(False, "Whether gold may lie on the start.")
    pits_in_square: bool = setting(False, "Whether pits lie only in the largest square at the bottom left.")
    extra_pits: bool = setting(False, "Whether a world file may hold more pits than pit_count.")
    start_kept_empty: bool = False  # even in a world file

    def count(self, thing: Thing) -> int | None:
        """How many the generator places. None where each cell has its own chance."""
        if thing == "pit":
            return self.pit_count
        if thing == "wumpus":
            return self.wumpuses if self.wumpus_chance is None else None
        return self.golds if self.gold_chance is None else None

    def most(self, thing: Thing) -> int | None:
        """How many any world may hold, even one from a file. None for no limit."""
        return None if thing == "pit" and self.extra_pits else self.count(thing)

    def may_share(self, one: Thing, other: Thing) -> bool:
        if "pit" not in (one, other):
            return self.gold_with_wumpus
        return self.wumpus_in_pit if "wumpus" in (one, other) else self.gold_in_pit

    @cached_property
    def one_thing_to_a_cell(self) -> bool:
        return not (self.wumpus_in_pit or self.gold_in_pit or self.gold_with_wumpus)

    @cached_property
    def shares_freely(self) -> bool:
        return self.wumpus_in_pit and self.gold_in_pit and self.gold_with_wumpus

    @cached_property
    def order(self) -> tuple[Thing, ...]:
        """The order in which things are placed, each on the cells that those before it leave open.

        Counted things come first, in an order that makes all their legal arrangements equally likely.
        """
        if self.shares_freely:
            return THINGS
        things: tuple[Thing, ...] = THINGS if self.gold_in_pit else ("pit", "gold", "wumpus")
        return tuple(sorted(things, key=lambda thing: self.count(thing) is None))

    def has_room(self, thing: Thing, cell: Cell, size: Size, start: Cell) -> bool:
        """Whether the generator may put the thing on this cell, if the cell is empty."""
        if cell == start:
            return thing == "gold" and self.gold_on_start
        return not (thing == "pit" and self.pits_in_square and max(cell) >= min(size))


@dataclass(frozen=True)
class Movement:
    heading: Heading | None = setting(EAST, "Where the player faces at first.")  # None: moves by compass
    pit_kills: bool = setting(True, "Whether a pit kills. If not, the player must climb out of it.")
    wumpus_moves_every: int = setting(
        0, "After this many actions, each live wumpus steps to a random neighbour. 0 for never.", least=0
    )
    no_op: Literal["illegal", "tolerated", "offered"] = setting(
        "illegal", "Doing nothing: a fault, what a course's engine makes of a bad answer, or a real action."
    )
    compass: tuple[str, ...] = ()  # the actions that go north, east, south and west
    wall_kills: bool = False
    grabs_on_entry: bool = False  # gold is picked up without an action

    @cached_property
    def compass_moves(self) -> dict[str, Heading]:
        """Empty where the player turns and goes forward."""
        return dict(zip(self.compass, HEADINGS, strict=False))


@dataclass(frozen=True)
class Sensors:
    size_told: bool = setting(True, "Whether the player is told the size of the board.")
    bump: bool = setting(True, "Whether walking into a wall is felt.")
    scream: bool = setting(True, "Whether a kill is heard.")
    death_told: bool = setting(
        False,
        "Whether the player is told, from then on, of a kill. Only where pits do not kill.",
    )
    corpse_smells: bool = setting(True, "Whether a dead wumpus still has its stench.")
    stench_on_wumpus: bool = setting(True, "Whether a live wumpus is smelled in its own cell too.")
    glitter_beside_gold: bool = False  # and not on it


@dataclass(frozen=True)
class Arrows:
    count: int | None = setting(1, "How many arrows the player has.", least=0, none="unlimited")
    reach: int | None = setting(
        None, "How many cells an arrow flies. It stops at the first live wumpus.", least=1, none="unlimited"
    )

    def flight(self, cell: Cell, heading: Heading, size: Size) -> list[Cell]:
        """The cells that an arrow can cross, nearest first, without the archer's own."""
        farthest = max(size) if self.reach is None else min(self.reach, max(size))
        cells = (heading.ahead(cell, distance) for distance in range(1, farthest + 1))
        return [each for each in cells if size.holds(each)]


@dataclass(frozen=True)
class Scoring:
    """Each value is added to the score, so a cost is negative."""

    action: float = setting(-1, "For every action.")
    move: float = setting(0, "For a step forward, even a blocked one, on top of the action.")
    turn: float = setting(0, "For a turn, on top of the action.")
    no_op: float = setting(0, "For doing nothing, on top of the action.")
    shot: float = setting(-10, "For each arrow that is shot, on top of the action.")
    kill: float = setting(0, "For each wumpus that is killed.")
    pit: float = setting(0, "For each fall into a pit that does not kill.")
    death: float = setting(-1000, "For dying.")
    pickup: float = setting(0, "For each gold, as soon as it is picked up.")
    gold: float = setting(1000, "For each gold that is carried out, or held when the game is won.")
    leave: float = setting(0, "For climbing out of the cave.")
    fault: float | None = setting(None, "For a bot that crashes or breaks a limit.", none="death")

    @property
    def prize(self) -> float:
        """What one gold is worth in all."""
        return self.pickup + self.gold

    @property
    def forfeit(self) -> float:
        return self.death if self.fault is None else self.fault

    def of_action(self, action: str) -> float:
        """What an action adds whatever comes of it."""
        extra = {"forward": self.move, "left": self.turn, "right": self.turn, NO_OP: self.no_op}
        return self.action + extra.get(action, 0)


@dataclass(frozen=True)
class Ending:
    """What ends a game, besides death."""

    can_leave: bool = setting(True, "Whether climbing on the start ends the game.")
    won_by: Literal["leaving", "any gold", "all gold", "all gold and wumpuses"] = setting(
        "leaving", "What wins at once. Leaving with gold always wins."
    )
    max_actions: int | Literal["by area"] | None = setting(
        "by area",
        'The most actions in a game. "by area" is 20 for each cell, and at least 1,000.',
        least=1,
        most=1_000_000,
        none="unlimited",
    )
    min_score: float | None = setting(None, "The game ends when the score falls below this.", none="none")
    leave_action: str = "climb"
    leave_anywhere: bool = False
    wins_on_arrival: bool = False  # reaching the start with gold needs no further action

    def action_limit(self, size: Size) -> int | None:
        if self.max_actions == "by area":
            return max(1000, 20 * size.width * size.height)
        return self.max_actions
