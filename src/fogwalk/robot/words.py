"""Readings as people type them and hear them."""

import re
from collections.abc import Iterable

from fogwalk.core.errors import InputError, quote, unknown
from fogwalk.core.files.text import whole_number
from fogwalk.wumpus.rules.world import Reading

MAX_LINE = 1000

_BITS = {"breeze": 1, "stench": 2, "glitter": 4, "gold": 8, "nothing": 0}
_ALSO = {
    **{word[0]: word for word in ("breeze", "stench")},
    **{"breezy": "breeze", "smell": "stench", "smelly": "stench"},
    **dict.fromkeys(("none", "quiet", "empty", "clear"), "nothing"),
}


def words_in(line: str) -> list[str]:
    """The words of a line, in lower case, whatever parts them."""
    if len(line) > MAX_LINE:
        raise InputError(f"a line has at most {MAX_LINE:,} characters")
    return [word for word in re.findall(r"""[^\s,;+&|"'\[\]\ufeff]+""", line.lower()) if word != "and"]


def parse_reading(line: str, commands: Iterable[str] = ()) -> Reading:
    """A reading from its number, or from words such as "breeze stench". A typo may also be of `commands`."""
    words = [_ALSO.get(word, word) for word in words_in(line)]
    if not words:
        raise InputError('an empty line is not a reading; when nothing is sensed, say 0 or "nothing"')
    if any(re.search(r"\d", word) for word in words):
        number = whole_number(words[0]) if len(words) == 1 else None
        if number is None or not 0 <= number <= 15:
            sum_of = "1 breeze, 2 stench, 4 glitter and 8 gold"
            raise InputError(
                f"a reading is one number from 0 to 15, the sum of {sum_of}, not {quote(line.strip())}"
            )
        return Reading.from_number(number)
    for word in words:
        if word not in _BITS:
            raise InputError(unknown("reading", word, (*_BITS, *commands)))
    if "nothing" in words and len(set(words)) > 1:
        raise InputError(f"{quote(line.strip())} says both nothing and something")
    return Reading.from_number(sum(_BITS[word] for word in set(words)))


def in_words(reading: Reading) -> str:
    return ", ".join(name for name, sensed in reading._asdict().items() if sensed) or "nothing"
