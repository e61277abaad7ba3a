"""Clues in plain words."""

from collections.abc import Sequence
from itertools import groupby

from fogwalk.core.grid import heading_to
from fogwalk.core.words import listed
from fogwalk.wumpus.reasoning.facts import Clue
from fogwalk.wumpus.rules.cave import CLASSIC

name = CLASSIC.name_of  # all the Wumpus rules count cells alike


def percepts_text(clues: Sequence[Clue]) -> str:
    """Such as "no breeze or stench at (1,1)", or "stench at (1,2) and (2,1) and no breeze at (1,2)"."""
    if len(clues) > 1 and len({(clue.cell, clue.present) for clue in clues}) == 1 and not clues[0].present:
        senses = list(dict.fromkeys(clue.sense for clue in clues))
        if "scream" not in senses and "kill" not in senses and len({c.time for c in clues} - {0}) < 2:
            when = "".join({_when(clue) for clue in clues if clue.time})
            return f"no {listed(senses, 'or')} at {name(clues[0].cell)}{when}"
    phrases = []
    for phrase, alike in groupby(sorted(clues, key=lambda clue: (not clue.present, _phrase(clue))), _phrase):
        cells = [name(clue.cell) for clue in alike]
        phrases.append(phrase.format(listed(cells, "or" if phrase.startswith("no ") else "and")))
    return listed(phrases) if len(phrases) == len(clues) else ", and ".join(phrases)


def _phrase(clue: Clue) -> str:
    if clue.sense == "bump":
        return f"a wall {heading_to(clue.cell, min(clue.area))} of {{}}"
    if clue.sense in ("scream", "kill"):
        return f"{'' if clue.present else 'no '}{clue.sense} after the shot from {{}}"
    if clue.sense == "fall":
        return "the fall at {}"
    return f"{'' if clue.present else 'no '}{clue.sense} at {{}}{_when(clue)}"


def _when(clue: Clue) -> str:
    """For a stench that a shot may have changed."""
    if clue.time > 1:
        return f" after {clue.time} shots"
    if clue.time or (clue.sense == "stench" and len(clue.area - {clue.cell}) < 4):
        return " after the first shot" if clue.time else " after the shot"
    return ""
