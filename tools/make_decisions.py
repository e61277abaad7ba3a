"""How the fixed set of single decisions was made: python -m tools.make_decisions > decisions-N.jsonl

A walker wanders over proven ground. A position is kept if exactly one way on is sure from its cell, no
simpler deduction opens a cell elsewhere, and the solver agrees that this way is the only best action.
"""

import json
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from random import Random

from fogwalk.core.files.record_file import to_line
from fogwalk.core.grid import neighbours
from fogwalk.core.record import Record
from fogwalk.wumpus.reasoning.knowledge import Knowledge
from fogwalk.wumpus.reasoning.routes import nearest, shot_at_wumpus
from fogwalk.wumpus.review.exact import ExactJudge
from fogwalk.wumpus.review.no_guess import DIFFICULTIES, grade_of_safe_cell
from fogwalk.wumpus.rules.cave import CLASSIC

EACH = 8  # positions for each grade and each of: straight ahead, to the left, to the right
LONGEST = 24  # actions before the decision


def positions(random: Random) -> Iterator[tuple[Record, Knowledge]]:
    """After each walk and any turns. Both are random, so that they do not give the answer away."""
    world = CLASSIC.generate(random)
    game, actions = CLASSIC.start(world), []
    knowledge = Knowledge(game.briefing())
    knowledge.sense(game.percept)
    while True:
        new, old = knowledge.safe_frontier(), set(knowledge.visited) - {knowledge.cell}
        goals = new if new and random.random() < 0.7 else old or new
        if not goals:
            return
        walk = nearest(knowledge, [random.choice(sorted(goals))]).actions
        turns = [random.choice(["left", "right"])] * random.choice([0, 0, 1, 3])
        for action in *walk, *turns:
            game.step(action)
            knowledge.do(action)
            knowledge.sense(game.percept)
            actions.append(action)
        if len(actions) > LONGEST or game.percept.glitter:
            return
        yield Record(CLASSIC, world, tuple(actions)), knowledge


def way_on(knowledge: Knowledge) -> tuple[str, tuple[str, ...]] | None:
    """The grade and the actions of the only sure way on from here: into a safe cell, or else a shot."""
    safe = knowledge.safe_frontier()
    if not safe:
        shot = shot_at_wumpus(knowledge)
        return shot and (DIFFICULTIES[-1], shot.actions)
    grades = {cell: grade_of_safe_cell(knowledge, cell).difficulty for cell in safe}
    beside = safe.intersection(neighbours(knowledge.cell))
    if len(beside) != 1 or len(set(grades.values())) > 1 or safe == knowledge.frontier:
        return None
    return grades[min(beside)], nearest(knowledge, beside).actions


def is_only_best(record: Record, way: tuple[str, ...]) -> bool:
    judge = ExactJudge(record)
    state = judge.states[-1]
    second, best = sorted(judge.solver.action_values(state).values())[-2:]
    return best - second > 0.5 and judge.solver.best_actions(state) == way


def main() -> None:
    found, met = defaultdict(list), set()
    for seed in range(40_000):
        for record, knowledge in positions(Random(f"decisions {seed}")):
            grade, way = way_on(knowledge) or ("", ())
            if len(way) != 1 and way[:-1] not in (("left",), ("right",)):
                continue
            known = frozenset(knowledge.readings.items())
            kept = found[grade, way[:-1]]
            if len(kept) < EACH and (known, way) not in met and is_only_best(record, way):
                met.add((known, way))
                kept.append((record, way[0]))
                break
        if sum(map(len, found.values())) == EACH * 3 * len(DIFFICULTIES):
            break
    else:
        raise SystemExit(f"too few positions: { {kind: len(kept) for kind, kept in found.items()} }")
    number = 0
    for index in range(EACH):  # in turn, so that the first few of the set are as mixed as the whole
        for turn in (), ("left",), ("right",):
            for grade in DIFFICULTIES:
                record, best = found[grade, turn][index]
                number += 1
                start = json.loads(to_line(replace(record, name=f"{number:02d}-{grade}")))
                print(json.dumps({"grade": grade, "best": best, "start": start}))


if __name__ == "__main__":
    main()
