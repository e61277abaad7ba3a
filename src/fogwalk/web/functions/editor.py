"""The editor: from paint to a world and a verdict, and from a file to paint."""

import binascii
import re
from base64 import b64decode, b64encode
from copy import copy
from typing import Annotated, Any

from fogwalk.core.errors import InputError, prefixed, quote
from fogwalk.core.files.guess_rules import guess_rules
from fogwalk.core.files.text import Source
from fogwalk.core.game import Rules, parse_size
from fogwalk.core.grid import HEADINGS, Heading
from fogwalk.web.families import family_of
from fogwalk.web.families.painting import MARKS, Painting
from fogwalk.web.functions.frames import frame_of
from fogwalk.web.functions.offer import OFFER
from fogwalk.web.functions.requests import MAX_UPLOAD_BYTES, Refusal, Word
from fogwalk.web.functions.setups import Setup, check_size, max_side, pack
from fogwalk.web.functions.viewer import list_records

PAINT_COUNTS = range(4 * 64 * 64 + 1)
MAX_LISTED = 200  # worlds of an opened file

Marks = Annotated[list[tuple[int, int, Word]], PAINT_COUNTS]
Walls = Annotated[list[tuple[int, int, Heading]], PAINT_COUNTS]
FileName = Annotated[str, range(301)]


def judge_world(
    rules: Word,
    size: tuple[int, int],
    marks: Marks,
    walls: Walls | None = None,
    facing: Annotated[int, range(360)] = 0,
    seed: Annotated[str, range(21)] = "0",
    graded: bool = True,
) -> dict[str, Any]:
    """A painted world's picture, link and formats, and whether it can be won.

    If it is `graded`, also whether it can be won without guessing, which may take long.
    """
    chosen = OFFER.rules(rules)
    family, sketch = family_of(chosen), None
    if not seed.isdecimal():
        raise InputError(f"seed must be a whole number, not {quote(seed)}")
    try:
        board = parse_size(size, max_side(chosen))
        places = {
            mark: frozenset((x, y) for x, y, each in marks if each == mark and board.holds((x, y)))
            for mark in MARKS
        }
        sides = frozenset(((x, y), side) for x, y, side in walls or () if board.holds((x, y)))
        painting = Painting(board, places, sides, HEADINGS[facing // 90], int(seed))
        sketch = family.sketch(painting)
        world = family.painted_world(painting)
    except InputError as error:
        return {"problem": str(error), "frame": sketch and frame_of(sketch)}
    obstacle = family.obstacle(world)
    verdict = _shown(chosen, world) | {
        "obstacle": obstacle,
        "cautions": family.cautions(world),
        "formats": [format for format in chosen.FORMATS if _can_hold(chosen, world, format)],
    }
    return verdict | (family.grading(world) if graded and not obstacle else {})


def show_world(setup: Setup) -> dict[str, Any]:
    rules, world = setup.chosen_rules(), setup.world_source().world
    return _shown(rules, world) | {"painting": family_of(rules).painting_of(world).as_json()}


def write_world(setup: Setup, format: Word, name: FileName = "world") -> dict[str, Any]:
    """The world's file in base64, and any other files that it needs `beside` it, as text by name."""
    rules, world = setup.chosen_rules(), setup.world_source().world
    content = rules.write(world, format)
    data = content.encode() if isinstance(content, str) else content
    is_whole = rules.read(Source(data, name)) == [world]
    beside = {} if is_whole else rules.write_beside(world, format, name)
    return {"content": b64encode(data).decode(), "isText": isinstance(content, str), "beside": beside}


def open_file(
    content: str, name: FileName, rules: Word, beside: tuple[FileName, str] | None = None
) -> dict[str, Any]:
    """The games in a file of records, or the worlds in a file of worlds.

    The content is in base64. The name is only what messages call the file, and `rules` are tried first.
    `beside` is the name and content of a second file, such as a scenario's map.
    """
    source = _uploaded(name, content)
    if _holds_records(source):
        return list_records(source)
    source.beside = _uploaded(*beside) if beside else None
    chosen = _rules_for(source, [OFFER.rules(each) for each in dict.fromkeys([rules, *OFFER.rule_names()])])
    found = chosen.read(source)
    sizes = [chosen.start(world).scene().size for world in found[:MAX_LISTED]]
    worlds = [world for world, size in zip(found, sizes, strict=False) if max(size) <= max_side(chosen)]
    if not worlds:
        with prefixed(f"{name}:"):
            check_size(chosen, sizes[0])
    if len(worlds) < len(found):
        source.note(f"the editor takes {len(worlds):,} of its {len(found):,} worlds")
    packed = [pack(chosen, world) for world in worlds]
    return {
        "rules": chosen.name,
        "world": packed[0],
        "worlds": packed,
        "format": source.format,
        "notes": source.notes,
    }


def _uploaded(name: str, content: str) -> Source:
    try:
        data = b64decode(content, validate=True)
    except (binascii.Error, ValueError):
        raise InputError(f"{name}: its content is not base64") from None
    if len(data) > MAX_UPLOAD_BYTES:
        raise Refusal(f"{name}: the site takes files of up to {MAX_UPLOAD_BYTES >> 20} MB", 413)
    return Source(data, name)


def _rules_for(source: Source, offered: list[Rules[Any]]) -> Rules[Any]:
    """The likeliest rules, unless they ignore a part of the world that others would use."""
    likeliest = guess_rules(source, offered, ask=False)
    trial = copy(source)
    trial.notes = []
    world, kind = likeliest.read(trial)[0], family_of(likeliest).facts()["worldKind"]
    alike = (rules for rules in [likeliest, *offered] if family_of(rules).facts()["worldKind"] == kind)
    return next((rules for rules in alike if not family_of(rules).ignores_part_of(world)), likeliest)


def _can_hold(rules: Rules[Any], world: Any, format: str) -> bool:
    """Whether the world comes back equal from its file, or from the two files that some formats have."""
    try:
        file = Source(rules.write(world, format), "world")
        for name, text in rules.write_beside(world, format, file.name).items():
            file, first = Source(text, name), file
            file.beside = first
        return rules.read(file) == [world]
    except InputError:
        return False


def _holds_records(source: Source) -> bool:
    try:
        return any(re.match(r'\{\s*"', line.text) for line in source.lines[:10])
    except InputError:
        return False  # a micromouse maze may be binary


def _shown(rules: Rules[Any], world: Any) -> dict[str, Any]:
    return {"frame": frame_of(family_of(rules).editor_scene(world)), "world": pack(rules, world)}
