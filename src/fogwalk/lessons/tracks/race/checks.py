"""The checks of the race track."""

from collections import Counter
from itertools import pairwise

from fogwalk.core.game import Game, Outcome
from fogwalk.core.grid import Cell, Size, manhattan
from fogwalk.core.grid import neighbours as four_around
from fogwalk.core.scene import Piece, Scene
from fogwalk.lessons.cases import as_cells, as_list, listed, one_of, try_cases
from fogwalk.lessons.code import Code, Mistake
from fogwalk.lessons.games import built_in, dice, learners, measure_lead, play
from fogwalk.lessons.positions import SIZES, Position, pit_answer, try_positions, why_not_source
from fogwalk.wumpus.rules.race import MOVES, RACE, RaceGame
from fogwalk.wumpus.rules.world import Percept

WILD = RACE.with_options(wild=True, pits=0.2)  # small boards are never fair


def neighbours(code: Code) -> str:
    def judge(case: tuple[Size, Cell]) -> None:
        size, cell = case
        got = as_cells(code.call("neighbours", cell, tuple(size)), "neighbours")
        expected = size.around(cell)
        if sorted(got) == sorted(expected):
            return
        if any(manhattan(near, cell) != 1 for near in got):
            cause = "A neighbour is exactly one move away: it is not diagonal, and not the cell itself."
        elif any(min(near) < 0 for near in got):
            cause = "A cell with a negative x or y is outside the office."
        elif size.width != size.height and set(got) == set(Size(*size[::-1]).around(cell)):
            cause = "Width and height are swapped. The width limits x, and the height limits y."
        elif not all(map(size.holds, got)):
            cause = "You go one cell too far. The largest x is width - 1, and the largest y is height - 1."
        else:
            cause = "Each neighbour must be in the list once. Remember that x and y can be 0."
        call = f"neighbours({cell}, {tuple(size)})"
        raise Mistake(f"{call} gave {listed(got)}. Expected: {listed(expected)}.\n{cause}")

    def picture(case: tuple[Size, Cell]) -> Scene:
        size, cell = case
        return Scene(size, dict.fromkeys(size.around(cell), ("?",)), [Piece(cell)])

    return try_cases([(size, cell) for size in SIZES for cell in size.cells()], judge, picture)


def memory(code: Code) -> str:
    def judge(position: Position) -> None:
        expected, cell = position.memory(), position.visited[-1]
        before = {place: words for place, words in expected.items() if place != cell}
        percept = Percept(stench="stench" in expected[cell], breeze="breeze" in expected[cell])
        _, (after, *_) = code.change("remember", before, cell, percept)
        if cell not in after:
            cause = "Store it in the dict that you were given: memory[cell] = ..."
            if not expected[cell]:
                cause = "Store a cell even when nothing is sensed there, with an empty set."
            raise Mistake(f"After remember, {cell} is not in the memory.\n{cause}")
        if {place: words for place, words in after.items() if place != cell} != before:
            raise Mistake(f"remember changed or forgot other cells. It must change only memory[{cell}].")
        got = sorted(map(str, as_list(after[cell], "memory[cell]", "words")))
        if got != sorted(expected[cell]):
            cause = 'Store "breeze" if percept.breeze is True, and "stench" if percept.stench is True.'
            if len(expected[cell]) == 2 and len(got) == 1:
                cause = "A cell can have both signs. Use two ifs, not if and elif."
            raise Mistake(f"memory[{cell}] holds {got}. Expected: {sorted(expected[cell])}.\n{cause}")

    return try_positions(WILD, judge)


