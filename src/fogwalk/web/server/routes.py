"""POST /api/NAME calls the site's function of that name. Here it is decided where each call runs."""

from collections import OrderedDict
from typing import Any

import anyio.to_thread

from fogwalk.web.functions import as_json, call, find_function, play
from fogwalk.web.functions.requests import read_arguments
from fogwalk.web.server.workers import WorkerPool

QUICK_SECONDS = 20
SLOW_SECONDS = 120  # the first review compiles the solver
REMEMBERED_PUZZLES = 64  # a class that follows one link waits for one search


class Dispatcher:
    def __init__(self) -> None:
        self.pools = {"quick": WorkerPool(QUICK_SECONDS), "slow": WorkerPool(SLOW_SECONDS)}
        self._puzzles: OrderedDict[str, dict[str, str]] = OrderedDict()

    async def answer(self, name: str, request: dict[str, Any]) -> str:
        """The function's answer as JSON."""
        speed, setup = find_function(name).speed, request.get("setup")
        if isinstance(setup, dict) and setup.get("puzzle") and not setup.get("world"):
            request = request | {"setup": setup | await self._puzzle(setup)}
        if name == "move":
            return as_json(await self._move(**read_arguments(play.move, request)))
        if name == "hint":
            game = play.find_game(read_arguments(play.hint, request)["id"])
            return as_json(await self.pools["quick"].run(play.hint_for, game.loop.record(), game.seat))
        if speed == "live":
            return await anyio.to_thread.run_sync(_json_answer, name, request)
        return await self.pools[speed].run(_json_answer, name, request)

    async def _move(self, id: str, action: str) -> dict[str, Any]:
        """A move takes about a millisecond, so only a rival who plays on alone is worth a thread."""
        game = play.find_game(id)
        game.move(action)
        if game.is_rivals_turn:
            play.drop_game(id)  # so that the thread has it to itself
            await anyio.to_thread.run_sync(game.catch_up)
        return game.update()

    async def _puzzle(self, setup: dict[str, Any]) -> dict[str, str]:
        key = as_json(sorted(setup.items()))
        found = self._puzzles.get(key) or await self.pools["quick"].run(call, "find_puzzle", {"setup": setup})
        self._puzzles[key] = found
        if len(self._puzzles) > REMEMBERED_PUZZLES:
            self._puzzles.popitem(last=False)
        return found


def _json_answer(name: str, request: dict[str, Any]) -> str:
    """A worker writes the JSON too, since a long replay has megabytes of it."""
    return as_json(call(name, request))
