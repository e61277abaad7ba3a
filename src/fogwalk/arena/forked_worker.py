"""A worker that is a copy of this process, and so need not import fogwalk again."""

import gc
import os
import signal
import sys
import threading
from collections.abc import Iterable
from contextlib import suppress
from typing import IO

from fogwalk.arena.worker_main import main


def can_fork() -> bool:
    """A copy has none of the other threads, so it would wait for ever for a lock that one of them held."""
    return sys.platform == "linux" and threading.active_count() == 1


if sys.platform != "win32":

    class ForkedWorker:
        """As much of `subprocess.Popen` as a pool uses."""

        def __init__(self, pipes_of_others: Iterable[IO[bytes]]) -> None:
            (tasks_in, tasks_out), (answers_in, answers_out) = os.pipe(), os.pipe()
            self.stdin, self.stdout = os.fdopen(tasks_out, "wb"), os.fdopen(answers_in, "rb")
            self._has_ended = False
            self.pid = os.fork()
            if self.pid == 0:
                try:
                    _work(tasks_in, answers_out, [self.stdin, self.stdout, *pipes_of_others])
                finally:
                    os._exit(0)  # it must never return to what the parent was doing
            os.close(tasks_in)
            os.close(answers_out)

        def kill(self) -> None:
            if not self._has_ended:
                os.kill(self.pid, signal.SIGKILL)

        def wait(self) -> None:
            if not self._has_ended:
                with suppress(ChildProcessError):  # where SIGCHLD is ignored, the system has reaped it
                    os.waitpid(self.pid, 0)
                self._has_ended = True

    def _work(tasks: int, answers: int, parents_pipes: list[IO[bytes]]) -> None:
        os.setpgid(0, 0)  # Ctrl-C is for the parent alone
        for pipe in parents_pipes:
            pipe.close()  # or a worker would not see its tasks end
        for end, standard in ((tasks, 0), (answers, 1)):
            os.dup2(end, standard)
            os.close(end)
        gc.freeze()  # looking through the parent's objects would copy their memory
        gc.enable()
        main()
