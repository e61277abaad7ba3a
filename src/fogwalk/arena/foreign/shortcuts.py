"""When a host may go on by itself over cells that its agent has visited, which saves half of the round trips.

The host works from its agent's own actions and percepts. It is told nothing of the hidden world.
"""

from fogwalk.core.grid import Size
from fogwalk.wumpus.rules.base import WumpusRules


def can_use_shortcuts(rules: WumpusRules) -> bool:
    """Whether the host can tell where its agent is, and a visited cell changes only by a grab or a scream."""
    movement, sensors = rules.movement, rules.sensors
    is_still = rules.MAX_PLAYERS == 1 and movement.pit_kills and not movement.wumpus_moves_every
    return is_still and sensors.bump and sensors.scream


def shortcut_orders(rules: WumpusRules) -> bytes:
    """What the host must know so as not to run past a game's end."""
    orders = b"h %d\n" % _sure_actions(rules)
    return orders + b"g\n" if rules.ending.won_by == "leaving" else orders


def _sure_actions(rules: WumpusRules) -> int:
    """For how many actions no game is cut off."""
    limit = rules.ending.action_limit(Size(2, 1)) or 10**6
    dearest = -min(map(rules.scoring.of_action, rules.actions))
    if rules.ending.min_score is not None and dearest > 0:
        limit = min(limit, int(-rules.ending.min_score / dearest))
    return limit * 9 // 10  # the rest is a margin for the cost of shots
