"""The smallest world on which a bot still goes wrong in the same way."""

from collections.abc import Callable

from fogwalk.arena.match import Match, Played, play_each
from fogwalk.core.game import Outcome
from fogwalk.core.record import Record
from fogwalk.core.world_source import WorldSource

ATTEMPTS = 300
SLOW_ATTEMPT = 50  # what a game that times out counts for
AUDITED_STEPS = 100  # an audited game counts once more for each so many steps


def failure(record: Record) -> tuple[str, str] | None:
    """What went wrong: a death, or a fault's name and place. The rest may vary with the world."""
    if fault := record.fault:
        return fault.name, fault.detail.partition(": ")[0] if fault.name == "crashed" else ""
    return ("died", "") if record.outcome is Outcome.DIED else None


def shrink_failure(match: Match, record: Record) -> Record | None:
    played = shrink(match, record, lambda each: failure(each.record) == failure(record))
    return played and played.record


def shrink(match: Match, record: Record, goes_wrong: Callable[[Played], bool]) -> Played | None:
    """The game on a world that no one step can simplify. None if a fresh bot does not go wrong again."""
    budget = ATTEMPTS

    def attempt(world: object) -> Played | None:
        nonlocal budget
        (played,) = play_each(match, [WorldSource(record.name, record.seed or 0, world)])
        fault = played.record.fault
        budget -= SLOW_ATTEMPT if fault and fault.name == "timed out" else 1
        if match.audited:
            budget -= played.record.steps // AUDITED_STEPS
        return played if goes_wrong(played) else None

    smallest = attempt(record.world)
    while smallest:
        attempts = (attempt(world) for world in match.rules.smaller(smallest.record.world) if budget > 0)
        if (smaller := next(filter(None, attempts), None)) is None:
            break
        smallest = smaller
    return smallest
