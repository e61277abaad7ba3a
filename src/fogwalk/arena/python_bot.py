"""A fogwalk bot in a `.py` file of its own."""

import inspect
import random
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from types import ModuleType

from fogwalk.core.bot import Bot, Entrant, own_line, raise_unless_bots_fault
from fogwalk.core.errors import InputError
from fogwalk.core.files.text import Source
from fogwalk.core.game import Briefing
from fogwalk.core.seeds import derive

_METHODS = {"__init__": "briefing", "act": "percept", "finish": "result"}  # and what each is given
_helpers: list[str] = []  # modules that the latest bot imported from its own folder


def load_bot(path: Path) -> Entrant:
    """Run the file afresh and find its bot: the last subclass of Bot that it makes."""
    source = Source.open(path)
    module = ModuleType(f"fogwalk_bot_{derive(str(path)):x}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module  # dataclasses and pickle look their module up
    code = source.text if b"\0" in source.data else source.data  # Python itself cannot read UTF-16
    try:
        with redirect_stdout(sys.stderr), _own_imports(path.resolve().parent):
            exec(compile(code, str(path), "exec", dont_inherit=True), vars(module))
    except (Exception, SystemExit) as error:
        raise_unless_bots_fault(error)
        raise InputError(own_line(error)) from None
    if (entrant := bot_in(module, str(path))) is None:
        raise source.error(
            "no bot in this file. It needs a subclass of fogwalk.Bot with a method act(self, percept);"
            " `fogwalk starter` writes one. For a course's agent, use uci:PATH or wsu:PATH."
        )
    return entrant


def bot_in(module: ModuleType, name: str) -> Entrant | None:
    """The bot of a file that has been run, if it has one."""
    bots = [value for value in vars(module).values() if _is_bot(value)]
    own = [bot for bot in bots if bot.__module__ == module.__name__] or bots
    if not own:
        return None
    chosen: type[Bot] = own[-1]
    _check_methods(chosen)

    def make(briefing: Briefing) -> Bot:
        random.seed(briefing.seed)  # so that a bot that uses the module's own dice repeats with the seed too
        return chosen(briefing)

    return Entrant(name, make)


def _check_methods(bot: type[Bot]) -> None:
    """A method with the wrong parameters would fail in fogwalk's code, with no line of the bot's to show."""
    for name, given in _METHODS.items():
        if inspect.isfunction(method := inspect.getattr_static(bot, name)):
            try:
                inspect.signature(method, follow_wrapped=False).bind("self", given)
            except TypeError:
                place = f"{method.__code__.co_filename}, line {method.__code__.co_firstlineno}"
                also = ", and call super().__init__(briefing) in it" if name == "__init__" else ""
                raise InputError(f"{place}: write this method as {name}(self, {given}){also}") from None


@contextmanager
def _own_imports(folder: Path) -> Iterator[None]:
    """Let a bot import the files beside it, afresh: not as an earlier block or another bot left them."""
    while _helpers:
        sys.modules.pop(_helpers.pop(), None)
    before = set(sys.modules)
    sys.path.insert(0, str(folder))
    try:
        yield
    finally:
        # The folder stays for imports during play, but last, where it hides no library.
        sys.path[:] = [entry for entry in sys.path if entry != str(folder)] + [str(folder)]
        for name in set(sys.modules) - before:
            file, top = getattr(sys.modules[name], "__file__", None), name.partition(".")[0]
            if top != "fogwalk" and str(file).startswith(str(folder / top)):
                _helpers.append(name)


def _is_bot(value: object) -> bool:
    return inspect.isclass(value) and issubclass(value, Bot) and value.act is not Bot.act
