"""Wumpus boards and rules, packed, and the generators of the cave and the robot, draw for draw."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from fogwalk.core.grid import Size
from fogwalk.rl.kernels.dice import Packed, below, chance, lean
from fogwalk.rl.kernels.games import Array, Batch, PackedWorlds
from fogwalk.rl.task import Task
from fogwalk.wumpus.rules.world import Board

NOWHERE = (-9, -9)  # for a board with no wumpus or no gold: too far to sense, and in line with no cell


class Rewards(NamedTuple):
    """What each event adds to the score, on top of its action."""

    shot: float
    kill: float
    pickup: float
    gold: float
    leave: float
    death: float


class Terms(NamedTuple):
    """The values of the rules that the kernels play by."""

    action_rewards: Array
    events: Rewards
    last_steps: Array  # of a game, at `[height, width]` of its board
    least_score: float
    lair_smells: bool


class BoardGames(Batch):
    """A board's grid has a 1 at `[y + 1, x + 1]` for each pit."""

    WORLD = np.dtype(
        [(name, "i1") for name in ("width", "height", "wumpus_x", "wumpus_y", "gold_x", "gold_y")]
    )

    def __init__(self, task: Task, given: PackedWorlds | None, count: int, limit: int) -> None:
        super().__init__(task, given, count, limit)
        scoring, ending = self.rules.scoring, self.rules.ending
        events = Rewards(*(float(getattr(scoring, event)) for event in Rewards._fields))
        action_rewards = np.array([scoring.of_action(action) for action in task.actions], float)
        heights, widths = range(task.largest.height + 1), range(task.largest.width + 1)
        last_steps = [[min(ending.action_limit(Size(w, h)) or limit, limit) for w in widths] for h in heights]
        least_score = -np.inf if ending.min_score is None else float(ending.min_score)
        lair_smells = self.rules.sensors.stench_on_wumpus
        self.terms = Terms(action_rewards, events, np.array(last_steps), least_score, lair_smells)

    @classmethod
    def pack(cls, worlds: Sequence[Board], size: Size) -> PackedWorlds:
        boards, pits = cls.blank(len(worlds), size)
        for row, board in enumerate(worlds):
            boards[row] = (*board.size, *(board.wumpus or NOWHERE), *(board.gold or NOWHERE))
            for x, y in board.pits:
                pits[row, y + 1, x + 1] = 1
        return boards, pits


@lean
def generate_caves(
    games: Packed, boards: Packed, pits: Array, odds: float, square: bool, sizes: Array, weights: Array
) -> None:
    """`weights` are the running totals of the sizes' weights."""
    height, width = pits.shape[1] - 2, pits.shape[2] - 2
    for row in range(len(games)):
        game, board = games[row], boards[row]
        if not game.due:
            continue
        if len(sizes) > 1:
            pick, draw = 0, chance(game) * weights[-1]
            while pick < len(weights) - 1 and weights[pick] <= draw:
                pick += 1
            width, height = sizes[pick, 0], sizes[pick, 1]
            pits[row] = 0
        side = min(width, height) if square else max(width, height)
        for y in range(min(height, side)):
            for x in range(y == 0, min(width, side)):
                pits[row, y + 1, x + 1] = chance(game) < odds
        board.width, board.height = width, height
        board.wumpus_y, board.wumpus_x = divmod(1 + below(game, width * height - 1), width)
        board.gold_y, board.gold_x = divmod(1 + below(game, width * height - 1), width)


@lean
def generate_robot_boards(games: Packed, boards: Packed, pits: Array, odds: float) -> None:
    height, width = pits.shape[1] - 2, pits.shape[2] - 2
    for row in range(len(games)):
        game, board = games[row], boards[row]
        if not game.due:
            continue
        wumpus, gold = 1 + below(game, width * height - 1), 1 + below(game, width * height - 2)
        gold += gold >= wumpus
        for y in range(height):
            for x in range(y == 0, width):
                cell = y * width + x
                pits[row, y + 1, x + 1] = cell != wumpus and cell != gold and chance(game) < odds
        board.width, board.height = width, height
        board.wumpus_y, board.wumpus_x = divmod(wumpus, width)
        board.gold_y, board.gold_x = divmod(gold, width)
