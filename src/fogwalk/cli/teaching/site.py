import shlex
from pathlib import Path
from typing import Annotated

from typer import Option

from fogwalk.cli.console import note, say
from fogwalk.cli.site_options import ClassRules, ClassWorlds, Pyodide
from fogwalk.web.own_games import own_games
from fogwalk.web.site.build import write_site


def command(
    out: Annotated[Path, Option(metavar="DIR", help="The folder to write, or an earlier site to update.")],
    worlds: ClassWorlds = None,
    rules: ClassRules = None,
    pyodide: Pyodide = None,
) -> None:
    """Write the site as plain files. Visitors need only a browser, and any web server can publish it."""
    download = write_site(out, own_games(rules or (), worlds or (), note), pyodide, note)
    say(f"Wrote the site to {out}. A visitor downloads {download / 1e6:.1f} MB before the first game.")
    say("Copy the folder to any web server. To try it here, run this and open http://127.0.0.1:8000/")
    say(f"  python -m http.server --bind 127.0.0.1 --directory {shlex.quote(str(out))}")
    note("each world is in the visitor's browser, where it can be looked at, so this is no exam")
