"""The site's functions as a worker in the browser calls them. Its other half is static/python/worker.js."""

import json
from collections.abc import Callable
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from fogwalk.core.bot import own_line
from fogwalk.core.errors import InputError, MachineError
from fogwalk.web.functions import as_json, call
from fogwalk.web.functions.offer import Offer
from fogwalk.web.functions.requests import parse, read_arguments

_listeners: list[Callable[[str], None]] = []


def start(folder: str, post: Callable[[str], None] = print) -> None:
    """`folder` holds the site's Python, and `post` sends a text to the page."""
    Offer(**json.loads(Path(folder, "offer.json").read_bytes()), in_browser=True).install()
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
        if ":" in name:
            function = resolve_name(name)
            return as_json({"answer": function(**read_arguments(function, parse(request)))})
        return as_json({"answer": call(name, parse(request))})
    except InputError as error:
        return as_json({"error": str(error), "status": getattr(error, "status", 400)})
    except (MachineError, ImportError):
        cause = (
            "this needs compiled code, which a browser cannot run; install fogwalk and use `fogwalk serve`"
        )
        return as_json({"error": cause, "status": 501})
    except (Exception, SystemExit) as error:
        return as_json({"error": own_line(error), "status": 500})
