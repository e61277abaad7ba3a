"""What a robot should do next, and why."""

from typing import Literal, NamedTuple

from fogwalk.core.game import Briefing
from fogwalk.core.grid import Cell, Heading, distances
from fogwalk.robot.steering import best_route
from fogwalk.wumpus.bots.expert.robot import RobotExpert
from fogwalk.wumpus.reasoning.belief import belief_if_any
from fogwalk.wumpus.reasoning.explaining.phrases import name
from fogwalk.wumpus.reasoning.explaining.reasons import reason
from fogwalk.wumpus.reasoning.knowledge import Knowledge
from fogwalk.wumpus.reasoning.routes import cells_along
from fogwalk.wumpus.rules.robot import SHOTS

Expected = Literal["reading", "choice", "nothing"]


class Risk(NamedTuple):
    cell: Cell
    death: float  # after shooting into the cell, if the arrow is left
    gold: float

    def __str__(self) -> str:
        return f"{name(self.cell)}: {self.death:.0%} death, {self.gold:.0%} gold"


class Advice(NamedTuple):
    actions: tuple[str, ...]  # by compass; at a choice, the way home
    why: str
    expects: Expected = "reading"
    risks: tuple[Risk, ...] = ()  # at a choice, best first


def advise(knowledge: Knowledge, facing: Heading | None) -> Advice:
    if knowledge.has_gold:
        return go_home(knowledge, facing, "The gold is on board: take it home.")
    expert = RobotExpert(Briefing(knowledge.rules, knowledge.size, knowledge.start))
    expert.knowledge = knowledge
    plan = expert.choose()[1]
    end = cells_along(knowledge, plan)[-1]
    if plan[-1] in SHOTS:
        return _shoot(knowledge, facing, end, plan[-1])
    if plan[-1] != "stop":
        return _explore(knowledge, facing, end)
    if risks := _risks(knowledge):
        odds = "; ".join(map(str, risks))
        why = f"No safe move is left. The odds are {odds}. Go home, or risk {name(risks[0].cell)}?"
        return go_home(knowledge, facing, why)._replace(expects="choice", risks=risks)
    return go_home(knowledge, facing, "No safe move is left, and no risk could reach the gold: go home.")


def go_home(knowledge: Knowledge, facing: Heading | None, why: str) -> Advice:
    route = best_route(knowledge, [knowledge.start], facing)
    return Advice(route if knowledge.has_gold else (*route, "stop"), why, "nothing")


def take_risk(knowledge: Knowledge, facing: Heading | None, risk: Risk) -> Advice:
    *walk, last = best_route(knowledge, [risk.cell], facing)
    if knowledge.has_arrow and knowledge.is_threatened(risk.cell):
        return Advice(
            (*walk, f"shoot {last}"), f"The wumpus may be in {name(risk.cell)}: shoot into it first."
        )
    return Advice((*walk, last), f'Risking {risk}. If it is fatal, say "died".')


def _explore(knowledge: Knowledge, facing: Heading | None, chosen: Cell) -> Advice:
    """The expert counts moves alone, so a robot that turns may go to another cell of the same kind."""
    safe = knowledge.safe_frontier()
    glittering = safe & {gold for _, gold in knowledge.placements()}
    route = best_route(knowledge, (glittering or safe) if facing else [chosen], facing)
    cell = cells_along(knowledge, route)[-1]
    lure = " The gold may be there." if cell in glittering and cell != knowledge.located("gold") else ""
    return Advice(route, f"{reason(knowledge, cell)}{lure}")


def _shoot(knowledge: Knowledge, facing: Heading | None, stand: Cell, shot: str) -> Advice:
    target = SHOTS[shot].ahead(stand)
    if target == knowledge.located("wumpus"):
        why = f"{reason(knowledge, target)} Shooting it opens the way."
    else:
        why = f"No cell is safe yet, and the wumpus may be in {name(target)}. "
        why += "A shot costs no risk, and the stench will tell whether it hit."
    return Advice((*best_route(knowledge, [stand], facing), shot), why)


def _risks(knowledge: Knowledge) -> tuple[Risk, ...]:
    """The cells that can be survived and that could lead to the gold."""
    if (belief := belief_if_any(knowledge)) is None:
        return ()
    death = belief.pit if knowledge.has_arrow else belief.death
    unknown = {
        cell for cell in set(knowledge.bounds.cells()) - knowledge.visited if round(death[cell], 6) < 1
    }
    hopeful = distances([cell for cell in unknown if belief.gold[cell] > 0], unknown.__contains__)
    cells = knowledge.frontier.intersection(hopeful)
    risks = [Risk(cell, round(death[cell], 6), round(belief.gold[cell], 6)) for cell in cells]
    return tuple(sorted(risks, key=lambda risk: (risk.death, -risk.gold, risk.cell)))
