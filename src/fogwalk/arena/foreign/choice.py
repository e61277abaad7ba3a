"""Choosing the file that is the bot, when a folder holds several that could be."""

import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from fogwalk.arena.foreign.sources import code_of
from fogwalk.arena.foreign.starters import is_starter
from fogwalk.core.errors import InputError, printable

PLACEHOLDER = "the course's placeholder"
STARTER = "an untouched starter"
MAX_PASSED_OVER = 4  # of the files that were passed over

_BACKUP = re.compile(r"(?<![a-z])(?:backups?|bak)(?![a-z])")
_EXAMPLE = re.compile(r"(?:random|example|sample|dummy|baseline)[-_]?(?:bot|agent|ai)?")


class Candidate(NamedTuple):
    """A file that could be the bot."""

    path: Path
    doubt: str = ""  # what it seems to be instead, such as "a test"
    has_usual_name: bool = True
    agent: Path | None = None  # the file with the bot's own code, if `path` only passes calls on to it
    remark: str = ""  # on a choice within the file


class ChosenBot(NamedTuple):
    kind: str
    entry: Path
    why: str  # a sentence for the user; empty if there was nothing to choose or to doubt


class _Rank(NamedTuple):
    """The lowest wins, field by field."""

    is_unwritten: bool
    is_doubted: bool
    kind: int
    has_other_name: bool
    depth: int
    shortness: int


# Why a file loses, by the first field in which it differs from the winner.
_REASONS = ("", "", "a bot of another kind", "a less usual name", "in a deeper folder", "shorter")


def placeholder_if(path: Path, mark: str, most_characters: int) -> str:
    """The doubt about a short file that has a course's telltale text. Students often keep that text."""
    code = "".join(code_of(path).split())
    return PLACEHOLDER if re.search(mark, code) and len(code) <= most_characters else ""


def choose(candidates: Sequence[tuple[str, Candidate]], folder: Path) -> ChosenBot:
    """The best of some candidates. Each comes with its kind, and the likelier kinds come first."""
    kinds = [kind for kind, _ in candidates]
    ranked = []
    for kind, candidate in candidates:
        agent = candidate.agent or candidate.path
        doubt = STARTER if is_starter(agent) else candidate.doubt
        if not doubt and len(candidates) > 1:
            doubt = _doubt_from_name(candidate.path, folder)
        is_unwritten = doubt in (PLACEHOLDER, STARTER)
        place = not candidate.has_usual_name, len(candidate.path.parts), -len(code_of(agent))
        ranked.append((_Rank(is_unwritten, bool(doubt), kinds.index(kind), *place), candidate.path, doubt))
    (best_rank, best, best_doubt), *others = sorted(ranked)

    passed_over = []
    for rank, path, doubt in others:
        if path == best:
            continue
        is_twin = path.name == best.name and rank[:-1] == best_rank[:-1]
        if is_twin and not rank.is_doubted and code_of(path) != code_of(best):
            raise InputError(
                f"there is more than one bot here: {_name(best, folder)} and {_name(path, folder)}"
            )
        reasons = (
            reason for reason, own, rival in zip(_REASONS, rank, best_rank, strict=True) if own != rival
        )
        passed_over.append(f"{_name(path, folder)} ({doubt or next(reasons, 'later in the alphabet')})")
    if len(passed_over) > MAX_PASSED_OVER:
        passed_over[MAX_PASSED_OVER:] = [f"{len(passed_over) - MAX_PASSED_OVER} more"]

    why = f"took {_name(best, folder)}"
    if best_doubt:
        why += f", though it looks like {best_doubt}"
    if passed_over:
        why += f"; passed over {', '.join(passed_over)}"
    remark = next(candidate.remark for _, candidate in candidates if candidate.path == best)
    if remark:
        why += f"; {remark}"
    return ChosenBot(kinds[best_rank.kind], best, why if best_doubt or passed_over or remark else "")


def _doubt_from_name(path: Path, folder: Path) -> str:
    if _BACKUP.search(_name(path, folder).lower()):
        return "a backup"
    return "an example" if _EXAMPLE.fullmatch(path.stem.lower()) else ""


def _name(path: Path, folder: Path) -> str:
    return printable(Path(os.path.relpath(path, folder)).as_posix())
