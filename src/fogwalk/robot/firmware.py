"""The file that goes on the robot. Tests hold its moves equal to those of `safe`."""

from importlib.resources import files


def firmware() -> str:
    """brain.py, less its first line, which is for the type checker."""
    return files("fogwalk.robot").joinpath("brain.py").read_text(encoding="utf-8").partition("\n")[2]
