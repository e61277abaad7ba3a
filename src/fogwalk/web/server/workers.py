"""Thinking is done in other processes, so that it holds up nobody's move and can be stopped."""

import asyncio
import faulthandler
import os
import sys
from collections.abc import Callable
from contextlib import ExitStack, suppress
from typing import Any, TypeVar

import anyio
import anyio.to_process

from fogwalk.core.bot import own_line
from fogwalk.core.errors import InputError
from fogwalk.web.functions.offer import OFFER, Offer
from fogwalk.web.functions.requests import Refusal

Answer = TypeVar("Answer")

COMPILE_SECONDS = 1200  # far more than a slow and busy machine needs to compile the solver
MAX_WAITING = 200
LONG_SECONDS = 3  # work that has run this long makes way for the next
MAX_LONG = 4  # how many of those may go on beside the others


class WorkerPool:
    """A few worker processes and a time limit. Cancelling a call ends its process.

    A call's time counts only once `ready` is set. Until then it may be waiting for the solver to compile.
    """

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds
        self.ready: anyio.Event | None = None
        places = min(4, max(2, (os.cpu_count() or 1) // 2))
        self._places = anyio.Semaphore(places)
        self._processes = anyio.CapacityLimiter(places + MAX_LONG)

    async def run(self, work: Callable[..., Answer], *arguments: Any) -> Answer:
        waiting = self._places.statistics().tasks_waiting + self._processes.statistics().tasks_waiting
        if waiting >= MAX_WAITING:
            raise Refusal("the server has too much to think about; try again in a moment", 503)
        await self._places.acquire()
        place = ExitStack()  # closing it twice gives the place back only once
        place.callback(self._places.release)
        timer = asyncio.get_running_loop().call_later(LONG_SECONDS, place.close)
        is_early = self.ready is not None and not self.ready.is_set()
        job = OFFER, self.seconds + (COMPILE_SECONDS if is_early else 0), work, arguments
        try:
            with place, anyio.fail_after(None) as limit:
                clock = asyncio.create_task(self._start_clock(limit))
                return await anyio.to_process.run_sync(
                    _in_worker, *job, cancellable=True, limiter=self._processes
                )
        except TimeoutError:
            cause = f"this took more than the site's limit of {self.seconds:g} seconds"
            raise Refusal(f"{cause}; the command line has no such limit", 503) from None
        except anyio.BrokenWorkerProcess:
            raise Refusal("the process that was working on this ended without an answer", 500) from None
        finally:
            timer.cancel()
            clock.cancel()

    async def _start_clock(self, limit: anyio.CancelScope) -> None:
        if self.ready is not None:
            await self.ready.wait()
        limit.deadline = anyio.current_time() + self.seconds


def _in_worker(
    offer: Offer, seconds: float, work: Callable[..., Answer], arguments: tuple[Any, ...]
) -> Answer:
    offer.install()
    _give_way()
    faulthandler.dump_traceback_later(2 * seconds, exit=True, file=sys.stderr)  # should the server be killed
    try:
        return work(*arguments)
    except InputError as error:
        raise Refusal(str(error), getattr(error, "status", 400)) from None
    except (Exception, SystemExit) as error:  # it may be of a class that only this process has
        raise RuntimeError(own_line(error)) from None
    finally:
        faulthandler.cancel_dump_traceback_later()


def _give_way() -> None:
    """Where cores are few, the server's moves come first."""
    import psutil

    with suppress(psutil.Error):
        psutil.Process().nice(getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", 5))
