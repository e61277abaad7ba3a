"""The expert in the cave."""

from fogwalk.core.game import Briefing
from fogwalk.core.grid import manhattan
from fogwalk.wumpus.bots.expert.choices import leaving, prospect, shooting, shortcut_home, stepping
from fogwalk.wumpus.bots.expert.escapes import safer_action
from fogwalk.wumpus.bots.expert.prospects import Prospects
from fogwalk.wumpus.bots.expert.searches import SolvedPlay, best_trip, searches_for
from fogwalk.wumpus.bots.safe import IDLE_ACTIONS, MAX_DODGES, Errand, SafeCave
from fogwalk.wumpus.reasoning.belief import belief_if_any
from fogwalk.wumpus.reasoning.routes import nearest, routes
from fogwalk.wumpus.rules.variant import NO_OP
from fogwalk.wumpus.rules.world import Sensed

COURSE_LIMIT = 1000  # actions, where it is the score that ends a long game
SPARE_ACTIONS = 50  # for detours on the way home
SELDOM = 5  # actions between the moves of wumpuses


class CaveExpert(SafeCave):
    """Plays the solver's move on a solved board, searches a small cave, and goes by the odds in any other."""

    def __init__(self, briefing: Briefing) -> None:
        super().__init__(briefing)
        self.rules = self.knowledge.rules
        solver, is_exact, self.playouts, self.is_textbook = searches_for(self.rules, briefing.size)
        self.solved = SolvedPlay(solver, is_exact) if solver else None

    def act(self, percept: Sensed | None) -> str:
        if self.solved and not self.solved.follow(self.plan[0] if self.plan else "", percept):
            self.solved = None
        return super().act(percept)

    def choose(self) -> Errand:
        if self.solved:
            return self.solved.choose()
        if not self.is_textbook:
            return self._by_prospects()
        if self.knowledge.has_gold:
            return "Carrying the gold home", (*shortcut_home(self.knowledge), "climb")
        if self.knowledge.on_gold:
            return "Grabbing the gold", ("grab",)
        trip = self.playouts and best_trip(self.playouts, self.knowledge)
        return trip or self._explore() or self._gamble()

    def patience(self) -> int:
        return super().patience() if self._keeps_a_way_out() else MAX_DODGES

    def _keeps_a_way_out(self) -> bool:
        """As `safe` does. Where wumpuses move often, that would keep it too near the ladder."""
        movement = self.rules.movement
        return movement.wumpus_moves_every >= SELDOM and movement.pit_kills and self.rules.ending.can_leave

    def dodge(self) -> None:
        if self._keeps_a_way_out():
            super().dodge()
            return
        knowledge = self.knowledge
        self.count_dodges_anew()
        action = safer_action(knowledge, self.plan) if self.dodges <= MAX_DODGES else None
        if action is None:
            self.dodge_next_action()
            return
        self.dodges += knowledge.readings[knowledge.cell].stench
        self.errand, self.plan = "Keeping away from a wumpus that may be near", (action,)

    def _by_prospects(self) -> Errand:
        knowledge, prospects = self.knowledge, Prospects(self.knowledge)
        if knowledge.on_gold and prospects.gold_worth > 0:
            return "Grabbing the gold", ("grab",)
        choice = prospects.shot_at_mover() or prospects.best_safe_step(self.safe_cells())
        if choice is None and self.dodges <= MAX_DODGES:
            choice = prospects.best_gamble()
        if choice:
            return choice
        if not self.rules.ending.can_leave:
            cheapest = max("left", "grab", key=self.rules.scoring.of_action)
            idle = NO_OP if NO_OP in self.rules.actions else cheapest
            waiting = "Waiting, as no risk is worth taking", (idle,) * IDLE_ACTIONS
            return waiting if belief_if_any(knowledge) else super().choose()
        why = "Carrying the gold home" if knowledge.has_gold else "Leaving, as no further step should pay"
        return why, (*prospects.home, "climb")

    def _explore(self) -> Errand | None:
        """The nearest safe cell, for as long as searching pays."""
        knowledge = self.knowledge
        limit = self.rules.ending.action_limit(knowledge.least) or COURSE_LIMIT
        if knowledge.steps + 2 * manhattan(knowledge.cell, knowledge.start) + SPARE_ACTIONS > limit:
            return leaving(knowledge, "time is running out")
        if self._net_prize() <= 0:
            return leaving(knowledge, "the search would cost more than the gold")
        route = nearest(knowledge, knowledge.safe_frontier())
        return stepping(knowledge, route) if route else None

    def _net_prize(self) -> float:
        """The prize less the walking that it takes to find it, which pits make longer."""
        unvisited = self.knowledge.least.width * self.knowledge.least.height - len(self.knowledge.visited)
        scoring = self.rules.scoring
        return scoring.prize + scoring.of_action("forward") * (0.6 + 8 * self.rules.pits) * unvisited

    def _gamble(self) -> Errand:
        """With no safe cell left: the shot or step of most promise, if any is worth the walk."""
        knowledge, prize, scoring = self.knowledge, self._net_prize(), self.rules.scoring
        belief = belief_if_any(knowledge)
        if belief is None:
            return super().choose()
        options = [(0.0, leaving(knowledge))]
        for route in routes(knowledge):
            cell = route.cell
            if cell in knowledge.visited:
                continue
            shoot = knowledge.has_arrow and knowledge.is_threatened(cell)
            death = belief.pit[cell] if shoot else belief.death[cell]
            cost = -(
                scoring.death * death + sum(map(scoring.of_action, route.actions)) + shoot * scoring.shot
            )
            if cost < prize * (1 - death):
                worth = prize * (1 - death) * prospect(knowledge, belief, [cell]) - cost
                options.append(
                    (worth, shooting(knowledge, route) if shoot else stepping(knowledge, route, death))
                )
        return max(options)[1]
