"""What a link says: the rules, their options and the world."""

import sys
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from dataclasses import dataclass, field
from random import Random
from typing import Annotated, Any, Self

from fogwalk.core.errors import InputError, unknown
from fogwalk.core.files.text import Source
from fogwalk.core.game import Rules, parse_size
from fogwalk.core.grid import Size
from fogwalk.core.options import options_of
from fogwalk.core.world_source import WorldSource
from fogwalk.web.families import family_of
from fogwalk.web.functions.offer import OFFER
from fogwalk.web.functions.requests import Word, read_arguments

MAX_WORLD_BYTES = 2**16  # of a link's world, unpacked

PackedWorld = Annotated[str, range(MAX_WORLD_BYTES + 1)]


@dataclass(frozen=True)
class Setup:
    """The keys of a page's link that choose a world. Any other key is an option of the rules."""

    rules: Word
    seed: Annotated[int, range(2**53)] = 0
    puzzle: Word | None = None  # a difficulty; beside `world`, it says that this world needs no guess
    world: PackedWorld | None = None
    found: PackedWorld | None = None  # the puzzle's world, if `find_puzzle` has searched for it already
    options: dict[str, Any] = field(default_factory=dict)

    @classmethod
    def from_json(cls, link: dict[str, Any]) -> Self:
        own = cls.__dataclass_fields__
        options = {key: value for key, value in link.items() if key not in own and value is not None}
        return cls(**read_arguments(cls, link | {"options": options}))

    def chosen_rules(self) -> Rules[Any]:
        rules = OFFER.rules(self.rules)
        declared, values = options_of(rules), {}
        for name, given in self.options.items():
            if name in declared:
                values[name] = declared[name].parse(given)
                if (most := declared[name].metadata.get("site_max")) is not None and values[name] > most:
                    raise InputError(f"on the site, {name} is at most {most:,}; the commands take more")
            elif any(name in options_of(OFFER.rules(other)) for other in OFFER.rule_names()):
                raise InputError(unknown(f"{rules.name} option", name, declared))
        if "size" in values:
            check_size(rules, parse_size(values["size"], sys.maxsize))
        return rules.with_options(**values)

    def world_source(self) -> WorldSource:
        rules = self.chosen_rules()
        if self.world is not None:
            world = unpack(rules, self.world)
            return WorldSource("Drawn world", self.seed, world, puzzle=self.puzzle is not None)
        if self.puzzle is None:
            return WorldSource(f"Seed {self.seed}", self.seed, rules.generate(Random(self.seed)))
        if self.found is None:
            world, _ = rules.generate_no_guess(Random(self.seed), self.puzzle)
        else:
            world = unpack(rules, self.found)
        return WorldSource(f"{self.puzzle.capitalize()} puzzle {self.seed}", self.seed, world, puzzle=True)


def find_puzzle(setup: Setup) -> dict[str, str]:
    """The key to add to a puzzle's setup, so that nobody has to search for it again."""
    return {"found": pack(setup.chosen_rules(), setup.world_source().world)}


def max_side(rules: Rules[Any]) -> int:
    return family_of(rules).MAX_SIDE


def check_size(rules: Rules[Any], size: Size) -> None:
    if max(size) > (side := max_side(rules)):
        cause = f"the site takes {rules.name} boards up to {side}x{side}, not {size}"
        raise InputError(f"{cause}; the commands take larger")


def pack(rules: Rules[Any], world: Any) -> str:
    """A world for a link: short, and not to be read at a glance by the friend who is to play it."""
    text = rules.write(world)
    assert isinstance(text, str)
    return urlsafe_b64encode(zlib.compress(text.encode(), 9)).decode().rstrip("=")


def unpack(rules: Rules[Any], packed: str) -> Any:
    unpacker = zlib.decompressobj()
    try:
        text = unpacker.decompress(urlsafe_b64decode(packed + "=="), MAX_WORLD_BYTES)
    except (ValueError, zlib.error):
        text = b""
    if not unpacker.eof:
        raise InputError("the world in this link is cut short or damaged; copy the whole link")
    world = rules.read(Source(text, "the link's world"))[0]
    check_size(rules, rules.start(world).scene().size)
    return world
