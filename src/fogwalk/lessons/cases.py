"""What checks share: trying many cases, finding the smallest that fails, and reading an answer."""

from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Any, TypeVar

from fogwalk.core.errors import quote
from fogwalk.core.grid import Cell
from fogwalk.core.scene import Scene
from fogwalk.lessons.code import Mistake

Case = TypeVar("Case")

MAX_SHRINKS = 150  # smaller cases to try


def try_cases(
    cases: Iterable[Case],
    judge: Callable[[Case], object],
    picture: Callable[[Case], Scene] | None = None,
    smaller: Callable[[Case], Iterable[Case]] | None = None,
) -> str:
    """Give the cases smallest first. The first that `judge` fails is made smaller while it still fails."""
    count = 0
    for case in cases:
        count += 1
        if mistake := _mistake_in(case, judge):
            if smaller and not mistake.has_looped:
                case, mistake = _shrink(case, mistake, judge, smaller)
            if picture and not mistake.picture:
                mistake.picture = picture(case)
            raise mistake
    return f"Your code was right in all {count:,} cases."


def _mistake_in(case: Case, judge: Callable[[Case], object]) -> Mistake | None:
    try:
        judge(case)
    except Mistake as mistake:
        return mistake
    return None


def _shrink(
    case: Case, mistake: Mistake, judge: Callable[[Case], object], smaller: Callable[[Case], Iterable[Case]]
) -> tuple[Case, Mistake]:
    tries, pending = MAX_SHRINKS, list(smaller(case))
    while pending and tries > 0:
        candidate = pending.pop(0)
        found = _mistake_in(candidate, judge)
        tries -= 1
        if found and found.has_looped:
            return candidate, found
        if found:
            case, mistake, pending = candidate, found, list(smaller(candidate))
    return case, _mistake_in(case, judge) or mistake  # once more, so that the prints are this case's


def as_list(answer: Any, name: str, of_what: str) -> list[Any]:
    if not isinstance(answer, Collection) or isinstance(answer, str | Mapping):
        raise Mistake(f"{name} must give a list or a set of {of_what}, but gave {quote(answer, 80)}.")
    return list(answer)


def as_cell(answer: Any, name: str) -> Cell:
    if not isinstance(answer, tuple) or len(answer) != 2 or not all(type(n) is int for n in answer):
        raise Mistake(f"{name} gave {quote(answer, 80)} as a cell. A cell is a tuple (x, y), like (2, 0).")
    return answer[0], answer[1]


def as_cells(answer: Any, name: str) -> list[Cell]:
    return [as_cell(each, name) for each in as_list(answer, name, "cells")]


def one_of(answer: Any, name: str, choices: Collection[Any]) -> Any:
    if not any(answer == choice for choice in choices):
        allowed = ", ".join(map(quote, choices))
        raise Mistake(f"{name} must return one of {allowed}, but it returned {quote(answer, 80)}.")
    return answer


def listed(cells: Iterable[Cell]) -> str:
    return ", ".join(map(str, sorted(cells))) or "no cell"
