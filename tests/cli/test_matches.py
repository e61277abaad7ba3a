import gc
import signal

import psutil
import pytest

from fogwalk.arena.workers import FILES_AT_A_TIME, Workers
from fogwalk.catalog import find_rules
from fogwalk.cli.matches import schedule_games
from fogwalk.core.errors import InputError


def test_workers_started_to_read_worlds_end_if_the_reading_does_not_finish(tmp_path, monkeypatch):
    monkeypatch.setattr(signal, "signal", lambda *_: None)  # pytest keeps its own handlers
    for number in range(8 * FILES_AT_A_TIME):
        (tmp_path / f"{number}.txt").write_text("..G\n")
    workers, before = Workers(2), psutil.Process().children()
    with pytest.raises(InputError, match="missing"):
        schedule_games(
            find_rules("classic"), [tmp_path, tmp_path / "missing"], 0, None, workers, usual=1, tries=1
        )
    assert set(psutil.Process().children()) <= set(before)
    assert gc.isenabled()
