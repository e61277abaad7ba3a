"""Opening a serial port without restarting the board at its other end."""

import os
import sys
from contextlib import suppress

import serial
from serial.tools.list_ports import comports

from fogwalk.core.errors import InputError

# Raspberry Pi, MicroPython and Adafruit. Their boards send nothing until DTR is on, and it restarts none.
USB_VENDORS_THAT_NEED_DTR = (0x2E8A, 0xF055, 0x239A)


def open_port(name: str, baud: int, timeout: float, write_timeout: float, dtr: bool | None) -> serial.Serial:
    """Open the port with RTS off. DTR is off too, unless it is asked for or the board is known to need it."""
    if dtr is None:
        dtr = _needs_dtr(name)
    try:
        port = serial.Serial(None, baud, timeout=timeout, write_timeout=write_timeout)
        port.port, port.dtr, port.rts = name, dtr, False
        _open(port)
    except (serial.SerialException, ValueError) as error:
        number = getattr(error, "errno", None)
        cause = os.strerror(number).lower() if number else "it is not a serial port that can be used"
        found = ", ".join(sorted(each.device for each in comports())) or "none"
        raise InputError(f"{name}: cannot open this port ({cause}). Ports found: {found}") from None
    return port


def _needs_dtr(name: str) -> bool:
    devices = name, os.path.realpath(name)
    return any(each.device in devices and each.vid in USB_VENDORS_THAT_NEED_DTR for each in comports())


if sys.platform == "win32":

    def _open(port: serial.Serial) -> None:
        port.open()

else:
    import termios

    def _open(port: serial.Serial) -> None:
        """The system turns both lines on as a port opens. RTS must go off first, or an ESP32 restarts."""
        port.dsrdtr = True  # here it only stops pyserial from setting DTR before RTS
        port.open()
        with suppress(OSError):  # a Bluetooth port or a pseudo-terminal has no such line
            port.dtr = port.dtr
        settings = termios.tcgetattr(port.fileno())
        settings[2] &= ~termios.HUPCL  # closing the port leaves the lines as they are
        termios.tcsetattr(port.fileno(), termios.TCSANOW, settings)
