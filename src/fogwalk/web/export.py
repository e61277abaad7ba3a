"""Records as one HTML file that holds the viewer and works offline."""

import gzip
import json
from base64 import b64encode
from collections.abc import Iterable
from functools import cache
from string import Template
from typing import Any
from urllib.parse import quote

from fogwalk.core.drawing.svg import board_style
from fogwalk.core.errors import InputError
from fogwalk.core.record import Record
from fogwalk.web import assets
from fogwalk.web.families import family_of
from fogwalk.web.functions.replay import listing, replay_of

FOLDERS = ("ui", "board", "viewer")  # of the modules that the viewer may import
STYLES = ("base", "viewer", "review")

# No game is begun past any of these.
MAX_GAMES = 200
MAX_STEPS = 20_000
MAX_BYTES = 20 * 10**6  # before gzip, which leaves about a fifth


def replay_html(records: Iterable[Record]) -> str:
    """The first games of however many there are, each with its review."""
    games: list[str] = []
    steps, note = 0, ""
    for record in records:
        if len(games) == MAX_GAMES or steps >= MAX_STEPS or sum(map(len, games)) >= MAX_BYTES:
            note = (
                f"To stay small, this file ends after game {len(games)}."
                " For a later one, run fogwalk replay with --game N."
            )
            break
        games.append(json.dumps(listing(record) | _contents(record), separators=(",", ":")))
        steps += len(record.actions)
    data = f'{{"note":{json.dumps(note)},"games":[{",".join(games)}]}}'.encode()
    return _page().replace("<!--games-->", b64encode(gzip.compress(data, 6, mtime=0)).decode())


def _contents(record: Record) -> dict[str, Any]:
    """A game that cannot be shown says why, and costs the file no other."""
    try:
        return {"replay": replay_of(record), "review": family_of(record.rules).review(record, 0)}
    except InputError as error:
        return {"error": str(error)}


@cache
def _page() -> str:
    """A page opened from disk can load no module, so its import map holds each one as a data: address."""
    style = board_style() + "".join(assets.read(f"styles/{name}.css") for name in STYLES)
    modules = sorted(path for folder in FOLDERS for path in (assets.STATIC / folder).glob("*.js"))
    imports = {
        f"fogwalk/{path.parent.name}/{path.name}": _data_address(path.read_text("utf-8")) for path in modules
    }
    import_map, script = json.dumps({"imports": imports}), 'import "fogwalk/viewer/offline.js";'
    scripts = f"data: {assets.digest(import_map)} {assets.digest(script)}"
    policy = f"default-src 'none'; img-src data:; style-src {assets.digest(style)}; script-src {scripts}"
    return Template(assets.read("viewer/offline.html")).substitute(
        policy=policy, style=style, sprites=assets.sprites(), import_map=import_map, script=script
    )


def _data_address(script: str) -> str:
    return "data:text/javascript;charset=utf-8," + quote(script, safe=" !\"$&'()*+,/:;=>?@[]^`{|}")
