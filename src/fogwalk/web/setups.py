"""What a link says: the rules, their options and the world. Also the limits of the site's boards."""

import sys
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from random import Random
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field

from fogwalk.catalog import find_rules
from fogwalk.core.errors import InputError
from fogwalk.core.files.text import Source
from fogwalk.core.game import Rules, parse_size
from fogwalk.core.grid import Size
from fogwalk.core.world_source import WorldSource
from fogwalk.maze.rules.base import MazeRules

MAX_WUMPUS_SIDE = 16
MAX_MAZE_SIDE = 64
MAX_WORLD_BYTES = 2**16  # of a link's world, unpacked

Word = Annotated[str, Field(max_length=200)]


class Setup(BaseModel):
    """The query of a page's link. Each key is public."""

    model_config = ConfigDict(frozen=True)

    rules: Word
    seed: Annotated[int, Field(ge=0, lt=2**53)] = 0
    size: Word | None = None
    pits: float | None = None
    wild: bool | None = None
    family: Word | None = None
    battery: Annotated[int, Field(le=100_000)] | None = None
    half_steps: bool | None = None
    puzzle: Word | None = None  # a difficulty
    world: Annotated[str, Field(max_length=MAX_WORLD_BYTES)] | None = None  # packed

    def chosen_rules(self) -> Rules[Any]:
        options = self.model_dump(exclude={"rules", "seed", "puzzle", "world"})
        rules = find_rules(self.rules)
        if self.size is not None:
            check_size(rules, parse_size(self.size, sys.maxsize))
        return rules.with_options(**options)

    def world_source(self) -> WorldSource:
        rules = self.chosen_rules()
        if self.world is not None:
            world = rules.read(Source(_unpack(self.world), "the link's world"))[0]
            check_size(rules, rules.start(world).scene().size)
            return WorldSource("Drawn world", self.seed, world)
        if self.puzzle is not None:
            world, difficulty = rules.generate_no_guess(Random(self.seed), self.puzzle)
            return WorldSource(f"{difficulty.capitalize()} puzzle {self.seed}", self.seed, world)
        return WorldSource(f"Seed {self.seed}", self.seed, rules.generate(Random(self.seed)))


def max_side(rules: Rules[Any]) -> int:
    return MAX_MAZE_SIDE if isinstance(rules, MazeRules) else MAX_WUMPUS_SIDE


def check_size(rules: Rules[Any], size: Size, file: str = "") -> None:
    if max(size) > (side := max_side(rules)):
        cause = f"the site takes {rules.name} boards up to {side}x{side}, not {size}"
        raise InputError(f"{file}: " * bool(file) + f"{cause}; the commands take larger")


def pack(rules: Rules[Any], world: Any) -> str:
    """A world for a link: short, and not to be read at a glance by the friend who is to play it."""
    text = rules.write(world)
    assert isinstance(text, str)
    return urlsafe_b64encode(zlib.compress(text.encode(), 9)).decode().rstrip("=")


def _unpack(packed: str) -> bytes:
    unpacker = zlib.decompressobj()
    try:
        text = unpacker.decompress(urlsafe_b64decode(packed + "=="), MAX_WORLD_BYTES)
    except (ValueError, zlib.error):
        text = b""
    if not unpacker.eof:
        raise InputError("the world in this link is cut short or damaged; copy the whole link")
    return text
