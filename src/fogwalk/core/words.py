"""Numbers and lists in plain English."""

from collections.abc import Sequence


def plural(count: float, noun: str) -> str:
    """Such as "1 game" or "1,200 games"."""
    return f"1 {noun}" if count == 1 else f"{count:,.10g} {noun}s"


def listed(words: Sequence[str], conjunction: str = "and") -> str:
    """Such as "a, b and c"."""
    return f"{', '.join(words[:-1])} {conjunction} {words[-1]}" if len(words) > 1 else words[0]
