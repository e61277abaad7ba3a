"""A run on a real board: readings in, advice out, with undo and a map."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from fogwalk.core.errors import InputError
from fogwalk.core.game import Briefing
from fogwalk.core.grid import Heading, Size
from fogwalk.core.scene import Notes, Piece, Scene, degrees
from fogwalk.robot.advice import Advice, advise, go_home, take_risk
from fogwalk.robot.stand_in import stand_in
from fogwalk.robot.steering import steer
from fogwalk.robot.words import in_words, parse_reading, words_in
from fogwalk.wumpus.reasoning.explaining.phrases import name
from fogwalk.wumpus.reasoning.explaining.proofs import guess
from fogwalk.wumpus.reasoning.explaining.reasons import conflict
from fogwalk.wumpus.reasoning.facts import Clue
from fogwalk.wumpus.reasoning.knowledge import Knowledge
from fogwalk.wumpus.reasoning.routes import cells_along
from fogwalk.wumpus.review.hints import notes_on
from fogwalk.wumpus.rules.robot import RobotRules
from fogwalk.wumpus.rules.variant import START, Thing
from fogwalk.wumpus.rules.world import Reading

MAX_SIDE = 16
WORDS = "home", "risk", "died"  # what can be said besides a reading, and is kept in the log


class Turn(NamedTuple):
    """One thing that the advisor was told, how things then stood, and its answer."""

    said: str  # a reading's number, or one of WORDS
    knowledge: Knowledge
    facing: Heading | None  # None for a robot that moves by compass
    done: tuple[str, ...]  # every action before this advice
    advice: Advice


class Bookmark(NamedTuple):
    """How far a serial link had got: the run's tag, and how many commands came before the present advice."""

    tag: str
    sent: int


class Impossible(InputError):
    """No board gives this reading together with the earlier ones."""

    def __init__(self, message: str, conflicts: Sequence[int]) -> None:
        super().__init__(message)
        self.conflicts = conflicts  # the earlier readings, counted from 1


