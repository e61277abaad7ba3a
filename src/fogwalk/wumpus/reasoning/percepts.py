"""The percepts that are worth weighing as the result of an action."""

from collections.abc import Iterator
from itertools import product

from fogwalk.core.grid import Cell
from fogwalk.wumpus.reasoning.knowledge import Knowledge
from fogwalk.wumpus.rules.player import shot_heading
from fogwalk.wumpus.rules.world import Sensed

EITHER = (False, True)
FieldValues = dict[str, tuple[bool, ...]]  # for each field of a percept, what it may be


def conceivable_percepts(knowledge: Knowledge, action: str) -> Iterator[Sensed]:
    """All that could follow, and perhaps some that the clues rule out. The first follows the action ""."""
    kind = knowledge.rules.percept_type
    for choices in _situations(knowledge, action):
        choices.setdefault("wumpus_dead", (knowledge.is_told_of_kill,))
        for senses in product(*(choices.get(name, (False,)) for name in kind._fields)):
            yield kind(*senses)


def _situations(knowledge: Knowledge, action: str) -> Iterator[FieldValues]:
    rules, ahead = knowledge.rules, knowledge.target(action)
    if not action:
        yield _anew(knowledge) | {"gold": (False,), "in_pit": (False,)}
    elif ahead is None:
        yield _staying(knowledge, action)
        if shot_heading(rules, knowledge.player, action):
            hit: FieldValues = {"scream": (rules.sensors.scream,), "wumpus_dead": (rules.sensors.death_told,)}
            if rules.sensors.scream or (rules.sensors.death_told and not knowledge.is_told_of_kill):
                yield _staying(knowledge, action) | hit
    else:
        if not knowledge.least.holds(ahead) and not rules.movement.wall_kills:
            yield _staying(knowledge, action) | {"bump": (rules.sensors.bump,)}
        if ahead in knowledge.visited:
            yield _again(knowledge, ahead) | {"in_pit": (ahead in knowledge.fallen,)}
        elif knowledge.bounds.holds(ahead):
            yield _anew(knowledge)


def _staying(knowledge: Knowledge, action: str) -> FieldValues:
    choices = _again(knowledge, knowledge.cell) | {"in_pit": (knowledge.in_pit and action != "climb",)}
    if action == "grab":
        choices["glitter"] = (False,)
    return choices


def _anew(knowledge: Knowledge) -> FieldValues:
    shines = (False,) if knowledge.is_simple and knowledge.has_gold else EITHER
    return {"stench": EITHER, "breeze": EITHER, "glitter": shines, "gold": shines, "in_pit": EITHER}


def _again(knowledge: Knowledge, cell: Cell) -> FieldValues:
    """In a visited cell. The robot does not read every cell that it visits."""
    rules, before = knowledge.rules, knowledge.readings.get(cell)
    if before is None:
        return _anew(knowledge)
    stench_changes = rules.movement.wumpus_moves_every or not rules.sensors.corpse_smells
    return {
        "stench": EITHER if stench_changes else (before.stench,),
        "breeze": (before.breeze,),
        "glitter": (before.glitter and not (knowledge.is_simple and knowledge.has_gold),),
    }
