"""The first line of fogwalk's own world files, which names the game and the format's version."""

from fogwalk.core.errors import quote
from fogwalk.core.files.text import Line, Source, whole_number
from fogwalk.core.files.titles import after_title

VERSION = 1


def header(game: str) -> str:
    return f"fogwalk {game} {VERSION}\n"


def body(source: Source, lines: list[Line], *games: str) -> tuple[str, list[Line]] | None:
    """The game that the header names and the lines below it; None for a file in some other format."""
    lines = after_title(source, lines, _is_header)
    if not lines:
        return None
    _, game, version = (field.lower() for field in lines[0].fields)
    if game not in games:
        raise source.error(f"this world is for the game {quote(game)}, not {' or '.join(games)}", lines[0])
    source.game = game
    if whole_number(version.removeprefix("v")) != VERSION:
        raise source.error(
            f"this fogwalk reads worlds of version {VERSION}, not {version}; upgrade it", lines[0]
        )
    if len(lines) == 1:
        raise source.error("no picture of the world follows this line", lines[0])
    return game, lines[1:]


def _is_header(line: Line) -> bool:
    fields = [field.lower() for field in line.fields]
    return (
        len(fields) == 3 and fields[0] == "fogwalk" and whole_number(fields[2].removeprefix("v")) is not None
    )
