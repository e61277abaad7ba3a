"""The pages' files, as the server sends them and as an offline replay holds them."""

import re
from collections.abc import Iterator
from pathlib import Path

from fogwalk.core.drawing.svg import symbols

STATIC = Path(__file__).parent / "static"

_IMPORT = re.compile(r'^import [^;]*? from "\./([\w.]+)";\n', re.MULTILINE)


def read(name: str) -> str:
    return (STATIC / name).read_text("utf-8")


def sprites() -> str:
    """The artwork and the icons, for a page to hold once and use by name."""
    icons = re.findall(r"<symbol.+?</symbol>", read("icons.svg"), re.DOTALL)
    return f'<svg class="sprites" aria-hidden="true">{"".join([*symbols().values(), *icons])}</svg>'


def bundle(name: str) -> str:
    """A module and all that it imports as one script, since a page opened from disk can import nothing.

    These modules therefore import only by name, from their own folder, and share no top-level name.
    """
    script = "".join(_IMPORT.sub("", read(module)) for module in dict.fromkeys(_in_order(name)))
    return re.sub(r"^export |^\s*/\*\*.*?\*/\n|^ +", "", script, flags=re.MULTILINE | re.DOTALL)


def _in_order(name: str) -> Iterator[str]:
    for imported in _IMPORT.findall(read(name)):
        yield from _in_order(imported)
    yield name
