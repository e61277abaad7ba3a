"""One slip in a bot, such as swapping x and y, that explains many of its errors."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from fogwalk.core.audit.findings import Finding, Findings
from fogwalk.core.grid import Cell, Size
from fogwalk.core.record import Record
from fogwalk.core.scene import Notes
from fogwalk.wumpus.reasoning.knowledge import follow
from fogwalk.wumpus.review.audit import Claim, Steps, claims_in, lacking, moments
from fogwalk.wumpus.review.misreadings import SENSES_SWAPPED, TURNS_SWAPPED, follow_misreading

MIN_EVIDENCE = 3  # claims that must fit a misreading, as one or two can fit by chance
SLIPS: dict[str, Callable[[Cell, Size], Cell]] = {  # each with what puts a cell right again
    "x and y are swapped": lambda cell, size: (cell[1], cell[0]),
    "y is upside down": lambda cell, size: (cell[0], size.height - 1 - cell[1]),
    "cells are counted from 1, not from 0": lambda cell, size: (cell[0] - 1, cell[1] - 1),
}


class Trial(NamedTuple):
    """A way to read a game under which all of the bot's claims are sound."""

    missed: int
    last_step: int  # at which some world still fits


def with_slips(record: Record, notes: Sequence[Notes], findings: Findings) -> Findings:
    """The findings, with a word on their likely cause where there is one."""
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


def _slip(record: Record, notes: Sequence[Notes], findings: Findings) -> str | None:
    """A wrong way of counting cells that explains every unsound claim, and some of the missed ones."""
    if not findings.missed:
        return None
    for slip, put_right in SLIPS.items():
        size = record.world.size
        mended = [
            Notes({put_right(cell, size): marks for cell, marks in each.marks.items()}) for each in notes
        ]
        trial = _trial(follow(record), mended)
        if trial and trial.missed < len(findings.missed):
            return slip
    return None


def _misreading(record: Record, notes: Sequence[Notes], findings: Findings) -> str | None:
    """A misreading under which every claim is sound, and fewer are missed, for as long as a world fits it."""
    for misreading in (SENSES_SWAPPED, TURNS_SWAPPED):
        if not (trial := _trial(follow_misreading(record, misreading), notes)):
            continue
        last = trial.last_step
        explained = {finding.claim for finding in findings.unsound if finding.step <= last}
        if misreading == SENSES_SWAPPED:
            explained &= {"pit", "wumpus"}  # a wrong "safe" alone has other causes, such as "only one pit"
        claims = {claim for noted in notes[: last + 1] for claim in claims_in(noted)}
        if not explained or len(claims) < MIN_EVIDENCE:
            continue
        missed = [finding for finding in findings.missed if finding.step <= last]
        if trial.missed < min(len(missed), len(claims)):
            return misreading
    return None


def _trial(steps: Steps, notes: Sequence[Notes]) -> Trial | None:
    """None as soon as a claim is unsound."""
    missed: set[Claim] = set()
    last = -1

    def counted() -> Steps:
        nonlocal last
        for step, knowledge in steps:
            last = step
            yield step, knowledge

    for checker, noted in moments(counted(), notes):
        claims = claims_in(noted)
        if any(checker.objection(*claim) for claim in claims):
            return None
        missed |= lacking(checker, claims)
    return Trial(len(missed), last)
