"""Settings that are each fine alone, but cannot hold together."""

from functools import lru_cache

from fogwalk.core.grid import Size
from fogwalk.wumpus.rules.base import PLURALS, WumpusRules
from fogwalk.wumpus.rules.variant import NO_OP, START, Placement, RuleConflict

COUNT_KEYS = {"pit": "placement.pit_count", "wumpus": "placement.wumpuses", "gold": "placement.golds"}


def check_cave(rules: WumpusRules) -> None:
    placement, ending = rules.placement, rules.ending
    if not rules.sensors.size_told and not rules.sensors.bump:
        message = "with a hidden size and no bump, a player could not tell where it is"
        raise RuleConflict(message, "sensors.bump", "sensors.size_told")
    if rules.sensors.death_told and rules.movement.pit_kills:
        message = "the wumpus's death can be told only where pits do not kill; use the scream"
        raise RuleConflict(message, "sensors.death_told", "movement.pit_kills")
    if rules.movement.wumpus_moves_every and placement.wumpus_chance is not None:
        message = "moving wumpuses need a count of wumpuses, not a chance"
        raise RuleConflict(message, "movement.wumpus_moves_every", "placement.wumpus_chance")
    if placement.gold_on_start and not placement.gold_with_wumpus:
        message = "gold may lie on the start only where it may also share a cell with a wumpus"
        raise RuleConflict(message, "placement.gold_on_start", "placement.gold_with_wumpus")
    if not ending.can_leave:
        _check_can_be_won(rules)
    if ending.max_actions is None:
        scores = map(rules.scoring.of_action, ("forward", "left", "grab", NO_OP))
        if ending.min_score is None or max(scores) >= 0 or max(rules.scoring.shot, rules.scoring.pit) > 0:
            message = "a game could go on for ever: limit the actions, or the score where every action costs"
            raise RuleConflict(message, "ending.max_actions", "ending.min_score", "scoring.action")
    for size in [rules.size] if rules.size else dict(placement.sizes):
        check_room(placement, size)


def _check_can_be_won(rules: WumpusRules) -> None:
    placement, won_by = rules.placement, rules.ending.won_by
    if won_by == "leaving":
        message = "the game is won by leaving, but the player cannot leave"
        raise RuleConflict(message, "ending.can_leave", "ending.won_by")
    if won_by != "all gold and wumpuses":
        if placement.count("gold") == 0:
            raise RuleConflict(
                "the game is won by gold, but there is none", "placement.golds", "ending.won_by"
            )
    elif rules.arrows.count is not None and rules.arrows.count < (placement.count("wumpus") or 0):
        message = "the game is won by killing every wumpus, but there are too few arrows"
        raise RuleConflict(message, "arrows.count", "placement.wumpuses", "ending.won_by")


@lru_cache(256)  # rules are checked again whenever an option is set
def check_room(placement: Placement, size: Size) -> None:
    """Refuse a size that has no room for the start, or for all that is counted."""
    start = placement.start or START
    if not size.holds(start):
        message = f"the start, ({start[0] + 1},{start[1] + 1}), is outside a {size} board"
        raise RuleConflict(message, "placement.start", "placement.sizes")
    for index, thing in enumerate(placement.order):
        room = size.width * size.height - (not placement.has_room(thing, start, size, start))
        if thing == "pit" and placement.pits_in_square:
            room = min(size) ** 2 - (max(start) < min(size))
        rivals = [other for other in placement.order[:index] if not placement.may_share(thing, other)]
        room -= sum(placement.count(other) or 0 for other in rivals)
        if (count := placement.count(thing)) and count > room:
            things = f"the {thing}" if count == 1 else f"{count} {PLURALS[thing]}"
            message = f"a {size} board has no room for {things}"
            raise RuleConflict(
                message, COUNT_KEYS[thing], "placement.sizes", *map(COUNT_KEYS.__getitem__, rivals)
            )
