"""The expert's plan: the way that its belief makes cheapest, worked out again whenever it is surprised."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from fogwalk.core.grid import Cell, Heading
from fogwalk.maze.bots.expert.belief import WallBelief
from fogwalk.maze.bots.expert.exits import exit_chances, weigh_routes
from fogwalk.maze.bots.expert.expected_cost import (
    CEILING,
    RISK,
    SPRINT_CELLS,
    STAKE,
    Tiles,
    appraise,
    descend,
    survey,
)
from fogwalk.maze.rules.amazebot import BUMP, AmazebotRules

TOLERANCE = 0.3  # of upset, before planning again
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


class Step(NamedTuple):
    heading: Heading
    sprinting: bool


class ExpectedRoute:
    """Leads to the goal or, given other targets, to the nearest of them without entering the goal."""

    def __init__(self, belief: WallBelief, prices: Prices, targets: Iterable[Cell] | None = None) -> None:
        self.belief, self.prices, self.map = belief, prices, belief.map
        self.stride, self.to_goal = self.map.size.height + 2, targets is None
        self.targets = self.tiles(self.map.goal if targets is None else targets)
        self.shunned = self.tiles(() if self.to_goal else self.map.goal)
        self.goal = np.zeros(self.map.size, np.bool_)
        self.goal[tuple(zip(*map(belief.mirror, self.map.goal), strict=True))] = True
        self.terrain = np.ones((self.stride * (self.map.size.width + 2), STAKE + 1), np.float32)
        self.values = np.empty((len(self.terrain), 2), np.float32)
        self.revise()

    def steps(self, most: int = 1) -> list[Step]:
        """The next steps, should all go well. There are none at a target, or if none can be reached."""
        self.upset += self.belief.catch_up()
        if self.upset > TOLERANCE or not (steps := self.follow(most)):
            self.revise()
            steps = self.follow(most)
        return steps

    def cost(self) -> float:
        """The estimate behind the latest steps."""
        return float(self.values.flat[self.state()])

    def revise(self) -> None:
        belief, penalties = self.belief, self.belief.best.model.penalties
        belief.catch_up()
        belief.refresh()
        extra = penalties
        self.terms = np.array([*self.prices, *(term * self.prices.step / 8 for term in extra)], np.float32)
        self.terms[CEILING] = penalties.ceiling
        exits = NO_EXITS
        if penalties.toll and self.to_goal:
            weights, _ = weigh_routes(belief.board, belief.guesses, self.goal)
            exits = exit_chances(belief.board, belief.guesses, self.goal, weights)
        appraise(belief.board, belief.guesses, exits, self.terms, self.terrain)
        self.terrain[self.shunned, RISK] = 1
        open_targets = self.targets[self.terrain[self.targets, RISK] < 1]
        survey(self.terrain, self.terms, self.stride, open_targets, self.state(), self.values)
        self.upset = 0.0

    def follow(self, most: int) -> list[Step]:
        moves = np.empty(most + SPRINT_CELLS - 1, np.int32)
        count = descend(self.terrain, self.terms, self.stride, self.values, self.state(), moves)
        return [Step(self.belief.mirror.ways[move % 4], move >= 4) for move in moves[:count].tolist()]

    def state(self) -> int:
        return 2 * self.tile(self.map.cell) + (self.prices.turn > 0 and self.map.heading.dx != 0)

    def tile(self, cell: Cell) -> int:
        x, y = self.belief.mirror(cell)
        return (x + 1) * self.stride + y + 1

    def tiles(self, cells: Iterable[Cell]) -> Tiles:
        return np.array(sorted(map(self.tile, cells)), np.int32)
