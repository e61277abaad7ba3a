"""Many games, in order, with the same results however many workers share them."""

import math
import time
from collections import Counter
from collections.abc import Iterator

from fogwalk.arena.bots import is_isolated, kind_of
from fogwalk.arena.match import Block, Match, Played, forfeit_each, play_each
from fogwalk.arena.workers import Workers
from fogwalk.core.bot import BotFault
from fogwalk.core.world_source import Schedule

WARM_UP_SECONDS = 0.5  # a run this short is over before workers could have started
BLOCK_SECONDS = 0.25
TRIAL_GAMES = 20


def play_games(match: Match, schedule: Schedule, workers: Workers) -> Iterator[Played]:
    if fault := hopeless(match, schedule, workers if workers.is_remote else None):
        yield from forfeit_each(match, schedule, fault)
        return
    done, size = 0, fixed_block_size(schedule)
    if not workers.is_remote:
        if all(kind_of(bot)[0] == "built-in" for bot in match.bots):
            # These carry nothing from game to game, so blocks may be cut to suit their speed.
            began = time.perf_counter()
            for done, played in enumerate(play_each(match, schedule), 1):
                yield played
                if done == 1:
                    began = time.perf_counter()  # the first game may have had to compile
                elif workers.count > 1 and (spent := time.perf_counter() - began) > WARM_UP_SECONDS:
                    size = math.ceil(done / spent * BLOCK_SECONDS)
                    break
        elif workers.count == 1 or len(schedule) <= size:
            for block in blocks(match, schedule, size):
                yield from play_each(*block)
            return
    yield from workers.play_games(blocks(match, schedule, size, done))


def fixed_block_size(schedule: Schedule) -> int:
    """It depends on the games alone, so a bot that remembers earlier games always remembers the same ones."""
    games = min(1000, max(25, len(schedule) // 10, min(250, math.ceil(len(schedule) / 4))))
    return math.ceil(games / schedule.tries) * schedule.tries


def blocks(match: Match, schedule: Schedule, size: int, first: int = 0) -> Iterator[Block]:
    for start in range(first, len(schedule), size):
        yield Block(match, [schedule[index] for index in range(start, min(start + size, len(schedule)))])


def hopeless(match: Match, schedule: Schedule, workers: Workers | None) -> BotFault | None:
    """The fault to give up with, if an isolated bot faults on worlds taken from all over the run.

    With no workers, it is tried in this process.
    """
    if len(match.bots) > 1 or not is_isolated(match.bots[0]) or len(schedule) <= TRIAL_GAMES:
        return None
    # In this order every first few are spread out too, as a bot that times out is tried on only a few.
    shuffled = (7 * trial % TRIAL_GAMES for trial in range(TRIAL_GAMES))
    sample = Block(match, [schedule[trial * len(schedule) // TRIAL_GAMES] for trial in shuffled])
    faulted = workers.submit(_until_one_works, sample).result() if workers else _until_one_works(sample)
    faults = [record.fault for record, *_ in faulted if record.fault and record.outcome == "fault"]
    if len(faults) < len(faulted) or not faults:
        return None
    name = Counter(fault.name for fault in faults).most_common(1)[0][0]
    detail = next(fault.detail for fault in faults if fault.name == name)
    return BotFault(name, f"{detail}\n(given up on: it faulted on all {len(faults)} worlds tried)".strip())


def _until_one_works(block: Block) -> list[Played]:
    games: list[Played] = []
    time_outs = 0
    for played in play_each(*block):
        games.append(played)
        fault = played.record.fault
        time_outs += fault is not None and fault.name == "timed out"
        if played.record.outcome != "fault" or time_outs == 5:
            break
    return games
