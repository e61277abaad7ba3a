"""First bots, to copy and improve. Each lies in a folder named INTERFACE/LANGUAGE."""

import os
from functools import cache
from pathlib import Path

from fogwalk.arena.foreign.sources import C_HEADERS, code_of
from fogwalk.core.errors import InputError, unknown
from fogwalk.core.files.writing import write_whole

STARTERS = {  # the languages of each interface, the usual one first
    "py": ("python",),
    "json": ("javascript", "cpp", "java"),
    "uci": ("python", "cpp", "java"),
    "wsu": ("python", "cpp"),
    "bth": ("java",),
    "uic": ("java",),
    "amazebot": ("java",),
    "mms": ("python",),
    "rpi": ("python",),
}
_ALSO_CALLED = {"py": "python", "js": "javascript", "node": "javascript", "c++": "cpp"}
_HERE = Path(__file__).parent


def language_named(name: str) -> str:
    language = _ALSO_CALLED.get(name.lower(), name.lower())
    known = dict.fromkeys(language for languages in STARTERS.values() for language in languages)
    if language not in known:
        raise InputError(unknown("language", name, known))
    return language


def starter_files(interface: str, language: str | None = None) -> dict[str, bytes]:
    """A starter's files by name, the main one first."""
    if interface not in STARTERS:
        raise InputError(unknown("interface", interface, STARTERS))
    languages = STARTERS[interface]
    language = language_named(language or languages[0])
    if language not in languages:
        raise InputError(
            f"the {interface} interface has a starter in {' or '.join(languages)}, not in {language}"
        )
    paths = sorted((_HERE / interface / language).iterdir(), key=lambda path: path.suffix in C_HEADERS)
    return {path.name.removesuffix(".txt"): path.read_bytes() for path in paths}


def write_starter(interface: str, language: str | None, folder: Path) -> list[Path]:
    """The files written, the main one first."""
    files = {folder / name: content for name, content in starter_files(interface, language).items()}
    for path in filter(os.path.lexists, files):
        raise InputError(f"{path} exists already, and is left as it is; choose another folder with --out")
    for path, content in files.items():
        write_whole(path, content)
    return list(files)


def is_starter(path: Path) -> bool:
    """Whether a file is one of our starters, with at most its comment lines and spacing changed."""
    return code_of(path).split() in _starter_words()


@cache
def _starter_words() -> list[list[str]]:
    return [code_of(path).split() for path in _HERE.glob("*/*/*")]
