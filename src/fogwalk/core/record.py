"""A game as it was played. Everything else about it is derived by playing it again."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from fogwalk.core.errors import IllegalAction, quote
from fogwalk.core.game import Game, Outcome, Result, Rules
from fogwalk.core.scene import Notes
from fogwalk.core.trace import Trace


class Fault(NamedTuple):
    name: str
    detail: str
    step: int  # how many actions came before it
    seat: int = 0

    @property
    def gist(self) -> str:
        """What like faults share: the kind and the place, without the details of one game."""
        return f"{self.seat} {self.name} {self.detail.partition(': ')[0]}"


@dataclass(frozen=True, repr=False)
class Record:
    rules: Rules[Any]
    world: Any
    actions: tuple[str, ...]  # of both seats, in the order played
    name: str = ""
    bot: str = ""
    rival: str | None = None  # a game with a rival has two players
    seed: int | None = None
    part: int | None = None
    faults: tuple[Fault, ...] = ()
    # These two are kept only on request. They are by step; `prints` has one more, for the game's end.
    notes: tuple[Notes, ...] = field(default=(), compare=False)
    prints: tuple[str, ...] = field(default=(), compare=False)
    puzzle: bool = False  # whether the player was told that the world needs no guess

    def replay(self) -> Iterator[Game]:
        """The game before each action and after the last. It is one object, which moves on."""
        game = self.rules.start(self.world, 1 if self.rival is None else 2)
        for step in range(len(self.actions) + 1):
            for fault in self.faults:
                if fault.step == step and game.outcome is None:
                    game.forfeit()
            yield game
            if step == len(self.actions):
                return
            if game.outcome is not None:
                late = quote(self.actions[step])
                raise IllegalAction(f"action {step + 1}: {late} comes after the game's end ({game.outcome})")
            try:
                game.step(self.actions[step])
            except IllegalAction as error:
                raise IllegalAction(f"action {step + 1}: {error}") from None

    def trace(self) -> Trace:
        """Each step's percept and action, with the bot's prints and notes if they were kept."""
        return Trace(self)

    def final(self) -> Game:
        return deque(self.replay(), maxlen=1)[0]

    @cached_property
    def result(self) -> Result:
        return self.final().result()

    def knowing(self, result: Result) -> Record:
        """This record, spared the replay that would find its result."""
        vars(self)["result"] = result
        return self

    @property
    def outcome(self) -> Outcome:
        return self.result.outcome

    @property
    def score(self) -> float:
        return self.result.score

    @property
    def steps(self) -> int:
        return self.result.steps

    @property
    def fault(self) -> Fault | None:
        """The bot's own fault, not its rival's."""
        return next((fault for fault in self.faults if fault.seat == 0), None)

    def describe(self, fault: Fault) -> str:
        """One of this game's faults, for people to read."""
        bot = self.rival if fault.seat else self.bot
        heading = f"{bot} faulted on {self.name} after {fault.step} actions: {fault.name}"
        return "\n  ".join([heading, *fault.detail.splitlines()])

    def summary(self) -> dict[str, Any]:
        """The line that `run --json` prints."""
        outcome, score, steps, extras = self.result
        line = {"name": self.name, "bot": self.bot, "outcome": outcome, "score": score, "steps": steps}
        optional = {"rival": self.rival, "part": self.part, "seed": self.seed}
        line |= {**extras, **{key: value for key, value in optional.items() if value is not None}}
        for fault in self.faults:
            key = "rival_fault" if fault.seat else "fault"
            line |= {key: fault.name, f"{key}_detail": fault.detail}
        return line

    def __repr__(self) -> str:
        return f"<Record: {self.bot} under {self.rules.name}, {self.outcome}, score {self.score:g}>"

    def _repr_html_(self) -> str:
        return self.trace()._repr_html_()

    def _repr_svg_(self) -> str:
        from fogwalk.core.drawing.svg import draw_svg

        return draw_svg(self.final().scene(), self.rules.THEME)
