"""fogwalk solve"""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from math import ceil, floor, isfinite
from typing import Annotated

from typer import Option

from fogwalk.catalog import open_rules
from fogwalk.cli.console import emit, err, note, progress, say
from fogwalk.cli.options import Json, Pits
from fogwalk.core.errors import InputError
from fogwalk.wumpus.rules.base import WumpusRules
from fogwalk.wumpus.rules.conflicts import check_room
from fogwalk.wumpus.search.solver import Bounds, Problem, is_solved, solve, why_inexact
from fogwalk.wumpus.search.solver.bounds import GAP, Watcher, check_limits, is_searched, why_too_large


def command(
    rules: Annotated[
        str, Option(metavar="R", help="The name or rule file of a cave with one wumpus, at any costs.")
    ] = "classic",
    size: Annotated[
        str | None, Option(metavar="WxH", help="The size of the board, if not that of the rules.")
    ] = None,
    pits: Pits = None,
    gap: Annotated[
        float, Option(metavar="POINTS", help="Over 16 cells: stop once the bounds are this close.")
    ] = GAP,
    memory: Annotated[
        float | None,
        Option(metavar="GB", help="The most for the table of positions: 1, or 0.1 over 25 cells."),
    ] = None,
    json: Json = False,
) -> None:
    """Compute the best possible expected score in a cave, or bounds on it for a large board."""
    check_limits(gap, memory)
    problem = _problem(rules, size, pits)
    if not is_solved(problem.size):
        note(f"{problem.size} is too large to solve exactly in a short time; proving bounds on it")
    if not problem.can_stop:
        note("the player cannot leave; this is the best score with no limit on the number of actions")
    bounds = _solved(problem, gap, memory)
    if json:
        ends = {end: value if isfinite(value) else None for end, value in bounds._asdict().items()}
        placed = {"pits": problem.pits if problem.pit_count is None else None}
        if problem.pit_count is not None:
            placed["pit_count"] = problem.pit_count
        emit({"size": str(problem.size), **placed, "value": bounds.high if bounds.exact else None, **ends})
    else:
        hazards = f"pits {problem.pits:g}" if problem.pit_count is None else f"pit count {problem.pit_count}"
        say(f"{problem.size}, {hazards}: the best expected score is {_worded(bounds)}")


def _problem(name: str, size: str | None, pits: float | None) -> Problem:
    rules = open_rules(name)
    if not isinstance(rules, WumpusRules):
        raise InputError(f"{rules.name} cannot be solved, as it is not a Wumpus cave")
    rules = rules.with_options(size=size, pits=pits)
    sizes = [rules.size] if rules.size else [each for each, _ in rules.placement.sizes]
    if sizes[0] == (1, 1):
        raise InputError("the solver needs a board of at least two cells")
    check_room(rules.placement, sizes[0])
    obstacle = why_inexact(rules, sizes[0]) or why_too_large(Problem.of(rules, sizes[0]))
    if obstacle:
        raise InputError(f"{rules.name} cannot be solved, as {obstacle}")
    if len(sizes) > 1:
        raise InputError(f"{rules.name} has boards of several sizes; choose one with --size")
    return Problem.of(rules, sizes[0])


def _solved(problem: Problem, gap: float, memory: float | None) -> Bounds:
    problems = [problem]
    if not problem.hears_kills:
        note("a kill is not heard, so the solver can only prove bounds")
        problems.append(replace(problem, hears_kills=True))
    with _bar(shows_bounds=problem.hears_kills) as watch:
        found = [solve(each, gap, memory, watch) for each in problems]
    wanted = 0 if is_solved(problem.size) else gap
    if is_searched(problem.size) and any(each.high - each.low > wanted for each in found):
        note("the search stopped at its limit of memory; with a larger --memory it goes on from here")
    return Bounds(min(found[0].low, found[-1].high), found[-1].high)


def _worded(bounds: Bounds) -> str:
    if bounds.exact:
        return f"{bounds.high:.6f}"
    if not isfinite(bounds.high):
        return "not known yet"
    high = f"{ceil(bounds.high * 100) / 100:.2f}"
    if not isfinite(bounds.low):
        return f"at most {high}"
    return f"between {floor(bounds.low * 100) / 100:.2f} and {high}"


@contextmanager
def _bar(shows_bounds: bool) -> Iterator[Watcher]:
    """A progress bar for each round of the search, headed by what is proven so far.

    Where no bar can be shown, and at Ctrl-C, that is said in a note.
    """
    with ExitStack() as stack:
        heading, shown = "", 0.0
        advance: Callable[[float], None] = lambda amount: None  # noqa: E731

        def watch(bounds: Bounds, share: float) -> None:
            nonlocal heading, shown, advance
            proven = _worded(bounds) if shows_bounds else "not known yet"
            if heading != proven or share < shown:
                stack.close()
                if heading not in ("", proven) and not err.is_terminal:
                    note(f"so far, {proven}")
                heading, shown = proven, 0
                advance = stack.enter_context(progress(heading, 100))
            advance(100 * (share - shown))
            shown = share

        try:
            yield watch
        except KeyboardInterrupt:
            stack.close()
            if heading:
                note(f"interrupted; the best expected score is {heading}. Run it again to go on from there")
            raise
