"""A bot's notes through a Wumpus game, held against what its percepts entail."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from fogwalk.core.audit.findings import CLAIMS, Finding, Findings
from fogwalk.core.grid import Cell
from fogwalk.core.record import Record
from fogwalk.core.scene import Notes, percent
from fogwalk.wumpus.reasoning.belief import belief_if_any
from fogwalk.wumpus.reasoning.explaining.phrases import name
from fogwalk.wumpus.reasoning.explaining.reasons import Reason, reasons
from fogwalk.wumpus.reasoning.knowledge import Knowledge, follow
from fogwalk.wumpus.review.claims import A_THING, ClaimChecker
from fogwalk.wumpus.rules.variant import THINGS

Claim = tuple[Cell, str]
Steps = Iterator[tuple[int, Knowledge]]
ODDS_TOLERANCE = 0.01  # so that a chance may be rounded to whole per cent


def moments(steps: Steps, notes: Sequence[Notes]) -> Iterator[tuple[ClaimChecker, Notes]]:
    """Each step at which the bot has sensed or noted something new."""
    before: object = None
    for step, knowledge in steps:
        if step >= len(notes):
            return
        now = knowledge.progress, notes[step].marks, notes[step].heat
        if now != before:
            yield ClaimChecker(knowledge, step), notes[step]
        before = now


def claims_in(notes: Notes) -> set[Claim]:
    return {(cell, mark) for cell, marks in notes.marks.items() for mark in marks if mark in CLAIMS}


def audit(record: Record, notes: Sequence[Notes]) -> Findings:
    """`notes[step]` is what the bot noted as it chose the action of that step."""
    unsound: dict[Claim, Finding] = {}
    missed: dict[Claim, Finding] = {}
    contradictions: dict[Claim, Finding] = {}
    odds: dict[Cell, Finding] = {}
    sound: set[Claim] = set()
    for checker, noted in moments(follow(record), notes):
        claims = claims_in(noted)
        if checker.knowledge.rules.movement.wumpus_moves_every:
            sound.clear()  # in a still world, what is proved stays proved
        for claim in sorted(claims - sound - unsound.keys()):
            if objection := checker.objection(*claim):
                unsound[claim] = objection
            else:
                sound.add(claim)
        for finding in _missed(checker, claims | missed.keys()):
            missed[finding.cell, finding.claim] = finding
        for finding in _contradictions(checker, claims, sound):
            contradictions.setdefault((finding.cell, finding.claim), finding)
        for finding in _wrong_odds(checker, noted):
            odds.setdefault(finding.cell, finding)
    return Findings(*(tuple(found.values()) for found in (unsound, missed, contradictions, odds)))


def lacking(checker: ClaimChecker, dealt_with: set[Claim]) -> set[Claim]:
    """What else is proved of the frontier."""
    return {claim for claim in checker.proved - dealt_with if claim[0] in checker.knowledge.frontier}


def _missed(checker: ClaimChecker, dealt_with: set[Claim]) -> Iterator[Finding]:
    if not (claims := lacking(checker, dealt_with)):
        return
    for proof in reasons(checker.knowledge, {cell for cell, _ in claims}):
        if (proof.cell, proof.verdict) in claims:
            yield Finding(checker.step, proof.cell, proof.verdict, str(proof), _kind_of_miss(proof))


def _kind_of_miss(proof: Reason) -> str:
    """Misses that need the same sort of deduction usually have the same cause."""
    if proof.verdict != "safe":
        return f"{A_THING[proof.verdict]} that is certain"
    if any(clue.sense == "scream" for clue in proof.clues):
        return "a cell that a shot shows to be safe"
    if not proof.clues or any(clue.present for clue in proof.clues):
        return "a cell that is safe because the danger is elsewhere"
    if len({clue.cell for clue in proof.clues}) > 1:
        return "a cell that is safe by the percepts of two cells together"
    return "a safe cell beside a quiet one"


def _contradictions(checker: ClaimChecker, claims: set[Claim], sound: set[Claim]) -> Iterator[Finding]:
    placement = checker.knowledge.rules.placement
    clashes = [("safe", "pit"), ("safe", "wumpus"), *(("wall", thing) for thing in THINGS)]
    clashes += [pair for pair in combinations(THINGS, 2) if not placement.may_share(*pair)]
    for cell in sorted({cell for cell, _ in claims - sound}):  # sound claims cannot clash
        for one, other in clashes:
            if (cell, one) in claims and (cell, other) in claims:
                why = f"{name(cell)} is marked both {one} and {other}."
                yield Finding(
                    checker.step, cell, f"{one} and {other}", why, f"both {one} and {other} in a cell"
                )
    for thing in THINGS:
        cells, most = sorted(cell for cell, claim in claims if claim == thing), placement.most(thing)
        if most is not None and len(cells) > most:
            why = f"{' and '.join(map(name, cells[:6]))} are marked {thing}, but a world has at most {most}."
            yield Finding(checker.step, cells[0], thing, why, f"more {thing} marks than a world can hold")


def _wrong_odds(checker: ClaimChecker, noted: Notes) -> Iterator[Finding]:
    knowledge = checker.knowledge
    cells = sorted(knowledge.frontier.intersection(noted.heat))
    belief = belief_if_any(knowledge) if cells else None
    if belief is None or belief.is_estimate:
        return
    for cell in cells:
        stated, true = noted.heat[cell], belief.danger.get(cell)
        # The chance of death differs only where pits do not kill, and it will do too.
        if true is not None and min(abs(stated - true), abs(stated - belief.death[cell])) > ODDS_TOLERANCE:
            why = f"The chance of a pit or a wumpus at {name(cell)} is {percent(true, 1)}, not {stated:.1%}."
            kind = f"a chance that is too {'high' if stated > true else 'low'}"
            yield Finding(checker.step, cell, "odds", why, kind)
