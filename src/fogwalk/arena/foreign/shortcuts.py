"""When a host may go on by itself over cells that its agent has visited, which saves half of the round trips.

The host works from its agent's own actions and percepts. It is told nothing of the hidden world.
"""

from math import ceil

from fogwalk.core.grid import Size
from fogwalk.wumpus.rules.base import WumpusRules


def can_use_shortcuts(rules: WumpusRules) -> bool:
    """Whether the host can tell where its agent is, and a visited cell changes only by a grab or a scream."""
    movement, sensors = rules.movement, rules.sensors
    is_still = rules.MAX_PLAYERS == 1 and movement.pit_kills and not movement.wumpus_moves_every
    return is_still and sensors.bump and sensors.scream


def shortcut_orders(rules: WumpusRules) -> bytes:
    """What the host must know so as not to run past a game's end."""
    ending, scoring = rules.ending, rules.scoring
    actions, extra = ending.action_limit(Size(2, 1)) or 10**6, 0
    if ending.min_score is not None:  # the score is then counted down in the dearest plain actions
        dearest = max(-min(map(scoring.of_action, rules.actions)), 1e-6)
        actions = min(actions, int(-ending.min_score / dearest))
        extra = ceil(-min(scoring.shot, scoring.shot + scoring.kill, scoring.pickup, 0) / dearest)
    orders = b"h %d\nx %d\n" % (actions, extra)
    return orders + b"g\n" if ending.won_by == "leaving" and scoring.pickup >= 0 else orders
