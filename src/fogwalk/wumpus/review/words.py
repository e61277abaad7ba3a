"""What was wrong with an action and what was better, in plain words."""

from functools import cached_property

from fogwalk.core.grid import Cell, Heading
from fogwalk.core.scene import percent
from fogwalk.wumpus.reasoning.belief import Belief
from fogwalk.wumpus.reasoning.knowledge import Knowledge
from fogwalk.wumpus.reasoning.reasons import name, reason
from fogwalk.wumpus.review.judge import Plan, belief_if_any
from fogwalk.wumpus.review.prospects import passed_gold
from fogwalk.wumpus.rules.race import GIVE_UP
from fogwalk.wumpus.rules.robot import SHOTS

OUT_OF_TIME = "The game ran out of actions here, and with them went what could still have been won."
CERTAIN = 1 - 1e-9


class Critic:
    """Speaks of one moment. Proofs take time, so it gives them only if asked for detail."""

    def __init__(self, knowledge: Knowledge, detail: bool) -> None:
        self.knowledge, self.detail = knowledge, detail

    def why(self, action: str, better: Plan) -> str:
        return f"{self._fault(action, better)} Better to {self._advice(better)}."

    def _fault(self, action: str, better: Plan) -> str:
        knowledge, ahead = self.knowledge, self.knowledge.target(action)
        if action == GIVE_UP or (action in ("climb", "stop") and knowledge.cell == knowledge.start):
            if knowledge.has_gold:
                return "That threw the paycheck away."
            return "That left the gold behind." if passed_gold(knowledge) else "It was too soon to leave."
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
        if ahead in knowledge.frontier:
            return f"{name(ahead)} was not the best cell to try."
        if ahead:
            return "That was a detour."
        if action in ("left", "right"):
            return "That turn was wasted."
        return "There was nothing to grab." if action == "grab" else "That did nothing."

    def _risk(self, cell: Cell) -> str | None:
        if self._belief is None:
            return f"{name(cell)} was not known to be safe."
        odds = self._belief.odds(cell)
        if odds.death > CERTAIN and (proof := reason(self.knowledge, cell)):
            return str(proof)
        causes = ["a pit"] * (odds.pit > 0) + ["the wumpus"] * (odds.death * CERTAIN > odds.pit)
        if causes:
            return f"The chance of {' or '.join(causes)} at {name(cell)} was {percent(odds.death)}."
        return None

    def _wasted(self, shot: str) -> str:
        if self._belief is None or self.knowledge.has_gold:
            return "The shot was not needed."
        hit = self._chance_to_hit(self.knowledge.cell, self.knowledge.heading, shot)
        if hit >= 1 / 3:
            return "There was no need to shoot yet."
        return f"The chance of a hit was only {percent(hit)}." if hit else "That shot could not hit."

    def _advice(self, plan: Plan) -> str:
        knowledge, (cell, heading, actions) = self.knowledge, plan.route
        if plan.aim == "grab":
            return "grab it" if actions == ("grab",) else f"fetch the gold from {name(cell)}"
        how = f"{'cutting through' if plan.aim == 'enter' else 'shooting a short cut from'} {name(cell)}"
        if plan.aim != "leave" and (hoard := passed_gold(knowledge)):
            return f"fetch the gold from {name(hoard)}, {how}"
        if knowledge.has_gold:
            prize = knowledge.rules.GOLD_NAME
            if plan.aim != "leave":
                return f"take the {prize} home, {how}"
            return "climb out" if actions == ("climb",) else f"take the {prize} straight home"
        if plan.aim == "leave":
            leave = (
                "give up"
                if knowledge.rules.ending.leave_anywhere
                else "go home"
                if len(actions) > 1
                else "leave"
            )
            return f"{leave}: the chance of finding gold is not worth the risk and the walk"
        return self._shoot(cell, heading, actions[-1]) if plan.aim == "shoot" else self._enter(cell)

    def _shoot(self, cell: Cell, heading: Heading | None, action: str) -> str:
        shot = f"shoot {heading or SHOTS[action]} from {name(cell)}"
        if self._belief is None:
            return shot
        if (hit := self._chance_to_hit(cell, heading, action)) > CERTAIN:
            return f"{shot}: that kills the wumpus, which is in the way"
        return f"{shot}: the chance of a hit is {percent(hit)}, and even a miss clears cells of the wumpus"

    def _enter(self, cell: Cell) -> str:
        knowledge = self.knowledge
        if knowledge.safe_among([cell]):
            proof = reason(knowledge, cell) if self.detail else None
            verdict = "holds the gold" if cell == knowledge.located("gold") else "is safe"
            return f"go to {name(cell)}, which {verdict}" + (f": {proof.text}" if proof else "")
        if self._belief is None:
            return f"risk {name(cell)}"
        death = percent(self._belief.odds(cell).death)
        return f"risk {name(cell)}: the chance of death is {death}, and the gold may lie there or beyond"

    def _chance_to_hit(self, cell: Cell, heading: Heading | None, shot: str) -> float:
        bounds, belief = self.knowledge.bounds, self._belief
        assert belief is not None
        flight = (
            (heading or SHOTS[shot]).ahead(cell, far) for far in range(1, max(bounds) if heading else 2)
        )
        return sum(belief.odds(each).wumpus for each in flight if bounds.holds(each))

    @cached_property
    def _belief(self) -> Belief | None:
        return belief_if_any(self.knowledge)
