"""What the cave, the robot's board and the race have in common as rule sets."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import combinations
from typing import Any, ClassVar, Self

from fogwalk.core.errors import InputError, quote
from fogwalk.core.files.text import Source
from fogwalk.core.game import Game, Rules
from fogwalk.core.grid import HEADINGS, Cell, Heading, Size, neighbours
from fogwalk.core.lazy import load
from fogwalk.wumpus.rules.variant import (
    START,
    THINGS,
    Arrows,
    Ending,
    Movement,
    Placement,
    Scoring,
    Sensors,
    Thing,
)
from fogwalk.wumpus.rules.world import Board, Percept, PitPercept, Reading, Sensed

PLURALS = {"pit": "pits", "wumpus": "wumpuses", "gold": "golds"}


class WumpusGame(Game):
    def percept_of(self, seat: int) -> Sensed:
        """What this seat sensed last, even when it is another's turn."""
        percept: Sensed = self.percept
        return percept


@dataclass(frozen=True)
class WumpusRules(Rules[Board]):
    pits: float = field(  # generators use it, and bots assume it, unless the pits are counted
        default=0.2, metadata={"help": "The chance of a pit in each cell.", "metavar": "P"}
    )
    placement: Placement = Placement()
    movement: Movement = Movement()
    sensors: Sensors = Sensors()
    arrows: Arrows = Arrows()
    scoring: Scoring = Scoring()
    ending: Ending = Ending()

    OPTIONS: ClassVar[tuple[str, ...]] = ("pits",)
    FORMATS = ("fogwalk", "uci", "wsu", "bth", "hcmus", "lay", "numbers", "letters")
    SUFFIXES: ClassVar = {"lay": ".lay"}
    FAMILY = "wumpus"
    LEGEND: ClassVar = {"breeze": "a pit is next door", "stench": "the wumpus is next door"}
    GAME: ClassVar[str]  # what world files call it
    PLAYER_NAME: ClassVar[str] = "player"
    GOLD_NAME: ClassVar[str] = "gold"
    # Both are built on the rules, so the rules know them only by name.
    _ANALYSIS = "fogwalk.wumpus.review.analysis:WumpusAnalysis"
    _FILES: ClassVar[str] = "fogwalk.wumpus.formats"

    def __post_init__(self) -> None:
        if type(self.pits) not in (int, float) or not 0 <= self.pits <= 1:
            raise InputError(f"pits is a chance from 0 to 1, not {quote(self.pits)}")

    @property
    def options(self) -> dict[str, Any]:
        options = super().options
        if self.placement.pit_count is not None:
            del options["pits"]
        return options

    def with_options(self, /, **options: Any) -> Self:
        """A chance of pits takes the place of a count."""
        rules = self
        if options.get("pits") is not None and self.placement.pit_count is not None:
            rules = replace(self, placement=replace(self.placement, pit_count=None))
        return Rules.with_options(rules, **options)

    @cached_property
    def percept_type(self) -> type[Sensed]:
        if self.sensors.glitter_beside_gold:
            return Reading
        return Percept if self.movement.pit_kills else PitPercept

    @cached_property
    def compass_shots(self) -> dict[str, Heading]:
        """The actions that shoot, where the player has no heading to aim by."""
        if self.movement.heading or self.arrows.count == 0:
            return {}
        return {f"shoot {heading}": heading for heading in HEADINGS}

    @cached_property
    def has_one_still_wumpus(self) -> bool:
        """Whether the hidden world is as simple as the textbook's, whatever the costs and the ending.

        That is one wumpus that stays where it is, one gold, a chance of deadly pits, and at most one arrow.
        """
        placement, sensors = self.placement, self.sensors
        return (
            [placement.count(thing) for thing in THINGS] == [None, 1, 1]
            and (placement.shares_freely or sensors.glitter_beside_gold)
            and not placement.gold_on_start
            and self.movement.pit_kills
            and not self.movement.wumpus_moves_every
            and self.arrows.count in (0, 1)
            and ((sensors.scream and sensors.corpse_smells) or not self.movement.heading)
        )

    def chance(self, thing: Thing, size: Size) -> float:
        """Of the thing in one cell. Where it is counted, this is the share of the cells that hold it."""
        if (count := self.placement.count(thing)) is not None:
            return min(1, count / max(1, size.width * size.height - 1))
        if thing == "pit":
            return self.pits
        return (self.placement.wumpus_chance if thing == "wumpus" else self.placement.gold_chance) or 0

    def doors(self, size: Size) -> tuple[Cell, ...]:
        """The start cell of each seat, in a world that names none."""
        return (self.placement.start or START,)

    def starts(self, board: Board) -> tuple[Cell, ...]:
        """The start cell of each seat in this world."""
        return (board.start,) if board.start else self.doors(board.size)

    def misfit(self, board: Board) -> str | None:
        """Why these rules cannot hold the board, if they cannot."""
        return self._wrong_start(board) or self._too_many(board) or self._crowded(board)

    def _wrong_start(self, board: Board) -> str | None:
        doors = self.doors(board.size)
        if self.placement.start and board.start not in (None, doors[0]):
            here, there = self.name_of(doors[0]), self.name_of(self.starts(board)[0])
            return f"{self.name} starts at {here}, but this world starts at {there}"
        for start in self.starts(board):
            if not board.size.holds(start):
                return f"the start, {self.name_of(start)}, is outside the {board.size} board"
            # The courses' own files may put anything on the start of the textbook's cave.
            is_refused = board.deadly(start) and not self.has_one_still_wumpus
            if (things := board.contents(start)) and (is_refused or self.placement.start_kept_empty):
                rule = f"the {self.PLAYER_NAME} starts on an empty cell"
                if len(doors) > 1:
                    rule = "both starting corners must be empty"
                return f"{rule}, but {self.name_of(start)} holds the {things[0]}"
        return None

    def _too_many(self, board: Board) -> str | None:
        for thing in THINGS:
            found, most = len(board.cells_of(thing)), self.placement.most(thing)
            if most is not None and found > most:
                things = thing if found == 1 else PLURALS[thing]
                return f"this world has {found} {things}, but {self.name} allows at most {most}"
        return None

    def _crowded(self, board: Board) -> str | None:
        for one, other in () if self.placement.shares_freely else combinations(THINGS, 2):
            both = board.cells_of(one) & board.cells_of(other)
            if both and not self.placement.may_share(one, other):
                rule = f"keeps {PLURALS[one]} and {PLURALS[other]} apart"
                if self.placement.one_thing_to_a_cell:
                    rule = "allows one thing to a cell"
                things = " and ".join(board.contents(min(both)))
                return f"{self.name} {rule}, but {self.name_of(min(both))} holds {things}"
        return None

    def debrief(self, record: Any) -> None:
        """There is none. Asking the analysis would load all of it after every single game."""

    def read(self, source: Source) -> list[Board]:
        boards: list[Board] = load(self._FILES).read_boards(source, self)
        return boards

    def write(self, world: Board, format: str = "fogwalk") -> str:
        text: str = load(self._FILES).write_board(world, format, self)
        return text

    def describe(self, world: Board) -> dict[str, Any]:
        def labels(cells: frozenset[Cell]) -> list[Cell]:
            return sorted(self.label(cell) for cell in cells)

        line: dict[str, Any] = {**world.size._asdict(), "pits": labels(world.pits)}
        for thing in THINGS[1:]:
            cells = labels(world.cells_of(thing))
            line[thing] = cells[0] if len(cells) == 1 else None
            if self.placement.count(thing) != 1:
                line[PLURALS[thing]] = cells
        if self.starts(world) != self.doors(world.size) or self.placement.start != START:
            line["start"] = self.label(self.starts(world)[0])
        if self.movement.wumpus_moves_every:
            line["wumpus_seed"] = world.seed
        return line

    def obstacle(self, world: Board) -> str | None:
        if not world.golds:
            return "there is no gold, so this cannot be won"
        reachable = (self._is_reachable(world, gold) for gold in world.golds)
        needs_all = not self.ending.can_leave and self.ending.won_by != "any gold"
        if all(reachable) if needs_all else any(reachable):
            return None
        gold = "some of the gold" if needs_all and len(world.golds) > 1 else "the gold"
        return f"{gold} is unreachable, so this cannot be won"

    def _is_reachable(self, world: Board, gold: Cell) -> bool:
        doors, barriers = self.starts(world), self._barriers(world)
        # From the gold outwards and depth first, as this is asked of every file in a folder.
        pending, found = [gold] if self.passable(world, gold) else [], {gold, *barriers.difference(doors)}
        while pending:
            if (cell := pending.pop()) in doors:
                return True
            if world.size.holds(cell):
                for near in neighbours(cell):
                    if near not in found:
                        found.add(near)
                        pending.append(near)
        return False

    def passable(self, board: Board, cell: Cell) -> bool:
        return board.size.holds(cell) and cell not in self._barriers(board)

    def _barriers(self, board: Board) -> frozenset[Cell]:
        """A wumpus is no barrier if it can be shot, or if it walks away."""
        pits = board.pits if self.movement.pit_kills else frozenset()
        return pits if self.arrows.count != 0 or self.movement.wumpus_moves_every else pits | board.wumpuses

    def label(self, cell: Cell, size: Size | None = None) -> Cell:
        return cell[0] + 1, cell[1] + 1

    def name_of(self, cell: Cell) -> str:
        """A cell as it is written for people, counted from (1,1) at the bottom left."""
        return "({},{})".format(*self.label(cell))
