"""A TOML file that people write by hand: its data, and the line on which each key stands."""

import re
import tomllib
from contextlib import suppress
from typing import Any
from unicodedata import normalize

from fogwalk.core.errors import InputError, quote
from fogwalk.core.files.text import Line, Source, is_fence, plain_lines

MAX_TOML_BYTES = 64 * 2**10

_PLACE = re.compile(r" \(at (?:line (\d+), column \d+|end of document)\)")
_NAME = r"""[\w\s."'-]+"""
_HEADER_OR_KEY = re.compile(rf"\s*(?:\[+({_NAME})\]|({_NAME})=)")


class TomlFile:
    def __init__(self, source: Source, *, holds_prose: bool = False) -> None:
        """Prose and code are kept as typed, with curly quotes and fences, if the file is valid so."""
        if len(source.data) > MAX_TOML_BYTES:
            raise source.error(f"larger than the limit of {MAX_TOML_BYTES >> 10} KB")
        self.source = source
        self._lines = [Line(number, text) for number, text in enumerate(plain_lines(source.text), 1)]
        if holds_prose:
            typed = normalize("NFC", source.text).replace("\xa0", " ")  # Python refuses a no-break space
            with suppress(ValueError, RecursionError):
                self.data: dict[str, Any] = tomllib.loads(typed)
                return
        text = "\n".join("" if is_fence(line.text) else line.text for line in self._lines)
        try:
            self.data = tomllib.loads(text)
        except tomllib.TOMLDecodeError as error:
            raise self._syntax_error(str(error)) from None
        except (RecursionError, ValueError):
            raise source.error("a value is nested too deeply, or a number is too long") from None

    def line_of(self, *path: str) -> Line | None:
        """The line of a key such as ("board", "size"), or else that of the table which holds it."""
        section: tuple[str, ...] = ()
        holder = None
        for line in self._lines:
            if not (found := _HEADER_OR_KEY.match(line.text)):
                continue
            names = tuple(name.strip(" \t\"'") for name in (found[1] or found[2]).split("."))
            if found[1]:
                section = here = names
            else:
                here = section + names
            if here[: len(path)] == path:
                return line
            if here == path[: len(here)]:
                holder = line
        return holder

    def _syntax_error(self, message: str) -> InputError:
        place = _PLACE.search(message)
        line = self._lines[int(place[1]) - 1 if place and place[1] else -1]
        text = line.text.strip()
        value = text.partition("=")[2].partition("#")[0].strip()
        if "twice" in message or "overwrite" in message:
            cause = f"{quote(text.partition('=')[0].strip())} is given twice"
        elif "=" not in text and not text.startswith("["):
            cause = f"expected key = value or a [section], found {quote(text)}; a comment begins with #"
        elif value.lower() in ("true", "false", "yes", "no") and value not in ("true", "false"):
            cause = f"write true or false, in small letters, in place of {quote(value)}"
        elif re.fullmatch(r"[-+]?[\d.,% ]+", value):
            cause = f"{quote(value)} is not a number as TOML writes it, such as 1000, -10 or 0.15"
        elif re.fullmatch(r"\w[\w× -]*", value):
            cause = f"text needs quotation marks: {quote(value)}"
        else:
            cause = f"{quote(text)} is not TOML ({_PLACE.sub('', message).lower()})"
        return self.source.error(cause, line)
