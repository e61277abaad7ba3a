"""What was wrong with an action and what was better, in plain words."""

from functools import cached_property

from fogwalk.core.grid import Cell, Heading
from fogwalk.core.scene import percent
from fogwalk.wumpus.reasoning.belief import Belief, CurrentBelief, belief_if_any
from fogwalk.wumpus.reasoning.explaining.phrases import name
from fogwalk.wumpus.reasoning.explaining.reasons import reason
from fogwalk.wumpus.reasoning.knowledge import Knowledge
from fogwalk.wumpus.review.estimates.plans import chance_of_attack
from fogwalk.wumpus.review.judge import Plan

OUT_OF_TIME = "The game ran out of actions here, and with them went what could still have been won."
BETTER = " Better to "  # stands between what was wrong and the answer
CERTAIN = 1 - 1e-9


class Critic:
    """Speaks of one moment. Proofs take time, so it gives them only if asked for detail."""

    def __init__(self, knowledge: Knowledge, detail: bool) -> None:
        self.knowledge, self.detail = knowledge, detail

    def why(self, action: str, better: Plan) -> str:
        return f"{self._complaint(action, better)}{BETTER}{self.advice(better)}."

    def chance_of_death(self, action: str) -> float:
        knowledge, ahead = self.knowledge, self.knowledge.target(action)
        movement = knowledge.rules.movement
        if ahead and not knowledge.bounds.holds(ahead) and movement.wall_kills:
            return 1.0
        attack = chance_of_attack(knowledge, self._belief, action) if movement.wumpus_moves_every else 0.0
        if ahead is None or ahead not in knowledge.frontier or knowledge.safe_among([ahead]):
            return attack
        return max(attack, self._belief.odds(ahead).death if self._belief else 0.5)

    def is_sure_hit(self, shot: str) -> bool:
        cell, heading = self.knowledge.cell, self.knowledge.heading
        return self._belief is not None and self._chance_to_hit(cell, heading, shot) > CERTAIN

    def _complaint(self, action: str, better: Plan) -> str:
        knowledge, ahead = self.knowledge, self.knowledge.target(action)
        rules, ending = knowledge.rules, knowledge.rules.ending
        is_leaving = action == ending.leave_action and ending.can_leave and not knowledge.in_pit
        if knowledge.leaves_by(action):
            if knowledge.has_gold and ending.wins_on_arrival:
                return f"That threw the {rules.GOLD_NAME} away."
            return "That left the gold behind." if knowledge.gold_in_sight() else "It was too soon to leave."
        if rules.movement.wumpus_moves_every and (
            attack := chance_of_attack(knowledge, self._belief, action)
        ):
            return f"The chance that a wumpus would catch you was {percent(attack)}."
        if ahead and not knowledge.bounds.holds(ahead):
            return (
                "That drove off the board." if rules.movement.wall_kills else "That walked into a known wall."
            )
        if ahead in knowledge.fallen:
            return f"{name(ahead)} was a pit that you had already fallen into."
        if ahead in knowledge.frontier and not knowledge.safe_among([ahead]) and (risk := self._risk(ahead)):
            return risk
        if action.startswith("shoot"):
            if knowledge.has_arrow:
                return self._wasted(action)
            return (
                "The arrow was already gone." if rules.arrows.count == 1 else "There was no arrow to shoot."
            )
        if better.route.actions == ("grab",) and knowledge.on_gold:
            return "The gold was underfoot."
        if is_leaving:
            return f"The only way out is at {name(knowledge.start)}."
        if ahead in knowledge.frontier:
            return f"{name(ahead)} was not the best cell to try."
        if ahead:
            return "That was a detour."
        if action in ("left", "right"):
            return "That turn was wasted."
        if action == "forward":
            return "You cannot walk until you climb out of the pit."
        if action == "climb" and knowledge.in_pit:
            return "There was no need to climb yet."
        return "There was nothing to grab." if action == "grab" else "That did nothing."

    def _risk(self, cell: Cell) -> str | None:
        if self._belief is None:
            return f"{name(cell)} was not known to be safe."
        odds = self._belief.odds(cell)
        if odds.death > CERTAIN and (proof := reason(self.knowledge, cell)):
            return str(proof)
        danger = self._belief.danger_at(cell)
        causes = ["a pit"] if odds.pit > 0 else []
        if danger * CERTAIN > odds.pit:
            causes.append(self._wumpus)
        if causes:
            return f"The chance of {' or '.join(causes)} at {name(cell)} was {percent(danger)}."
        return None

    def _wasted(self, shot: str) -> str:
        if self._belief is None or self.knowledge.has_all_gold:
            return "The shot was not needed."
        hit = self._chance_to_hit(self.knowledge.cell, self.knowledge.heading, shot)
        if hit >= 1 / 3:
            return "There was no need to shoot yet."
        return f"The chance of a hit was only {percent(hit)}." if hit else "That shot could not hit."

    def advice(self, plan: Plan) -> str:
        """The plan and its reason. It completes "Better to ..."."""
        knowledge, (cell, heading, actions) = self.knowledge, plan.route
        if plan.aim == "wait":
            return "wait for the end: no cell is worth its risk, and there is no way out"
        if plan.aim == "dodge":
            return f"play {actions[0]} first, as the wumpuses move"
        if plan.aim == "grab":
            return "grab the gold" if actions == ("grab",) else f"fetch the gold from {name(cell)}"
        how = f"{'cutting through' if plan.aim == 'enter' else 'shooting a short cut from'} {name(cell)}"
        if plan.aim != "leave" and (hoard := min(knowledge.gold_in_sight(), default=None)):
            return f"fetch the gold from {name(hoard)}, {how}"
        if knowledge.has_gold and (knowledge.has_all_gold or plan.aim == "leave"):
            prize = knowledge.rules.GOLD_NAME
            if plan.aim != "leave":
                return f"take the {prize} home, {how}"
            how = (
                f"climb out with the {prize}" if actions == ("climb",) else f"take the {prize} straight home"
            )
            return how if knowledge.has_all_gold else f"{how}: {self._why_stop()}"
        if plan.aim == "leave":
            leave = "go home" if len(actions) > 1 else "leave"
            return f"{'give up' if knowledge.rules.ending.leave_anywhere else leave}: {self._why_stop()}"
        return self._shoot(cell, heading, actions[-1]) if plan.aim == "shoot" else self._enter(cell)

    def _why_stop(self) -> str:
        knowledge = self.knowledge
        if knowledge.safe_mask() or (belief := self._belief) is None:
            return "the chance of finding gold is not worth the risk and the walk"
        risks = {cell: belief.danger_at(cell) for cell in sorted(knowledge.frontier)}
        cell = min(risks, key=lambda cell: round(risks[cell], 9), default=None)
        if cell is None or risks[cell] > CERTAIN:
            return "no safe cell is left"
        least = f"{name(cell)} at {percent(risks[cell])}"
        return f"no cell is safe, and the gold is not worth even the least risk, {least}"

    def _shoot(self, cell: Cell, heading: Heading | None, action: str) -> str:
        shot = f"shoot {heading or self.knowledge.rules.compass_shots[action]} from {name(cell)}"
        if self._belief is None:
            return shot
        if (hit := self._chance_to_hit(cell, heading, action)) > CERTAIN:
            return f"{shot}: that kills {self._wumpus}, which is in the way"
        return (
            f"{shot}: the chance of a hit is {percent(hit)}, and even a miss clears cells of {self._wumpus}"
        )

    def _enter(self, cell: Cell) -> str:
        knowledge = self.knowledge
        if knowledge.safe_among([cell]):
            proof = reason(knowledge, cell) if self.detail else None
            verdict = "holds the gold" if cell == knowledge.located("gold") else "is safe"
            return f"go to {name(cell)}, which {verdict}" + (f": {proof.text}" if proof else "")
        if self._belief is None:
            return f"risk {name(cell)}"
        harm = "death" if knowledge.rules.movement.pit_kills else "a pit or a wumpus"
        chance = percent(self._belief.danger_at(cell))
        return f"risk {name(cell)}: the chance of {harm} is {chance}, and the gold may lie there or beyond"

    def _chance_to_hit(self, cell: Cell, heading: Heading | None, shot: str) -> float:
        knowledge, belief = self.knowledge, self._belief
        assert belief is not None
        rules = knowledge.rules
        flight = rules.arrows.flight(cell, heading or rules.compass_shots[shot], knowledge.bounds)
        return belief.live_wumpus_among(flight)

    @property
    def _wumpus(self) -> str:
        return "the wumpus" if self.knowledge.rules.placement.most("wumpus") == 1 else "a wumpus"

    @cached_property
    def _belief(self) -> Belief | None:
        return belief_if_any(self.knowledge, CurrentBelief)
