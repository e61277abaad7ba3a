"""Driving a robot over a serial port. brain.py is the other end; see docs/reference/robots.md."""

import os
import time
from binascii import crc_hqx
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import serial

from fogwalk.core.errors import InputError, quote
from fogwalk.core.files.encoding import decode
from fogwalk.robot.advisor import Advisor, Bookmark, Impossible
from fogwalk.robot.port import open_port
from fogwalk.robot.words import parse_reading

LONGEST_WAIT = 120.0  # seconds without an answer: a referee may be slow to send a reading
REREADS = 3
MAX_LINE = 200


class LinkError(OSError):
    """The robot cannot be driven any further. The log is whole."""


def framed(text: str) -> bytes:
    return b"%s*%04X" % (text.encode(), crc_hqx(text.encode(), 0xFFFF))


class Link:
    def __init__(self, port: serial.Serial) -> None:
        self.port, self.longest_wait = port, LONGEST_WAIT

    def ask(self, request: str) -> str:
        """Send a line until its answer comes back whole."""
        deadline = time.monotonic() + self.longest_wait
        while time.monotonic() < deadline:
            self.port.write(b"\n" + framed(request) + b"\n")  # the first newline ends any half of a line
            if (answer := self._await(f"{request} = ")) is not None:
                return answer
        raise LinkError(
            f'the robot did not answer "{request.split(" ", 2)[2]}" in {self.longest_wait:g} seconds. '
            "If it has never answered, try --dtr"
        )

    def _await(self, opening: str) -> str | None:
        """None at the time-out. Noise, a robot's own prints and answers to earlier lines are passed over."""
        deadline = time.monotonic() + (self.port.timeout or 0)
        while line := self.port.read_until(b"\n", MAX_LINE):
            text = decode(line.rpartition(b"*")[0])
            if text.startswith(opening) and framed(text) == line.rstrip():
                return text.removeprefix(opening)
            if time.monotonic() > deadline:
                break
        return None


@contextmanager
def open_link(name: str, baud: int, timeout: float, dtr: bool | None = None) -> Iterator[Link]:
    if not timeout > 0:
        raise InputError(f"a time-out is a number of seconds, not {timeout}")
    with open_port(name, baud, timeout, LONGEST_WAIT, dtr) as port:
        yield Link(port)


def drive(advisor: Advisor, link: Link, changed: Callable[[], None], choose: Callable[[], str]) -> None:
    """Carry the run to its end. `changed` must save the log; `choose` says "home" or "risk".

    Commands are numbered from the log's bookmark, so a resumed run sends the same numbers again and the
    robot skips those that it has carried out. With no bookmark it stands where the advice leads.
    """
    if advisor.now.facing is None:
        raise InputError("this run began by compass, and the link needs to know which way the robot faces")
    if advisor.bookmark is None:
        is_due = advisor.now.advice.expects != "choice"
        advisor.bookmark = Bookmark(os.urandom(4).hex(), -len(advisor.commands) * is_due)
    while True:
        changed()
        tag, sent = advisor.bookmark
        if advisor.now.advice.expects == "choice":
            advisor.tell(choose())
        else:
            for command in advisor.commands:
                if (sent := sent + 1) > 0:
                    _ask(advisor, link, f"{tag} {sent} {command}", changed)
            if advisor.now.advice.expects == "nothing":
                return
            _read(advisor, link, f"{tag} {(sent := sent + 1)}", changed)
        advisor.bookmark = Bookmark(tag, sent)


def _read(advisor: Advisor, link: Link, number: str, changed: Callable[[], None]) -> None:
    """A reading that arrives whole and still cannot be true is the sensor's mistake: take another."""
    for attempt in range(1, REREADS + 1):
        answer = _ask(advisor, link, f"{number} read {attempt}", changed)
        try:
            return advisor.tell(answer if answer == "died" else str(parse_reading(answer).number))
        except InputError as error:
            cause = str(error) if isinstance(error, Impossible) else f"{quote(answer)} is not a reading."
    raise LinkError(f"the robot was asked for its reading {REREADS} times. {cause}")


def _ask(advisor: Advisor, link: Link, request: str, changed: Callable[[], None]) -> str:
    answer = link.ask(request)
    if answer == "lost":
        advisor.bookmark = None
        changed()
        raise LinkError(f"the robot was restarted and has lost count. Put it on {advisor.destination()}")
    if answer != "ok" and " read " not in request:
        raise LinkError(f'the robot answered {quote(answer)} to "{request.split(" ", 2)[2]}"')
    return answer
