"""The checks of the maze track in Java.

A method's first argument stands for the Brain: its maze, its fields, and the answer to any look or move.
After the call it also holds the actions that were taken.
"""

from typing import Any, ClassVar

from fogwalk.core.grid import Cell, Heading, Size
from fogwalk.lessons import mazes
from fogwalk.lessons.cases import try_cases
from fogwalk.lessons.code import Code, Mistake
from fogwalk.lessons.mazes import UNKNOWN, Known


class _Java(mazes.Language):
    SIZES = (Size(3, 3), Size(6, 6))  # each size needs a virtual machine of its own
    AXES = "y grows to the south."
    NAMES: ClassVar = {"route": "shortestRoute", "explorer": "explore", "planner": "run"}

    def label(self, cell: Cell, size: Size) -> Cell:
        return cell[0], size.height - 1 - cell[1]

    def call(self, name: str, known: Known, *arguments: Any, ok: bool = True) -> tuple[Any, dict[str, Any]]:
        size, goal = known.size, min(known.goal, default=(0, 0))
        brain = {"size": size.width, "here": self.label(known.here, size), "goal": self.label(goal, size)}
        result, (after, *_) = self.code.change(name, brain | {"map": self.grid(known), "ok": ok}, *arguments)
        return result, after

    def try_way(self, name: str, case: tuple[Known, Heading, bool]) -> tuple[Any, dict[str, Any]]:
        known, way, is_floor = case
        try:
            return self.call(name, known, str(way), ok=is_floor)
        except Mistake as mistake:
            mistake.why += f"\nThe call was {name}({way.name}), at {self.label(known.here, known.size)}."
            if "IndexOutOfBounds" in mistake.why and not known.size.holds(way.ahead(known.here)):
                mistake.why += (
                    "\nThe cell in that direction is outside the maze, so it has no place in the map."
                    " Test it with inside before you use the map."
                )
            raise

    def new_map(self, size: Size, start: Cell) -> Any:
        return self.call("newMap", Known(size, {}, start), self.label(start, size))[0]

    def route(self, known: Known) -> Any:
        route, after = self.call("shortestRoute", known)
        if after["actions"] or after["map"] != self.grid(known):
            raise Mistake("shortestRoute must only read the map. It must not change it, look or move.")
        return route


def _picture(case: tuple[Known, Heading, bool]) -> Any:
    known, way, _ = case
    return known.picture(way.ahead(known.here))


def new_map(code: Code) -> str:
    return mazes.check_map(_Java(code))


def step(code: Code) -> str:
    java = _Java(code)

    def judge(case: tuple[Known, Heading, bool]) -> None:
        _, way, is_floor = case
        moved, after = java.try_way("step", case)
        if after["actions"] != [way]:
            said = f"step({way.name}) took the actions {after['actions']}."
            cause = "Call move(way) exactly once, and keep its answer. Any other action wastes energy."
            raise Mistake(f"{said}\n{cause}")
        mazes.judge_update(java, case, way, after["map"], after["here"])
        if moved != is_floor:
            raise Mistake(
                f"step({way.name}) must return what move returned, which was {str(is_floor).lower()}."
            )

    return try_cases(mazes.steps(java.SIZES), judge, _picture)


def look(code: Code) -> str:
    java = _Java(code)

    def judge(case: tuple[Known, Heading, bool]) -> None:
        known, way, is_floor = case
        answer, after = java.try_way("isOpen", case)
        said = f"At {java.label(known.here, known.size)}, isOpen({way.name})"
        is_unknown = known.state(way.ahead(known.here)) == UNKNOWN
        if after["actions"] != ([f"look {way}"] if is_unknown else []):
            cause = "The map knows that cell, or it is outside the maze. So a look wastes energy."
            if is_unknown:
                cause = "The cell is UNKNOWN, so call look(way) exactly once, and do not move."
            raise Mistake(f"{said} took the actions {after['actions']}.\n{cause}")
        mazes.judge_update(java, case, f"look {way}", after["map"], after["here"])
        if answer != is_floor:
            raise Mistake(
                f"{said} gave the wrong answer: that cell is {'floor' if is_floor else 'not floor'}."
            )

    return try_cases(mazes.steps(java.SIZES), judge, _picture)


def dead_ends(code: Code) -> str:
    return mazes.check_dead_ends(_Java(code))


def route(code: Code) -> str:
    return mazes.check_route(_Java(code))


def beats_mapper(code: Code) -> str:
    return mazes.check_beats_mapper(_Java(code))
