"""What the expert knows of each family: its fitted networks, and the penalties to plan with."""

from collections.abc import Mapping
from functools import cache
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

import numpy as np

from fogwalk.maze.bots.expert.network import Network

NO_FAMILY = "unknown"  # the model for a maze of no known family
FILE = Path(__file__).with_name("networks.npz")


class Penalties(NamedTuple):
    """What the planner adds to the rules' prices, in eighths of a step."""

    unknown: float  # for entering an unknown cell
    retry: float  # for each try that fails, until one succeeds
    dead_end: float  # once, if every way on from a cell is blocked
    max_risk: float  # the three above take no chance of a wall to be higher than this
    wall_odds: float  # times the true odds of a wall, so that near certainties still count
    unlikely_exit: float  # times -log(the chance that the way to the goal leaves the known floor here)


# Where cells are independent, their odds can be taken at face value. In a tree they cannot: a wall that the
# bot cannot see the end of has to be crossed somewhere, so its odds are capped and the bot works along it.
PENALTIES = {
    "circuit-board": Penalties(-2, 8, 25, 0.99, 0.1, 0),
    "grid-of-rooms": Penalties(0, 10, 12, 0.99, 0.2, 0),
    "nested-squares": Penalties(2, 8, 75, 0.99, 0.02, 0),
    "recursive-growth": Penalties(-3, 12, 0, 0.4, 0.05, 45),
    "pure-random": Penalties(0.5, 12, 30, 0.99, 0.02, 0),
    "frilly-mondrian": Penalties(0.5, 12, 0, 0.45, 0.07, 0),
    NO_FAMILY: Penalties(0, 10, 0, 0.4, 0.1, 0),
}


class Model(NamedTuple):
    network: Network
    penalties: Penalties
    chooser: Network | None = None  # scores the cells of the frontier


def pack(networks: Mapping[str, Network], earlier: bytes = b"") -> bytes:
    """Each row of weights is stored as bytes and a scale. An earlier pack's other networks are kept."""
    arrays = dict(np.load(BytesIO(earlier))) if earlier else {}
    for name, network in networks.items():
        for layer, weights in network._asdict().items():
            scale = np.abs(weights).max(axis=1, keepdims=True) / 127 + 1e-9
            arrays[f"{name} {layer}"] = np.round(weights / scale).astype(np.int8)
            arrays[f"{name} {layer} scale"] = scale
    packed = BytesIO()
    np.savez_compressed(packed, **dict(sorted(arrays.items())))
    return packed.getvalue()


def load(path: Path) -> dict[str, Network]:
    with np.load(path) as arrays:
        names = [key.removesuffix(" first") for key in arrays if key.endswith(" first")]
        return {
            name: Network(
                *(arrays[f"{name} {part}"] * arrays[f"{name} {part} scale"] for part in Network._fields)
            )
            for name in names
        }


@cache
def shipped() -> dict[str, Model]:
    networks = load(FILE)
    return {
        name: Model(networks[name], penalties, networks.get(f"{name} chooser"))
        for name, penalties in PENALTIES.items()
    }
