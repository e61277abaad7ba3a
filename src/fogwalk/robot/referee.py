"""For whoever holds the hidden board: follow the robot, and be told what to send it."""

from dataclasses import replace
from typing import Any

from fogwalk.core.errors import InputError, unknown
from fogwalk.core.game import Outcome
from fogwalk.core.grid import EAST, Heading
from fogwalk.core.record import Record
from fogwalk.core.scene import Scene, degrees
from fogwalk.robot.words import in_words, words_in
from fogwalk.wumpus.rules.robot import MOVES, SHOTS, RobotRules
from fogwalk.wumpus.rules.world import Board

OWN_TERMS = "forward", "back", "turn left", "turn right", "shoot"
COMMANDS = (*MOVES, *SHOTS, *OWN_TERMS, "stop")
_ALSO = {word[0]: word for word in (*MOVES, "forward", "back", "left", "right")}
_ALSO |= {"kill": "shoot", "backward": "back"}


class Referee:
    def __init__(
        self, rules: RobotRules, board: Board, facing: Heading | None = None, name: str = ""
    ) -> None:
        """Forward and back are counted from `facing`, or from the east."""
        self.rules, self.board, self.name = rules.as_told(), board, name
        self.first_facing = facing
        self.follow([])

    def tell(self, line: str) -> None:
        """Take one or more commands, or "undo". If any is refused, nothing changes."""
        before = self.commands
        if words_in(line) != ["undo"]:
            commands = [*before, *parse_commands(line)]
        elif before:
            commands = before[:-1]
        else:
            raise InputError("there is nothing to undo")
        try:
            self.follow(commands)
        except InputError:
            self.follow(before)
            raise

    def record(self) -> Record:
        return Record(self.rules, self.board, tuple(self.actions), name=self.name, bot="robot")

    def scene(self) -> Scene:
        """The whole board. The robot has a front once it is known to be one that turns."""
        scene = self.game.scene()
        if not self.first_facing and set(self.commands).isdisjoint(OWN_TERMS):
            return scene
        return replace(scene, pieces=[scene.pieces[0]._replace(facing=degrees(self.facing))])

    def answer(self) -> dict[str, Any]:
        """The line that `referee --json` prints."""
        game = self.game
        line: dict[str, Any] = {"cell": self.rules.label(game.cell), "score": game.score}
        if game.outcome:
            return line | {"outcome": game.outcome, "verdict": self._verdict()}
        return line | {"reading": game.percept.number, "senses": in_words(game.percept)}

    def follow(self, commands: list[str]) -> None:
        """Take these commands from the start."""
        self.commands, self.facing = commands, self.first_facing or EAST
        self.game = self.rules.start(self.board)
        self.actions: list[str] = []
        for command in commands:
            if self.game.outcome:
                raise InputError(f'"{command}" comes after the end of the run; "undo" takes a move back')
            if command in ("turn left", "turn right"):
                self.facing = self.facing.left if command == "turn left" else self.facing.right
                continue
            own = {"forward": self.facing, "back": self.facing.back, "shoot": f"shoot {self.facing}"}
            self.actions.append(str(own.get(command, command)))
            self.game.step(self.actions[-1])

    def _verdict(self) -> str:
        game, where = self.game, self.rules.name_of(self.game.cell)
        if game.outcome is not Outcome.DIED:
            ends = {Outcome.WON: "Won: home with the gold", Outcome.LEFT: "Stopped at home without the gold"}
            return ends.get(game.outcome or Outcome.UNFINISHED, "Out of moves")
        if game.cell in self.board.pits:
            return f"Died: it fell into the pit at {where}"
        if game.cell == self.board.wumpus and game.wumpus_alive:
            return f"Died: it met the wumpus at {where}"
        return f"Died: it drove off the board, {self.actions[-1]} of {where}"


def parse_commands(line: str) -> list[str]:
    """Such as "north north east", "kill n" or "turn left, forward, shoot". A comma ends a command."""
    commands: list[str] = []
    words_in(line)  # for its limit
    for part in line.replace(";", ",").split(","):
        words = [_ALSO.get(word, word) for word in words_in(part)]
        while words:
            length = 2 if " ".join(words[:2]) in COMMANDS else 1
            command, words = " ".join(words[:length]), words[length:]
            command = f"turn {command}" if command in ("left", "right") else command
            if command not in COMMANDS:
                raise InputError(unknown("move", command, (*COMMANDS, "undo")))
            commands.append(command)
    if not commands:
        raise InputError('an empty line is not a move; say one such as "north" or "forward"')
    return commands
