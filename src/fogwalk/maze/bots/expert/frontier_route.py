"""A route to the frontier cell that a network chooses, in the families that have such a network."""

import numpy as np

from fogwalk.core.grid import Cell, Heading
from fogwalk.maze.bots.expert.exits import Weights, step_chances
from fogwalk.maze.bots.expert.expected_cost import Numbers, fill_costs
from fogwalk.maze.bots.expert.frontier import PARENT, WAY, Frontier, X, Y, find_frontier
from fogwalk.maze.bots.expert.network import FLOOR, WALL, Floats, Network
from fogwalk.maze.bots.expert.options import (
    MOST_OPTIONS,
    ONWARD,
    describe_options,
    rough_costs,
    score_options,
    weigh_ends,
)
from fogwalk.maze.bots.expert.route import NO_EXITS, ExpectedRoute, PlannedStep, terms_of
from fogwalk.maze.bots.expert.terrain import IMPOSSIBLE, price_tiles


class FrontierRoute(ExpectedRoute):
    """For rules in which turning is free."""

    walk: dict[Cell, Heading] | None = None  # by mirrored cells; None while the family has no chooser

    def revise(self) -> None:
        belief = self.belief
        belief.catch_up()
        chooser = belief.best.model.chooser
        if chooser is None:
            self.walk = None
            super().revise()
            return
        belief.refresh()
        here = belief.mirror(self.map.cell)
        frontier = Frontier(*find_frontier(belief.board, belief.guesses, self.goal, *here))
        self.walk, self.surprise = {}, 0.0
        row = self.destination(chooser, frontier)
        while row:
            row, way = frontier.tree.item(row, PARENT), frontier.tree.item(row, WAY)
            self.walk[frontier.tree.item(row, X), frontier.tree.item(row, Y)] = belief.mirror.ways[way]

    def destination(self, chooser: Network, frontier: Frontier) -> int:
        """A row of the tree. It is the bot's own if the goal cannot be reached."""
        tree, ends, best = frontier.tree, frontier.ends, self.belief.best
        if len(ends) > 1:
            known = self.weigh(frontier)
            ends = ends[known[ONWARD, ends] < IMPOSSIBLE]
        if len(ends) <= 1:
            return int(ends[0]) if len(ends) else 0
        rough = rough_costs(tree, ends, known, float(best.model.penalties.unlikely_exit))
        order = np.argsort(rough, kind="stable")[:MOST_OPTIONS]
        rows, goal = ends[order], self.belief.mirror.site.goal
        inputs = describe_options(tree, rows, rough[order], known, best.guesser.units, *goal)
        return int(rows[self.choose(score_options(*chooser, inputs), frontier, known, rows, inputs)])

    def weigh(self, frontier: Frontier) -> Weights:
        belief = self.belief
        # The way that counts is the one after the last step off the floor, so it never comes back to it.
        beyond = np.where((frontier.board == FLOOR) & ~self.goal, np.int8(WALL), frontier.board)
        terms = terms_of(self.prices, belief.best.model.penalties)
        price_tiles(beyond, belief.guesses, NO_EXITS, terms, self.terrain)
        fill_costs(self.terrain, terms, self.stride, self.targets, -1, self.costs)
        steps = step_chances(belief.board, belief.guesses, self.goal)
        return weigh_ends(frontier.tree, frontier.ends, belief.guesses, self.costs_by_cell(), steps)

    def choose(
        self, scores: Floats, frontier: Frontier, known: Weights, rows: Numbers, inputs: Floats
    ) -> int:
        """The fitting tool overrides this, to try other options and note what came of them."""
        return int(scores.argmax())

    def follow(self, most: int) -> list[PlannedStep]:
        if self.walk is None:
            return super().follow(most)
        steps: list[PlannedStep] = []
        cell = self.map.cell
        while len(steps) < most and (heading := self.walk.get(self.belief.mirror(cell))):
            steps.append(PlannedStep(heading, sprinting=False))
            cell = heading.ahead(cell)
        return steps
