"""First bots, to copy and improve."""

import os
from pathlib import Path

from fogwalk.arena.foreign.sources import code_of
from fogwalk.core.errors import InputError, unknown
from fogwalk.core.files.writing import write_whole

_TEMPLATES = {"python": "bot.py.txt", "javascript": "bot.js", "cpp": "bot.cpp", "java": "Bot.java"}
_ALSO_CALLED = {"py": "python", "js": "javascript", "node": "javascript", "c++": "cpp"}


def write_starter(language: str, folder: Path) -> tuple[Path, str]:
    """The file written, and how `--bot` names it."""
    name = _ALSO_CALLED.get(language.lower(), language.lower())
    if name not in _TEMPLATES:
        raise InputError(unknown("language", language, _TEMPLATES))
    path = folder / _TEMPLATES[name].removesuffix(".txt")
    if os.path.lexists(path):
        raise InputError(f"{path} exists already, and is left as it is; choose another folder with --out")
    write_whole(path, Path(__file__).with_name(_TEMPLATES[name]).read_bytes())
    return path, str(path) if name == "python" else f"json:{path}"


def is_starter(path: Path) -> bool:
    """Whether a file is one of our starters, with at most its comments and spacing changed."""
    templates = (Path(__file__).with_name(name) for name in _TEMPLATES.values())
    words = code_of(path).split()
    return any(code_of(template).split() == words for template in templates)
