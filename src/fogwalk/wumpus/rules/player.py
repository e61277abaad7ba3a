"""What a player has, and how an action and the percept after it change that."""

from typing import NamedTuple

from fogwalk.core.grid import Cell, Heading, Size
from fogwalk.wumpus.rules.base import WumpusRules
from fogwalk.wumpus.rules.world import PitPercept, Reading, Sensed


class Player(NamedTuple):
    cell: Cell
    heading: Heading | None  # None where moves are by compass
    arrows: int | None  # None for unlimited
    golds: int = 0
    on_gold: bool = False  # a grab would pick up gold
    in_pit: bool = False  # and alive, so it must climb before it can walk


def new_player(rules: WumpusRules, start: Cell) -> Player:
    return Player(start, rules.movement.heading, rules.arrows.count)


def step_target(rules: WumpusRules, player: Player, action: str) -> Cell | None:
    """The cell that the action walks into, if it walks. It may lie beyond the edge."""
    heading = player.heading if action == "forward" else rules.movement.compass_moves.get(action)
    return heading.ahead(player.cell) if heading and not player.in_pit else None


def shot_heading(rules: WumpusRules, player: Player, action: str) -> Heading | None:
    """Where the action sends an arrow, if it sends one."""
    if player.arrows == 0:
        return None
    return player.heading if action == "shoot" else rules.compass_shots.get(action)


def advance(
    rules: WumpusRules, player: Player, action: str, percept: Sensed | None, size: Size | None
) -> Player:
    """The player after an action that it survived. The first percept follows the action "".

    `percept` is None where the robot gives no reading, and `size` is None where it is hidden.
    """
    cell, heading, arrows, golds, on_gold, in_pit = player
    if heading and action == "left":
        heading = heading.left
    elif heading and action == "right":
        heading = heading.right
    elif target := step_target(rules, player, action):
        if rules.sensors.bump:  # only the robot's readings lack it
            cell = cell if percept and percept.bump else target  # type: ignore[union-attr]
        elif size is None or size.holds(target) or rules.movement.wall_kills:
            cell = target
    elif action == "grab" and on_gold:
        golds += 1
    elif arrows and shot_heading(rules, player, action):
        arrows -= 1
    if percept is not None:
        on_gold = percept.gold if type(percept) is Reading else percept.glitter
        in_pit = type(percept) is PitPercept and percept.in_pit
        if on_gold and rules.movement.grabs_on_entry:
            golds, on_gold = 1, False
    return tuple.__new__(Player, (cell, heading, arrows, golds, on_gold, in_pit))  # Player(...), but quicker
