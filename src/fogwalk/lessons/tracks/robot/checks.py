"""The checks of the robot track."""

from collections.abc import Collection
from functools import cache

from fogwalk.core.bot import Bot
from fogwalk.core.game import Briefing, Game, Outcome
from fogwalk.core.grid import Cell, Size, distances, heading_to, neighbours
from fogwalk.core.scene import Scene
from fogwalk.lessons.cases import as_cells, as_list, listed, one_of, try_cases
from fogwalk.lessons.code import Code, Mistake
from fogwalk.lessons.games import built_in, dice, learners, play
from fogwalk.lessons.positions import Memory, Position, try_positions, why_not_source, without
from fogwalk.wumpus.review.shrinking import smaller_boards
from fogwalk.wumpus.rules.robot import MOVES, ROBOT, SHOTS, RobotGame
from fogwalk.wumpus.rules.variant import START
from fogwalk.wumpus.rules.world import Board, Reading

THINGS = {"stench": "wumpus", "glitter": "gold"}


def _words(reading: Reading) -> set[str]:
    return {word for word, is_sensed in reading._asdict().items() if is_sensed}


def history(code: Code) -> str:
    def judge(case: tuple[Cell, int, Memory]) -> None:
        cell, number, before = case
        _, (after, *_) = code.change("record", before, cell, number)
        expected = sorted(before.get(cell, _words(Reading.from_number(number))))
        if cell not in after:
            raise Mistake(f"After the reading {number}, {cell} is not in the history. Store every new cell.")
        if any(after.get(other) != words for other, words in before.items() if other != cell):
            raise Mistake(f"record changed or forgot other cells. It must change only history[{cell}].")
        got = sorted(map(str, as_list(after[cell], "history[cell]", "words")))
        if got == expected:
            return
        if cell in before:
            cause = "The cell was in the history already. Keep its first reading."
        elif len(expected) > 1 and len(got) < len(expected):
            cause = "A reading is a sum, so it can stand for several words. Test each part with its own if."
        else:
            cause = "1 is a breeze, 2 a stench, 4 a glitter, and 8 the gold."
        raise Mistake(f"After the reading {number}, history[{cell}] is {got}. Expected: {expected}.\n{cause}")

    def picture(case: tuple[Cell, int, Memory]) -> Scene:
        cell, number, before = case
        known = {cell: _words(Reading.from_number(number))} | before
        return Scene(
            Size(3, 2), {place: tuple(sorted(known[place])) for place in known}, (), frozenset(known)
        )

    pasts: list[Memory] = [{}, {START: set()}, {START: set(), (1, 0): {"glitter"}}]
    cases = [(cell, number, past) for past in pasts for cell in ((1, 0), (0, 1)) for number in range(16)]
    return try_cases(cases, judge, picture)


def safety(code: Code) -> str:
    def judge(position: Position) -> None:
        known, size = position.memory(), position.size
        for cell in dict.fromkeys([*size.cells(), *neighbours(position.visited[-1])]):
            calm, fresh = without("breeze", known, cell, size), without("stench", known, cell, size)
            if not size.holds(cell):
                expected, why = False, "it is outside the board"
            elif cell in known:
                expected, why = True, "it has been visited"
            elif calm and fresh:
                expected, why = True, f"{calm} has no breeze, and {fresh} has no stench"
                if calm != fresh:
                    why += ". The two facts may come from different neighbours"
            else:
                expected, why = False, f"no visited neighbour rules out {'the wumpus' if calm else 'a pit'}"
            got = one_of(code.call("is_safe", known, cell, position.sides), "is_safe", (True, False))
            if got != expected:
                said = f"For {cell}, is_safe gave {got}. Expected: {expected}, because {why}."
                raise Mistake(said, position.picture([cell]))

    return try_positions(ROBOT, judge, 240)


class _Truster(Bot):
    """Drives to any cell that the learner's two-percept rules call safe."""

    def __init__(self, briefing: Briefing, code: Code) -> None:
        super().__init__(briefing)
        self.code, self.cell = code, START
        self.history: Memory = {}

    def act(self, percept: Reading) -> str:
        size, known = self.briefing.size, self.history
        assert size
        known.setdefault(self.cell, _words(percept))
        frontier = sorted({near for cell in known for near in size.around(cell)} - set(known))
        trusted = [cell for cell in frontier if self.code.call("seems_safe", known, cell, tuple(size))]
        if not trusted or percept.gold:
            raise _Survived
        way = distances(trusted, known.__contains__)
        heading = heading_to(
            self.cell, min(filter(way.__contains__, size.around(self.cell)), key=way.__getitem__)
        )
        self.cell = heading.ahead(self.cell)
        return heading


