"""Letting a host go on by itself over cells that its agent has visited, which saves most round trips.

The host knows no rule. It is given a table of moves, and with each percept the agent's place and what it
would sense there again. All of that comes from the rules, and none of it from the hidden world.
"""

from collections.abc import Callable
from functools import cache, lru_cache, partial
from typing import Any

from fogwalk.core.game import Briefing
from fogwalk.core.grid import HEADINGS, Size
from fogwalk.wumpus.rules.base import WumpusRules
from fogwalk.wumpus.rules.player import Player, advance, new_player

_MOVES = ("forward", "left", "right")


@cache
def bits(percept: Any) -> int:
    return sum(sensed << bit for bit, sensed in enumerate(percept[:5]))


def can_use_shortcuts(rules: WumpusRules) -> bool:
    """Whether a visited cell stays as it was until the agent itself changes something."""
    return rules.MAX_PLAYERS == 1 and rules.movement.pit_kills and not rules.movement.wumpus_moves_every


class Shortcuts:
    def __init__(self, rules: WumpusRules) -> None:
        self.rules = rules
        self._step = _remembered_steps(rules)

    def table(self) -> bytes:
        """The orders that teach a new host the moves, and for how many actions no game is cut off."""
        lines = [f"h {self._sure_actions()}"]
        for heading in HEADINGS:
            for action in _MOVES:
                after = advance(self.rules, Player((0, 0), heading, 0), action, None, None)
                lines.append(f"m {heading} {action} {after.cell[0]} {after.cell[1]} {after.heading}")
        return "\n".join([*lines, ""]).encode()

    def begin(self, briefing: Briefing) -> None:
        self._player, self._size = new_player(self.rules, briefing.start), briefing.size

    def follow(self, action: str, percept: Any) -> bytes:
        """Take a step in, and return the orders that ask the host for the next action."""
        self._player, orders = self._step(self._player, action, percept, self._size)
        return orders

    def _sure_actions(self) -> int:
        ending = self.rules.ending
        limit = ending.action_limit(Size(2, 1)) or 10**6
        dearest = -min(map(self.rules.scoring.of_action, self.rules.actions))
        if ending.min_score is not None and dearest > 0:
            limit = min(limit, int(-ending.min_score / dearest))
        return limit * 9 // 10  # the rest is a margin for the cost of shots


@lru_cache(4)
def _remembered_steps(rules: WumpusRules) -> Callable[..., tuple[Player, bytes]]:
    """The same few steps come up in game after game."""
    return lru_cache(50_000)(partial(_step, rules))


def _step(
    rules: WumpusRules, player: Player, action: str, percept: Any, size: Size | None
) -> tuple[Player, bytes]:
    player = advance(rules, player, action, percept, size)
    lasting = percept._replace(bump=False, scream=False)
    orders = f"p {bits(percept)} {bits(lasting)} {player.cell[0]} {player.cell[1]} {player.heading}\n"
    if action == "shoot":  # stenches may be gone, so the host must forget
        orders = "f\n" + orders
    return player, orders.encode()
