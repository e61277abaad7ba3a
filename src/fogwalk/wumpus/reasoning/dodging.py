"""Whether the very next action could kill, where wumpuses move."""

from fogwalk.wumpus.reasoning.facts import Clue
from fogwalk.wumpus.reasoning.knowledge import Knowledge
from fogwalk.wumpus.rules.player import shot_heading


def risk_of(knowledge: Knowledge, action: str) -> float:
    """Exactly 0 if the action cannot kill. Otherwise a rough chance, which is good only for ranking."""
    rules, here = knowledge.rules, knowledge.cell
    if ends_the_game(knowledge, action):
        return 0
    staying = knowledge.certainties(here).attack
    if ahead := knowledge.target(action):
        if not knowledge.bounds.holds(ahead):
            return staying
        chances = knowledge.certainties(ahead)
        entering = chances.danger if rules.movement.pit_kills else chances.attack
        return entering if knowledge.least.holds(ahead) else max(entering, staying)  # it may be a wall
    if staying and (heading := shot_heading(rules, knowledge.player, action)):
        flight = frozenset(rules.arrows.flight(here, heading, knowledge.bounds))
        after = knowledge.worlds().given([Clue("shot", here, False, "wumpus", flight, time=1)])
        weighing = after.weigh("logic", knowledge.move_is_due)
        return weighing.chances(here).attack if weighing else staying
    return staying


def ends_the_game(knowledge: Knowledge, action: str) -> bool:
    ending = knowledge.rules.ending
    if action == "grab" and knowledge.on_gold:
        return knowledge.next_gold_wins
    return action == ending.leave_action and ending.can_leave and knowledge.cell == knowledge.start
