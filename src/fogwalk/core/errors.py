"""The errors that people are meant to read."""

import errno
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from difflib import SequenceMatcher

DISK_FULL = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)

Tell = Callable[[str], None]  # takes a note for the user


class InputError(ValueError):
    """Something given to fogwalk is wrong. The message names the place and the cause."""


class MachineError(OSError):
    """This machine failed, not the bot: a full disk, a broken compiler. It is never scored or stored."""


class IllegalAction(InputError):
    """The rules have no such action, or the game is already over."""


@contextmanager
def prefixed(place: str) -> Iterator[None]:
    """Put the place in front of the message of any InputError from the block."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{place} {error}") from None


def printable(text: str) -> str:
    """Text from outside, with nothing left in it that a terminal would obey."""
    return "".join(c if c.isprintable() or c == "\n" else ascii(c)[1:-1] for c in text)


def quote(value: object, limit: int = 40) -> str:
    """A short, harmless rendering of a value for a message."""
    text = value if isinstance(value, str) else repr(value)
    text = printable(text[:limit]).replace("\n", "\\n") + ("..." if len(text) > limit else "")
    return f'"{text}"' if isinstance(value, str) else text


def nearest(name: object, choices: Iterable[str]) -> str | None:
    """The choice that a mistyped name most likely means. Of equals, it is the one that is listed first."""
    typed = str(name)[:100].lower()
    likeness = {choice: SequenceMatcher(None, choice, typed).ratio() for choice in choices}
    return max(
        (choice for choice in likeness if likeness[choice] >= 0.5), key=likeness.__getitem__, default=None
    )


def unknown(kind: str, name: object, choices: Iterable[str]) -> str:
    """The message for a name that is not among the choices, suggesting the nearest."""
    names = list(choices)
    hint = f' Did you mean "{word}"?' if (word := nearest(name, names)) else ""
    return f"unknown {kind} {quote(name)}.{hint} Choose from: {', '.join(names)}."
