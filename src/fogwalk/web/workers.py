"""Thinking is done in other processes, so that it holds up nobody's move and can be stopped."""

import faulthandler
import json
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

import anyio
import anyio.to_process
from fastapi import HTTPException, Response

from fogwalk.core.bot import own_line
from fogwalk.core.errors import InputError

Answer = TypeVar("Answer")

MAX_WAITING = 200


class Lane:
    """A few worker processes and a time limit. Hints have their own lane, so they wait for no review."""

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds
        self._places = anyio.Semaphore(min(4, max(2, (os.cpu_count() or 1) // 2)))
        self._unlimited = anyio.CapacityLimiter(MAX_WAITING)

    async def run(self, work: Callable[..., Answer], *arguments: Any) -> Answer:
        if self._places.statistics().tasks_waiting >= MAX_WAITING:
            raise HTTPException(503, "the server has too much to think about; try again in a moment")
        try:
            async with self._places:
                with anyio.fail_after(self.seconds):
                    return await anyio.to_process.run_sync(
                        _in_worker, self.seconds, work, arguments, cancellable=True, limiter=self._unlimited
                    )
        except TimeoutError:
            cause = f"this took more than the site's limit of {self.seconds:g} seconds"
            raise HTTPException(503, f"{cause}; the command line has no such limit") from None
        except anyio.BrokenWorkerProcess:
            raise HTTPException(500, "the process that was working on this ended without an answer") from None

    async def answer(self, work: Callable[..., Any], *arguments: Any) -> Response:
        """The work's result as JSON, which the worker writes too: a long film has megabytes of it."""
        return Response(await self.run(_as_json, work, arguments), media_type="application/json")


def _as_json(work: Callable[..., Any], arguments: tuple[Any, ...]) -> bytes:
    return json.dumps(work(*arguments), separators=(",", ":")).encode()


def _in_worker(seconds: float, work: Callable[..., Answer], arguments: tuple[Any, ...]) -> Answer:
    _give_way()
    faulthandler.dump_traceback_later(2 * seconds, exit=True, file=sys.stderr)  # should the server be killed
    try:
        return work(*arguments)
    except InputError as error:
        raise InputError(str(error)) from None
    except (Exception, SystemExit) as error:  # it may be of a class that only this process has
        raise RuntimeError(own_line(error)) from None
    finally:
        faulthandler.cancel_dump_traceback_later()


def _give_way() -> None:
    """Where cores are few, the server's moves come first."""
    import psutil

    with suppress(psutil.Error):
        psutil.Process().nice(getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", 5))
