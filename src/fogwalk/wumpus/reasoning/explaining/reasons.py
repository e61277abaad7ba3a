"""Why a cell is safe or holds something, and why percepts conflict, in plain words."""

from collections.abc import Iterable, Sequence
from itertools import takewhile
from typing import Any, Literal, NamedTuple

from fogwalk.core.grid import Cell
from fogwalk.core.words import listed
from fogwalk.wumpus.reasoning.explaining.general_reasons import why_safe, why_there
from fogwalk.wumpus.reasoning.explaining.phrases import name, percepts_text
from fogwalk.wumpus.reasoning.explaining.proofs import Prover, guess
from fogwalk.wumpus.reasoning.facts import Clue, Facts
from fogwalk.wumpus.reasoning.knowledge import Knowledge
from fogwalk.wumpus.rules.cave import CLASSIC
from fogwalk.wumpus.rules.variant import Thing

Verdict = Literal["safe", "pit", "wumpus", "gold"]


class Reason(NamedTuple):
    cell: Cell
    verdict: Verdict
    clues: tuple[Clue, ...]  # the fewest percepts that prove it, to one who knows which cells were visited
    text: str
    article: str = "the"  # "a" where there can be several

    def __str__(self) -> str:
        claims = {"safe": "is safe", "pit": "is a pit"}
        claim = claims.get(self.verdict, f"holds {self.article} {self.verdict}")
        return f"{name(self.cell)} {claim}: {self.text}."

    def to_json(self) -> dict[str, Any]:
        line = {"cell": CLASSIC.label(self.cell), "verdict": self.verdict, "text": self.text}
        return line | {"percepts": [percepts_text([clue]) for clue in self.clues]}


class Conflict(NamedTuple):
    clues: tuple[Clue, ...]  # the fewest percepts that no board gives
    steps: tuple[int, ...]  # for each, how many actions came before it was first sensed
    text: str


def verdicts(facts: Facts, cells: Iterable[Cell]) -> dict[Cell, list[Verdict]]:
    """What is certain: which of these cells are safe, and every cell that must hold something."""
    found: dict[Cell, list[Verdict]] = {cell: ["pit"] for cell in facts.sure_pits()}
    for lair in facts.sure_wumpuses():
        found.setdefault(lair, []).append("wumpus")
    hoard = facts.located("gold") if facts.gold.within else None
    if hoard and facts.gold.within != frozenset([hoard]):  # or it was seen
        found.setdefault(hoard, []).append("gold")
    for cell in facts.safe_among(cells):
        found.setdefault(cell, []).append("safe")
    return dict(sorted(found.items()))


def reasons(facts: Facts, cells: Iterable[Cell]) -> list[Reason]:
    """A reason for each of the verdicts."""
    facts = facts.settled()
    prover = Prover(facts)
    return [_reason(prover, cell, each) for cell, found in verdicts(facts, cells).items() for each in found]


def reason(facts: Facts, cell: Cell) -> Reason | None:
    """The reason for what is certain of this cell, if anything is."""
    facts = facts.settled()
    found = verdicts(facts, [cell]).get(cell)
    return _reason(Prover(facts), cell, found[0]) if found else None


def conflict(facts: Facts) -> Conflict | None:
    """None if some board gives all the percepts."""
    facts = facts.settled()
    if facts.is_consistent():
        return None
    if isinstance(facts, Knowledge) and not facts.is_simple:
        return Conflict((), (), f"no world that {facts.rules.name} allows gives these percepts")
    clues = Prover(facts).smallest_conflict() or []
    steps = tuple(facts.clues[clue] for clue in clues)
    return Conflict(tuple(clues), steps, _impossibility(facts, clues))


