"""Seeds that are the same on every platform and independent of the order in which games are played."""

from hashlib import blake2b

# Python orders a set of strings differently in each process, unless the process starts with this variable.
HASH_SEED = {"PYTHONHASHSEED": "0"}


def derive(*parts: object) -> int:
    """A 48-bit seed, which JSON and JavaScript hold exactly."""
    return int.from_bytes(blake2b(repr(parts).encode(), digest_size=6).digest())


def game_seed(seed: int, index: int) -> int:
    """The first game keeps the run's seed, so any game is repeated by passing its own seed."""
    return derive(seed, index) if index else seed
