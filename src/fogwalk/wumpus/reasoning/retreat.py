"""Whether the player is sure to get out of the cave alive, whichever way the wumpuses move."""

from math import inf

from fogwalk.core.grid import HEADINGS, Cell, Heading
from fogwalk.wumpus.reasoning.dodging import ends_the_game
from fogwalk.wumpus.reasoning.knowledge import Knowledge
from fogwalk.wumpus.reasoning.masks import mask_of, stepped
from fogwalk.wumpus.reasoning.tracking import Tracks
from fogwalk.wumpus.rules.player import shot_heading

ACTIONS_PER_CELL = 3  # on the way home: at most two turns and a step


def retreat_after(knowledge: Knowledge, action: str) -> float:
    """How many more actions a sure way out takes after this one. `inf` if no way is sure.

    The way counts on no later percept. So it stays sure whatever is sensed next, and a player who always
    keeps such a way never meets a wumpus. Whether the action itself leads into a pit is not asked here.
    """
    if ends_the_game(knowledge, action):
        return 0
    rules, tracks, heading = knowledge.rules, knowledge.worlds().tracks, knowledge.heading
    assert tracks is not None and heading is not None
    cells = [knowledge.cell]
    if (ahead := knowledge.target(action)) and knowledge.bounds.holds(ahead):
        cells = [ahead] if knowledge.least.holds(ahead) else [ahead, knowledge.cell]  # it may be a wall
    if shot_heading(rules, knowledge.player, action):
        flight = rules.arrows.flight(knowledge.cell, heading, knowledge.bounds)
        tracks = tracks.shooting(flight, None, rules.sensors.corpse_smells)
    heading = {"left": heading.left, "right": heading.right}.get(action, heading)
    return max(_actions_to_leave(knowledge, tracks, cell, heading) for cell in cells)


def _actions_to_leave(knowledge: Knowledge, tracks: Tracks, cell: Cell, heading: Heading) -> float:
    """Follows, action by action, all the cells where the player can be and all where a wumpus may be."""
    size, every = tracks.size, knowledge.rules.movement.wumpus_moves_every
    ground = mask_of(size, frozenset(knowledge.visited))
    home = mask_of(size, frozenset([knowledge.start]))
    danger = tracks.live_places()
    player = dict.fromkeys(HEADINGS, 0) | {heading: mask_of(size, frozenset([cell]))}
    for actions in range(1, ACTIONS_PER_CELL * (len(knowledge.visited) + 1)):
        deadly = danger
        if (knowledge.steps + actions) % every == 0:
            danger = tracks.beside(danger)
            deadly |= danger
        player = {way: places & ~deadly for way, places in player.items()}
        if not any(player.values()):
            break
        if any(places & home for places in player.values()):
            return actions
        # It can wait, turn, or step to a visited cell.
        player = {
            way: places | player[way.left] | player[way.right] | (stepped(size, places, way) & ground)
            for way, places in player.items()
        }
    return inf
