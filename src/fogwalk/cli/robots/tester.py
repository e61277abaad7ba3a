import os
import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import Annotated

from typer import Exit, Option

from fogwalk.arena.bots import kind_of, open_bot
from fogwalk.cli.console import say
from fogwalk.core.bot import own_line
from fogwalk.core.errors import InputError, printable
from fogwalk.core.files.writing import refuse_to_overwrite
from fogwalk.robot.tester import play_tester, write_launcher
from fogwalk.robot.words import MAX_LINE
from fogwalk.wumpus.rules.robot import ROBOT


def command(
    bot: Annotated[str, Option(metavar="B", help="A built-in bot for `robot`, or a .py file.")] = "expert",
    out: Annotated[
        Path | None, Option(metavar="FILE", help="Write a program for the tester to start (.bat on Windows).")
    ] = None,
) -> None:
    """Speak the agent's side of the WumpusTester protocol, on standard input and output.

    The tester starts one program with no arguments; --out writes it: fogwalk tester --out agent
    """
    kind = kind_of(bot)[0]
    if kind not in ("built-in", "file"):
        raise InputError(f"{bot}: the tester takes a built-in bot or a .py file")
    tester = sys.stdout

    def send(line: str) -> None:
        print(line, file=tester, flush=True)

    # The tester fails a stray line, and never reads standard error, so a bot's prints are dropped.
    with Path(os.devnull).open("w") as nowhere, redirect_stdout(nowhere), open_bot(bot, ROBOT) as entrant:
        try:
            if out is None:
                play_tester(entrant, send, lambda: sys.stdin.readline(MAX_LINE))
                return
        except (InputError, BrokenPipeError):
            raise
        except Exception as error:
            send(printable(own_line(error)).splitlines()[0])  # the tester shows it, as invalid input
            raise Exit(1) from None
    refuse_to_overwrite([out], [Path(bot)])
    write_launcher(out, ["tester", "--bot", str(Path(bot).resolve()) if kind == "file" else bot])
    say(f"Wrote {out}. Test it with: python tester.py {out.resolve()} all --enable_hardest")
