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
