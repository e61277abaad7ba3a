"""Reasons under any rules. Each names percepts of which none can be left out, and the rules that it needs."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from fogwalk.core.grid import Cell, manhattan
from fogwalk.core.words import listed
from fogwalk.wumpus.reasoning.explaining.phrases import name, percepts_text
from fogwalk.wumpus.reasoning.explaining.proofs import guess
from fogwalk.wumpus.reasoning.facts import Clue
from fogwalk.wumpus.reasoning.knowledge import Knowledge
from fogwalk.wumpus.reasoning.tangles import TooWide
from fogwalk.wumpus.reasoning.worlds import PossibleWorlds
from fogwalk.wumpus.rules.base import PLURALS
from fogwalk.wumpus.rules.variant import Placement, Thing

# For each rule that a proof may need: the settings without it.
NO_LIMIT: dict[Thing, dict[str, Any]] = {
    "pit": {"pit_count": None},
    "wumpus": {"wumpus_chance": 0.5},
}
SHARING = {
    "wumpus_in_pit": "no wumpus is in a pit",
    "gold_in_pit": "no gold is in a pit",
    "gold_with_wumpus": "no wumpus is on gold",
}


class Proof(NamedTuple):
    clues: tuple[Clue, ...]
    text: str


def why_safe(knowledge: Knowledge, cell: Cell) -> Proof:
    if cell in knowledge.visited and not knowledge.rules.movement.wumpus_moves_every:
        return Proof((), "it has been visited")
    calm, fresh = _denials(knowledge, cell, "pit"), _denials(knowledge, cell, "wumpus")
    if calm and fresh:  # two in one place are the easiest to follow
        pair = next(((a, b) for a in calm for b in fresh if a.cell == b.cell), (calm[0], fresh[0]))
        return Proof(pair, percepts_text(pair))
    no_pit = Proof((calm[0],), percepts_text(calm[:1])) if calm else _why_not(knowledge, cell, "pit")
    no_wumpus = Proof((fresh[0],), percepts_text(fresh[:1])) if fresh else _why_not(knowledge, cell, "wumpus")
    return Proof(tuple(dict.fromkeys(no_pit.clues + no_wumpus.clues)), f"{no_pit.text}; and {no_wumpus.text}")


def why_there(knowledge: Knowledge, cell: Cell, thing: Thing) -> Proof:
    if cell in knowledge.fallen and thing == "pit":
        return Proof(
            tuple(c for c in knowledge.clues if c.sense == "fall" and c.cell == cell), "the player fell in"
        )
    if thing == "wumpus" and knowledge.rules.movement.wumpus_moves_every:
        return _by_tracking(knowledge, "one must be there now")
    clues, rules = _refutation(knowledge, guess(thing, cell, False))
    signs = [clue for clue in clues if clue.present and clue.thing == thing and cell in clue.area]
    if len(signs) != 1 or signs[0].is_shot:
        return Proof(clues, _therefore(clues, rules, f"a {thing} must be there"))
    others = [clue for clue in clues if clue not in signs]
    return Proof(
        clues, _therefore(others, rules, f"the {percepts_text(signs)} can only come from {name(cell)}")
    )


def _why_not(knowledge: Knowledge, cell: Cell, thing: Thing) -> Proof:
    if knowledge.rules.placement.most(thing) == 0:
        return Proof((), f"these rules have no {PLURALS[thing]}")
    if thing == "pit" and cell in knowledge.visited:
        return Proof((), "it has been visited")
    if thing == "wumpus" and knowledge.rules.movement.wumpus_moves_every:
        return _by_tracking(knowledge, "none can be there in time")
    clues, rules = _refutation(knowledge, guess(thing, cell, True))
    absent = "no pit" if thing == "pit" else "no live wumpus"
    return Proof(clues, _therefore(clues, rules, f"{absent} can be there"))


def _by_tracking(knowledge: Knowledge, conclusion: str) -> Proof:
    """Such a proof draws on the whole game, so it is not cut down."""
    clues = tuple(c._replace(time=0) for c in knowledge.clues if c.thing == "wumpus" and c.is_percept)
    text = f"following every step that a wumpus can have taken between the stenches, {conclusion}"
    return Proof(tuple(dict.fromkeys(clues)), text)


def _denials(knowledge: Knowledge, cell: Cell, thing: Thing) -> list[Clue]:
    """The percepts that each show alone that the thing cannot harm there."""
    found = [
        c for c in knowledge.clues if c.thing == thing and c.is_percept and not c.present and cell in c.area
    ]
    if thing == "pit" or not knowledge.rules.movement.wumpus_moves_every:
        return found
    is_smelled_now = manhattan(cell, knowledge.cell) == 1 and not knowledge.readings[knowledge.cell].stench
    return [found[-1]._replace(time=0)] if is_smelled_now and not knowledge.move_is_due else []


def _therefore(clues: Sequence[Clue], rules: list[str], conclusion: str) -> str:
    premises = [percepts_text(clues), *rules] if clues else rules
    return f"{', and '.join(premises)}, so {conclusion}" if premises else conclusion


def _refutation(knowledge: Knowledge, supposed: Clue) -> tuple[tuple[Clue, ...], list[str]]:
    """The percepts that refute the guess, and in words the shots and the rules that they need to do so."""
    placement, size = knowledge.rules.placement, knowledge.worlds().size
    related = [c for c in knowledge.clues if c.thing == supposed.thing or not placement.shares_freely]
    if knowledge.rules.movement.wumpus_moves_every:
        related = [clue for clue in related if clue.thing != "wumpus"]

    def refutes(percepts: Sequence[Clue], placement: Placement = placement) -> bool:
        chosen = set(percepts)
        # A shot kills whether or not its scream is part of the proof.
        told = (c._replace(sense="shot") if c.is_shot and c not in chosen else c for c in related)
        kept = (clue for clue in told if clue in chosen or not clue.is_percept)
        worlds = PossibleWorlds(knowledge.rules, knowledge.start, size, placement).given([*kept, supposed])
        try:
            return not worlds.is_possible([supposed.thing])
        except TooWide:
            return False

    percepts = [clue for clue in related if clue.is_percept and clue.sense != "bump"]
    percepts.sort(key=lambda clue: (clue.thing != supposed.thing, manhattan(clue.cell, supposed.cell)))
    needed = [] if refutes([]) else _needed([], percepts, refutes)
    rules = []
    for words, settings in _liftable_rules(placement):
        if refutes(needed, lifted := replace(placement, **settings)):
            placement = lifted
        else:
            rules.append(words)
    bumps = [c for c in knowledge.clues if c.sense == "bump" and any(_is_cut_by(c, each) for each in needed)]
    clues = tuple(clue for clue in knowledge.clues if clue in needed or clue in bumps)
    return clues, [*_shots_behind(related, [*needed, supposed]), *rules]


def _needed(kept: list[Clue], candidates: list[Clue], refutes: Callable[[list[Clue]], bool]) -> list[Clue]:
    """Those that must be added to `kept`, the earlier ones by preference. This is Junker's QuickXplain."""
    if len(candidates) <= 1:
        return candidates
    early, late = candidates[: len(candidates) // 2], candidates[len(candidates) // 2 :]
    of_late = [] if refutes(kept + early) else _needed(kept + early, late, refutes)
    of_early = [] if of_late and refutes(kept + of_late) else _needed(kept + of_late, early, refutes)
    return of_early + of_late


def _liftable_rules(placement: Placement) -> list[tuple[str, dict[str, Any]]]:
    rules: list[tuple[str, dict[str, Any]]] = [
        (words, {key: True}) for key, words in SHARING.items() if not getattr(placement, key)
    ]
    for thing, settings in NO_LIMIT.items():
        if (most := placement.most(thing)) is not None:
            words = f"there is only one {thing}" if most == 1 else f"there are only {most} {PLURALS[thing]}"
            rules.append((words, settings))
    return rules


def _is_cut_by(bump: Clue, sign: Clue) -> bool:
    """Whether the wall that was felt rules out a cell that the sign could have come from."""
    (beyond,) = bump.area
    axis = 0 if beyond[0] != bump.cell[0] else 1
    return sign.present and any(cell[axis] == beyond[axis] for cell in sign.area)


def _shots_behind(related: Sequence[Clue], used: Sequence[Clue]) -> list[str]:
    """A guess that a live wumpus is somewhere can fail because an arrow went there."""
    *percepts, supposed = used
    if supposed.thing != "wumpus" or not supposed.present:
        return []
    shots = [clue for clue in related if clue.is_shot and supposed.cell in clue.area and clue not in percepts]
    cells = list(dict.fromkeys(name(shot.cell) for shot in shots))
    if not shots:
        return []
    return [f"{'an arrow was' if len(shots) == 1 else 'arrows were'} shot at it from {listed(cells)}"]
