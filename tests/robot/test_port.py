"""What opening a port does to the two lines that restart a board."""

import os
import struct
from types import SimpleNamespace

import pytest

from fogwalk.robot import port as ports
from tests.support import lacking


@pytest.fixture
def terminal(monkeypatch):
    """A pseudo-terminal's name, and the changes asked of its lines. It has none, so we watch the calls."""
    if not hasattr(os, "openpty"):
        lacking("a pseudo-terminal")
    import fcntl
    import termios

    changes, ioctl = [], fcntl.ioctl
    lines = {termios.TIOCM_DTR: "DTR", termios.TIOCM_RTS: "RTS"}

    def watched(file, request, *rest):
        if request not in (termios.TIOCMBIS, termios.TIOCMBIC):
            return ioctl(file, request, *rest)
        return changes.append((lines[struct.unpack("I", rest[0])[0]], request == termios.TIOCMBIS))

    monkeypatch.setattr(fcntl, "ioctl", watched)
    near, far = os.openpty()
    settings = termios.tcgetattr(far)
    settings[2] |= termios.HUPCL
    termios.tcsetattr(far, termios.TCSANOW, settings)
    yield os.ttyname(far), changes
    assert not termios.tcgetattr(far)[2] & termios.HUPCL
    os.close(near)
    os.close(far)


@pytest.mark.parametrize(
    ("vendor", "asked", "dtr"),
    [(0x10C4, None, False), (0x10C4, True, True), (0x2E8A, None, True), (0x2E8A, False, False)],
    ids=["an ESP32", "--dtr", "a Pico", "--no-dtr"],
)
def test_rts_goes_off_first_and_dtr_is_on_only_where_needed(terminal, monkeypatch, vendor, asked, dtr):
    name, changes = terminal
    monkeypatch.setattr(ports, "comports", lambda: [SimpleNamespace(device=name, vid=vendor)])
    ports.open_port(name, 115200, 1, 1, asked).close()
    assert changes == [("RTS", False), ("DTR", dtr)]
