import os
import sys
from contextlib import closing
from functools import partial

import psutil
import pytest

from fogwalk.arena.pool import Pool
from fogwalk.core.errors import MachineError


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux keeps a process to a core")
def test_a_worker_keeps_to_one_core_only_if_there_is_one_each():
    cores = os.sched_getaffinity(0)
    with closing(Pool(len(cores))) as pool:
        assert len(pool.submit(os.sched_getaffinity, 0).result()) == 1
    with closing(Pool(len(cores) + 1)) as pool:
        assert set(pool.submit(os.sched_getaffinity, 0).result()) == cores
    assert os.sched_getaffinity(0) == cores


@pytest.mark.timeout(60)
def test_workers_can_be_killed_with_long_messages_under_way():
    pool, before = Pool(2), psutil.Process().children()
    answers = [pool.submit(partial(map, bytes), [30_000_000]) for _ in range(6)]
    answers += [pool.submit(partial(map, len), [bytes(1_000_000)]) for _ in range(3)]
    answers[0].result()
    pool.close(kill=True)
    assert all(answer.done() for answer in answers) and set(psutil.Process().children()) <= set(before)


def test_a_worker_that_dies_loses_neither_what_it_sent_nor_the_work_of_another():
    with closing(Pool(2)) as pool:
        sent = []
        slow = pool.submit(partial(map, eval), ["__import__('time').sleep(0.5)", "5"])
        dying = pool.submit(partial(map, eval), ["1", "2", "__import__('os')._exit(9)"], sent, flush=True)
        with pytest.raises(MachineError, match="a worker process died"):
            dying.result()
        assert sent == [1, 2] and slow.result() == [None, 5]


def test_more_workers_may_be_asked_for_than_windows_can_wait_on():
    with closing(Pool(100)) as pool:
        assert pool.submit(range, 3).result() == [0, 1, 2]
