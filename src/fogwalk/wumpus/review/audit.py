"""A bot's notes through a Wumpus game, held against what its percepts entail."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations

from fogwalk.core.audit.findings import CLAIMS, Finding, Findings
from fogwalk.core.grid import Cell, Size
from fogwalk.core.record import Record
from fogwalk.core.scene import Notes, percent
from fogwalk.wumpus.reasoning.belief import belief_if_any
from fogwalk.wumpus.reasoning.knowledge import Knowledge, follow
from fogwalk.wumpus.reasoning.phrases import name
from fogwalk.wumpus.reasoning.reasons import Reason, reasons
from fogwalk.wumpus.review.claims import A_THING, ClaimChecker
from fogwalk.wumpus.review.misreadings import SENSES_SWAPPED, TURNS_SWAPPED, follow_misreading
from fogwalk.wumpus.rules.variant import THINGS

Claim = tuple[Cell, str]
Steps = Iterator[tuple[int, Knowledge]]
ODDS_TOLERANCE = 0.01  # so that a chance may be rounded to whole per cent
MIN_EVIDENCE = 3  # claims that must fit a misreading, as one or two can fit by chance
SLIPS: dict[str, Callable[[Cell, Size], Cell]] = {  # each with what puts a cell right again
    "x and y are swapped": lambda cell, size: (cell[1], cell[0]),
    "y is upside down": lambda cell, size: (cell[0], size.height - 1 - cell[1]),
    "cells are counted from 1, not from 0": lambda cell, size: (cell[0] - 1, cell[1] - 1),
}


def audit(record: Record, notes: Sequence[Notes]) -> Findings:
    """`notes[step]` is what the bot noted as it chose the action of that step."""
    notes = notes[: len(record.actions)]
    findings = _audit(follow(record), notes)
    if findings.unsound and (slip := _slip(record, notes, findings)):
        hint = f" All of this game's marks would be sound but for one slip: {slip}."
        return _blamed_on(slip, hint, findings)
    if findings.unsound and (slip := _misreading(record, notes, findings)):
        hint = f" One slip explains this game's first errors: {slip}."
        return _blamed_on(slip, hint, findings)
    if (step := _bump_before_errors(record, findings)) is not None:
        hint = (
            f" The bot's errors began only after it walked into a wall at step {step}, so it may have lost"
            " its position. Are left and right mixed up? Does it count a bump as a move?"
        )
        return replace(
            findings, unsound=_hinted(findings.unsound, hint), missed=_hinted(findings.missed, hint)
        )
    return findings


def _blamed_on(slip: str, hint: str, findings: Findings) -> Findings:
    unsound = [finding._replace(kind=slip, why=finding.why + hint) for finding in findings.unsound]
    missed = [finding._replace(kind=slip) for finding in findings.missed]
    return replace(findings, unsound=tuple(unsound), missed=tuple(missed))


def _hinted(findings: Sequence[Finding], hint: str) -> tuple[Finding, ...]:
    """Only the first finding of each kind gets the hint, as that is the one that is drawn."""
    first = {finding.kind: finding for finding in reversed(findings)}
    return tuple(
        each._replace(why=each.why + hint) if each is first[each.kind] else each for each in findings
    )


def _bump_before_errors(record: Record, findings: Findings) -> int | None:
    """The step of a move into the west or south wall, which every bot knows of, before any error."""
    steps = [finding.step for finding in findings.unsound + findings.missed]
    if steps:
        for step, knowledge in follow(record):
            if step >= min(steps):
                break
            target = knowledge.target(record.actions[step])
            if target is not None and min(target) < 0 and record.rival is None:
                return step
    return None


def _moments(steps: Steps, notes: Sequence[Notes]) -> Iterator[tuple[ClaimChecker, Notes]]:
    """Each step at which the bot has sensed or noted something new."""
    before: object = None
    for step, knowledge in steps:
        if step >= len(notes):
            return
        now = knowledge.progress, notes[step].marks, notes[step].heat
        if now != before:
            yield ClaimChecker(knowledge, step), notes[step]
        before = now


def _claims(notes: Notes) -> set[Claim]:
    return {(cell, mark) for cell, marks in notes.marks.items() for mark in marks if mark in CLAIMS}


def _audit(steps: Steps, notes: Sequence[Notes]) -> Findings:
    unsound: dict[Claim, Finding] = {}
    missed: dict[Claim, Finding] = {}
    contradictions: dict[Claim, Finding] = {}
    odds: dict[Cell, Finding] = {}
    sound: set[Claim] = set()
    for checker, noted in _moments(steps, notes):
        claims = _claims(noted)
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


def _missed(checker: ClaimChecker, dealt_with: set[Claim]) -> Iterator[Finding]:
    frontier = checker.knowledge.frontier
    lacking = {claim for claim in checker.proved - dealt_with if claim[0] in frontier}
    if not lacking:
        return
    for proof in reasons(checker.knowledge, {cell for cell, _ in lacking}):
        if (proof.cell, proof.verdict) in lacking:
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


def _slip(record: Record, notes: Sequence[Notes], findings: Findings) -> str | None:
    """A wrong way of counting cells that explains every unsound claim, and some of the missed ones."""
    if not findings.missed:
        return None
    for slip, put_right in SLIPS.items():
        size = record.world.size
        mended = [
            Notes({put_right(cell, size): marks for cell, marks in each.marks.items()}) for each in notes
        ]
        if not _is_sound(follow(record), mended):
            continue
        if len(_audit(follow(record), mended).missed) < len(findings.missed):
            return slip
    return None


def _misreading(record: Record, notes: Sequence[Notes], findings: Findings) -> str | None:
    """A misreading under which every claim is sound, and fewer are missed, for as long as a world fits it."""
    for misreading in (SENSES_SWAPPED, TURNS_SWAPPED):
        if not _is_sound(follow_misreading(record, misreading), notes):
            continue
        last = max((step for step, _ in follow_misreading(record, misreading)), default=-1)
        explained = {finding.claim for finding in findings.unsound if finding.step <= last}
        if misreading == SENSES_SWAPPED:
            explained &= {"pit", "wumpus"}  # a wrong "safe" alone has other causes, such as "only one pit"
        claims = {claim for noted in notes[: last + 1] for claim in _claims(noted)}
        if not explained or len(claims) < MIN_EVIDENCE:
            continue
        missed = [finding for finding in findings.missed if finding.step <= last]
        if len(_audit(follow_misreading(record, misreading), notes).missed) < min(len(missed), len(claims)):
            return misreading
    return None


def _is_sound(steps: Steps, notes: Sequence[Notes]) -> bool:
    moments = _moments(steps, notes)
    return not any(checker.objection(*claim) for checker, noted in moments for claim in _claims(noted))
