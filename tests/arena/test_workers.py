import multiprocessing
import os
import sys

import pytest

from fogwalk.arena.workers import Workers


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux keeps a process to a core")
def test_a_worker_keeps_to_one_core_only_if_there_is_one_each():
    cores = os.sched_getaffinity(0)
    with Workers(len(cores)) as workers:
        assert len(workers.submit(os.sched_getaffinity, 0).result()) == 1
    with Workers(len(cores) + 1) as workers:
        assert workers.submit(os.sched_getaffinity, 0).result() == cores
    assert os.sched_getaffinity(0) == cores


@pytest.mark.timeout(60)
def test_workers_can_be_killed_with_long_messages_under_way():
    with pytest.raises(LookupError), Workers(2) as workers:
        answers = [workers.submit(bytes, 30_000_000) for _ in range(6)]
        for _ in range(3):
            workers.submit(len, bytes(1_000_000))
        answers[0].result()
        raise LookupError
    assert all(answer.done() for answer in answers) and not multiprocessing.active_children()
