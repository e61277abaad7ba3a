"""What the pages ask for: plain functions from JSON to JSON, which need nothing but fogwalk's core.

`fogwalk serve` reaches them over HTTP, and the static site through a worker in the browser.
A new function needs one line in FUNCTIONS. The keys of a request are its arguments.
"""

import json
from pkgutil import resolve_name
from typing import Any, Literal, NamedTuple

from fogwalk.web.functions.requests import Refusal, read_arguments


class Function(NamedTuple):
    path: str  # in this package; it is imported at its first call
    # Where the server runs it: beside the games in progress, or in one of its two pools of workers.
    speed: Literal["live", "quick", "slow"]


FUNCTIONS = {
    "site": Function("facts:site", "live"),
    "list_bots": Function("facts:list_bots", "quick"),
    "start_game": Function("play:start_game", "live"),
    "move": Function("play:move", "live"),
    "hint": Function("play:hint", "live"),
    "find_puzzle": Function("setups:find_puzzle", "quick"),
    "watch_bots": Function("viewer:watch_bots", "slow"),
    "replay": Function("viewer:replay", "slow"),
    "review": Function("viewer:review", "slow"),
    "retry": Function("retry:retry", "slow"),
    "show_world": Function("editor:show_world", "quick"),
    "judge_world": Function("editor:judge_world", "quick"),
    "write_world": Function("editor:write_world", "quick"),
    "open_file": Function("editor:open_file", "quick"),
    "starter": Function("learning:starter", "quick"),
    "list_lessons": Function("learning:list_lessons", "quick"),
    "lesson": Function("learning:lesson", "quick"),
    "advisor": Function("robot:advisor", "quick"),
    "referee": Function("robot:referee", "quick"),
}


def find_function(name: str) -> Function:
    if name not in FUNCTIONS:
        raise Refusal("the site has no such function", 404)
    return FUNCTIONS[name]


def call(name: str, request: Any) -> Any:
    """A function's answer. A request that is wrong raises InputError."""
    function = resolve_name(f"{__name__}.{find_function(name).path}")
    return function(**read_arguments(function, request))


def as_json(answer: Any) -> str:
    return json.dumps(answer, separators=(",", ":"))
