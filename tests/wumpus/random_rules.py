"""Random rule sets, and every world that each can make."""

from dataclasses import replace
from itertools import combinations
from math import comb
from random import Random

from fogwalk.core.errors import InputError
from fogwalk.core.grid import HEADINGS, Size
from fogwalk.wumpus.rules.cave import CaveRules
from fogwalk.wumpus.rules.variant import Arrows, Ending, Movement, Placement, Scoring, Sensors
from fogwalk.wumpus.rules.world import Board
from tests.wumpus.oracle import chance_of, subsets

TINY = [Size(3, 2), Size(2, 3), Size(2, 2), Size(5, 1)]


def random_rules(seed, sizes=TINY, moving=(0,)):
    random = Random(seed)
    while True:
        try:
            return _draw(random, sizes, random.choice(moving))
        except InputError:  # an impossible combination
            continue


def _draw(random, sizes, moves_every):
    def often():
        return random.random() < 0.7

    def sometimes(*values):
        return None if often() else random.choice(values)

    size_told = often()
    chosen = random.sample(sizes, 1 if size_told else min(2, len(sizes)))
    placement = Placement(
        sizes=tuple((size, random.randint(1, 3)) for size in chosen),
        start=random.choice([(0, 0), (0, 0), (1, 0), None]),
        wumpuses=random.choice([0, 1, 1, 2, 2, 3]),
        golds=random.choice([1, 1, 2]),
        pit_count=random.choice([None, None, 0, 1, 2]),
        wumpus_chance=sometimes(None, 0.2),
        gold_chance=sometimes(None, 0.3),
        wumpus_in_pit=often(),
        gold_in_pit=often(),
        gold_with_wumpus=often(),
        gold_on_start=not often(),
        pits_in_square=random.random() < 0.1,
    )
    return CaveRules(
        "random",
        pits=random.choice([0.1, 0.25]),
        placement=placement,
        movement=Movement(
            random.choice(HEADINGS), often(), moves_every, random.choice(["illegal", "offered"])
        ),
        sensors=Sensors(
            size_told=size_told,
            bump=often(),
            scream=often(),
            death_told=random.random() < 0.15,
            corpse_smells=random.random() < 0.5,
            stench_on_wumpus=often(),
        ),
        arrows=Arrows(random.choice([0, 1, 2, None]), sometimes(1, 2)),
        scoring=Scoring(move=random.choice([0, -3]), shot=random.choice([-10, -100]), pit=-200),
        ending=random.choice(
            [
                Ending(),
                Ending(),
                Ending(can_leave=False, won_by="any gold", max_actions=40),
                Ending(won_by="all gold", max_actions=60),
                Ending(won_by="all gold and wumpuses"),
            ]
        ),
    )


def endless(rules):
    """The same rules with no early win, as the odds do not count a game's going on as a clue."""
    return replace(rules, ending=Ending())


def all_boards(rules, start):
    """Each board with this start that the generator can make, with a weight in proportion to its chance."""
    placement = rules.placement
    for size, weight in placement.sizes:
        if not size.holds(start):
            continue
        partial = [({}, weight if placement.start else weight / (size.width * size.height))]
        for thing in placement.order:
            partial = [
                (placed | {thing: cells}, before * chance)
                for placed, before in partial
                for cells, chance in _placings(rules, thing, size, start, placed)
            ]
        for placed, chance in partial:
            yield Board(size, placed["pit"], placed["wumpus"], placed["gold"], start), chance


def _placings(rules, thing, size, start, placed):
    placement = rules.placement
    filled = {cell for other in placed if not placement.may_share(thing, other) for cell in placed[other]}
    cells = [c for c in size.cells() if placement.has_room(thing, c, size, start) and c not in filled]
    if (count := placement.count(thing)) is None:
        return [(some, chance_of(some, cells, rules.chance(thing, size))) for some in subsets(cells)]
    return [(frozenset(some), 1 / comb(len(cells), count)) for some in combinations(cells, count)]
