"""One file of the tablebase: a line of JSON that lists what can be known, and then the values, compressed."""

import json
import zlib

from fogwalk.wumpus.search.tablebase.cave import Wumpus, entries

UNIT = 2**-34  # of a point; well below the difference at which the solver calls two values equal
BYTES = 6  # for one value
BEST_PLAY = "best-play.bin"  # a zip of those files that the expert reads, for many games and for offline use


def file_name(seen: int) -> str:
    return f"seen-{seen:04x}.bin"


def pack(pits: list[int], wumpuses: list[Wumpus], values: bytes) -> bytes:
    return zlib.compress(json.dumps([pits, wumpuses]).encode() + b"\n" + values)


class Table:
    def __init__(self, seen: int, content: bytes) -> None:
        header, _, self._values = zlib.decompress(content).partition(b"\n")
        pits, wumpuses = json.loads(header)
        self._pits = {mask: index for index, mask in enumerate(pits)}
        self._wumpuses = {Wumpus(*wumpus): index for index, wumpus in enumerate(wumpuses)}
        self._entries = entries(seen)

    def worth(self, has_gold: bool, pits: int, wumpus: Wumpus) -> dict[int, float]:
        """What each entry is worth. It raises KeyError for what cannot be known under the rules."""
        row = (has_gold * len(self._pits) + self._pits[pits]) * len(self._wumpuses) + self._wumpuses[wumpus]
        starts = (BYTES * (row * len(self._entries) + index) for index in range(len(self._entries)))
        numbers = (
            int.from_bytes(self._values[start : start + BYTES], "little", signed=True) for start in starts
        )
        return {entry: UNIT * number for entry, number in zip(self._entries, numbers, strict=True)}
