"""How rules differ from the textbook's, which the batch kernel and the short introduction assume."""

from dataclasses import fields
from functools import lru_cache

from fogwalk.wumpus.rules.base import WumpusRules
from fogwalk.wumpus.rules.cave import CLASSIC

PARTS = ("placement", "movement", "sensors", "arrows", "scoring", "ending")

# The settings that both of them take as they come.
FREE = {"sizes", "pits_in_square", "size_told", "stench_on_wumpus", "max_actions", "min_score"}
FREE |= {"action", "shot", "death", "gold", "fault"}


@lru_cache(32)
def departures(rules: WumpusRules, also_free: tuple[str, ...] = ()) -> list[str]:
    """The other settings that are not as in the textbook."""
    names = []
    for part in PARTS:
        ours, theirs = getattr(rules, part), getattr(CLASSIC, part)
        differing = (
            each.name for each in fields(ours) if getattr(ours, each.name) != getattr(theirs, each.name)
        )
        names += [name for name in differing if name not in FREE and name not in also_free]
    # A learner is offered only the rules' own actions, so a no-op that is just tolerated changes nothing.
    return [name for name in names if name != "no_op" or rules.actions != CLASSIC.actions]
