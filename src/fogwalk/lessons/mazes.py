"""The checks of the maze lessons. Python and Java share them; a `Language` says how to call the learner."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any, ClassVar, NamedTuple

from fogwalk.core.errors import quote
from fogwalk.core.game import Game, Outcome
from fogwalk.core.grid import HEADINGS, Cell, Heading, Size, distances
from fogwalk.core.scene import Piece, Scene
from fogwalk.lessons.cases import as_list, one_of, try_cases
from fogwalk.lessons.code import Code, Mistake
from fogwalk.lessons.games import built_in, dice, learners, measure_lead, play
from fogwalk.maze.rules.amazebot import AMAZEBOT, AmazebotGame
from fogwalk.maze.rules.world import Maze

STATES = UNKNOWN, OPEN, WALL = "UNKNOWN", "OPEN", "WALL"
CONTEST_SIZE = Size(17, 17)  # smaller than the real contest's, so that a check is quick
_REPLAN = "When a wall is in the way, plan a new route from the cell where the bot is now."


class Known(NamedTuple):
    """A map part of the way through a maze."""

    size: Size
    states: Mapping[Cell, str]  # less the unknown cells
    here: Cell
    goal: frozenset[Cell] = frozenset()

    def state(self, cell: Cell) -> str:
        return self.states.get(cell, UNKNOWN) if self.size.holds(cell) else WALL

    def picture(self, asked: Cell | None = None, trail: tuple[Cell, ...] = ()) -> Scene:
        marks: dict[Cell, tuple[str, ...]] = dict.fromkeys(self.goal, ("goal",))
        marks |= {cell: ("wall",) for cell, state in self.states.items() if state == WALL}
        if asked and self.size.holds(asked):
            marks[asked] = (*marks.get(asked, ()), "?")
        return Scene(self.size, marks, [Piece(self.here, trail=trail)], frozenset(self.states))

    def smaller(self) -> Iterator["Known"]:
        for gone in self.states:
            if gone != self.here:
                yield self._replace(states={cell: self.states[cell] for cell in self.states if cell != gone})


class Language(ABC):
    """Cells are fogwalk's own everywhere here, until `label` gives the learner's."""

    SIZES: ClassVar[tuple[Size, ...]]
    AXES: ClassVar[str]  # a sentence on which way y grows
    NAMES: ClassVar[Mapping[str, str]]  # of the learner's functions and bots

    def __init__(self, code: Code) -> None:
        self.code = code
        self.values = {name: code.value(name) for name in STATES}
        for name, value in self.values.items():
            if type(value) is not int:
                raise Mistake(f"{name} must be a whole number, but it is {quote(value)}.")
        if len(set(self.values.values())) < len(STATES):
            raise Mistake("UNKNOWN, OPEN and WALL need three different numbers.")
        self.words = {value: name for name, value in self.values.items()}

    @abstractmethod
    def label(self, cell: Cell, size: Size) -> Cell: ...

    @abstractmethod
    def new_map(self, size: Size, start: Cell) -> Any: ...

    @abstractmethod
    def route(self, known: Known) -> Any:
        """The learner's list of directions, or None."""

    def grid(self, known: Known) -> list[list[int]]:
        size = known.size
        return [
            [self.values[known.state(self.label((x, y), size))] for y in range(size.height)]
            for x in range(size.width)
        ]

    def difference(self, grid: Any, expected: Known) -> tuple[Cell, str] | None:
        """The first cell where the learner's map is wrong, with a sentence on it."""
        size = expected.size
        is_grid = isinstance(grid, list) and all(isinstance(column, list) for column in grid)
        if not is_grid or not grid:
            raise Mistake(f"A map is a list of columns, and a column is a list. Yours is {quote(grid)}.")
        if {(len(grid), len(column)) for column in grid} != {size}:
            cause = "Take the size from the maze. Do not write a fixed number."
            if (len(grid[0]), len(grid)) == size:
                cause = (
                    "Width and height are swapped. The first index is x, so there is a list for each column."
                )
            raise Mistake(f"The maze is {size}, but your map is {len(grid)}x{len(grid[0])}.\n{cause}")
        for cell in size.cells():
            x, y = self.label(cell, size)
            if (value := grid[x][y]) != self.values[expected.state(cell)]:
                got = self.words.get(value, quote(value)) if type(value) is int else quote(value)
                return cell, f"your map has {got} at [{x}][{y}]. Expected: {expected.state(cell)}."
        return None


def _random_maze(size: Size, number: int) -> Maze:
    random = dice("maze", size, number)
    start, goal = random.sample(size.cells(), 2)
    walls = [[random.random() < 0.28 for _ in range(size.width)] for _ in range(size.height)]
    return Maze.of_blocks(walls, start, [goal])