class Advisor:
    def __init__(self, rules: RobotRules, facing: Heading | None = None) -> None:
        self.rules, self.size = rules.as_told(), rules.size or Size(4, 4)
        if max(self.size) > MAX_SIDE:
            raise InputError(f"the advisor takes boards up to {MAX_SIDE}x{MAX_SIDE}, not {self.size}")
        knowledge = Knowledge(Briefing(self.rules, self.size, START))
        self.turns = [Turn("", knowledge, facing, (), Advice((), "Take a reading on the start cell."))]
        self.bookmark: Bookmark | None = None

    @property
    def now(self) -> Turn:
        return self.turns[-1]

    @property
    def readings(self) -> list[Turn]:
        return [turn for turn in self.turns if turn.said.isdigit()]

    @property
    def commands(self) -> list[str]:
        """The present advice in the robot's terms."""
        return steer(self.now.advice.actions, self.now.facing)[0]

    def tell(self, line: str) -> None:
        """Take a reading, one of WORDS, "undo" or "again". If it is refused, nothing changes."""
        word = " ".join(words_in(line))
        if word == "again":
            return
        if word != "undo":
            said = word if word in WORDS else str(parse_reading(line, (*WORDS, "undo", "again")).number)
            self.turns.append(self.hear(said))
        elif len(self.turns) == 1:
            raise InputError("there is nothing to undo")
        else:
            self.turns.pop()
        self.bookmark = None

    def hear(self, said: str) -> Turn:
        """The turn that would follow."""
        _, knowledge, facing, done, advice = self.now
        if advice.expects == "nothing":
            raise InputError('the run is over; "undo" takes the last step back')
        if advice.expects == "choice":
            if said not in ("home", "risk"):
                raise InputError('no safe move is left: say "home" or "risk"')
            home = go_home(knowledge, facing, "Going home without the gold.")
            chosen = take_risk(knowledge, facing, advice.risks[0]) if said == "risk" else home
            return Turn(said, knowledge, facing, done, chosen)
        if said == "risk":
            raise InputError("there is no need for a risk yet: a reading is due")
        reading = Reading.from_number(int(said)) if said.isdigit() else None
        knowledge = self._fallen() if said == "died" else self._arrived(reading)
        facing, done = steer(advice.actions, facing)[1], done + advice.actions
        if reading is not None:
            self._check(knowledge, reading)
            return Turn(said, knowledge, facing, done, advise(knowledge, facing))
        last = Advice((), "The run is over.", "nothing")
        if said == "home":
            last = go_home(knowledge, facing, f"Going home from {name(knowledge.cell)} without the gold.")
        return Turn(said, knowledge, facing, done, last)

    def destination(self) -> str:
        """Where the present advice leaves the robot, in words."""
        _, knowledge, facing, _, advice = self.now
        facing = steer(advice.actions, facing)[1]
        return name(cells_along(knowledge, advice.actions)[-1]) + (f", facing {facing}" if facing else "")

    def answer(self) -> dict[str, Any]:
        """The line that `advise --json` prints."""
        advice = self.now.advice
        line = {"actions": self.commands, "why": advice.why, "expects": advice.expects}
        risks = [risk._asdict() | {"cell": self.rules.label(risk.cell)} for risk in advice.risks]
        return line | {"readings": len(self.readings)} | ({"risks": risks} if risks else {})

    def picture(self) -> tuple[Scene, Notes]:
        """The map so far, with the robot where it last read and the route that it is to take."""
        said, knowledge, facing, done, advice = self.now
        marks: dict[tuple[int, int], tuple[str, ...]] = {START: ("start",)}
        for cell, reading in knowledge.readings.items():
            sensed = (word.replace("gold", "taken-gold") for word, on in reading._asdict().items() if on)
            marks[cell] = (*marks.get(cell, ()), *sensed)
        trail = cells_along(self.turns[0].knowledge, done)
        robot = Piece(trail[-1], degrees(facing) if facing else None, trail, alive=said != "died")
        scene = Scene(self.size, marks, [robot], frozenset(trail))
        if not said or said == "died":
            return scene, Notes()
        notes = notes_on(knowledge)
        heat = {cell: chance for cell, chance in notes.heat.items() if cell in knowledge.frontier}
        route = () if advice.expects == "choice" else cells_along(knowledge, advice.actions)
        return scene, replace(notes, heat=heat, route=route)

    def _walked(self, actions: Sequence[str]) -> Knowledge:
        knowledge = self.now.knowledge.copy()
        for action in actions:
            knowledge.do(action)
            knowledge.sense(None)
        return knowledge

    def _arrived(self, reading: Reading | None) -> Knowledge:
        *walk, last = self.now.advice.actions or [""]
        return self._walked(walk).after(last, reading) if last or reading else self._walked(walk)

    def _fallen(self) -> Knowledge:
        """What is known if the last move was fatal."""
        *walk, last = self.now.advice.actions or [""]
        causes: tuple[Thing, ...] = ("pit", "wumpus")
        for cause in causes:
            knowledge = self._walked(walk)
            if (cell := knowledge.target(last)) and (cause == "pit" or knowledge.is_threatened(cell)):
                knowledge.add(guess(cause, cell, True))
                if stand_in(knowledge):
                    return knowledge
        raise InputError('by the readings so far that cannot be fatal; if one of them was wrong, "undo" it')

    def _check(self, knowledge: Knowledge, reading: Reading) -> None:
        if stand_in(knowledge):
            return
        clues: Sequence[Clue]
        if reading.gold and knowledge.cell == START:
            clues, cause = (), "the start cell is empty (gold next door is 4, or glitter)"
        elif found := conflict(knowledge):
            clues, cause = found.clues, found.text
        else:
            clues = _against_gold(knowledge)
            cause = "with no glitter here either, no cell is left for the gold"
        steps = {knowledge.clues[clue] for clue in clues}
        earlier = {n: turn for n, turn in enumerate(self.readings, 1) if turn.knowledge.steps in steps}
        named = [f"reading {n} ({turn.said} at {name(turn.knowledge.cell)})" for n, turn in earlier.items()]
        message = f"{reading.number} ({in_words(reading)}) cannot be true at {name(knowledge.cell)}: {cause}."
        if named:
            message += f' It conflicts with {", ".join(named)}. Read again, or "undo" back to the wrong one.'
        raise Impossible(message, list(earlier))


def _against_gold(knowledge: Knowledge) -> list[Clue]:
    """Percepts that together leave no cell for the gold, none of which can be spared."""
    needed = list(knowledge.clues)
    for clue in reversed([clue for clue in needed if clue.is_percept]):
        rest = [other for other in needed if other != clue]
        if not stand_in(knowledge.retold(rest)):
            needed = rest
    return [clue for clue in needed if clue.is_percept]
