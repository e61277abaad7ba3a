"""The pages' files, for the server, the static site and an offline replay.

Modules import each other as "fogwalk/FOLDER/NAME.js", and a page's import map says where that is.
"""

import json
import re
from base64 import b64encode
from hashlib import sha256
from pathlib import Path
from string import Template

from fogwalk.core.drawing.svg import board_style, symbols

STATIC = Path(__file__).parent / "static"
IMPORT_MAP = json.dumps({"imports": {"fogwalk/": "./static/"}})


def read(name: str) -> str:
    return (STATIC / name).read_text("utf-8")


def sprites() -> str:
    """The artwork and the icons, for a page to hold once and use by name."""
    icons = re.findall(r"<symbol.+?</symbol>", read("icons.svg"), re.DOTALL)
    return f'<svg class="sprites" aria-hidden="true">{"".join([*symbols().values(), *icons])}</svg>'


def index_page() -> str:
    return Template(read("index.html")).substitute(sprites=sprites(), import_map=IMPORT_MAP)


def made_files() -> dict[str, str]:
    """The files that are made from the artwork, by name."""
    icon = f'<svg xmlns="http://www.w3.org/2000/svg">{symbols()["wumpus"]}<use href="#art-wumpus"/></svg>'
    return {"board.css": board_style(), "icon.svg": icon}


def policy() -> str:
    """The content security policy: a page may use the site's own files and nothing else."""
    return (
        f"default-src 'none'; script-src 'self' {digest(IMPORT_MAP)}; style-src 'self'; img-src 'self';"
        " connect-src 'self'; base-uri 'none'; form-action 'none'"
    )


def digest(text: str) -> str:
    """How a policy names one inline script or style."""
    return f"'sha256-{b64encode(sha256(text.encode()).digest()).decode()}'"
