"""Many games, in order, with the same results however many workers share them."""

import math
import time
from collections import Counter
from collections.abc import Iterator
from itertools import chain

from fogwalk.arena.bots import is_isolated, kind_of
from fogwalk.arena.match import Block, Match, Played, forfeit_each, play_each
from fogwalk.arena.workers import Workers
from fogwalk.core.bot import BotFault
from fogwalk.core.deal import Deals

WARM_UP_SECONDS = 0.5  # a run this short is over before workers could have started
BLOCK_SECONDS = 0.25
PROBES = 20


def play_games(match: Match, deals: Deals, workers: Workers) -> Iterator[Played]:
    if fault := hopeless(match, deals, workers if workers.is_remote else None):
        yield from forfeit_each(match, deals, fault)
        return
    done, size = 0, fixed_block_size(deals)
    if not workers.is_remote:
        if all(kind_of(bot)[0] == "built-in" for bot in match.bots):
            # These carry nothing from game to game, so blocks may be cut to suit their speed.
            began = time.perf_counter()
            for done, played in enumerate(play_each(match, deals), 1):
                yield played
                if done == 1:
                    began = time.perf_counter()  # the first game may have had to compile
                elif workers.count > 1 and (spent := time.perf_counter() - began) > WARM_UP_SECONDS:
                    size = math.ceil(done / spent * BLOCK_SECONDS)
                    break
        elif workers.count == 1 or len(deals) <= size:
            for block in blocks(match, deals, size):
                yield from play_each(*block)
            return
    yield from chain.from_iterable(workers.play(blocks(match, deals, size, done)))


def fixed_block_size(deals: Deals) -> int:
    """It depends on the games alone, so a bot that remembers earlier games always remembers the same ones."""
    games = min(1000, max(25, len(deals) // 10, min(250, math.ceil(len(deals) / 4))))
    return math.ceil(games / deals.tries) * deals.tries


def blocks(match: Match, deals: Deals, size: int, first: int = 0) -> Iterator[Block]:
    for start in range(first, len(deals), size):
        yield Block(match, [deals[index] for index in range(start, min(start + size, len(deals)))])


def hopeless(match: Match, deals: Deals, workers: Workers | None) -> BotFault | None:
    """The fault to give up with, if an isolated bot faults on worlds taken from all over the run.

    With no workers, it is tried in this process.
    """
    if len(match.bots) > 1 or not is_isolated(match.bots[0]) or len(deals) <= PROBES:
        return None
    # In this order every first few are spread out too, as a bot that times out is tried on only a few.
    sample = Block(match, [deals[(7 * probe % PROBES) * len(deals) // PROBES] for probe in range(PROBES)])
    faulted = workers.submit(_until_one_works, sample).result() if workers else _until_one_works(sample)
    faults = [played.record.fault for played in faulted if played.record.fault]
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
        if fault is None or time_outs == 5:
            break
    return games