class _Survived(Exception):
    pass


def two_percepts(code: Code) -> str | tuple[str, Scene]:
    def judge(position: Position) -> None:
        known, size = position.memory(), position.size
        for sign in ("breeze", "stench", "glitter"):
            got = set(as_cells(code.call("confirmed", known, sign, position.sides), "confirmed"))
            counts = {
                cell: sum(sign in known.get(near, ()) for near in size.around(cell)) for cell in size.cells()
            }
            expected = {cell for cell, count in counts.items() if count >= 2 and cell not in known}
            if got != expected:
                cell = min(got ^ expected)
                cause = f'The number of visited neighbours of {cell} with "{sign}" is {counts.get(cell, 0)}.'
                cause += " Two or more are needed."
                if cell in known:
                    cause = f"{cell} has been visited, so it cannot be marked."
                said = f'For "{sign}", confirmed gave {listed(got)}. Expected: {listed(expected)}.\n{cause}'
                raise Mistake(said, position.picture([cell]))

    said = try_positions(ROBOT, judge)
    for board in _boards():
        try:
            game = play(ROBOT, board, [lambda briefing: _Truster(briefing, code)])
        except _Survived:
            continue
        assert isinstance(game, RobotGame)
        return (
            f"{said}\nBut now look at this board. The robot followed the two rules, called {game.cell} safe,"
            " and died there. Your code is right: the rules are wrong. The next lesson repairs them.",
            game.scene(),
        )
    return said


def _possible_pits(position: Position) -> set[Cell]:
    known, size = position.memory(), position.size
    return {cell for cell in size.cells() if cell not in known and not without("breeze", known, cell, size)}


def _places(position: Position, sign: str) -> set[Cell]:
    known, size = position.memory(), position.size
    if sign == "glitter" and position.board.gold in known:
        return set(position.board.golds)
    return {cell for cell in size.cells() if not why_not_source(sign, known, cell, size)}


def _first_wrong(call: str, got: Collection[Cell], expected: set[Cell]) -> tuple[Cell, str]:
    return min(
        expected.symmetric_difference(got)
    ), f"{call} gave {listed(got)}. Expected: {listed(expected)}."


def repair(code: Code) -> str:
    def judge(position: Position) -> None:
        known, size = position.memory(), position.size
        got = set(as_cells(code.call("possible_pits", known, position.sides), "possible_pits"))
        if got != (expected := _possible_pits(position)):
            cell, said = _first_wrong("possible_pits", got, expected)
            cause = f"{cell} has been visited, so it has no pit."
            if cell in expected:
                cause = (
                    f"Nothing rules out a pit at {cell}. There can be many pits, even far from any breeze."
                )
            elif cell not in known:
                cause = f"{cell} has no pit, as it is beside a cell with no breeze, or outside the board."
            raise Mistake(f"{said}\n{cause}", position.picture([cell]))
        for sign in ["stench"] if position.board.gold in known else THINGS:
            got = set(as_cells(code.call("places", known, sign, position.sides), "places"))
            if got != (expected := _places(position, sign)):
                cell, said = _first_wrong(f'For "{sign}", places', got, expected)
                cause = f"The {THINGS[sign]} can be at {cell}: no reading rules that out."
                if cell in got:
                    why = why_not_source(sign, known, cell, size) or "it is outside the board"
                    cause = f"The {THINGS[sign]} cannot be at {cell}: {why}."
                raise Mistake(f"{said}\n{cause}", position.picture([cell]))

    return try_positions(ROBOT, judge)


def _dangers(position: Position) -> dict[Cell, str]:
    golds = _places(position, "glitter")
    pits = _possible_pits(position) - golds if len(golds) == 1 else _possible_pits(position)
    return dict.fromkeys(pits, "a pit") | dict.fromkeys(_places(position, "stench"), "the wumpus")


def glitter(code: Code) -> str:
    def judge(position: Position) -> None:
        known, dangers, golds = position.memory(), _dangers(position), _places(position, "glitter")
        got = set(as_cells(code.call("safe_cells", known, position.sides), "safe_cells"))
        if got == (expected := set(position.size.cells()) - set(known) - set(dangers)):
            return
        cell, said = _first_wrong("safe_cells", got, expected)
        if cell in dangers:
            cause = f"{cell} may hold {dangers[cell]}."
            if cell in golds and any("glitter" in words for words in known.values()):
                cause += f" The gold is not found yet: it can be at {listed(golds)}."
        elif cell in got:
            cause = "Give only cells of the board that are unvisited."
        elif cell in _possible_pits(position):
            cause = f"{cell} is the only place for the gold, so it has no pit."
        else:
            cause = f"{cell} has no pit, and the wumpus cannot be there."
        raise Mistake(f"{said}\n{cause}", position.picture([cell]))

    return try_positions(ROBOT, judge)


