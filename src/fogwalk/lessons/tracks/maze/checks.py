"""The checks of the maze track in Python."""

from typing import Any, ClassVar

from fogwalk.core.errors import quote
from fogwalk.core.grid import Cell, Heading, Size
from fogwalk.lessons import mazes
from fogwalk.lessons.cases import try_cases
from fogwalk.lessons.code import Code, Mistake
from fogwalk.lessons.mazes import OPEN, UNKNOWN, WALL, Known


class _Python(mazes.Language):
    SIZES = (Size(2, 2), Size(3, 2), Size(3, 3), Size(4, 5), Size(7, 6))
    AXES = "y grows to the north."
    NAMES: ClassVar = {"route": "shortest_route", "explorer": "Backtracker", "planner": "Replanner"}

    def label(self, cell: Cell, size: Size) -> Cell:
        return cell

    def new_map(self, size: Size, start: Cell) -> Any:
        return self.code.call("new_map", tuple(size), start)

    def route(self, known: Known) -> Any:
        grid = self.grid(known)
        route, (after, *_) = self.code.change("shortest_route", grid, known.here, set(known.goal))
        if after != grid:
            raise Mistake("shortest_route changed the map. A plan must not change what the bot knows.")
        return route


def new_map(code: Code) -> str:
    return mazes.check_map(_Python(code))


def update(code: Code) -> str:
    python = _Python(code)

    def judge(case: tuple[Known, Heading, bool]) -> None:
        known, way, is_floor = case
        for action in (str(way), f"look {way}"):
            here, (grid, *_) = code.change("update", python.grid(known), known.here, action, is_floor)
            if not isinstance(here, tuple):
                raise Mistake(f"update must return the bot's cell as a tuple (x, y), not {quote(here)}.")
            mazes.judge_update(python, case, action, grid, here)

    return try_cases(
        mazes.steps(python.SIZES), judge, lambda case: case[0].picture(case[1].ahead(case[0].here))
    )


def look(code: Code) -> str:
    python = _Python(code)

    def judge(case: tuple[Known, Heading, bool]) -> None:
        known, way, _ = case
        cell = way.ahead(known.here)
        expected, why = {
            UNKNOWN: (f"look {way}", "The cell is UNKNOWN, so look first. A look is cheaper than a bump."),
            OPEN: (str(way), "The map knows that the cell is OPEN, so a look would waste energy."),
            WALL: (None, "The map knows that the cell is a WALL."),
        }[known.state(cell)]
        got, _ = code.change("try_direction", python.grid(known), known.here, str(way))
        if got != expected:
            why = why if known.size.holds(cell) else f"{cell} is outside the maze."
            said = (
                f'At {known.here}, for "{way}", try_direction gave {quote(got)}. Expected: {quote(expected)}.'
            )
            raise Mistake(f"{said}\n{why}")

    return try_cases(
        mazes.steps(python.SIZES), judge, lambda case: case[0].picture(case[1].ahead(case[0].here))
    )


def dead_ends(code: Code) -> str:
    return mazes.check_dead_ends(_Python(code))


def route(code: Code) -> str:
    return mazes.check_route(_Python(code))


def beats_mapper(code: Code) -> str:
    return mazes.check_beats_mapper(_Python(code))
