"""Keeping the review of a long game in proportion to its length."""

from fogwalk.wumpus.reasoning.knowledge import Knowledge
from fogwalk.wumpus.rules.player import shot_heading

MANY_CELLS = 100  # until the player has seen more than this, nothing is left out
GROWTH = 1.25  # after that, the whole board is weighed again when the game has grown by this factor


class Pacer:
    """Weighing a position takes time in proportion to the cells seen, so doing it at each step is quadratic.

    Most steps of a long game are routine: they cannot cost more than the walk. These are weighed at growing
    intervals, which together cost a few times the last one.
    """

    def __init__(self) -> None:
        self._next_step = 0.0

    def is_due(self, knowledge: Knowledge) -> bool:
        if knowledge.steps < self._next_step:
            return False
        self._next_step = GROWTH * knowledge.steps
        return True

    def can_skip(self, knowledge: Knowledge, action: str) -> bool:
        is_long = len(knowledge.visited) > MANY_CELLS
        return is_long and is_routine(knowledge, action) and not self.is_due(knowledge)


def is_routine(knowledge: Knowledge, action: str) -> bool:
    """Whether the action can neither hurt the player, nor use or pass up anything."""
    rules = knowledge.rules
    if rules.movement.wumpus_moves_every or knowledge.on_gold:
        return False
    if ahead := knowledge.target(action):
        if ahead in knowledge.visited:
            return ahead not in knowledge.fallen and ahead != knowledge.start
        if not knowledge.bounds.holds(ahead):
            return not rules.movement.wall_kills
        return (ahead in knowledge.pit_free and ahead in knowledge.wumpus.ruled_out) or bool(
            knowledge.safe_among([ahead])
        )
    is_at_exit = rules.ending.leave_anywhere or knowledge.cell == knowledge.start
    leaves = action == rules.ending.leave_action and is_at_exit
    return not leaves and not shot_heading(rules, knowledge.player, action)
