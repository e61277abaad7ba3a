"""fogwalk solve"""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from math import ceil, floor
from typing import Annotated

from typer import Option

from fogwalk.cli.console import emit, err, note, progress, say
from fogwalk.cli.options import Json, Pits
from fogwalk.wumpus.rules.cave import CLASSIC
from fogwalk.wumpus.search import Bounds, is_solved, solve
from fogwalk.wumpus.search.bounds import GAP, Watcher, check_limits, is_searched


def command(
    size: Annotated[str, Option(metavar="WxH", help="The size of the board.")] = "4x4",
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
    """Compute the best possible expected score under the classic rules, or bounds on it for a large board."""
    rules = CLASSIC.with_options(size=size, pits=pits)
    assert rules.size is not None
    check_limits(gap, memory)
    if not is_solved(rules.size):
        note(f"{rules.size} is too large to solve exactly in a short time; proving bounds on it")
    with _bar() as watch:
        bounds = solve(rules.size, rules.pits, gap, memory, watch)
    if is_searched(rules.size) and bounds.high - bounds.low > (0 if is_solved(rules.size) else gap):
        note("the search stopped at its limit of memory; with a larger --memory it goes on from here")
    if json:
        value = bounds.high if bounds.exact else None
        emit({"size": str(rules.size), "pits": rules.pits, "value": value, **bounds._asdict()})
    else:
        say(f"{rules.size}, pits {rules.pits:g}: the best expected score is {_worded(bounds)}")


def _worded(bounds: Bounds) -> str:
    if bounds.exact:
        return f"{bounds.high:.6f}"
    return f"between {floor(bounds.low * 100) / 100:.2f} and {ceil(bounds.high * 100) / 100:.2f}"


@contextmanager
def _bar() -> Iterator[Watcher]:
    """A progress bar for each round of the search, headed by what is proven so far.

    Where no bar can be shown, and at Ctrl-C, that is said in a note.
    """
    with ExitStack() as stack:
        heading, shown = "", 0.0
        advance: Callable[[float], None] = lambda amount: None  # noqa: E731

        def watch(bounds: Bounds, share: float) -> None:
            nonlocal heading, shown, advance
            if heading != _worded(bounds) or share < shown:
                stack.close()
                is_news = heading not in ("", _worded(bounds))
                heading, shown = _worded(bounds), 0
                if is_news and not err.is_terminal:
                    note(f"so far, {heading}")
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