def _reason(prover: Prover, cell: Cell, verdict: Verdict) -> Reason:
    facts = prover.facts
    if isinstance(facts, Knowledge) and not facts.is_simple:
        proof = why_safe(facts, cell) if verdict == "safe" else why_there(facts, cell, verdict)
        return Reason(cell, verdict, *proof, "the" if facts.rules.placement.most("wumpus") == 1 else "a")
    if verdict == "safe":
        hazards: list[Thing] = ["pit", "wumpus"]
        threats = [thing for thing in hazards if thing == "pit" or (facts.has_wumpus and cell != facts.aim)]
        clues = prover.fewest([guess(thing, cell, True) for thing in threats])
        if clues and len(clues) == 2:
            clues = prover.quiet_neighbour(cell) or clues  # as short, and easier to follow
    else:
        clues = prover.fewest([guess(verdict, cell, False)])
    assert clues is not None, "what is certain has a proof"
    text = _why_safe(facts, cell, clues) if verdict == "safe" else _why_there(facts, cell, verdict, clues)
    return Reason(cell, verdict, tuple(clues), text)


def _why_there(facts: Facts, cell: Cell, thing: Thing, clues: Sequence[Clue]) -> str:
    """The sign of the thing, and what leaves it no other source."""
    signs = [clue for clue in _signs(clues) if clue.thing == thing and cell in clue.area]
    if thing == "pit":
        signs = signs[-1:]
    others = [clue for clue in clues if clue not in signs]
    source = f"the {percepts_text(signs)} can only come from {name(cell)}"
    if len(signs) > 1:
        source = f"only {name(cell)} explains the {percepts_text(signs)}"
    if not others:
        is_hemmed_in = len(signs) == 1 and signs[0].sense != "scream" and not _doors(facts) & signs[0].area
        return f"{source}, its only unexplored neighbour" if is_hemmed_in else source
    so = "so, with one thing to a cell," if len(_things(clues)) > 1 else "so"
    return f"{percepts_text(others)}, {so} {source}"


def _why_safe(facts: Facts, cell: Cell, clues: Sequence[Clue]) -> str:
    if not clues:
        return "a starting cell is always empty" if cell in _doors(facts) else "it has been visited"
    shot = ["the arrow went into it"] if cell == facts.aim else []
    if not any(clue.present for clue in clues):
        return listed([percepts_text(clues), *shot])
    known = facts.retold([*clues, *(clue for clue in facts.clues if not clue.is_percept)])
    if cell not in known.pit_free:
        held = [f"the {thing}" for thing in ("gold", "wumpus") if known.located(thing) == cell]
        what = held[0] if held else "the gold or the wumpus"
        return ", and ".join([f"{percepts_text(clues)}, so it holds {what} and nothing else", *shot])
    calm = [clue for clue in clues if clue.thing == "pit" and not clue.present and cell in clue.area]
    rest = [clue for clue in clues if clue not in calm]
    if known.screamed:
        why = "the scream says that the wumpus is dead"
    elif known.located("gold") == cell:
        why = f"{percepts_text(rest)}, so it holds the gold and nothing else"
    elif len(rest) == 1:
        why = f"the {percepts_text(rest)} puts the one wumpus elsewhere"
    else:
        why = f"with {percepts_text(rest)}, one thing to a cell puts the wumpus elsewhere"
    return f"{percepts_text(calm)}, and {why}" if calm else why


def _impossibility(facts: Facts, clues: Sequence[Clue]) -> str:
    if not clues:
        return "no board allows this walk"
    signs, things = _signs(clues), _things(clues)
    if len(clues) == 2 and len({(clue.sense, clue.cell) for clue in clues}) == 1 and len(signs) == 1:
        cause = "one cell cannot read both ways"
    elif len(things) > 1:
        cause = "that needs two things in one cell"
    elif things == {"pit"}:
        cause = f"no cell beside {name(signs[0].cell)} is left for a pit"
    else:
        cause = f"no {'one cell' if len(signs) > 1 else 'cell'} is left for the {things.pop()}"
    return f"{percepts_text(clues)} {'is' if len(clues) == 1 else 'together are'} impossible: {cause}"


def _doors(facts: Facts) -> set[Cell]:
    """The starting cells that the rules keep empty. Their clues come before all others."""
    return {clue.cell for clue in takewhile(lambda clue: clue.sense == "door", facts.clues)}


def _signs(clues: Sequence[Clue]) -> list[Clue]:
    return [clue for clue in clues if clue.present and clue.sense != "bump"]


def _things(clues: Sequence[Clue]) -> set[Thing]:
    return {clue.thing for clue in clues if clue.sense != "bump"}
