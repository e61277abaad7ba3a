import os
import sys
from contextlib import suppress

import pytest

from fogwalk.cli.restart import restart_with_fixed_set_order


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no exec")
@pytest.mark.parametrize(
    ("word", "restarts"),
    [
        *((word, True) for word in ("bot.py", "--bot=Bot.PY", r"C:\bots\bot.py", "./uci:bot.py")),
        *((word, False) for word in ("safe", "uci:MyAI.py", "--bot=py:bot.py")),
    ],
)
def test_python_starts_again_only_for_a_bot_that_plays_in_its_process(monkeypatch, word, restarts):
    def execv(*_):
        raise SystemExit

    monkeypatch.setenv("PYTHONHASHSEED", "random")
    monkeypatch.setattr(sys, "argv", ["fogwalk", "run", word])
    monkeypatch.setattr(sys, "orig_argv", ["python", *sys.argv])
    monkeypatch.setattr(sys, "gettrace", lambda: None)
    monkeypatch.delitem(sys.modules, "pdb", raising=False)
    monkeypatch.setattr(os, "execv", execv)
    with suppress(SystemExit):
        restart_with_fixed_set_order()
    assert (os.environ["PYTHONHASHSEED"] == "0") == restarts
