"""The parts of fogwalk that an assignment can withhold from submissions."""

from functools import cache
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parents[2]
_NEEDED_TO_PLAY = ("core", "arena", "rules", "formats", "__pycache__")


@cache
def withheld_folders(package: Path = _PACKAGE) -> tuple[Path, ...]:
    """Every folder that a bot does not need in order to play, so that a new one is withheld too."""
    folders: list[Path] = []
    for folder in sorted(package.iterdir()):
        if not folder.is_dir() or folder.name in _NEEDED_TO_PLAY:
            continue
        is_family = (folder / "rules").is_dir()
        folders += withheld_folders(folder) if is_family else [folder]
    return tuple(folders)
