"""Records as one HTML file that holds the viewer and works offline."""

import gzip
import json
from base64 import b64encode
from collections.abc import Iterable
from functools import cache
from hashlib import sha256
from string import Template
from typing import Any

from fogwalk.core.drawing.svg import board_style
from fogwalk.core.errors import InputError
from fogwalk.core.record import Record
from fogwalk.web import assets
from fogwalk.web.analysis import analyse
from fogwalk.web.film import film_record, listing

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
        return {"film": film_record(record), "analysis": analyse(record)}
    except InputError as error:
        return {"error": str(error)}


@cache
def _page() -> str:
    style = board_style() + assets.read("base.css") + assets.read("viewer.css")
    script = assets.bundle("offline.js")
    policy = f"default-src 'none'; img-src data:; style-src {_digest(style)}; script-src {_digest(script)}"
    template = Template(assets.read("offline.html"))
    return template.substitute(policy=policy, style=style, sprites=assets.sprites(), script=script)


def _digest(text: str) -> str:
    return f"'sha256-{b64encode(sha256(text.encode()).digest()).decode()}'"
