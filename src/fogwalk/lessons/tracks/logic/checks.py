"""The checks of the logic track."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import combinations, product
from random import Random
from typing import Any

from fogwalk.core.errors import quote
from fogwalk.core.game import Game, Outcome
from fogwalk.core.grid import Cell, Size
from fogwalk.core.scene import Piece, Scene
from fogwalk.lessons.cases import as_cell, as_list, one_of, try_cases
from fogwalk.lessons.code import Code, Mistake
from fogwalk.lessons.games import built_in, dice, learners, measure_lead, play
from fogwalk.lessons.positions import SIZES, Position, pit_answer, try_positions, why_not_source, without
from fogwalk.wumpus.rules.cave import CLASSIC, CaveGame

Clauses = list[list[str]]

LETTERS = {"P": "pit", "W": "wumpus"}
_LITERAL = re.compile(r"-?([PW])(\d+),(\d+)")


def _symbol(letter: str, cell: Cell) -> str:
    return f"{letter}{cell[0]},{cell[1]}"


def _opposite(literal: str) -> str:
    return literal[1:] if literal[0] == "-" else f"-{literal}"


def _holds(clause: Iterable[str], model: set[str]) -> bool:
    return any((literal.lstrip("-") in model) != (literal[0] == "-") for literal in clause)


def _symbols(clauses: Clauses) -> list[str]:
    return sorted({literal.lstrip("-") for clause in clauses for literal in clause})


def _subsets(symbols: Sequence[Any]) -> Iterator[set[Any]]:
    """Smallest first."""
    return (set(chosen) for count in range(len(symbols) + 1) for chosen in combinations(symbols, count))


def _model_of(clauses: Clauses) -> set[str] | None:
    if not clauses:
        return set()
    shortest = min(clauses, key=len)
    for literal in sorted(shortest):
        left = [
            [each for each in clause if each != _opposite(literal)]
            for clause in clauses
            if literal not in clause
        ]
        if (model := _model_of(left)) is not None:
            return model if literal[0] == "-" else model | {literal}
    return None


def _world(model: Iterable[str], size: Size, here: Cell | None = None) -> Scene:
    marks: dict[Cell, tuple[str, ...]] = {}
    for found in filter(None, map(_LITERAL.fullmatch, sorted(model))):
        cell = int(found[2]), int(found[3])
        marks[cell] = (*marks.get(cell, ()), LETTERS[found[1]])
    return Scene(size, marks, [Piece(here)] if here else [])


def _random_clauses(random: Random, symbols: int, count: int, lengths: Sequence[int]) -> Clauses:
    names = [_symbol("P", cell) for cell in Size(3, 4).cells()[1 : symbols + 1]]
    chosen = (random.sample(names, min(symbols, random.choice(lengths))) for _ in range(count))
    return [[random.choice(["", "-"]) + name for name in clause] for clause in chosen]


def _fewer(clauses: Clauses) -> Iterator[Clauses]:
    return (clauses[:gone] + clauses[gone + 1 :] for gone in range(len(clauses)))


def clauses(code: Code) -> str:
    def judge(case: tuple[Clauses, set[str]]) -> None:
        given, model = case
        false = [clause for clause in given if not _holds(clause, model)]
        got = one_of(code.call("is_true", given, model), "is_true", (True, False))
        if got == (not false):
            return
        if any(literal[0] == "-" for clause in given for literal in clause):
            cause = "A literal with - is true when its symbol is not in the model."
        elif false:
            cause = f"The clause {false[0]} has no true literal, and all the clauses must be true."
        else:
            cause = "One true literal is enough for a clause, and all the clauses here have one."
        raise Mistake(f"is_true({given}, {model}) gave {got}. Expected: {not false}.\n{cause}")

    random = dice("clauses")
    lists = [_random_clauses(random, 1 + n // 20, 1 + n // 30, (1, 2, 3)) for n in range(80)]
    plain = [[[literal.lstrip("-") for literal in clause] for clause in each] for each in lists]
    every: list[Clauses] = [*plain, *lists, [], [[]]]
    cases = [(each, model) for each in every for model in _subsets(_symbols(each))]
    return try_cases(cases, judge, lambda case: _world(case[1], Size(3, 2)))


def _as_clauses(answer: Any, name: str, size: Size) -> Clauses:
    found = []
    for clause in as_list(answer, name, "clauses"):
        if isinstance(clause, str):
            raise Mistake(f"{name} gave {quote(clause)} as a clause. Even one literal needs its own list.")
        found.append(as_list(clause, f"Each clause of {name}", "literals"))
        for literal in found[-1]:
            parts = _LITERAL.fullmatch(literal) if isinstance(literal, str) else None
            if not parts or not size.holds((int(parts[2]), int(parts[3]))):
                raise Mistake(f"{name} gave {quote(literal)}, which is no literal about this {size} cave.")
    return found


def _disagreement(one: Clauses, other: Clauses) -> set[str] | None:
    """A model of the first clauses in which the other ones are false."""
    denials = (_model_of(one + [[_opposite(literal)] for literal in clause]) for clause in other)
    return min((model for model in denials if model is not None), key=len, default=None)


def _percept_facts(cell: Cell, breeze: bool, stench: bool, size: Size) -> Iterator[tuple[Clauses, str]]:
    for letter, sign, is_sensed in (("P", "breeze", breeze), ("W", "stench", stench)):
        thing, around = LETTERS[letter], [_symbol(letter, near) for near in size.around(cell)]
        yield [[f"-{_symbol(letter, cell)}"]], f"the agent is alive, so its own cell has no {thing}"
        if is_sensed:
            yield [around], f"a {sign} means that at least one neighbour has a {thing}, but not that all have"
        else:
            yield [[f"-{each}"] for each in around], f"no {sign} means that no neighbour at all has a {thing}"


def _wumpus_facts(size: Size) -> Iterator[tuple[Clauses, str]]:
    symbols = [_symbol("W", cell) for cell in size.cells()]
    yield [symbols], "there is at least one wumpus"
    yield [[f"-{one}", f"-{other}"] for one, other in combinations(symbols, 2)], "there is at most one wumpus"


def percepts(code: Code) -> str:
    def judge(case: tuple[Any, ...]) -> None:
        *arguments, size = case
        name = "percept_clauses" if arguments else "one_wumpus"
        facts = list(
            _percept_facts(arguments[0], arguments[1], arguments[2], size)
            if arguments
            else _wumpus_facts(size)
        )
        got = _as_clauses(code.call(name, *arguments, tuple(size)), name, size)
        call, here = f"{name}({', '.join(map(str, [*arguments, tuple(size)]))})", next(iter(arguments), None)
        for fact, why in facts:
            if (model := _disagreement(got, fact)) is not None:
                said = f"The clauses from {call} allow the world in the picture.\nBut {why}."
                raise Mistake(said, _world(model, size, here))
        if (model := _disagreement([clause for fact, _ in facts for clause in fact], got)) is not None:
            false = next(clause for clause in got if not _holds(clause, model))
            said = f"{call} gave the clause {false}, which is false in the world in the picture."
            cause = 'That world is possible, so your clauses say too much. "At least one" is a single clause.'
            if len(false) > len(set(false)):
                cause = 'That clause names one cell twice. "Not in both" is for two different cells.'
            raise Mistake(f"{said}\n{cause}", _world(model, size, here))

    signs = list(product([False, True], repeat=2))
    cases = [(cell, *sensed, size) for size in SIZES[:5] for cell in size.cells() for sensed in signs]
    return try_cases([*cases, *[(size,) for size in SIZES[:4]]], judge)


def tell_and_ask(code: Code) -> str:
    def judge(kb: Clauses) -> None:
        _, (after, _) = code.change("tell", kb[:1], kb[1:])
        is_nested = any(not isinstance(literal, str) for clause in after for literal in clause)
        if is_nested or (len(kb) <= 1 and [] in after):
            raise Mistake("tell added the whole list as one clause. Add each clause by itself.")
        if set(map(frozenset, after)) != set(map(frozenset, kb)):
            raise Mistake(f"After tell({kb[:1]}, {kb[1:]}), kb is {after}.\nAdd to the list kb itself.")
        for literal in [sign + symbol for symbol in _symbols(kb) for sign in ("", "-")]:
            model = _model_of([*kb, [_opposite(literal)]])
            got, (after, _) = code.change("ask_slowly", kb, literal)
            if after != kb:
                raise Mistake("ask changed kb. What you suppose for a proof must not stay in it.")
            if one_of(got, "ask", (True, False)) == (model is None):
                continue
            said = f'With kb = {kb}, ask gave {got} for "{literal}". Expected: {not got}.'
            if model is None:
                raise Mistake(f"{said}\nIt follows, because kb with its opposite is not satisfiable.")
            cause = "It must be true in every model of kb, and in this one it is false."
            raise Mistake(f"{said}\n{cause}", _world(model, Size(3, 2)))

    random = dice("ask")
    cases = [_random_clauses(random, 1 + n // 30, 1 + n // 25, (1, 2, 2, 3)) for n in range(120)]
    tried = try_cases([kb for kb in cases if _model_of(kb) is not None], judge, smaller=_fewer)
    if not code.call("ask_calls_solver"):
        raise Mistake("ask does not call the solver that it is given, so it cannot use a faster one later.")
    return tried


def _long_chain(random: Random, can_hold: bool) -> Clauses:
    """Unit propagation settles it at once. Without that, the 40 free symbols are tried in every way."""
    symbols = [_symbol("P", cell) for cell in Size(8, 8).cells()[:60]]
    chain, free = symbols[20:40], symbols[:20] + symbols[40:]
    links = [[f"-{chain[n]}", chain[n + 1]] for n in range(19)] + [
        [chain[0]],
        [("" if can_hold else "-") + chain[-1]],
    ]
    random.shuffle(links)
    pairs = [
        clause for n in range(0, 40, 2) for clause in (free[n : n + 2], [f"-{s}" for s in free[n : n + 2]])
    ]
    return pairs[:20] + links + pairs[20:]


def dpll(code: Code) -> str:
    def judge(given: Clauses) -> None:
        got = one_of(code.call("dpll", given), "dpll", (True, False))
        model = _model_of(given)
        if got == (model is not None):
            return
        said = f"dpll({given}) gave {got}. Expected: {not got}."
        if model is None:
            raise Mistake(f"{said}\nNo model makes these true. A clause with no literal left is false.")
        cause = "The picture shows a model. When one choice fails, also try its opposite."
        if not given:
            cause = "With no clauses, nothing can be false."
        raise Mistake(f"{said}\n{cause}", _world(model, Size(8, 8) if len(given) > 60 else Size(3, 4)))

    random = dice("dpll")
    small = [_random_clauses(random, 1 + n // 30, n // 8, (1, 2, 2, 2, 3, 3, 3)) for n in range(120)]
    hard = [_random_clauses(random, 3 + n // 15, 8 + n // 3, (2, 3, 3)) for n in range(90)]
    try_cases([*small, *hard], judge, smaller=_fewer)
    for can_hold in (True, False):
        try:
            judge(_long_chain(random, can_hold))
        except Mistake as mistake:
            if mistake.has_looped:
                said = "Your dpll is right for small cases, but too slow for 60 symbols."
                raise Mistake(
                    f"{said} Use unit propagation first.\n{mistake.why}", line=mistake.line
                ) from None
            raise
    return f"Your code was right in all {len(small) + len(hard) + 2} cases."


def _knowledge_base(position: Position) -> Clauses:
    facts = list(_wumpus_facts(position.size))
    for cell, words in position.memory().items():
        facts += _percept_facts(cell, "breeze" in words, "stench" in words, position.size)
    return [clause for fact, _ in facts for clause in fact]


def _proved(position: Position, cell: Cell) -> tuple[set[str], str]:
    known, size = position.memory(), position.size
    pit, why = pit_answer(known, cell, size)
    lairs = [place for place in size.cells() if not why_not_source("stench", known, place, size)]
    follows = {"pit": pit == "yes", "wumpus": lairs == [cell], "safe": pit == "no" and cell not in lairs}
    beast = (
        "it is not there"
        if cell not in lairs
        else "it can be nowhere else"
        if len(lairs) == 1
        else "it may be there"
    )
    return {
        word for word in follows if follows[word]
    }, f"A pit? {pit.capitalize()}: {why}.\nThe wumpus? {beast.capitalize()}."


def agent(code: Code) -> str:
    def judge(position: Position) -> None:
        kb, safe = _knowledge_base(position), []
        for cell in position.frontier():
            got = set(map(str, as_list(code.call("proved", kb, cell), "proved", "words")))
            expected, why = _proved(position, cell)
            if got != expected:
                said = f"For {cell}, proved gave {sorted(got)}. Expected: {sorted(expected)}.\n{why}"
                raise Mistake(said, position.picture([cell]))
            if "safe" in expected:
                safe.append(cell)
        chosen, _ = code.change("choose_cell", kb, position.frontier())
        if chosen is None and safe:
            raise Mistake(f"choose_cell gave None, but {safe[0]} is proved safe.", position.picture(safe))
        if chosen is not None and as_cell(chosen, "choose_cell") not in safe:
            said = f"choose_cell gave {chosen}, which is not a frontier cell that is proved safe."
            raise Mistake(said, position.picture([chosen]))

    said = try_positions(CLASSIC, judge, 64)
    for number in range(4):
        game = play(CLASSIC, CLASSIC.generate(dice("agent", number)), [learners(code, "Logician")])
        if game.outcome not in (Outcome.WON, Outcome.LEFT):
            raise Mistake("Your Logician did not get out of this cave alive.", game.scene())
    return said


def _pit_chance(position: Position, cell: Cell, weight: Callable[[int, int], float]) -> float:
    known, size = position.memory(), position.size
    if cell in known or without("breeze", known, cell, size):
        return 0
    suspects = [place for place in position.frontier() if not without("breeze", known, place, size)]
    if cell not in suspects:
        return CLASSIC.pits
    breezes = [size.around(place) for place in known if "breeze" in known[place]]
    ways = [pits for pits in _subsets(suspects) if all(map(pits.intersection, breezes))]
    weights = [weight(len(pits), len(suspects) - len(pits)) for pits in ways]
    return sum(each for each, pits in zip(weights, ways, strict=True) if cell in pits) / sum(weights)


def _number(answer: Any, name: str) -> float:
    if isinstance(answer, bool) or not isinstance(answer, int | float):
        raise Mistake(f"{name} must return a number, but it returned {quote(answer)}.")
    return answer


def odds(code: Code) -> str:
    slips: dict[str, Callable[[int, int], float]] = {
        "You count every way the same. A way with fewer pits is more likely.": lambda pits, empty: 1,
        "A weight also needs 0.8 for each suspect without a pit.": lambda pits, empty: 0.2**pits,
    }

    def judge(position: Position) -> None:
        known = position.memory()
        for cell in position.size.cells():
            got = _number(code.call("pit_chance", known, cell, position.sides), "pit_chance")
            expected = _pit_chance(position, cell, lambda pits, empty: 0.2**pits * 0.8**empty)
            if abs(got - expected) < 1e-6:
                continue
            causes = [slip for slip in slips if abs(got - _pit_chance(position, cell, slips[slip])) < 1e-6]
            if expected and cell in position.frontier():
                causes.append("Keep the ways that explain every breeze, and divide by their total weight.")
            causes.append(f"Here {pit_answer(known, cell, position.size)[1]}.")
            said = f"For {cell}, pit_chance gave {got:.6g}. Expected: {expected:.6g}.\n{causes[0]}"
            raise Mistake(said, position.picture([cell]))

    return try_positions(CLASSIC, judge, 200)


def risk(code: Code) -> str:
    def judge(case: tuple[float, float, float]) -> None:
        pit, wumpus, win = case
        got, live = _number(code.call("step_value", *case), "step_value"), (1 - pit) * (1 - wumpus)
        expected = 1000 * (live * win - (1 - live))
        if abs(got - expected) < 1e-6:
            return
        slips = {
            "A death costs 1000 points, so take that part away.": live * win,
            "The gold counts only if the agent lives.": win - (1 - live),
            "Do not add the two risks: a cell can hold both.": (1 - pit - wumpus) * win - pit - wumpus,
        }
        causes = [slip for slip, value in slips.items() if abs(got - 1000 * value) < 1e-6]
        cause = causes[0] if causes else f"The agent lives with chance {live:g}, and dies with {1 - live:g}."
        raise Mistake(f"step_value{case} gave {got:g}. Expected: {expected:g}.\n{cause}")

    return try_cases([(p, w, win) for w, p, win in product([0, 0.1, 0.25, 0.5, 0.9, 1], repeat=3)], judge)


@cache
def _safe_score(number: int) -> float:
    return play(CLASSIC, CLASSIC.generate(dice("cave", number)), [built_in(CLASSIC, "safe")]).score


def gambler(code: Code) -> str:
    games: list[Game] = []

    def difference(number: int) -> float:
        cave = CLASSIC.generate(dice("cave", number))
        try:
            games.append(play(CLASSIC, cave, [learners(code, "Gambler")], seed=number))
        except Mistake as mistake:
            if "the arrow is gone" not in mistake.why:
                raise
            raise Mistake(  # with no line, as the line that raised is one of those that were given
                "when_stuck chose to shoot a second time, but there is only one arrow.\n"
                'Return ("shoot", cell) only if has_arrow is True.',
                mistake.picture,
            ) from None
        return games[-1].score - _safe_score(number)

    lead = measure_lead(difference, batch=100, most=700)
    if lead.is_clear:
        return f"You beat safe. {lead.in_words('safe')}"
    said = f"Your bot does not beat safe yet. {lead.in_words('safe')}"
    caves = [game for game in games if isinstance(game, CaveGame)]
    deaths = [game for game in caves if game.outcome is Outcome.DIED]
    left = [game for game in caves if game.outcome is Outcome.LEFT and _smells_beside_no_pit(game)]
    if len(deaths) > len(games) / 25:
        shown, cause = deaths, f"It died in {len(deaths)} games, so it takes risks that do not pay."
    elif unused := [game for game in left if game.has_arrow]:
        shown, cause = (
            unused,
            f"In {len(unused)} games it went home with its arrow, when a shot would open a cell.",
        )
    elif left:
        shown, cause = (
            left,
            f"In {len(left)} games it had wasted its arrow on a cell that a shot cannot make safe.",
        )
    else:
        raise Mistake(said)
    raise Mistake(f"{said}\n{cause}", min(shown, key=lambda game: game.steps).scene())


def _smells_beside_no_pit(game: CaveGame) -> bool:
    """Whether only a live wumpus keeps the player out of some cell."""
    position = Position(CLASSIC, game.board, tuple(game.sensed))
    known = position.memory()
    return game.wumpus_alive and any(
        without("breeze", known, cell, position.size) for cell in position.frontier()
    )
