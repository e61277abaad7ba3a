"""What the solver is asked: a cave's rules and size, cut down to what bears on the best score."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from math import inf
from typing import NamedTuple

from fogwalk.core.grid import EAST, HEADINGS, Cell, Heading, Size, manhattan
from fogwalk.wumpus.rules.base import WumpusRules
from fogwalk.wumpus.rules.variant import NO_OP, START, Arrows
from fogwalk.wumpus.search.masks import mask_of

ACTIONS_PER_CELL = 20  # more than best play takes


class Points(NamedTuple):
    """All that each event adds to the score, with its action included."""

    step: float
    turn: float
    shot: float
    kill: float
    grab: float  # with the prize, if that ends the game
    leave: float
    carried: float  # on top of leaving, with the gold
    death: float
    fall: float  # into a pit that does not kill
    climb: float  # out of it
    wait: float  # for staying until the actions run out: 0 if some action is free, or else minus infinity


@dataclass(frozen=True)
class Problem:
    """Two problems that are equal have the same values, so this is also the key of every cache."""

    size: Size
    start: Cell
    heading: Heading
    pits: float
    pit_count: int | None  # in place of the chance
    pits_kill: bool
    has_wumpus: bool
    gold_on_start: bool
    arrows: Arrows
    hears_kills: bool  # if not, only shots are taken whose result shows at once, so values are lower bounds
    can_leave: bool
    ends_at_gold: bool
    points: Points
    actions: tuple[tuple[str, float], ...]  # each with its points when nothing comes of it

    @classmethod
    def of(cls, rules: WumpusRules, size: Size) -> Problem:
        """For rules that `why_unsolvable` has nothing against."""
        placement, scoring, ending = rules.placement, rules.scoring, rules.ending
        actions = tuple((action, float(scoring.of_action(action))) for action in _legal_actions(rules))
        ends_at_gold = ending.won_by != "leaving"
        is_told = rules.sensors.scream or rules.sensors.death_told
        points = Points(
            step=scoring.of_action("forward"),
            turn=scoring.of_action("left"),
            shot=scoring.action + scoring.shot,
            kill=scoring.kill,
            grab=scoring.action + (scoring.prize if ends_at_gold else scoring.pickup),
            leave=scoring.action + scoring.leave,
            carried=scoring.gold,
            death=scoring.death,
            fall=0 if rules.movement.pit_kills else scoring.pit,
            climb=scoring.action,
            wait=0 if _idle_points(rules) == 0 else -inf,
        )
        return cls(
            size=size,
            start=placement.start or START,
            heading=rules.movement.heading or EAST,
            pits=float(rules.pits) if placement.pit_count is None else 0.0,
            pit_count=placement.pit_count,
            pits_kill=rules.movement.pit_kills,
            has_wumpus=placement.wumpuses > 0,
            gold_on_start=placement.gold_on_start,
            arrows=rules.arrows,
            hears_kills=is_told or rules.arrows.count == 0 or placement.wumpuses == 0,
            can_leave=ending.can_leave,
            ends_at_gold=ends_at_gold,
            points=Points(*map(float, points)),
            actions=actions,
        )

    @property
    def area(self) -> int:
        return self.size.width * self.size.height

    @property
    def can_stop(self) -> bool:
        """Whether a player who gives up the gold has a way to end the game alive."""
        return self.can_leave or self.points.wait == 0

    @property
    def free_action(self) -> str:
        """The one to wait with, or "" if none is free."""
        return next((action for action in (NO_OP, "left", "grab") if (action, 0) in self.actions), "")

    def mask(self, cells: list[Cell]) -> int:
        return mask_of(cells, self.size.width)

    def pose(self, cell: Cell, heading: Heading) -> int:
        return 4 * (cell[1] * self.size.width + cell[0]) + HEADINGS.index(heading)

    @cached_property
    def poses(self) -> list[tuple[Cell, Heading]]:
        """The cell and heading that each pose number stands for."""
        return [(cell, heading) for cell in self.size.cells() for heading in HEADINGS]

    @cached_property
    def neighbours(self) -> list[int]:
        """By bit number."""
        return [self.mask(self.size.around(cell)) for cell in self.size.cells()]

    @cached_property
    def flights(self) -> list[int]:
        """For each pose, the cells that an arrow would cross."""
        return [self.mask(self.arrows.flight(cell, heading, self.size)) for cell, heading in self.poses]

    @cached_property
    def best_quit(self) -> float:
        """No end without the gold is worth more than this, but for the points of a kill."""
        points = self.points
        return max(points.leave if self.can_leave else -inf, points.step + points.death, points.wait)

    def way_out(self, cell: Cell, heading: Heading) -> float:
        """The points still to come for a player who holds the gold and can walk straight out."""
        if self.ends_at_gold:
            return 0.0
        points, steps = self.points, manhattan(cell, self.start)
        ways = [way for way in HEADINGS if manhattan(way.ahead(cell), self.start) < steps]
        first_turns = (
            0 if way == heading else 1 if way in (heading.left, heading.right) else 2 for way in ways
        )
        turns = min(first_turns) + len(ways) - 1 if ways else 0
        return steps * points.step + turns * points.turn + points.leave + points.carried

    @cached_property
    def grabs_at_once(self) -> bool:
        """Whether gold is surely best picked up on sight: it more than pays for the longest walk."""
        points = self.points
        longest_walk = self.area * (points.step + points.turn)
        afterwards = 0 if self.ends_at_gold else 2 * longest_walk + points.leave + points.carried
        return points.kill <= 0 and points.grab >= points.step and points.grab + afterwards >= self.best_quit


def why_unsolvable(rules: WumpusRules, size: Size) -> str | None:
    """What the solver's search cannot take in these rules, if anything. It reads on from "as"."""
    placement, movement, scoring, ending = rules.placement, rules.movement, rules.scoring, rules.ending
    sensors = rules.sensors
    obstacles = {
        "the player does not turn and walk forward": movement.heading is None,
        "there can be more than one wumpus": placement.count("wumpus") not in (0, 1),
        "there is not exactly one gold": placement.count("gold") != 1,
        "the wumpus moves": movement.wumpus_moves_every > 0,
        "the start is random": placement.start is None,
        "some things may not share a cell": not placement.shares_freely,
        "pits lie in only a part of the board": placement.pits_in_square and size.width != size.height,
        "a kill can be neither heard nor smelled": sensors.corpse_smells
        and not (sensors.scream or sensors.death_told),
        "winning takes a kill": ending.won_by == "all gold and wumpuses",
        "a low score ends the game": ending.min_score is not None,
        "an action earns points, so best play would only use up the actions": (
            max(_idle_points(rules), scoring.action + scoring.shot, scoring.pit) > 0
        ),
    }
    for obstacle, applies in obstacles.items():
        if applies:
            return obstacle
    problem = Problem.of(rules, size)
    if problem.points.wait == 0 and not problem.free_action:
        return "steps or shots are free, but standing still is not"
    if not problem.pits_kill and (problem.can_stop or not problem.grabs_at_once):
        return "pits do not kill, and the player need not go on until it has the gold"
    return None


def why_inexact(rules: WumpusRules, size: Size) -> str | None:
    """Why the solver's values are not those of the real game, if they are not. It reads on from "as"."""
    if obstacle := why_unsolvable(rules, size):
        return obstacle
    if not rules.sensors.size_told:
        return "the player is not told the size of the board"
    problem, limit = Problem.of(rules, size), rules.ending.action_limit(size) or inf
    if limit < ACTIONS_PER_CELL * problem.area:
        return f"best play could run into the limit of {limit:,} actions"
    points = problem.points
    longest_way_out = problem.area * (points.step + points.turn) + points.leave
    if problem.can_leave and 0 > _idle_points(rules) * limit / 2 > longest_way_out:
        return f"using up all {limit:,} actions can cost less than leaving"
    return None


def _legal_actions(rules: WumpusRules) -> tuple[str, ...]:
    return (*rules.actions, NO_OP) if rules.movement.no_op == "tolerated" else tuple(rules.actions)


def _idle_points(rules: WumpusRules) -> float:
    """For the cheapest action that can be repeated for ever."""
    points = map(rules.scoring.of_action, _legal_actions(rules))
    return max(*points, rules.scoring.action + rules.scoring.shot if rules.arrows.count is None else -inf)
