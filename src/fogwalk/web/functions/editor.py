"""The editor: from paint to a world and a verdict, and from a file to paint."""

import binascii
import re
from base64 import b64decode, b64encode
from typing import Annotated, Any

from fogwalk.core.errors import InputError
from fogwalk.core.files.guess_rules import guess_rules
from fogwalk.core.files.text import Source
from fogwalk.core.game import Rules, parse_size
from fogwalk.core.grid import HEADINGS, Cell, Heading
from fogwalk.web.families import family_of
from fogwalk.web.families.base import Painting
from fogwalk.web.functions.frames import frame_of
from fogwalk.web.functions.offer import OFFER
from fogwalk.web.functions.requests import MAX_UPLOAD_BYTES, Refusal, Word
from fogwalk.web.functions.setups import Setup, check_size, max_side, pack
from fogwalk.web.functions.viewer import list_records

PAINT_COUNTS = range(4 * 64 * 64 + 1)


def judge_world(
    rules: Word,
    size: tuple[int, int],
    marks: Annotated[list[tuple[int, int, Word]], PAINT_COUNTS],
    walls: Annotated[list[tuple[int, int, Heading]], PAINT_COUNTS] | None = None,
    facing: Annotated[int, range(360)] = 0,
) -> dict[str, Any]:
    """A painted world's picture and link, whether it can be won, and whether without guessing."""
    chosen = OFFER.rules(rules)
    family = family_of(chosen)
    try:
        board = parse_size(size, max_side(chosen))
        places: dict[str, list[Cell]] = {}
        for x, y, mark in marks:
            if board.holds((x, y)):
                places.setdefault(mark, []).append((x, y))
        sides = [((x, y), side) for x, y, side in walls or () if board.holds((x, y))]
        world = family.painted_world(Painting(board, places, sides, HEADINGS[facing // 90]))
    except InputError as error:
        return {"problem": str(error)}
    obstacle = chosen.obstacle(world)
    return _shown(chosen, world) | {"obstacle": obstacle} | ({} if obstacle else family.grading(world))


def show_world(setup: Setup) -> dict[str, Any]:
    return _shown(setup.chosen_rules(), setup.world_source().world)


def write_world(setup: Setup, format: Word) -> dict[str, Any]:
    """The world's file, in base64."""
    content = setup.chosen_rules().write(setup.world_source().world, format)
    data = content.encode() if isinstance(content, str) else content
    return {"content": b64encode(data).decode(), "isText": isinstance(content, str)}


def open_file(content: str, name: Annotated[str, range(301)], rules: Word) -> dict[str, Any]:
    """The games in a file of records, or the first world in a file of worlds.

    The content is in base64. The name is only what messages call the file, and `rules` are tried first.
    """
    try:
        data = b64decode(content, validate=True)
    except (binascii.Error, ValueError):
        raise InputError(f"{name}: its content is not base64") from None
    if len(data) > MAX_UPLOAD_BYTES:
        raise Refusal(f"{name}: the site takes files of up to {MAX_UPLOAD_BYTES >> 20} MB", 413)
    source = Source(data, name)
    if _holds_records(source):
        return list_records(source)
    chosen = guess_rules(source, map(OFFER.rules, dict.fromkeys([rules, *OFFER.rule_names()])), ask=False)
    worlds = chosen.read(source)
    try:
        check_size(chosen, chosen.start(worlds[0]).scene().size)
    except InputError as error:
        raise InputError(f"{name}: {error}") from None
    more = [f"this is the first of {len(worlds):,} worlds"] if len(worlds) > 1 else []
    return {"rules": chosen.name, "world": pack(chosen, worlds[0]), "notes": source.notes + more}


def _holds_records(source: Source) -> bool:
    try:
        return any(re.match(r'\{\s*"', line.text) for line in source.lines[:10])
    except InputError:
        return False  # a micromouse maze may be binary


def _shown(rules: Rules[Any], world: Any) -> dict[str, Any]:
    return {"frame": frame_of(family_of(rules).editor_scene(world)), "world": pack(rules, world)}
