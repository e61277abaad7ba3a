"""Pairs of submissions whose code is alike. A pair is a lead for a person to judge, and never a mark."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import combinations
from pathlib import PurePosixPath
from typing import NamedTuple
from zlib import crc32

from copydetect.utils import get_document_fingerprints
from pygments.lexers import get_lexer_by_name
from pygments.token import Comment, Name, String

from fogwalk.core.files.encoding import decode

RUN = 10  # tokens in a row that must be the same to count
WINDOW = 2  # winnowing keeps one fingerprint of every so many
LEAST_SHARED = 12  # fingerprints; with fewer, two programs are too small to tell anything
MAX_COMPARED_BYTES = 200_000
MAX_STUDENT_BYTES = 1_000_000

_LANGUAGES = {".py": "python", ".java": "java"} | dict.fromkeys((".js", ".mjs", ".cjs"), "javascript")
_LANGUAGES |= dict.fromkeys((".c", ".cc", ".cpp", ".cxx", ".h", ".hh", ".hpp", ".hxx"), "cpp")

_LAYOUT = " \t\n\\(){};"  # much of this can be added or dropped at will


class _File(NamedTuple):
    lines: list[str]
    fingerprints: dict[int, set[int]]  # each with the lines that it covers, counted from 0


class Listing(NamedTuple):
    """A file, with the lines that the other student has too."""

    name: str
    lines: list[str]
    shared: set[int]


class Pair(NamedTuple):
    students: tuple[str, str]
    likeness: float  # from 0 to 1
    listings: tuple[list[Listing], list[Listing]]


def closest_pairs(
    work: Mapping[str, Mapping[str, bytes]], starter: Mapping[str, bytes], count: int
) -> list[Pair]:
    """`work` holds each student's files by name. The closest pair comes first."""
    files = {student: _code_among(own) for student, own in work.items()}
    given = _fingerprints(_code_among(starter).values())
    holders = defaultdict(list)
    for student, own in files.items():
        for fingerprint in _fingerprints(own.values()) - given:
            holders[fingerprint].append(student)
    # What a third of the class has came from the course. Of the rest, the rarer tells the more.
    common = max(6, len(work) / 3)
    weights = {
        each: math.log(1 + len(work) / len(who)) for each, who in holders.items() if len(who) <= common
    }
    totals: dict[str, float] = defaultdict(float)
    shared: dict[tuple[str, str], float] = defaultdict(float)
    counts: Counter[tuple[str, str]] = Counter()
    for fingerprint, weight in weights.items():
        for student in holders[fingerprint]:
            totals[student] += weight
        for pair in combinations(holders[fingerprint], 2):
            shared[pair] += weight
            counts[pair] += 1
    likeness = {
        (one, other): shared[one, other] / math.sqrt(totals[one] * totals[other])
        for one, other in shared
        if counts[one, other] >= LEAST_SHARED
    }
    pairs = []
    for one, other in sorted(likeness, key=lambda pair: (-round(likeness[pair], 6), pair))[:count]:
        both = _fingerprints(files[one].values()) & _fingerprints(files[other].values()) & weights.keys()
        listings = _listings(files[one], both), _listings(files[other], both)
        pairs.append(Pair((one, other), likeness[one, other], listings))
    return pairs


def _code_among(files: Mapping[str, bytes]) -> dict[str, _File]:
    code, size = {}, 0
    for name in sorted(files, key=lambda name: (name.count("/"), name)):
        language = _LANGUAGES.get(PurePosixPath(name).suffix.lower())
        if language and len(files[name]) <= min(MAX_COMPARED_BYTES, MAX_STUDENT_BYTES - size):
            size += len(files[name])
            code[name] = _read(files[name], language)
    return code


@lru_cache(256)  # many hand in the course's own files with theirs
def _read(content: bytes, language: str) -> _File:
    """All names become one token, all strings another, and comments none, so changing them hides nothing."""
    text = decode(content)
    tokens, token_lines = [], []
    line, previous = 0, ""
    for kind, value in get_lexer_by_name(language, stripnl=False).get_tokens(text):
        if kind in Comment or kind in String.Doc or not value.strip(_LAYOUT):
            word = ""
        elif kind in String:
            word = "" if previous == "string" else "string"  # a lexer gives one string in several pieces
        else:
            word = "name" if kind in Name else value
        if word:
            tokens.append(crc32(word.encode(errors="replace")))
            token_lines.append(line)
            previous = word
        line += value.count("\n")
    places = get_document_fingerprints(tuple(tokens), RUN, WINDOW)[1] if len(tokens) >= RUN + WINDOW else {}
    fingerprints = {
        int(fingerprint): {line for start in starts for line in token_lines[start : start + RUN]}
        for fingerprint, starts in places.items()
    }
    return _File(text.split("\n"), fingerprints)


def _fingerprints(files: Iterable[_File]) -> set[int]:
    return {fingerprint for file in files for fingerprint in file.fingerprints}


def _listings(files: Mapping[str, _File], shared: set[int]) -> list[Listing]:
    listings = [
        Listing(name, file.lines, {line for each in shared for line in file.fingerprints.get(each, ())})
        for name, file in files.items()
    ]
    return sorted((each for each in listings if each.shared), key=lambda listing: -len(listing.shared))
