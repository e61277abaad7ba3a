import shlex
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from fogwalk.arena.foreign import check_rules, usual_rules
from fogwalk.arena.foreign.starters import STARTERS, language_named, write_starter
from fogwalk.catalog import open_rules
from fogwalk.cli.console import say


def command(
    language: Annotated[
        str | None, Argument(metavar="LANGUAGE", help="python, javascript, cpp or java.")
    ] = None,
    out: Annotated[Path, Option(metavar="DIR", help="The folder to write to.")] = Path("my-bot"),
    rules: Annotated[str | None, Option(metavar="R", help="The rules to name in the commands shown.")] = None,
    interface: Annotated[
        str | None, Option(metavar="KIND", help=f"A course's own interface: {', '.join(STARTERS)}.")
    ] = None,
) -> None:
    """Write a first bot, and show how to run it."""
    if interface is None and language in STARTERS:  # as in `fogwalk starter uci`
        interface, language = language, None
    if interface is None:
        interface = "py" if language_named(language or "python") == "python" else "json"
    interface = interface.lower()
    rules = rules or usual_rules(interface)
    check_rules(interface, open_rules(rules))
    paths = write_starter(interface, language, out)
    bot = str(paths[0]) if interface == "py" else f"{interface}:{paths[0]}"
    options = shlex.join(["--rules", rules, "--bot", bot])
    say(f"Wrote {' and '.join(map(str, paths))}. Watch it play, then see how far it is from the best:")
    say(f"  fogwalk run {options}", "bold")
    say(f"  fogwalk compare {options} --bot expert --games 100", "bold")
