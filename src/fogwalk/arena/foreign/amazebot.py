"""Java bots written for the AMazeBot contest of 2016.

The bot drives: our host sends each of its actions, and is told `ENERGY OK X Y` in return, or `end`.
"""

from collections.abc import Sequence
from pathlib import Path

from fogwalk.arena.foreign import build
from fogwalk.arena.foreign.adapter import HOSTS, Adapter
from fogwalk.arena.foreign.sources import code_of, likeliest
from fogwalk.arena.isolation import Program
from fogwalk.core.bot import Bot
from fogwalk.core.errors import InputError
from fogwalk.core.game import Briefing, Result
from fogwalk.core.grid import Cell
from fogwalk.maze.rules.amazebot import Percept

_CONSTANTS = """package amazebot2016;
public interface BrainInterface {{ int MAZE_SIZE = {0}, MAX_COORD = MAZE_SIZE - 1, GOAL_SIZE = {1}; }}
"""


class Amazebot(Adapter):
    RULES = ("amazebot",)
    SOUGHT = "Brain.java"
    EXAMPLE = "bots/Mine/Brain.java"

    @classmethod
    def entry_among(cls, files: Sequence[Path]) -> Path | None:
        brains = (path for path in files if path.name == "Brain.java")
        return likeliest(brains, is_spare=lambda path: "bots.Sample" in code_of(path))

    def locate(self, what: str) -> None:
        self.entry = self.entry_of(what)
        if self.entry.suffix != ".java":
            raise InputError(f"{what}: an amazebot: bot is {self.SOUGHT}, or a folder that holds it")
        build.tool("a Java compiler")
        self.sizes = (0, 0)

    def __call__(self, briefing: Briefing) -> Bot:
        """The sides of the maze and of its goal are constants to a bot, so it is built again for new ones."""
        assert briefing.size
        sizes = max(briefing.size), len({x for x, _ in briefing.goal})
        if sizes != self.sizes:
            self.close()
        self.sizes, self.top = sizes, briefing.size.height - 1
        return super().__call__(briefing)

    def program(self, briefing: Briefing) -> Program:
        own = build.java_sources(build.own_sources(self.entry, [".java"]))
        ours = {
            path.name: path.read_bytes() for path in [HOSTS / "Channel.java", *(HOSTS / "amazebot").iterdir()]
        }
        ours["BrainInterface.java"] = _CONSTANTS.format(*self.sizes).encode()
        # javac looks for a class under its package's name, wherever the author kept it.
        main = build.class_name(self.entry)
        home = main.replace(".", "/").removesuffix(self.entry.stem)
        own = {home + name: content for name, content in own.items()}
        choices = [*ours, home + self.entry.name], [*ours, *own]
        folder = build.build(own | ours, [*map(build.javac_command, choices)], self.hidden)
        return build.java_program(
            folder, self.entry, self.limits, "amazebot2016.Host", main, str(briefing.seed)
        )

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
