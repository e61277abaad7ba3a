"""A fogwalk bot in a `.py` file of its own."""

import inspect
import sys
from contextlib import redirect_stdout
from pathlib import Path
from types import ModuleType

from fogwalk.core.bot import Bot, Entrant, own_line
from fogwalk.core.errors import InputError
from fogwalk.core.seeds import derive
from fogwalk.core.text import Source


def load_bot(path: Path) -> Entrant:
    """Run the file afresh and find its bot: the last subclass of Bot that it makes."""
    source = Source.open(path)
    module = ModuleType(f"fogwalk_bot_{derive(str(path)):x}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module  # dataclasses and pickle look their module up
    if (folder := str(path.resolve().parent)) not in sys.path:
        sys.path.append(folder)  # for the bot's own helper files
    code = source.text if b"\0" in source.data else source.data  # Python itself cannot read UTF-16
    try:
        with redirect_stdout(sys.stderr):
            exec(compile(code, str(path), "exec", dont_inherit=True), vars(module))
    except (Exception, SystemExit) as error:
        raise InputError(own_line(error)) from None
    bots = [value for value in vars(module).values() if _is_bot(value)]
    own = [bot for bot in bots if bot.__module__ == module.__name__] or bots
    if not own:
        raise source.error(
            "no bot in this file. It needs a class that extends fogwalk.Bot and has a method act(self, percept);"
            " `fogwalk starter` writes one. For a course's agent, use uci:PATH or wsu:PATH."
        )
    return Entrant(str(path), own[-1])


def _is_bot(value: object) -> bool:
    return inspect.isclass(value) and issubclass(value, Bot) and value.act is not Bot.act
