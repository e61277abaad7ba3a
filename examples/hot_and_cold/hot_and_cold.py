"""Hot and cold: find a buried coin, told only whether each step took you nearer. A whole plug-in."""

from dataclasses import dataclass, field
from random import Random
from typing import ClassVar, NamedTuple

from fogwalk import Bot, Briefing, Game, Heading, Outcome, Piece, Rules, Scene, Size, Source


class Field(NamedTuple):
    size: Size
    coin: tuple[int, int]


class Feeling(NamedTuple):
    warmer: bool = False


@dataclass(frozen=True)
class HotAndCold(Rules[Field]):
    # An option: this gives the flag `--prize N`, the link's key `prize=N` and a box on the site.
    prize: int = field(default=100, metadata={"help": "What the coin is worth. Each step costs 1."})

    OPTIONS = ("prize",)
    KEYS: ClassVar = {"up": "north", "right": "east", "down": "south", "left": "west"}

    @property
    def about(self) -> str:
        return "Find the buried coin. After each step you are told whether you came nearer."

    @property
    def actions(self) -> tuple[str, ...]:
        return tuple(Heading)

    def generate(self, random: Random) -> Field:
        size = self.size or Size(8, 8)
        return Field(size, random.choice(size.cells()[1:]))

    def read(self, source: Source) -> list[Field]:
        line = source.lines[0]
        numbers = [source.number(word, line) for word in line.fields]
        if (
            len(numbers) != 4
            or max(numbers) > self.MAX_SIDE
            or not Size(*numbers[:2]).holds((numbers[2], numbers[3]))
        ):
            raise source.error("expected a width, a height, and the x and y of a coin on that field", line)
        return [Field(Size(*numbers[:2]), (numbers[2], numbers[3]))]

    def write(self, world: Field, format: str = "fogwalk") -> str:
        return "{} {} {} {}\n".format(*world.size, *world.coin)

    def start(self, world: Field, players: int = 1) -> Game:
        return Search(self, world)


class Search(Game):
    def __init__(self, rules: HotAndCold, world: Field) -> None:
        self.rules, self.field = rules, world
        self.trail = [(0, 0)]
        self.percept = Feeling()

    def briefing(self, seat: int = 0) -> Briefing:
        return Briefing(self.rules, self.field.size, start=(0, 0))

    def step(self, action: str) -> None:
        if action not in self.rules.actions:
            raise self.illegal(action)
        before, ahead = self.distance(), Heading(action).ahead(self.trail[-1])
        if self.field.size.holds(ahead):
            self.trail.append(ahead)
        self.steps += 1
        self.percept = Feeling(warmer=self.distance() < before)
        if self.distance() == 0:
            self.outcome, self.score = Outcome.WON, self.rules.prize - self.steps
        elif self.steps >= self.rules.prize:  # nothing is left of the prize
            self.outcome = Outcome.EXHAUSTED

    def distance(self) -> int:
        return sum(abs(here - there) for here, there in zip(self.trail[-1], self.field.coin, strict=True))

    def forfeit(self) -> None:
        self.outcome = Outcome.FAULT

    def scene(self, seat: int | None = None) -> Scene:
        marks = {self.field.coin: ("gold",)} if seat is None else {}
        status = {"feeling": "warmer" if self.percept.warmer else "no warmer"}
        return Scene(self.field.size, marks, [Piece(self.trail[-1], trail=tuple(self.trail))], status=status)


class Seeker(Bot):
    """Goes straight on while it gets warmer, and otherwise turns left."""

    heading = Heading.SOUTH

    def act(self, percept: Feeling) -> str:
        if not percept.warmer:
            self.heading = self.heading.left
        return self.heading


RULES = HotAndCold("hot-and-cold")