def known_maps(sizes: tuple[Size, ...], count: int) -> Iterator[Known]:
    for size in sizes:
        for number in range(count):
            maze, random = _random_maze(size, number), dice("known", size, number)
            seen = [cell for cell in size.cells() if random.random() < number / count or cell == maze.start]
            yield Known(
                size, {cell: OPEN if maze.is_floor(cell) else WALL for cell in seen}, maze.start, maze.goal
            )


def steps(sizes: tuple[Size, ...]) -> Iterator[tuple[Known, Heading, bool]]:
    """A map, a direction, and whether the cell in that direction is floor."""
    for known in known_maps(sizes, 8):
        for way in HEADINGS:
            state = known.state(way.ahead(known.here))
            for is_floor in (True, False) if state == UNKNOWN else (state == OPEN,):
                yield known, way, is_floor


def check_map(language: Language) -> str:
    def judge(known: Known) -> None:
        grid = language.new_map(known.size, known.here)
        if found := language.difference(grid, known):
            x, y = start = language.label(known.here, known.size)
            opened = [(x, y) for x, y in known.size.cells() if grid[x][y] == language.values[OPEN]]
            cause = "At first, every cell but the start is UNKNOWN."
            if opened == [(each, y) for each in range(known.size.width)]:
                cause = "All your columns are the same list, so a change to one shows in all. Make each anew."
            elif opened == [(y, x)] != [start]:
                cause = "x and y are swapped. The first index is x."
            elif not opened:
                cause = "The bot stands on the start, so the start is OPEN."
            raise Mistake(f"With the start at {start}, {found[1]}\n{cause}")

    cases = [Known(size, {cell: OPEN}, cell) for size in language.SIZES for cell in size.cells()]
    return try_cases(cases, judge, Known.picture)


def judge_update(
    language: Language, case: tuple[Known, Heading, bool], action: str, grid: Any, here: Any
) -> None:
    """The map and the position after one action."""
    known, way, is_floor = case
    size, ahead, has_moved = known.size, way.ahead(known.here), is_floor and not action.startswith("look")
    after = known._replace(states={**known.states, ahead: OPEN if is_floor else WALL})
    said = f'At {language.label(known.here, size)}, "{action}" met {"floor" if is_floor else "a wall"}.'
    if found := language.difference(grid, after):
        if not size.holds(ahead):
            cause = "That cell is outside the maze, so it has no place in the map."
        elif (
            way.dy
            and size.holds(behind := way.back.ahead(known.here))
            and _has_changed(language, grid, known, behind)
        ):
            cause = f"You marked the cell on the other side. {language.AXES}"
        elif found[0] == ahead:
            cause = "Store what you learn about the cell in that direction: OPEN for floor, WALL for a wall."
        else:
            cause = "Only the cell in that direction may change. Its place is [x][y], with x first."
        raise Mistake(f"{said} Then {found[1]}\n{cause}", known.picture(ahead))
    if here != (expected := language.label(ahead if has_moved else known.here, size)):
        cause = "A move into a wall leaves the bot where it was."
        if has_moved or action.startswith("look"):
            cause = "A move onto floor takes the bot there." if has_moved else "A look does not move the bot."
        raise Mistake(
            f"{said} You put the bot at {quote(here)}. Expected: {expected}.\n{cause}", known.picture(ahead)
        )


def _has_changed(language: Language, grid: Any, known: Known, cell: Cell) -> bool:
    x, y = language.label(cell, known.size)
    return bool(grid[x][y] != language.values[known.state(cell)])


def check_route(language: Language) -> str:
    name = language.NAMES["route"]

    def judge(known: Known) -> None:
        least = distances(known.goal, lambda cell: known.state(cell) != WALL).get(known.here)
        answer, start = language.route(known), language.label(known.here, known.size)
        if answer is None:
            if least is None:
                return
            cause = "Treat an UNKNOWN cell as open: only a WALL blocks the way."
            cause += "\nIf you do, check your test for the goal, and the route that you store for a new cell."
            said = f"From {start}, {name} found no route, but there is one of length {least}."
            raise Mistake(f"{said}\n{cause if least else 'In the goal, the route is an empty list.'}")
        ways, cells = as_list(answer, name, "directions"), [known.here]
        for way in ways:
            cells.append(
                Heading(one_of(way, f"Each item that {name}", list(map(str, HEADINGS)))).ahead(cells[-1])
            )
        if blocked := [cell for cell in cells if known.state(cell) == WALL]:
            place = language.label(blocked[0], known.size)
            what = "a wall" if known.size.holds(blocked[0]) else "outside the maze"
            cause = f"That enters {place}, which is {what}."
        elif cells[-1] not in known.goal:
            cause = "That does not end in the goal." + (" Here no route exists." if least is None else "")
        elif len(ways) != least:
            cause = f"That is not a shortest route: {least} moves are enough. Search the nearest cells first."
        else:
            return
        trail = tuple(filter(known.size.holds, cells))
        raise Mistake(f"From {start}, {name} gave {quote(ways, 200)}.\n{cause}", known.picture(trail=trail))

    cases = list(known_maps(language.SIZES, 50))
    cases.insert(50, cases[0]._replace(goal=frozenset([cases[0].here])))
    return try_cases(cases, judge, Known.picture, Known.smaller)


