"""Running a program that is not trusted: what it may see, what it may use, and that it ends."""

from fogwalk.arena.isolation.limits import Limits
from fogwalk.arena.isolation.prints import Prints
from fogwalk.arena.isolation.process import Confined, Ended
from fogwalk.arena.isolation.sandbox import Program, containment, installation, is_sandboxed, is_shared
from fogwalk.arena.isolation.watch import Silence

__all__ = [
    "Confined",
    "Ended",
    "Limits",
    "Prints",
    "Program",
    "Silence",
    "containment",
    "installation",
    "is_sandboxed",
    "is_shared",
]
