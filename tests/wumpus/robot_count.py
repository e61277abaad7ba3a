"""Exact chances on the robot's generated boards: what a bot wins, and the most that can be won with no risk.

The search for the most shares no code with the rules or the reasoning. It sorts boards by their readings.
"""

from collections import Counter, defaultdict
from fractions import Fraction
from itertools import combinations, permutations

import numpy as np

from fogwalk import play
from fogwalk.wumpus.rules.robot import ROBOT
from fogwalk.wumpus.rules.world import Board


def every_board(size):
    cells = [cell for cell in size.cells() if cell != (0, 0)]
    for wumpus, gold in permutations(cells, 2):
        others = [cell for cell in cells if cell not in (wumpus, gold)]
        for count in range(len(others) + 1):
            for pits in combinations(others, count):
                yield Board(size, frozenset(pits), wumpus, gold)


def chance_of(boards_by_pit_count, size, pits):
    """That the generator makes one of these boards."""
    room, pit = size.width * size.height - 1, Fraction(str(pits))
    chance = sum(
        int(boards) * pit**count * (1 - pit) ** (room - 2 - count) for count, boards in boards_by_pit_count
    )
    return Fraction(chance, room * (room - 1))


def outcome_chances(bot, size, pits):
    """Every board is played out under the real rules.

    The bot must use no dice. Then the same readings always get the same action, so it is asked only once.
    """
    rules = ROBOT.with_options(size=size, pits=pits)
    tree = {}  # for each reading: the bot's action, and the tree of what follows
    counts = defaultdict(Counter)
    for board in every_board(size):
        game, branch = rules.start(board), tree
        while game.outcome is None:
            if game.percept not in branch:
                _add_game(tree, play(rules, bot, world=board))
            action, branch = branch[game.percept]
            game.step(action)
        counts[game.outcome][len(board.pits)] += 1
    return {str(outcome): chance_of(count.items(), size, pits) for outcome, count in counts.items()}


def _add_game(tree, record):
    assert not record.faults
    for action, game in zip(record.actions, record.replay(), strict=False):
        known, tree = tree.setdefault(game.percept, (action, {}))
        assert known == action, "the same readings got another action"


def most_without_risk(size, pits):
    """Tries every shot at every standstill. Until then, nothing is lost by entering each safe cell.

    A set of cells is a bit mask, and a set of boards is an array with a row each for pits, wumpus and gold.
    """
    bit = {cell: 1 << number for number, cell in enumerate(sorted(size.cells()))}
    around = {bit[cell]: sum(bit[near] for near in size.around(cell)) for cell in bit}

    def enter(boards, visited, shot_at, cell):
        has_gold = boards[2] == cell  # and the way home is known to be safe
        won = chance_of(enumerate(np.bincount(np.bitwise_count(boards[0, has_gold]))), size, pits)
        boards = boards[:, ~has_gold]
        breeze, wumpus_near, glitter = boards & around[cell] != 0
        readings = breeze + 2 * (wumpus_near & (boards[1] != shot_at)) + 4 * glitter
        return won + sum(best(boards[:, readings == r], visited | cell, shot_at) for r in set(readings))

    def best(boards, visited, shot_at):
        any_pit, any_wumpus, _ = map(int, np.bitwise_or.reduce(boards, axis=1))
        frontier = [cell for cell in around if around[cell] & visited and not cell & visited]
        for cell in frontier:
            if not cell & (any_pit | any_wumpus & ~shot_at):
                return enter(boards, visited, shot_at, cell)
        return 0 if shot_at else max((shoot(boards, visited, cell) for cell in frontier), default=0)

    def shoot(boards, visited, cell):
        hit = boards[1] == cell
        return sum(best(boards[:, part], visited, cell) for part in (hit, ~hit) if part.any())

    masks = np.arange(0, 1 << len(bit), 2)  # with no pit on the start, which is the lowest bit
    boards = [
        np.broadcast_arrays(masks[masks & (wumpus | gold) == 0], wumpus, gold)
        for wumpus, gold in permutations(list(around)[1:], 2)
    ]
    return enter(np.hstack(boards), 0, 0, bit[0, 0])
