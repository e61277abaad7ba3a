from pathlib import Path
from typing import Annotated

from typer import Option

from fogwalk.cli.console import say
from fogwalk.core.files.writing import write_whole
from fogwalk.robot.firmware import firmware


def command(
    out: Annotated[Path, Option(metavar="FILE", help="The file to write, such as brain.py.")],
) -> None:
    """Write one MicroPython file, with no imports, that crosses the board as `safe` does."""
    write_whole(out, firmware())
    say(f"Wrote {out}. Copy it to the robot, and call its run(drive, turn, read) with your three functions.")