def shot(code: Code) -> str:
    def judge(position: Position) -> None:
        lairs, known = _places(position, "stench"), position.memory()
        for here in known:
            got = one_of(code.change("shot", known, here, position.sides)[0], "shot", [None, *SHOTS])
            expected = next((action for action, way in SHOTS.items() if lairs == {way.ahead(here)}), None)
            if got == expected:
                continue
            if len(lairs) > 1:
                cause = f"The wumpus is not found yet. It can be at {listed(lairs)}."
            elif expected is None:
                cause = f"The wumpus is at {listed(lairs)}, and the arrow flies only one cell."
            elif got:
                cause = (
                    f"That is the wrong direction: the wumpus is at {listed(lairs)}. y grows to the north."
                )
            else:
                cause = f"The wumpus is found, at {listed(lairs)}, and that is a neighbour."
            said = f"At {here}, shot gave {got!r}. Expected: {expected!r}.\n{cause}"
            raise Mistake(said, position.picture(lairs, here))

    return try_positions(ROBOT, judge)


def home(code: Code) -> str:
    def judge(position: Position) -> None:
        known, here = position.memory(), position.visited[-1]
        for target in (START, *position.frontier()):
            moves = as_list(code.call("route", known, here, target), "route", "moves")
            cells = [here]
            for move in moves:
                cells.append(MOVES[one_of(move, "Each item that route", MOVES)].ahead(cells[-1]))
            least = distances([target], known.__contains__)[here]
            if cells[-1] != target:
                cause = f"That ends at {cells[-1]}, not at the target."
            elif unvisited := [cell for cell in cells[:-1] if cell not in known]:
                cause = f"That crosses {unvisited[0]}, which has not been visited and may be deadly."
            elif len(moves) > least:
                cause = (
                    f"That is not a shortest route: {least} moves are enough. Search the nearest cells first."
                )
            else:
                continue
            said = f"From {here} to {target}, route gave {moves}.\n{cause}"
            raise Mistake(said, position.picture([target], here))

    return try_positions(ROBOT, judge)


@cache
def _boards() -> list[Board]:
    random = dice("robot boards")
    counts = {(2, 2): 6, (3, 2): 24, (3, 3): 120, (4, 3): 40, (4, 4): 60}
    return [ROBOT.with_options(size=size).generate(random) for size in counts for _ in range(counts[size])]


def win(code: Code) -> str:
    def watch(game: Game, action: str) -> None:
        assert isinstance(game, RobotGame)
        if game.has_gold and action in MOVES and MOVES[action].ahead(game.cell) not in game.first_readings:
            raise Mistake("Your robot has the gold, but goes on exploring. It should drive home.")
        if action == "stop" and game.cell != START:
            raise Mistake('Your robot chose "stop" away from home. That ends the game only at HOME.')

    def judge(board: Board) -> None:
        game = play(ROBOT, board, [learners(code, "Robot")], watch)
        assert isinstance(game, RobotGame)
        if game.outcome is Outcome.WON:
            return
        if game.outcome is Outcome.DIED:
            raise Mistake("Your robot died. Its last move was not proved to be safe.", game.scene())
        if game.outcome is Outcome.EXHAUSTED:
            raise Mistake("Your robot never stopped: it drove around until its time was up.", game.scene())
        if play(ROBOT, board, [built_in(ROBOT, "safe")]).outcome is Outcome.WON:
            position = Position(ROBOT, board, tuple(game.first_readings))
            safe = set(position.frontier()) - set(_dangers(position))
            missed = (
                f"{min(safe)} was proved safe" if safe else "the wumpus was found, and a shot opens the way"
            )
            if not game.has_arrow and not safe:
                missed = "a safe way was still open, or its arrow was wasted"
            said = f"This board needs no risk, but your robot gave up. It missed that {missed}."
            raise Mistake(said, game.scene())

    try_cases(_boards(), judge, smaller=lambda board: smaller_boards(ROBOT, board))
    return f"On {len(_boards())} boards, your robot never died, and won every one that needs no risk."
