"""The program of a worker process: pickled tasks come on standard input, and answers go to standard output.

The end of its input means stop: the parent has finished, was interrupted, or has died.
"""

import os
import pickle
import signal
import sys
import threading
import time
import traceback
from bdb import BdbQuit
from contextlib import suppress
from queue import SimpleQueue
from typing import BinaryIO

from fogwalk.arena.interrupts import stop_gently
from fogwalk.core.errors import InputError
from fogwalk.core.garbage import collect_less_often

LAST_GAME_SECONDS = 1  # once asked to stop, for the game in progress to end by itself


def main() -> None:
    collect_less_often()
    # Bots get other standard streams than the two pipes.
    pipe_in, pipe_out = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    signal.signal(signal.SIGINT, signal.default_int_handler)
    stop_gently()
    tasks, must_stop = SimpleQueue[bytes](), threading.Event()
    threading.Thread(target=_listen, args=(pipe_in, tasks, must_stop), daemon=True).start()
    with suppress(OSError, KeyboardInterrupt), pipe_out:
        for task in iter(tasks.get, b""):
            _answer(task, pipe_out, must_stop)
    signal.signal(signal.SIGINT, signal.SIG_IGN)


def _answer(task: bytes, pipe: BinaryIO, must_stop: threading.Event) -> None:
    """Each message holds some items, whether the task is over, and the error that ended it."""
    pickler = pickle.Pickler(pipe)  # one for the whole task, so what its items share is sent once
    items: list[object] = []
    failure: BaseException | None = None
    try:
        work, argument, flush = pickle.loads(task)
        for item in work(argument):
            if flush:
                pickler.dump(([item], False, None))
                pipe.flush()
            else:
                items.append(item)
            if must_stop.is_set():
                raise KeyboardInterrupt
    except BdbQuit:
        failure = InputError("a debugger cannot run in a worker process; add --jobs 1")
    except (InputError, OSError, KeyboardInterrupt) as error:
        failure = error
    except Exception:
        failure = RuntimeError(f"in a worker process:\n{traceback.format_exc()}")
    pickler.dump((items, True, failure))
    pipe.flush()


def _listen(pipe: BinaryIO, tasks: SimpleQueue[bytes], must_stop: threading.Event) -> None:
    """Pass tasks on. When they end, stop the worker: first by asking, then by Ctrl-C, and last by force."""
    with suppress(EOFError, pickle.UnpicklingError):
        while True:
            tasks.put(pickle.load(pipe))
    must_stop.set()
    tasks.put(b"")
    time.sleep(LAST_GAME_SECONDS)
    if sys.platform == "win32":
        signal.raise_signal(signal.SIGINT)
    else:
        os.kill(os.getpid(), signal.SIGINT)
    time.sleep(LAST_GAME_SECONDS)
    os._exit(1)
