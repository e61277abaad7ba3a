"""Regret and luck on a solved board."""

from fogwalk.core.game import Outcome
from fogwalk.core.record import Record
from fogwalk.wumpus.reasoning.knowledge import Knowledge
from fogwalk.wumpus.reasoning.routes import Route
from fogwalk.wumpus.review.judge import Aim, Luck, Plan
from fogwalk.wumpus.rules.cave import CLASSIC, CaveRules
from fogwalk.wumpus.rules.world import Percept
from fogwalk.wumpus.search import Position, is_solved, solver_for

AIMS: dict[str, Aim] = {"shoot": "shoot", "grab": "grab", "climb": "leave"}


def is_exact(record: Record) -> bool:
    rules = record.rules
    is_classic = isinstance(rules, CaveRules) and rules.as_told().with_options(pits=CLASSIC.pits) == CLASSIC
    return is_classic and is_solved(record.world.size)


class ExactJudge:
    def __init__(self, record: Record) -> None:
        assert isinstance(record.rules, CaveRules)
        self.record, self.solver = record, solver_for(record.world.size, record.rules.pits)
        games = record.replay()
        self.positions = [Position.start(record.world.size).sensing(next(games).percept)]
        for action, game in zip(record.actions, games, strict=True):
            self.positions.append(self.positions[-1].after(action, game.percept))

    def plan(self, step: int, knowledge: Knowledge) -> Plan:
        position, actions = self.positions[step], []
        while (action := self.solver.best_action(position)) not in AIMS:
            actions.append(action)
            position = position.ahead if action == "forward" else position.after(action, Percept())
            if position.is_new:
                break
        route = Route(
            position.cell, position.heading, (*actions, action) if action in AIMS else tuple(actions)
        )
        return Plan(self.solver.value(self.positions[step]), AIMS.get(action, "enter"), route)

    def worth(self, step: int, knowledge: Knowledge, action: str) -> float:
        return self.solver.action_value(self.positions[step], action)

    def luck(self) -> Luck:
        solver, actions, positions = self.solver, self.record.actions, self.positions

        def of(step: int) -> float:
            before, after = positions[step : step + 2]
            if step + 1 == len(actions) and self.record.outcome is Outcome.DIED:
                return -1 + CLASSIC.scoring.death - solver.action_value(before, actions[step])
            if (before.seen, before.arrow) == (after.seen, after.arrow):
                return 0.0
            cost = 1 - CLASSIC.scoring.shot * (before.arrow - after.arrow)
            return solver.value(after) - cost - solver.action_value(before, actions[step])

        return Luck(
            solver.optimum, solver.value(positions[0]) - solver.optimum, list(map(of, range(len(actions))))
        )
