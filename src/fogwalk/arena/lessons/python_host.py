"""Runs in the sandbox, and calls a learner's Python. Its orders come from python_code.py."""

import math
import os
import pickle
import sys
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any

MAX_DEPTH = 8


def plain(value: Any, depth: int = 0) -> Any:
    """The value, made only of what `ast.literal_eval` reads."""
    if value is None or isinstance(value, bool):
        return value
    for kind in (int, str, float):
        if isinstance(value, kind):
            return repr(value) if isinstance(value, float) and not math.isfinite(value) else kind(value)
    if depth > MAX_DEPTH or not isinstance(value, Collection):
        return repr(value)[:80]
    if isinstance(value, Mapping):
        return {plain(key, depth + 1): plain(each, depth + 1) for key, each in value.items()}
    items = [plain(each, depth + 1) for each in value]
    if isinstance(value, set | frozenset):
        return set(items) if all(isinstance(each, int | str | tuple) for each in value) else items
    return tuple(items) if isinstance(value, tuple) else items


def main() -> None:
    sys.path += sys.argv[1:]
    from fogwalk.lessons.code import Mistake
    from fogwalk.lessons.python_code import PythonCode

    orders, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "w", encoding="utf-8")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    print((None, ""), file=answers, flush=True)
    code, bot = None, None
    while orders.peek(1):
        order, *arguments = pickle.load(orders)
        try:
            code = code or PythonCode(Path("learner.txt").read_text("utf-8"))
            value: Any = None
            if order == "change":
                result, after = code.change(*arguments)
                value = result, None if list(after) == arguments[1:] else after
            elif order == "value":
                value = code.value(*arguments)
            elif order == "bot":
                bot = code.bot(*arguments)
            elif bot:
                value = bot.act(*arguments)
            answer: object = plain(value), code.printed
        except Mistake as mistake:
            answer = mistake.why, mistake.line or 0, mistake.has_looped, code.printed if code else ""
        print(ascii(answer), file=answers, flush=True)


if __name__ == "__main__":
    main()
