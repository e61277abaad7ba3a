"""The options that `serve` and `site` share."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

ClassWorlds = Annotated[
    list[Path] | None,
    Argument(metavar="WORLD", help="World files, or folders of them, to list on the front page."),
]
ClassRules = Annotated[
    list[str] | None,
    Option("--rules", metavar="R", help="A rule file to add; may be repeated. The worlds are for the first."),
]
Pyodide = Annotated[
    Path | None,
    Option(metavar="DIR", help="Take Pyodide, the Python for browsers, from this folder and not from npm."),
]
