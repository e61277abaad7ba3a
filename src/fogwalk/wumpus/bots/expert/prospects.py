"""The expert where no search fits the cave: it weighs each step and shot by its odds and the rules' costs."""

from itertools import islice

from fogwalk.core.grid import Cell, Size, manhattan, spread
from fogwalk.wumpus.bots.expert.choices import shooting, stepping
from fogwalk.wumpus.bots.safe import Errand
from fogwalk.wumpus.reasoning.belief import Belief, belief_if_any
from fogwalk.wumpus.reasoning.knowledge import Knowledge
from fogwalk.wumpus.reasoning.routes import Route, cost_of, routes, way_home

CELLS_BEHIND = 200  # the most that are counted behind a step
NEAREST_SAFE = 6  # the safe steps that are tried before any risk is weighed
MOVER_DANGER = 0.1  # about how much of what is at stake a moving wumpus costs
UNDODGED = 0.6  # roughly the share of meetings with a moving wumpus that kill
FAIR_SHOT = 0.3  # the least chance of a hit that an arrow is spent on
SPARE_ACTIONS = 6  # for turns, a grab and the climb


class Prospects:
    """One moment of a game. Every worth is in points, beyond those for giving up now."""

    def __init__(self, knowledge: Knowledge) -> None:
        self.knowledge, self.rules = knowledge, knowledge.rules
        rules, scoring = self.rules, self.rules.scoring
        self.size = knowledge.size or _likely_size(knowledge)
        self.actions_left = (rules.ending.action_limit(self.size) or 10**6) - knowledge.steps
        self.home = way_home(knowledge).actions if rules.ending.can_leave else ()
        self.giving_up = self._giving_up()
        self.step_cost = max(0, -scoring.of_action("forward"))
        # A search walks over old ground too, and the more so the more pits there are.
        self.pit_share = rules.chance("pit", self.size)
        self.cell_cost = self.step_cost * (1.2 + 3 * self.pit_share) + max(0, -scoring.of_action("left"))
        self.mover_cost = self._mover_cost()
        self.cell_cost += 3 * self.mover_cost
        unvisited = max(1, self.size.width * self.size.height - len(knowledge.visited))
        count = rules.placement.count("gold")
        self.golds_left = (
            rules.chance("gold", self.size) * unvisited if count is None else count - knowledge.golds
        )
        self.gold_chance = min(1, self.golds_left / unvisited)

    def _giving_up(self) -> float:
        """The points still to come for leaving or, where there is no way out, for waiting."""
        scoring = self.rules.scoring
        if self.rules.ending.can_leave:
            carried = self.knowledge.golds * scoring.gold
            return scoring.action + scoring.leave + carried - cost_of(self.knowledge, self.home)
        waiting = max(map(scoring.of_action, self.rules.actions)) * self.actions_left
        return max(waiting, self.rules.ending.min_score or waiting)

    def _mover_cost(self) -> float:
        """What each action costs by the chance that a moving wumpus cannot be dodged."""
        every = self.rules.movement.wumpus_moves_every
        if not every:
            return 0
        wumpuses = self.rules.placement.wumpuses
        kills = sum(clue.sense == "scream" and clue.present for clue in self.knowledge.clues)
        density = (wumpuses - kills) / (self.size.width * self.size.height)
        return UNDODGED * density / every * max(0, self.giving_up - self.rules.scoring.death)

    @property
    def gold_worth(self) -> float:
        """Of finding one more."""
        scoring, ending = self.rules.scoring, self.rules.ending
        if ending.won_by == "any gold":
            return scoring.action + scoring.prize - self.giving_up
        if ending.can_leave:
            return scoring.action + scoring.prize
        winning = self.knowledge.golds * scoring.gold - self.giving_up
        return scoring.action + scoring.prize + winning / max(1, self.golds_left)

    @property
    def kill_worth(self) -> float:
        scoring, ending = self.rules.scoring, self.rules.ending
        if ending.won_by == "all gold and wumpuses" and not ending.can_leave:
            return scoring.kill + self.knowledge.golds * scoring.gold - self.giving_up
        return scoring.kill

    def shot_at_mover(self) -> Errand | None:
        """A moving wumpus is a danger for as long as it lives, so shoot when it may well be in line."""
        knowledge, scoring = self.knowledge, self.rules.scoring
        is_smelled = knowledge.readings[knowledge.cell].stench
        if not (self.rules.movement.wumpus_moves_every and knowledge.has_arrow and is_smelled):
            return None
        assert knowledge.heading is not None
        belief = belief_if_any(knowledge)
        flight = self.rules.arrows.flight(knowledge.cell, knowledge.heading, self.size)
        hit = min(1, sum(map(belief.live_wumpus_at, flight))) if belief else 0
        relief = MOVER_DANGER * max(0, self.giving_up + self.golds_left * self.gold_worth - scoring.death)
        if hit >= FAIR_SHOT and hit * (relief + self.kill_worth) + scoring.action + scoring.shot > 0:
            return f"Shooting, with a {hit:.0%} chance of a hit", ("shoot",)
        return None

    def best_safe_step(self, safe: set[Cell]) -> Errand | None:
        """The nearest safe cell that is worth the walk."""
        if not safe:
            return None
        nearby = (route for route in routes(self.knowledge) if route.cell in safe)
        for route in islice(nearby, NEAREST_SAFE):
            if self._has_time(route) and self._opening(route.cell, None) > self._detour(route):
                return stepping(self.knowledge, route)
        return None

    def best_gamble(self) -> Errand | None:
        """The step or shot of most promise, if any is worth more than giving up."""
        knowledge, best, best_worth = self.knowledge, None, 0.0
        belief = belief_if_any(knowledge) if knowledge.frontier else None
        if belief is None:
            return None
        weighed = set()
        for route in routes(knowledge):
            if route.cell in knowledge.visited or route.cell in weighed or not self._has_time(route):
                continue
            weighed.add(route.cell)
            for worth, choice in self._gambles(route, belief):
                if worth > best_worth:
                    best, best_worth = choice, worth
        return best

    def _gambles(self, route: Route, belief: Belief) -> list[tuple[float, Errand]]:
        knowledge, scoring, cell = self.knowledge, self.rules.scoring, route.cell
        odds, opening = belief.odds(cell), self._opening(cell, belief)
        deadly_pit = odds.pit if self.rules.movement.pit_kills else 0.0
        fall = (odds.pit - deadly_pit) * (scoring.pit + scoring.action)

        def entering(death: float) -> float:
            return (1 - death - odds.wall) * opening + death * (scoring.death - self.giving_up) + fall

        if self.rules.movement.wumpus_moves_every:  # they are dodged on the way
            return [(entering(deadly_pit) - self._detour(route), stepping(knowledge, route, deadly_pit))]
        gambles = [(entering(odds.death) - self._detour(route), stepping(knowledge, route, odds.death))]
        if knowledge.has_arrow and (hit := belief.live_wumpus_at(cell)):
            worth = scoring.action + scoring.shot + hit * self.kill_worth + max(0, entering(deadly_pit))
            gambles.append((worth - self._detour(route), shooting(knowledge, route)))
        return gambles

    def _opening(self, cell: Cell, belief: Belief | None) -> float:
        """Roughly what a cell and the ground behind it will pay, once the player stands there."""
        knowledge, size = self.knowledge, self.size

        def is_open(other: Cell) -> bool:
            is_pit = belief is not None and belief.pit.get(other, 0) > 0.99
            return size.holds(other) and other not in knowledge.visited and not is_pit

        # A search stops at the first find, or runs into hazards sooner or later.
        hazards = self.pit_share if self.rules.movement.pit_kills or self.rules.ending.can_leave else 0
        fading = max(1 - 5 * hazards**2, 0)
        if self.rules.ending.won_by == "any gold" and self.golds_left > 1:
            fading *= 1 - self.gold_chance
        most = min(CELLS_BEHIND, 1 + max(0, self.actions_left - 2 * len(self.home)) // 4)
        behind = sum(fading**rank for rank, _ in enumerate(islice(spread([cell], is_open), 1, most)))
        reached = 0.85 * (1 - hazards) ** 3 * behind
        gain = self.gold_chance * self.gold_worth + self._prey_per_cell()
        return gain + reached * max(0, gain - self.cell_cost)

    def _prey_per_cell(self) -> float:
        """Where a kill pays, searching also finds something to shoot."""
        if not self.knowledge.has_arrow:
            return 0
        scoring = self.rules.scoring
        return self.rules.chance("wumpus", self.size) * max(
            0, self.kill_worth + scoring.action + scoring.shot
        )

    def _detour(self, route: Route) -> float:
        """The cost of a walk, with any that it adds to the way home."""
        knowledge = self.knowledge
        farther = manhattan(route.cell, knowledge.start) - manhattan(knowledge.cell, knowledge.start)
        homeward = farther * self.step_cost if self.rules.ending.can_leave else 0
        return max(0, cost_of(knowledge, route.actions) + homeward) + len(route.actions) * self.mover_cost

    def _has_time(self, route: Route) -> bool:
        """With gold in hand the way back must be sure. Without, it need only be possible."""
        if not self.rules.ending.can_leave:
            return True
        way_back = manhattan(route.cell, self.knowledge.start) + 4
        if self.knowledge.has_gold:
            way_back = len(route.actions) + len(self.home) + SPARE_ACTIONS
        return len(route.actions) + way_back <= self.actions_left


def _likely_size(knowledge: Knowledge) -> Size:
    """For a hidden size: the likeliest that the rules make and that has cells left, or one just larger."""
    sizes = [
        (weight, size)
        for size, weight in knowledge.rules.placement.sizes
        if knowledge.fits(size) and size.width * size.height > len(knowledge.visited)
    ]
    larger = Size(*(min(knowledge.bounds[axis], knowledge.least[axis] + 2) for axis in (0, 1)))
    return max(sizes)[1] if sizes else larger
