"""What a bot would believe if it misread its percepts, or its own actions, in one of the usual ways."""

from collections.abc import Iterator
from typing import Any, cast

from fogwalk.core.record import Record
from fogwalk.wumpus.reasoning.knowledge import Knowledge
from fogwalk.wumpus.rules.base import WumpusGame

SENSES_SWAPPED = "breeze and stench are swapped"
TURNS_SWAPPED = "left and right are mixed up"
_OTHER_WAY = {"left": "right", "right": "left"}


def follow_misreading(record: Record, misreading: str) -> Iterator[tuple[int, Knowledge]]:
    """As `follow`, for such a bot. It ends where no world fits what the bot believes."""
    knowledge, is_news, believed = None, True, ""
    for step, game in zip(range(len(record.actions)), record.replay(), strict=False):
        knowledge = knowledge or Knowledge(game.briefing(0))
        if is_news:
            percept: Any = cast(WumpusGame, game).percept_of(0)
            if percept is not None and misreading == SENSES_SWAPPED:
                percept = percept._replace(breeze=percept.stench, stench=percept.breeze)
            elif knowledge.size and hasattr(percept, "bump"):
                # A bot that is told the size goes by its own map, and not by the walls that it meets.
                target = knowledge.target(believed)
                percept = percept._replace(bump=target is not None and not knowledge.size.holds(target))
            knowledge.sense(percept)
            if not knowledge.bounds.holds(knowledge.cell) or not knowledge.is_consistent():
                return
        is_news = game.seat == 0
        if is_news:
            yield step, knowledge
            believed = record.actions[step]
            if misreading == TURNS_SWAPPED:
                believed = _OTHER_WAY.get(believed, believed)
            knowledge.do(believed)
