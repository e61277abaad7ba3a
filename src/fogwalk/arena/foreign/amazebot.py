"""Java bots written for the AMazeBot contest of 2016.

The bot drives: our host sends each of its actions, and is told `ENERGY OK X Y` in return, or `end`.
"""

import re
from collections.abc import Sequence
from pathlib import Path

from fogwalk.arena.foreign import java
from fogwalk.arena.foreign.adapter import HOSTS, Adapter
from fogwalk.arena.foreign.choice import Candidate, placeholder_if
from fogwalk.arena.foreign.sources import code_of, java_agents
from fogwalk.arena.isolation import Program
from fogwalk.core.bot import Bot, BotFault
from fogwalk.core.game import Briefing, Result
from fogwalk.core.grid import Cell
from fogwalk.maze.rules.amazebot import Percept

_CONSTANTS = """package amazebot2016;
public interface BrainInterface {{ int MAZE_SIZE = {0}, MAX_COORD = MAZE_SIZE - 1, GOAL_SIZE = {1}; }}
"""


class Amazebot(Adapter):
    KIND = "amazebot"
    SUFFIXES = (".java",)
    RULES = ("amazebot",)
    ACTIONS = ("north", "look north", "position")
    SOUGHT = "Brain.java"
    EXAMPLE = "bots/Mine/Brain.java"

    sizes = (0, 0)  # the sides of the maze and of its goal

    @classmethod
    def candidates(cls, files: Sequence[Path]) -> list[Candidate]:
        sample = r"packagebots\.Sample"
        return [
            Candidate(
                path,
                placeholder_if(path, sample, 1500),
                path.stem == "Brain" and "bots.Sample" not in code_of(path),
            )
            for path in java_agents(files, "Brain")
        ]

    def __call__(self, briefing: Briefing) -> Bot:
        """The sides of the maze and of its goal are constants to a bot, so it is built again for new ones."""
        assert briefing.size
        sizes = max(briefing.size), len({x for x, _ in briefing.goal})
        if sizes != self.sizes:
            self.close()
        self.sizes, self.top = sizes, briefing.size.height - 1
        return super().__call__(briefing)

    def program(self, briefing: Briefing) -> Program:
        if year := re.search(r"\bamazebot(?!2016)(20\d\d)\.", code_of(self.entry)):
            cause = (
                f"this bot is for the AMazeBot contest of {year[1]}, and fogwalk has only the 2016 interface"
            )
            raise BotFault("did not build", cause)
        sources = java.host_sources(HOSTS / "amazebot")
        sources["amazebot2016/BrainInterface.java"] = _CONSTANTS.format(*self.sizes).encode()
        host = java.Host("amazebot2016.Host", sources, ("BotBrain", "BrainInterface"))
        return java.hosted(host, self.entry, briefing.seed, self.limits, self.hidden)

    def begin(self, briefing: Briefing, fresh: bool) -> None:
        corner = min(map(self._flipped, briefing.goal))
        self.process.send(b"%d %d %d %d\n" % (*self._flipped(briefing.start), *corner))

    def act(self, percept: Percept) -> str:
        position = self._flipped(percept.position or (0, 0))
        self.process.send(b"%d %d %d %d\n" % (min(percept.energy, 2**31 - 1), bool(percept.ok), *position))
        return self.answer()

    def finish(self, result: Result) -> None:
        self.process.send(b"end\n")
        if self.answer() != "ready":
            self.close()

    def _flipped(self, cell: Cell) -> Cell:
        return cell[0], self.top - cell[1]