def history(code: Code) -> str:
    def judge(case: tuple[Size, list[Cell]]) -> None:
        walk = case[1]
        way = as_cells(code.call("way_home", walk), "way_home")
        whole = [walk[-1], *way]
        if way[:1] == walk[-1:]:
            cause = "Leave out the cell where the player stands now."
        elif len(way) > 1 and way[0] == walk[0]:
            cause = "The list is in the wrong order. The door must be last."
        elif whole[-1] != walk[0]:
            cause = f"The way must end at the door, {walk[0]}."
        elif not set(way) <= set(walk):
            cause = f"{listed(set(way) - set(walk))} is not in the history, so it may be deadly."
        elif jumps := [pair for pair in pairwise(whole) if manhattan(*pair) != 1]:
            cause = f"No move leads from {jumps[0][0]} to {jumps[0][1]}."
        elif len(set(whole)) < len(whole):
            cause = f"The way is at {Counter(whole).most_common(1)[0][0]} twice. Leave out the useless trip."
        else:
            return
        raise Mistake(f"way_home({walk}) gave {way}.\n{cause}")

    def picture(case: tuple[Size, list[Cell]]) -> Scene:
        size, walk = case
        return Scene(size, {walk[0]: ("start",)}, [Piece(walk[-1], trail=walk)], frozenset(walk))

    random, cases = dice("history"), []
    for number in range(300):
        size = SIZES[number * len(SIZES) // 300]
        walk = [random.choice(RACE.doors(size))]
        for _ in range(number // 8):
            walk.append(random.choice(size.around(walk[-1])))
        cases.append((size, walk))
    return try_cases(cases, judge, picture)


def pits(code: Code) -> str:
    def judge(position: Position) -> None:
        known, size = position.memory(), position.size
        for cell in size.cells():
            got = one_of(code.call("pit_in", known, cell, position.sides), "pit_in", ("no", "yes", "maybe"))
            expected, why = pit_answer(known, cell, size, RACE.doors(size))
            if got != expected:
                said = f'For {cell}, pit_in gave "{got}". Expected: "{expected}", because {why}.'
                raise Mistake(said, position.picture([cell]))

    return try_positions(WILD, judge, 240)


def _why_not_trudy(position: Position, cell: Cell) -> str | None:
    if not position.size.holds(cell):
        return f"{cell} is outside the office"
    if cell in RACE.doors(position.size):
        return f"{cell} is a door, and a door is always empty"
    return why_not_source("stench", position.memory(), cell, position.size)


def _trudy_cells(position: Position) -> set[Cell]:
    known, size = position.memory(), position.size
    cells = {cell for cell in size.cells() if not why_not_source("stench", known, cell, size)}
    return cells.difference(RACE.doors(size))


def trudy(code: Code) -> str:
    def judge(position: Position) -> None:
        got = set(as_cells(code.call("trudy_cells", position.memory(), position.sides), "trudy_cells"))
        expected = _trudy_cells(position)
        if got == expected:
            return
        cell = min(got - expected or expected - got)
        if cell in got:
            cause = f"Trudy cannot be at {cell}: {_why_not_trudy(position, cell)}."
        elif any("stench" in words for words in position.memory().values()):
            cause = f"Trudy can be at {cell}: it is beside every stench, and beside no cell without one."
        else:
            cause = (
                f"Before the first stench, Trudy can be in any cell that is not ruled out, such as {cell}."
            )
        said = f"trudy_cells gave {listed(got)}. Expected: {listed(expected)}.\n{cause}"
        raise Mistake(said, position.picture([cell]))

    return try_positions(WILD, judge)


def _priority(position: Position, cell: Cell) -> tuple[int, str]:
    if not position.size.holds(cell):
        return 5, "it is outside the office"
    if cell in position.visited:
        return 2, "it has been visited"
    pit, why = pit_answer(position.memory(), cell, position.size, RACE.doors(position.size))
    places = _trudy_cells(position)
    if pit == "yes":
        return 4, f"it surely holds a pit: {why}"
    if places == {cell}:
        return 4, "it is the only cell where Trudy can be"
    if cell in places:
        return 3, "Trudy may be there, but that is not sure"
    return (1, "it is clear and new") if pit == "no" else (3, "it may hold a pit")


def nick(code: Code) -> str:
    def judge(position: Position) -> None:
        known, here, ranks = position.memory(), position.visited[-1], {}
        for move, cell in zip(MOVES, four_around(here), strict=True):
            got = one_of(code.call("priority", known, cell, position.sides), "priority", range(1, 6))
            ranks[move], why = _priority(position, cell)
            if got != ranks[move]:
                said = f"For {cell}, priority gave {got}. Expected: {ranks[move]}, because {why}."
                raise Mistake(said, position.picture([cell], here))
        best = [move for move in MOVES if ranks[move] == min(ranks.values())]
        chosen = set()
        for _ in range(40):
            move = one_of(code.call("choose_move", known, here, position.sides), "choose_move", MOVES)
            if move not in best:
                said = f'At {here}, choose_move gave "{move}", whose priority is {ranks[move]}.'
                cause = f'"{best[0]}" has {ranks[best[0]]}. The smallest number is the best.'
                raise Mistake(f"{said} But {cause}", position.picture(here=here))
            chosen.add(move)
            if len(chosen) == min(2, len(best)):
                return
        said = f'At {here}, {" and ".join(best)} are equally good, but choose_move always gave "{move}".'
        raise Mistake(f"{said}\nPick one of the best moves at random.", position.picture(here=here))

    return try_positions(WILD, judge, 240)


def character(code: Code) -> str:
    mine, rival = learners(code, "MyCharacter"), built_in(RACE, "nick")
    habits: dict[str, list[Scene]] = {}  # what went wrong in the games that were not won

    def lead_in(number: int, seat: int) -> float:
        seen: dict[str, Scene] = {}

        def watch(game: Game, action: str) -> None:
            assert isinstance(game, RaceGame)
            if game.seat == seat and (habit := _bad_habit(game, action)) and habit not in seen:
                seen[habit] = game.scene()

        board = RACE.generate(dice("race", number))
        game = play(RACE, board, [rival, mine] if seat else [mine, rival], watch, number)
        if game.result(seat).outcome is not Outcome.WON:
            for habit, scene in seen.items():
                habits.setdefault(habit, []).append(scene)
        return (game.result(seat).score - game.result(1 - seat).score) / 2

    lead = measure_lead(lambda number: (lead_in(number, 0) + lead_in(number, 1)) / 2, batch=40, most=160)
    if lead.is_clear:
        return f"You beat Nick. {lead.in_words('Nick', 2)}"
    said = f"Your character does not beat Nick yet. {lead.in_words('Nick', 2)}"
    if not habits:
        raise Mistake(said)
    habit = max(habits, key=lambda each: len(habits[each]) * _HARM[each])
    smallest = min(habits[habit], key=lambda scene: sum(len(piece.trail) for piece in scene.pieces))
    games = f"In {len(habits[habit])} games that it did not win"
    raise Mistake(f"{said}\n{games}, it {habit}. The picture shows the moment before.", smallest)


_DIED = "died, because it entered a cell that was not known to be clear"
_BUMPED = "walked into the wall, which wastes a turn"
_GAVE_UP = "gave up while it still knew of a clear new cell"
_WANDERED = "wandered back and forth while it still knew of a clear new cell"
_STRAYED = "searched far from the diagonal, where the paycheck seldom is"
_HARM = {_DIED: 8, _BUMPED: 8, _GAVE_UP: 8, _WANDERED: 4, _STRAYED: 1}  # for choosing the one to show


def _bad_habit(game: RaceGame, action: str) -> str | None:
    runner = game.runners[game.seat]
    if action in MOVES:
        x, y = ahead = MOVES[action].ahead(runner.cell)
        if not game.board.size.holds(ahead):
            return _BUMPED
        if game.board.deadly(ahead):
            return _DIED
        if ahead not in runner.visited and len(runner.trail) > 2 and abs(x - y) > 2:
            return _STRAYED
        if runner.trail[-3:-1] != [runner.cell, ahead] or game.idle_turns > 10:
            return None
    position = Position(RACE, game.board, tuple(runner.visited))
    if any(_priority(position, cell)[0] == 1 for cell in position.frontier()):
        return _WANDERED if action in MOVES else _GAVE_UP
    return None
