"""The smallest world on which a bot still dies or crashes in the same way."""

from fogwalk.arena.match import Match, play_each
from fogwalk.core.game import Outcome
from fogwalk.core.record import Record
from fogwalk.core.world_source import WorldSource

ATTEMPTS = 300
SLOW_ATTEMPT = 50  # what a game that times out counts for


def failure(record: Record) -> tuple[str, str] | None:
    """What went wrong: a death, or a fault's name and place. The rest may vary with the world."""
    if fault := record.fault:
        return fault.name, fault.detail.partition(": ")[0] if fault.name == "crashed" else ""
    return ("died", "") if record.outcome is Outcome.DIED else None


def shrink(match: Match, record: Record) -> Record | None:
    """The failure on a world that no one step can simplify. None if a fresh bot does not repeat it."""
    wanted, budget = failure(record), ATTEMPTS

    def attempt(world: object) -> Record | None:
        nonlocal budget
        (played,) = play_each(match, [WorldSource(record.name, record.seed or 0, world)])
        found = failure(played.record)
        budget -= SLOW_ATTEMPT if found and found[0] == "timed out" else 1
        return played.record if found == wanted else None

    smallest = attempt(record.world)
    while smallest:
        attempts = (attempt(world) for world in match.rules.smaller(smallest.world) if budget > 0)
        if (smaller := next(filter(None, attempts), None)) is None:
            break
        smallest = smaller
    return smallest