class _Waste:
    """Watches a game for energy that the map could have saved."""

    def __init__(self, maze: Maze, is_strict: bool) -> None:
        self.maze, self.is_strict = maze, is_strict
        self.seen = {maze.start}
        self.visits = Counter([maze.start])
        self.found: set[str] = set()

    def __call__(self, game: Game, action: str) -> None:
        assert isinstance(game, AmazebotGame)
        if action in ("stop", "position"):
            return
        ahead, waste = Heading(action.split()[-1]).ahead(game.cell), None
        if action.startswith("look"):
            if ahead in self.seen:
                waste = "looked at a cell that it knew already. Ask the map before each look"
        elif not self.maze.is_floor(ahead):
            waste = "bumped into a wall. Look before you enter an unknown cell"
        else:
            self.visits[ahead] += 1
            if self.visits[ahead] > 8 and self.is_strict:
                raise Mistake(
                    "Your bot walks in circles. Enter a visited cell only to back out of a dead end."
                )
        self.seen.add(ahead)
        if waste and self.is_strict:
            raise Mistake(f'With "{action}", your bot {waste}.')
        self.found |= {waste} if waste else set()


def _with_one_wall_less(maze: Maze) -> Iterator[Maze]:
    size = maze.size
    for gone in (cell for cell in size.cells() if not maze.is_floor(cell)):
        walls = [[not maze.is_floor(cell) and cell != gone for cell in row] for row in size.rows()[::-1]]
        yield Maze.of_blocks(walls, maze.start, maze.goal)


def check_dead_ends(language: Language) -> str:
    def judge(maze: Maze) -> None:
        game = play(AMAZEBOT, maze, [learners(language.code, language.NAMES["explorer"])], _Waste(maze, True))
        if game.outcome is not Outcome.WON and maze.solvable():
            cause = "At a dead end, go back one cell, and try the other directions from there."
            raise Mistake(f"Your bot stopped, but the goal can be reached.\n{cause}", game.scene())

    mazes = [_random_maze(size, number) for size in language.SIZES for number in range(20)]
    return try_cases(mazes, judge, smaller=_with_one_wall_less)


@cache
def _contest(number: int) -> tuple[Maze, float]:
    """A maze, and the score of `mapper` in it."""
    maze = AMAZEBOT.with_options(size=CONTEST_SIZE).generate(dice("contest", number))
    return maze, play(AMAZEBOT, maze, [built_in(AMAZEBOT, "mapper")]).score


def check_beats_mapper(language: Language) -> str:
    results: list[tuple[float, Game, set[str]]] = []

    def difference(number: int) -> float:
        maze, theirs = _contest(number)
        waste = _Waste(maze, False)
        try:
            game = play(AMAZEBOT, maze, [learners(language.code, language.NAMES["planner"])], waste, number)
        except Mistake as mistake:
            if mistake.why.startswith("Your bot chose None"):
                mistake.why += f"\ntry_direction gives None when your route is blocked. {_REPLAN}"
            elif "this did not end" in mistake.why:
                mistake.why += (
                    "\nThe loop neither looks nor moves, so the map stays the same, and so does every answer."
                    f" Does it wait for a wall to open? {_REPLAN}"
                )
            raise
        if game.outcome is not Outcome.WON and theirs:
            cause = f"It stopped. {_REPLAN}"
            if game.percept.energy < AMAZEBOT.battery / 100:
                cause = f"Its battery ran out. {_REPLAN}"
            raise Mistake(
                f"Your bot did not reach the goal of this maze, and mapper does.\n{cause}", game.scene()
            )
        results.append((game.score - theirs, game, waste.found))
        return game.score - theirs

    lead = measure_lead(difference, batch=20, most=200)
    if lead.is_clear:
        return f"You beat mapper. {lead.in_words('mapper')}"
    wastes = Counter(waste for _, _, found in results for waste in found)
    cause = "It walks farther than it must. Follow a shortest route to the goal."
    if wastes:
        cause = f"In {wastes.most_common()[0][1]} mazes it {wastes.most_common()[0][0]}."
    worst = min(results, key=lambda result: result[0])[1]
    said = f"Your bot does not beat mapper yet. {lead.in_words('mapper')}\n{cause} This was its worst maze:"
    raise Mistake(said, worst.scene())
