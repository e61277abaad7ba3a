"""The pages' files, for the server, the static site and an offline replay.

Modules import each other as "fogwalk/FOLDER/NAME.js", and a page's import map says where that is.
"""

import json
import re
from base64 import b64encode
from hashlib import sha256
from pathlib import Path
from string import Template
from typing import Any

from fogwalk.core.drawing.svg import board_style, symbols

STATIC = Path(__file__).parent / "static"
FIRST_STYLES = ("base.css", "viewer.css", "site.css")  # every other file in static/styles follows these


def read(name: str) -> str:
    return (STATIC / name).read_text("utf-8")


def sprites() -> str:
    """The artwork and the icons, for a page to hold once and use by name."""
    icons = re.findall(r"<symbol.+?</symbol>", read("icons.svg"), re.DOTALL)
    return f'<svg class="sprites" aria-hidden="true">{"".join([*symbols().values(), *icons])}</svg>'


def index_page(root: str, settings: dict[str, Any]) -> str:
    """The front page, for a site whose `page_files` lie in `root`. app/settings.js reads `settings`."""
    names = dict.fromkeys([*FIRST_STYLES, *sorted(path.name for path in (STATIC / "styles").glob("*.css"))])
    styles = ["board.css", *(f"static/styles/{name}" for name in names)]
    return Template(read("index.html")).substitute(
        root=root,
        policy=policy(root),
        styles="\n".join(f'  <link rel="stylesheet" href="{root}{path}">' for path in styles),
        import_map=_import_map(root),
        settings=json.dumps(settings | {"sandbox": _sandbox_page()}).replace("<", "\\u003c"),
        sprites=sprites(),
    )


def page_files() -> dict[str, bytes]:
    """Every file that the front page may load, by path."""
    kinds = (".js", ".css")
    paths = sorted(path for path in STATIC.rglob("*") if path.suffix in kinds)
    files = {path.relative_to(STATIC.parent).as_posix(): path.read_bytes() for path in paths}
    return files | {name: text.encode() for name, text in made_files().items()}


def made_files() -> dict[str, str]:
    """The files that are made from the artwork, by name."""
    icon = f'<svg xmlns="http://www.w3.org/2000/svg">{symbols()["wumpus"]}<use href="#art-wumpus"/></svg>'
    return {"board.css": board_style(), "icon.svg": icon}


def policy(root: str = "./") -> str:
    """The content security policy: a page may use the site's own files and nothing else.

    Python's frame is bound by this policy as well as by its own, so this one must allow its scripts.
    """
    return (
        f"default-src 'none'; script-src 'self' {digest(_import_map(root))} {_sandbox_scripts()};"
        " worker-src 'self' blob:; style-src 'self'; img-src 'self'; connect-src 'self';"
        " base-uri 'none'; form-action 'none'"
    )


def _import_map(root: str) -> str:
    return json.dumps({"imports": {"fogwalk/": f"{root}static/"}})


def _sandbox_page() -> str:
    own_policy = f"default-src 'none'; script-src {_sandbox_scripts()}"
    script = read("python/sandbox.js")
    return f'<meta http-equiv="Content-Security-Policy" content="{own_policy}"><script>{script}</script>'


def _sandbox_scripts() -> str:
    return f"{digest(read('python/sandbox.js'))} blob: 'wasm-unsafe-eval'"


def digest(text: str) -> str:
    """How a policy names one inline script or style."""
    return f"'sha256-{b64encode(sha256(text.encode()).digest()).decode()}'"
