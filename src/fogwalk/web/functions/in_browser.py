"""The site's functions as a worker in the browser calls them. Its other half is static/python/worker.js."""

import json
from collections.abc import Callable
from functools import partial
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from fogwalk.core.bot import own_line
from fogwalk.core.errors import InputError, MachineError
from fogwalk.web.functions import as_json, call
from fogwalk.web.functions.offer import Offer
from fogwalk.web.functions.requests import FileNeeded, parse, read_arguments

FOLDER = Path(__file__).parents[3]  # where the worker has put fogwalk and the site's other files
NO_COMPILER = "this needs compiled code, which a browser cannot run; install fogwalk and use `fogwalk serve`"

_listeners: list[Callable[[str], None]] = []


def start(post: Callable[[str], None] = print) -> None:
    """`post` sends a text to the page."""
    Offer(**json.loads((FOLDER / "offer.json").read_bytes()), in_browser=True).install()
    _listeners.append(post)


def report(progress: Any) -> None:
    """Give the page some JSON while a function is still running. Outside a browser it does nothing."""
    for post in _listeners:
        post(as_json(progress))


def answer(name: str, request: str) -> str:
    """A function's answer, or why there is none, as JSON.

    A name may also be "module:function". That is for functions that run a visitor's own code, which must
    not be in FUNCTIONS, where a server would run them.
    """
    try:
        work = partial(_call, name, parse(request))
        if name in ("start_game", "move"):  # a first game should not wait for the solver's modules
            return as_json({"answer": work()})
        from fogwalk.web.functions.best_play import with_best_play

        return as_json({"answer": with_best_play(FOLDER, work)})
    except FileNeeded as file:
        return as_json({"needs": str(file)})
    except InputError as error:
        return as_json({"error": str(error), "status": getattr(error, "status", 400)})
    except MachineError:
        return as_json({"error": NO_COMPILER, "status": 501})
    except (Exception, SystemExit) as error:
        return as_json({"error": own_line(error), "status": 500})


def _call(name: str, request: dict[str, Any]) -> Any:
    if ":" not in name:
        return call(name, request)
    function = resolve_name(name)
    return function(**read_arguments(function, request))
