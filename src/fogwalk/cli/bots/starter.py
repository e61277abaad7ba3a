import shlex
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from fogwalk.arena.foreign.starters import write_starter
from fogwalk.catalog import find_rules
from fogwalk.cli.console import say


def command(
    language: Annotated[
        str, Argument(metavar="LANGUAGE", help="python, javascript, cpp or java.")
    ] = "python",
    out: Annotated[Path, Option(metavar="DIR", help="The folder to write to.")] = Path("my-bot"),
    rules: Annotated[str, Option(metavar="R", help="The rules to name in the commands shown.")] = "classic",
) -> None:
    """Write a first bot, which plays every game, and show how to run it."""
    name = find_rules(rules).name
    path, bot = write_starter(language, out)
    options = shlex.join(["--rules", name, "--bot", bot])
    say(f"Wrote {path}. Watch it play, then see how far it is from the best:")
    say(f"  fogwalk run {options}", "bold")
    say(f"  fogwalk compare {options} --bot expert --games 100", "bold")
