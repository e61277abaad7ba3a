"""What each family of games adds to the site. The rest of the site never asks which game it has."""

from pkgutil import resolve_name
from typing import Any

from fogwalk.core.game import Rules
from fogwalk.web.families.base import Family

_FAMILIES = {"wumpus": "wumpus:WumpusFamily", "maze": "maze:MazeFamily"}


def family_of(rules: Rules[Any]) -> Family:
    if rules.FAMILY not in _FAMILIES:
        return Family(rules)
    family: Family = resolve_name(f"{__name__}.{_FAMILIES[rules.FAMILY]}")(rules)
    return family
