"""Ctrl-C during many games: it must not be taken for a bot's fault, nor cut a game's report in half."""

import signal
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TypeVar

T = TypeVar("T")


@dataclass
class _State:
    interrupt: KeyboardInterrupt | None = None
    is_reporting: bool = False


_state = _State()


def stop_gently() -> None:
    """From now on, a request to end and a closed terminal count as Ctrl-C, and each is remembered."""
    _state.interrupt, _state.is_reporting = None, False
    for name in ("SIGINT", "SIGTERM", "SIGHUP"):
        number = getattr(signal, name, None)  # Windows has no SIGHUP
        if number and signal.getsignal(number) is not signal.SIG_IGN:  # as `nohup` leaves it
            signal.signal(number, _interrupt)


def raise_if_interrupted() -> None:
    """A bot or a library may swallow Ctrl-C, or turn it into another error. Such a game must not count."""
    if _state.interrupt:
        raise _state.interrupt


def reported_whole(games: Iterator[T]) -> Iterator[T]:
    """The games. A first Ctrl-C, while one is being counted and saved, waits for `raise_if_interrupted`."""
    for game in games:
        _state.is_reporting = True
        try:
            yield game
        finally:
            _state.is_reporting = False


def _interrupt(number: int, frame: object) -> None:
    if _state.interrupt:
        signal.signal(number, signal.SIG_DFL)  # a bot that swallows this one too cannot swallow the next
        raise KeyboardInterrupt
    _state.interrupt = KeyboardInterrupt()
    if not _state.is_reporting:
        raise _state.interrupt
