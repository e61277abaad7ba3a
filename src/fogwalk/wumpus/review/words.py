"""What was wrong with an action and what was better, in plain words."""

from functools import cached_property

from fogwalk.core.grid import Cell, Heading
from fogwalk.wumpus.belief import Belief, Impossible, TooWide
from fogwalk.wumpus.knowledge import Knowledge
from fogwalk.wumpus.race import GIVE_UP
from fogwalk.wumpus.reasons import name, reason
from fogwalk.wumpus.review.judge import Plan
from fogwalk.wumpus.robot import SHOTS

OUT_OF_TIME = "The game ran out of actions here, and what could still have been won was lost."


class Critic:
    """Speaks of one moment. Proofs take time, so only a critic asked for detail gives them."""

    def __init__(self, knowledge: Knowledge, detail: bool) -> None:
        self.knowledge, self.detail = knowledge, detail

    def why(self, action: str, better: Plan) -> str:
        return f"{self._fault(action, better)} Better to {self._advice(better)}."

    def _fault(self, action: str, better: Plan) -> str:
        knowledge, ahead = self.knowledge, self.knowledge.target(action)
        at_home = knowledge.cell == knowledge.start
        if action == GIVE_UP or (action in ("climb", "stop") and at_home):
            if knowledge.has_gold:
                return "That threw the paycheck away."
            return "That left the gold behind." if better.aim == "grab" else "It was too soon to leave."
        if ahead and not knowledge.bounds.holds(ahead):
            return "That drove off the board." if knowledge.exclusive else "That walked into a known wall."
        if ahead in knowledge.frontier and not knowledge.safe_among([ahead]) and (risk := self._risk(ahead)):
            return risk
        if action.startswith("shoot"):
            return self._wasted(action) if knowledge.has_arrow else "The arrow was already gone."
        if better.route.actions == ("grab",):
            return "The gold was underfoot."
        if action in ("climb", "stop"):
            return f"The only way out is at {name(knowledge.start)}."
        if action == "grab":
            return "There was nothing to grab."
        if ahead in knowledge.frontier:
            return f"{name(ahead)} was not the best cell to try."
        return (
            "That was a detour."
            if ahead
            else "That turn was wasted."
            if action in ("left", "right")
            else "That did nothing."
        )

    def _risk(self, cell: Cell) -> str | None:
        proof = reason(self.knowledge, cell)
        if proof and proof.verdict in ("pit", "wumpus"):
            return str(proof)
        if self._belief is None:
            return f"{name(cell)} was not known to be safe."
        odds = self._belief.odds(cell)
        causes = ["a pit"] * (odds.pit > 0) + ["the wumpus"] * (odds.death > odds.pit + 1e-12)
        return (
            f"{name(cell)} held {' or '.join(causes)} with a chance of {percent(odds.death)}."
            if causes
            else None
        )

    def _wasted(self, shot: str) -> str:
        if self._belief is None or self.knowledge.has_gold:
            return "The shot was not needed."
        hit = self._chance_to_hit(self.knowledge.cell, self.knowledge.heading, shot)
        if hit < 0.5:
            return f"The shot had {f'only a chance of {percent(hit)}' if hit else 'no chance'} to hit."
        return "There was no need to shoot yet."

    def _advice(self, plan: Plan) -> str:
        knowledge, (cell, heading, actions) = self.knowledge, plan.route
        if plan.aim == "grab":
            return "grab it" if actions == ("grab",) else f"fetch the gold from {name(cell)}"
        if knowledge.has_gold:
            prize = "paycheck" if knowledge.is_race else "gold"
            if plan.aim == "leave":
                return "climb out" if actions == ("climb",) else f"take the {prize} straight home"
            return f"{'cut through' if plan.aim == 'enter' else 'shoot a way home from'} {name(cell)}"
        if plan.aim == "leave":
            leave = "give up" if knowledge.is_race else "go home" if len(actions) > 1 else "leave"
            return f"{leave}: what is left to find is not worth the risk and the walk"
        if plan.aim == "shoot":
            shot = f"{actions[-1]}{f' {heading}' if heading else ''} from {name(cell)}"
            hit = self._chance_to_hit(cell, heading, actions[-1]) if self._belief else 0
            if hit > 1 - 1e-9:
                return f"{shot}: it kills the wumpus, which is in the way"
            return f"{shot}: hit{f' (a chance of {percent(hit)})' if hit else ''} or miss, it clears the way"
        if knowledge.safe_among([cell]):
            proof = reason(knowledge, cell) if self.detail else None
            because = f": {proof.text}" if proof and proof.verdict == "safe" else ""
            return f"go to {name(cell)}, which {'holds the gold' if cell == knowledge.located('gold') else 'is safe'}{because}"
        death = (
            f"a chance of death of {percent(self._belief.odds(cell).death)}" if self._belief else "the danger"
        )
        return f"risk {name(cell)}: the gold that may lie there or beyond is worth {death}"

    def _chance_to_hit(self, cell: Cell, heading: Heading | None, shot: str) -> float:
        assert self._belief is not None
        if heading is None:
            flight = [SHOTS[shot].ahead(cell)]
        else:
            flight = [heading.ahead(cell, far) for far in range(1, max(self.knowledge.bounds))]
        return sum(self._belief.odds(each).wumpus for each in flight if self.knowledge.bounds.holds(each))

    @cached_property
    def _belief(self) -> Belief | None:
        try:
            return Belief(self.knowledge)
        except (Impossible, TooWide):
            return None


def percent(chance: float) -> str:
    return "under 1%" if 0 < chance < 0.005 else "over 99%" if 0.995 <= chance < 1 - 1e-9 else f"{chance:.0%}"
