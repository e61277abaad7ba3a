"""Cases for the Wumpus tracks: what a player remembers part of the way through a game."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cache
from typing import Literal, NamedTuple

from fogwalk.core.grid import Cell, Size, distances
from fogwalk.core.scene import Piece, Scene
from fogwalk.lessons.cases import try_cases
from fogwalk.lessons.games import dice
from fogwalk.wumpus.rules.base import WumpusRules
from fogwalk.wumpus.rules.world import Board

Memory = dict[Cell, set[str]]  # each visited cell, with the words for what was sensed there
Answer = Literal["yes", "no", "maybe"]

SIZES = tuple(Size(*sides) for sides in ((2, 2), (3, 2), (2, 3), (3, 3), (4, 3), (3, 4), (4, 4), (5, 4)))


class Position(NamedTuple):
    rules: WumpusRules
    board: Board
    visited: tuple[Cell, ...]  # the start comes first

    @property
    def size(self) -> Size:
        return self.board.size

    @property
    def sides(self) -> tuple[int, int]:
        """The size as a plain tuple, for the learner."""
        return self.size.width, self.size.height

    def memory(self) -> Memory:
        board, glitters = self.board, self.rules.sensors.glitter_beside_gold
        memory = {}
        for cell in self.visited:
            signs = {
                "breeze": board.breezy(cell),
                "stench": board.smelly(cell),
                "glitter": glitters and board.gold in self.size.around(cell),
                "gold": glitters and board.gold == cell,
            }
            memory[cell] = {word for word, is_sensed in signs.items() if is_sensed}
        return memory

    def frontier(self) -> list[Cell]:
        return sorted({near for cell in self.visited for near in self.size.around(cell)} - set(self.visited))

    def picture(self, asked: Iterable[Cell] = (), here: Cell | None = None) -> Scene:
        """Only what the player knows. The cells that a message is about get a question mark."""
        marks = {cell: tuple(sorted(words)) for cell, words in self.memory().items()}
        for cell in filter(self.size.holds, asked):
            marks[cell] = (*marks.get(cell, ()), "?")
        return Scene(self.size, marks, [Piece(here)] if here else [], frozenset(self.visited))

    def smaller(self) -> Iterator["Position"]:
        for gone in self.visited[1:]:
            kept = tuple(cell for cell in self.visited if cell != gone)
            if len(distances(kept[:1], kept.__contains__)) == len(kept):
                yield self._replace(visited=kept)
        for pit in sorted(self.board.pits):
            yield self._replace(board=replace(self.board, pits=self.board.pits - {pit}))


@cache
def positions(rules: WumpusRules, count: int = 400) -> list[Position]:
    """Smallest first. The player has been lucky: it has walked at random, and never into danger."""
    random, found = dice("positions", rules.name), []
    for number in range(count):
        sized = rules.with_options(size=SIZES[number % len(SIZES)])
        board = sized.generate(random)
        position = Position(rules, board, (random.choice(rules.doors(board.size)),))
        for _ in range(random.randrange(len(board.size.cells()))):
            if open_cells := [cell for cell in position.frontier() if not board.deadly(cell)]:
                position = position._replace(visited=(*position.visited, random.choice(open_cells)))
        found.append(position)
    return sorted(found, key=lambda each: (len(each.size.cells()), len(each.visited)))


def try_positions(rules: WumpusRules, judge: Callable[[Position], object], count: int = 400) -> str:
    return try_cases(positions(rules, count), judge, Position.picture, Position.smaller)


def without(sign: str, memory: Memory, cell: Cell, size: Size) -> Cell | None:
    """A visited neighbour where this sign was not sensed, if there is one."""
    return next((near for near in size.around(cell) if near in memory and sign not in memory[near]), None)


def why_not_source(sign: str, memory: Memory, cell: Cell, size: Size) -> str | None:
    """Why the cell cannot hold the one thing that gives this sign, such as the wumpus. None if it can."""
    if cell in memory:
        return f"{cell} has been visited"
    if quiet := without(sign, memory, cell, size):
        return f"there is no {sign} at {quiet}, beside it"
    for place, words in memory.items():
        if sign in words and place not in size.around(cell):
            return f"there is only one, and the {sign} at {place} is not beside {cell}"
    return None


def pit_answer(memory: Memory, cell: Cell, size: Size, empty: Iterable[Cell] = ()) -> tuple[Answer, str]:
    """Whether the cell holds a pit, and why. The cells in `empty` are known to hold none."""
    known = {*memory, *empty}
    if cell in memory:
        return "no", f"{cell} has been visited, so it has no pit"
    if cell in known:
        return "no", f"{cell} is a door, and a door is always empty"
    if calm := without("breeze", memory, cell, size):
        return "no", f"there is no breeze at {calm}, so no cell beside it has a pit"
    breezes = [near for near in size.around(cell) if near in memory]
    others: list[Cell] = []
    for breeze in breezes:
        beside = (near for near in size.around(breeze) if near != cell and near not in known)
        causes = [near for near in beside if not without("breeze", memory, near, size)]
        if not causes:
            return "yes", f"the breeze at {breeze} has no other possible cause"
        others.append(causes[0])
    if not breezes:
        return "maybe", "no cell beside it has been visited, so nothing is known about it"
    places = " and ".join(dict.fromkeys(map(str, others)))
    return "maybe", f"every breeze beside it could come from it, but could also come from {places}"
