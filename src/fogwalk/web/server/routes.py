"""POST /api/NAME calls the site's function of that name. Here it is decided where each call runs."""

import asyncio
from collections import OrderedDict
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import anyio
import anyio.to_thread
from starlette.requests import Request

from fogwalk.core.errors import InputError
from fogwalk.web.functions import as_json, call, find_function, play
from fogwalk.web.functions.offer import OFFER
from fogwalk.web.functions.requests import Refusal, read_arguments
from fogwalk.web.server.workers import COMPILE_SECONDS, WorkerPool

QUICK_SECONDS = 20
SLOW_SECONDS = 120  # a hint or a review may have to solve a cave with other options
GRACE_SECONDS = 0.5  # for work whose page has gone, as ending a worker costs the start of another
REMEMBERED_PUZZLES = 64
FAILURE_SECONDS = 60  # for which a search that failed is not tried again
FIRST_GAME = {"setup": {"rules": "classic"}, "bots": ["expert"]}  # it compiles and solves the cave
FIRST_MAZE = {"setup": {"rules": "amazebot", "family": "recursive-growth"}, "bots": ["expert"]}


@dataclass
class Puzzle:
    """One search for all who open the same link. If the first of them leaves, the next one takes over."""

    lock: anyio.Lock = field(default_factory=anyio.Lock)
    found: dict[str, str] | None = None
    failure: Refusal | None = None


class Dispatcher:
    def __init__(self) -> None:
        # A hint waits for no review, and a built-in bot for no bot of the user's own, which may loop.
        self.pools = {name: WorkerPool(SLOW_SECONDS) for name in ("slow", "hints", "own bots")}
        self.pools["quick"] = WorkerPool(QUICK_SECONDS)
        self._puzzles: OrderedDict[str, Puzzle] = OrderedDict()

    async def warm_up(self) -> None:
        """Solve the cave, then compile the maze expert. No call is charged for waiting on the cave."""
        ready = anyio.Event()
        for name in "slow", "hints":
            self.pools[name].ready = ready
        with suppress(InputError, RuntimeError):  # whoever needs what failed is told then
            await self.pools["quick"].run(call, "site", {})
            await WorkerPool(COMPILE_SECONDS).run(call, "watch_bots", FIRST_GAME)
        ready.set()
        with suppress(InputError, RuntimeError):
            await WorkerPool(COMPILE_SECONDS).run(call, "watch_bots", FIRST_MAZE)

    async def answer_while_wanted(self, name: str, request: dict[str, Any], connection: Request) -> str:
        """The answer, unless the page goes away first. The request's body must have been read."""
        if name == "move":  # over too soon to be worth watching
            return await self.answer(name, request)
        scope = anyio.CancelScope()

        async def cancel_when_gone() -> None:
            while (await connection.receive())["type"] != "http.disconnect":
                pass
            scope.deadline = anyio.current_time() + GRACE_SECONDS

        watching = asyncio.create_task(cancel_when_gone())
        try:
            with scope:
                return await self.answer(name, request)
        finally:
            watching.cancel()
        raise Refusal("the page that asked has gone", 499)

    async def answer(self, name: str, request: dict[str, Any]) -> str:
        """The function's answer as JSON."""
        speed, setup = find_function(name).speed, request.get("setup")
        if isinstance(setup, dict) and setup.get("puzzle") and not setup.get("world"):
            request = request | {"setup": setup | await self._puzzle(setup)}
        if name == "move":
            return as_json(await self._move(**read_arguments(play.move, request)))
        if name == "hint":
            game = play.find_game(read_arguments(play.hint, request)["id"])
            return as_json(await self.pools["hints"].run(play.hint_for, game.loop.record(), game.seat))
        if speed == "live":
            return await anyio.to_thread.run_sync(_json_answer, name, request)
        bots = request.get("bots")
        has_own_bot = isinstance(bots, list) and any(own in bots for own in OFFER.own_bots)
        return await self.pools["own bots" if has_own_bot else speed].run(_json_answer, name, request)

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
        puzzle = self._puzzles.setdefault(key, Puzzle())
        self._puzzles.move_to_end(key)
        if len(self._puzzles) > REMEMBERED_PUZZLES:
            self._puzzles.popitem(last=False)
        async with puzzle.lock:
            if puzzle.failure is not None:
                raise Refusal(str(puzzle.failure), puzzle.failure.status)
            try:
                puzzle.found = puzzle.found or await self.pools["quick"].run(
                    call, "find_puzzle", {"setup": setup}
                )
            except Refusal as failure:
                puzzle.failure = failure
                asyncio.get_running_loop().call_later(FAILURE_SECONDS, self._puzzles.pop, key, None)
                raise
            return puzzle.found


def _json_answer(name: str, request: dict[str, Any]) -> str:
    """A worker writes the JSON too, since a long replay has megabytes of it."""
    return as_json(call(name, request))
