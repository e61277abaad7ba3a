"""The expert's route: the way that its belief makes cheapest, worked out again whenever it is surprised."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

import numpy as np

from fogwalk.core.grid import Cell, Heading
from fogwalk.maze.bots.expert.belief import WallBelief
from fogwalk.maze.bots.expert.exits import exit_chances, weigh_routes
from fogwalk.maze.bots.expert.expected_cost import FIRST_SPRINT, Numbers, best_moves, fill_costs
from fogwalk.maze.bots.expert.models import Penalties
from fogwalk.maze.bots.expert.network import Floats
from fogwalk.maze.bots.expert.terrain import TILE, Terms, price_tiles
from fogwalk.maze.rules.amazebot import BUMP, AmazebotRules
from fogwalk.maze.rules.amazebot_2012 import SPRINT

TOLERANCE = 0.3  # of surprise, before planning again
NO_EXITS = np.zeros((0, 0, 0))


class Prices(NamedTuple):
    step: int
    look: int
    bump: int = BUMP
    turn: int = 0
    sprint: int = 0
    far_look: int = 0

    @classmethod
    def of(cls, rules: AmazebotRules) -> "Prices":
        price = rules.PRICES
        if not rules.HAS_HEADING:
            return cls(price["north"], price["look north"])
        return cls(
            price["forward"], price["look ahead"], BUMP, price["left"], price["sprint"], price["look far"]
        )


@cache
def terms_of(prices: Prices, penalties: Penalties) -> Terms:
    in_energy = Terms(*prices, *(eighths * prices.step / 8 for eighths in penalties))
    return Terms(*np.array(in_energy._replace(max_risk=penalties.max_risk), np.float32))


class PlannedStep(NamedTuple):
    heading: Heading
    sprinting: bool


class ExpectedRoute:
    """Leads to the goal or, given other targets, to the nearest of them without entering the goal."""

    def __init__(self, belief: WallBelief, prices: Prices, targets: Iterable[Cell] | None = None) -> None:
        self.belief, self.prices, self.map = belief, prices, belief.map
        self.stride, self.to_goal = self.map.size.height + 2, targets is None
        self.targets = self.tiles(self.map.goal if targets is None else targets)
        self.avoided = self.tiles(() if self.to_goal else self.map.goal)
        self.goal = np.zeros(self.map.size, np.bool_)
        self.goal[tuple(zip(*map(belief.mirror, self.map.goal), strict=True))] = True
        self.terrain = np.ones(self.stride * (self.map.size.width + 2), TILE)
        self.costs = np.empty(2 * len(self.terrain), np.float32)
        self.revise()

    def steps(self, most: int = 1) -> list[PlannedStep]:
        """The next steps, should all go well. There are none at a target, or if none can be reached."""
        self.surprise += self.belief.catch_up()
        if self.surprise > TOLERANCE or not (steps := self.follow(most)):
            self.revise()
            steps = self.follow(most)
        return steps

    def cost(self) -> float:
        """The estimate behind the latest steps."""
        return float(self.costs[self.state()])

    def revise(self) -> None:
        belief, penalties = self.belief, self.belief.best.model.penalties
        belief.catch_up()
        belief.refresh()
        self.terms = terms_of(self.prices, penalties)
        exits = NO_EXITS
        if penalties.unlikely_exit and self.to_goal:
            weights, _ = weigh_routes(belief.board, belief.guesses, self.goal)
            exits = exit_chances(belief.board, belief.guesses, self.goal, weights)
        price_tiles(belief.board, belief.guesses, exits, self.terms, self.terrain)
        risk = self.terrain["risk"]
        risk[self.avoided] = 1
        open_targets = self.targets[risk[self.targets] < 1]
        fill_costs(self.terrain, self.terms, self.stride, open_targets, self.state(), self.costs)
        self.surprise = 0.0

    def follow(self, most: int) -> list[PlannedStep]:
        moves = np.empty(most + SPRINT - 1, np.int32)
        count = best_moves(self.terrain, self.terms, self.stride, self.costs, self.state(), moves)
        ways = self.belief.mirror.ways
        return [PlannedStep(ways[move % 4], move >= FIRST_SPRINT) for move in moves[:count].tolist()]

    def state(self) -> int:
        axis = 1 if self.prices.turn and self.map.heading.dx else 0
        return 2 * self.tile(self.map.cell) + axis

    def tile(self, cell: Cell) -> int:
        x, y = self.belief.mirror(cell)
        return (x + 1) * self.stride + y + 1

    def costs_by_cell(self) -> Floats:
        """A view of the costs on the first axis, indexed by mirrored cells."""
        return self.costs.reshape(-1, self.stride, 2)[1:-1, 1:-1, 0]

    def tiles(self, cells: Iterable[Cell]) -> Numbers:
        return np.array(sorted(map(self.tile, cells)), np.int32)
