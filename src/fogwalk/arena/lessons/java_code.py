"""A learner's AMazeBot Brain in a sandbox. Host.java describes the orders."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from fogwalk.arena.foreign import java
from fogwalk.arena.foreign.adapter import HOSTS
from fogwalk.arena.isolation import Limits, Program
from fogwalk.arena.lessons.isolated_code import IsolatedCode
from fogwalk.core.bot import Bot, BotFault
from fogwalk.core.game import Briefing
from fogwalk.lessons.code import Mistake

# The sizes are read when the machine starts, so that one build serves mazes of all sizes.
_CONSTANTS = b"""package amazebot2016;
public interface BrainInterface {
    int MAZE_SIZE = Integer.getInteger("maze"), MAX_COORD = MAZE_SIZE - 1;
    int GOAL_SIZE = Integer.getInteger("goal");
}
"""
MAX_ACTIONS = 20  # in a call of a method that needs one


class JavaCode(IsolatedCode):
    def __init__(self, source: str, folder: Path, limits: Limits, hidden: Sequence[Path]) -> None:
        super().__init__(source, folder, limits, hidden)
        self.sizes = 3, 1  # the sides of the maze and of its goal
        self.is_in_a_call = False
        entry = folder / "Brain.java"
        entry.write_text(source, "utf-8", "replace")
        sources = {**java.host_sources(HOSTS / "amazebot"), "amazebot2016/BrainInterface.java": _CONSTANTS}
        sources["amazebot2016/Host.java"] = Path(__file__).with_name("Host.java").read_bytes()
        base = "amazebot2016/BotBrain.java"  # a Brain gets its run() only in the last lesson
        sources[base] = sources[base].replace(b"public abstract void run();", b"public void run() {}")
        sources[base] = sources[base].replace(b"System.out.println(text);", b"Host.println(text);")
        try:
            self.built = java.hosted(java.Host("amazebot2016.Host", sources), entry, 0, limits, hidden)
        except BotFault as fault:
            line = re.search(r"Brain\.java:(\d+)", fault.detail)
            message = re.sub(r"\S*Brain\.java:(\d+): error:", r"Line \1:", fault.detail)
            raise Mistake(
                f"Java cannot compile your file.\n{message}", line=int(line[1]) if line else None
            ) from None

    def program(self) -> Program:
        launcher, *rest = self.built.command
        options = f"-Dmaze={self.sizes[0]}", f"-Dgoal={self.sizes[1]}", "-XX:TieredStopAtLevel=1"
        return replace(self.built, command=[launcher, *options, *rest])

    def mistake(self, why: str, line: int) -> Mistake:
        self.is_in_a_call = False
        lines = self.source.splitlines()
        if not 0 < line <= len(lines):
            return Mistake(why)
        return Mistake(f"Line {line}: {why}\n    {lines[line - 1].strip()[:200]}", line=line)

    def order(self, *words: object) -> Any:
        return self.ask(" ".join(map(str, words)).encode() + b"\n")

    def value(self, name: str) -> Any:
        self._begin(self.sizes)
        return self.order("value", name)

    def change(self, name: str, *arguments: Any) -> tuple[Any, Any]:
        """The first argument is a dict that stands for the Brain. The others are cells or directions."""
        brain, *given = arguments
        self._begin((brain["size"], 1))
        self.order("new", *brain["here"], *brain["goal"])
        if name != "newMap":
            self.order("map", *(state for column in brain["map"] for state in column))
        actions: list[str] = []
        words = (word for each in given for word in (each if isinstance(each, tuple) else [each]))
        answer = self.answered("call", name, *words)
        while isinstance(answer, str) and len(actions) < MAX_ACTIONS:
            actions.append(answer)
            answer = self.answered(10_000, int(brain["ok"]), *brain["here"])
        match answer:
            case (result, here, grid):
                return result, (brain | {"here": here, "map": grid, "actions": actions}, *given)
        raise Mistake(f"{name} went on looking or moving, so it was stopped after {MAX_ACTIONS} actions.")

    def answered(self, *words: object) -> Any:
        """An action that the Brain takes, as text; or else the end of its method."""
        answer = self.order(*words)
        self.is_in_a_call = isinstance(answer, str)
        return answer

    def bot(self, name: str, briefing: Briefing) -> Bot:
        """The name is that of a method that plays a whole maze."""
        assert briefing.size
        self._begin((max(briefing.size), len({x for x, _ in briefing.goal})))
        self.order("new", *briefing.label(briefing.start), *min(map(briefing.label, briefing.goal)))
        return _Brain(briefing, self, name)

    def _begin(self, sizes: tuple[int, int]) -> None:
        if sizes != self.sizes:
            self.close()
        if self.is_in_a_call and self.process:
            self.order("end")
        self.sizes, self.is_in_a_call = sizes, False


class _Brain(Bot):
    def __init__(self, briefing: Briefing, code: JavaCode, method: str) -> None:
        super().__init__(briefing)
        self.code, self.method = code, method

    def act(self, percept: Any) -> str:
        if self.code.is_in_a_call:
            position = self.briefing.label(percept.position or (0, 0))
            answer = self.code.answered(percept.energy, int(bool(percept.ok)), *position)
        else:
            answer = self.code.answered("call", self.method)
        return answer if isinstance(answer, str) else "stop"
