"""The textbook's cave at any costs, and its map, for a batch."""

from typing import Any

import numpy as np

from fogwalk.rl.kernels.boards import BoardGames, Rewards, Terms, generate_caves
from fogwalk.rl.kernels.dice import Packed, lean
from fogwalk.rl.kernels.games import (
    DX,
    DY,
    PLAYING,
    TERMINATED,
    TRUNCATED,
    WAIT,
    Array,
    PackedWorlds,
    Step,
    game_record,
    report,
)
from fogwalk.rl.task import Task
from fogwalk.rl.textbook import departures

FORWARD, LEFT, RIGHT, SHOOT, GRAB, CLIMB = range(6)
NORTH, EAST = range(2)
STENCH, BREEZE, GLITTER, BUMP, SCREAM = range(5)
VISITED, BREEZY, SMELLY, GLITTERING, OUTSIDE, SHOT, ARROW, GOLD, KILLED = range(4, 13)  # after the headings


class Caves(BoardGames):
    GAME = game_record(
        heading="u1", percept="u1", has_arrow="?", has_gold="?", wumpus_alive="?", score="f8", last_step="i8"
    )

    def __init__(self, task: Task, given: PackedWorlds | None, count: int, limit: int) -> None:
        super().__init__(task, given, count, limit)
        rules = self.rules
        sizes, weights = zip(*([(rules.size, 1)] if rules.size else rules.placement.sizes), strict=True)
        self.sizes, self.weights = np.array(sizes), np.cumsum(weights, dtype=float)

    @classmethod
    def unplayed(cls, rules: Any) -> list[str]:
        return departures(rules, also_free=("move", "turn", *Rewards._fields))

    def generate(self) -> None:
        odds, square = float(self.rules.pits), self.rules.placement.pits_in_square
        generate_caves(self.games, self.worlds, self.grids, odds, square, self.sizes, self.weights)

    def play(self, actions: Array, step: Step) -> None:
        _play(self.games, self.worlds, self.grids, self.terms, actions, step)

    def remember(self, actions: Array, maps: Array) -> None:
        _remember(self.games, self.worlds, self.rules.sensors.size_told, self.percepts, maps)


@lean
def _play(games: Packed, boards: Packed, pits: Array, terms: Terms, actions: Array, step: Step) -> None:
    action_rewards, events, last_steps, least_score, lair_smells = terms
    for row in range(len(games)):
        game, action = games[row], actions[row]
        board, reward = boards[game.world], 0.0
        if game.due:
            game.x, game.y, game.heading, game.steps, game.ending, game.score = 0, 0, EAST, 0, PLAYING, 0.0
            game.has_arrow, game.has_gold, game.wumpus_alive = True, False, True
            game.last_step = last_steps[board.height, board.width]
            _sense(game, board, pits, lair_smells)
        elif action != WAIT:
            reward = action_rewards[action] + _act(game, board, pits, action, events, lair_smells)
            game.steps += 1
            game.score += reward
            if ((game.steps >= game.last_step) | (game.score < least_score)) & (game.ending == PLAYING):
                game.ending = TRUNCATED
        percept = game.percept
        for sense in range(5):
            step.observations[row, sense] = percept >> sense & 1
        report(game, reward, step, row)


@lean
def _act(game: Packed, board: Packed, pits: Array, action: int, events: Rewards, lair_smells: bool) -> float:
    """The points won or lost, beside the action's own."""
    game.percept &= ~(1 << BUMP | 1 << SCREAM)
    game.heading = (game.heading + (action == RIGHT) - (action == LEFT)) & 3
    if action == FORWARD:
        return events.death * _walk(game, board, pits, lair_smells)
    if (action == SHOOT) & game.has_arrow:
        _shoot(game, board)
        return events.shot + events.kill * (not game.wumpus_alive)
    if (action == CLIMB) & (game.x | game.y == 0):
        game.ending = TERMINATED
        return events.leave + events.gold * int(game.has_gold)
    if (action == GRAB) & (game.percept >> GLITTER):
        game.has_gold = True
        game.percept ^= 1 << GLITTER
        return events.pickup
    return 0.0


@lean
def _walk(game: Packed, board: Packed, pits: Array, lair_smells: bool) -> int:
    """Returns 1 for a death. It has no branch, since a processor could foresee neither a bump nor a death."""
    dx, dy = DX[game.heading], DY[game.heading]
    x, y = game.x + dx, game.y + dy
    inside = (x >= 0) & (x < board.width) & (y >= 0) & (y < board.height)
    game.x, game.y = game.x + inside * dx, game.y + inside * dy
    _sense(game, board, pits, lair_smells)
    game.percept |= (1 - inside) << BUMP
    eaten = game.wumpus_alive & (game.x == board.wumpus_x) & (game.y == board.wumpus_y)
    dies = eaten | (pits[game.world, game.y + 1, game.x + 1] > 0)
    game.ending = TERMINATED * dies
    return int(dies)


@lean
def _shoot(game: Packed, board: Packed) -> None:
    across, up = board.wumpus_x - game.x, board.wumpus_y - game.y
    hit = DX[game.heading] * across + DY[game.heading] * up == abs(across) + abs(up)
    game.has_arrow, game.wumpus_alive = False, not hit
    game.percept |= hit << SCREAM | (across == up == 0) << STENCH


@lean
def _sense(game: Packed, board: Packed, pits: Array, lair_smells: bool) -> None:
    world, x, y = game.world, game.x, game.y
    to_wumpus = abs(x - board.wumpus_x) + abs(y - board.wumpus_y)
    stench = to_wumpus == 1 if to_wumpus else lair_smells or not game.wumpus_alive
    sides = pits[world, y + 1, x] | pits[world, y + 1, x + 2]
    breeze = sides | pits[world, y, x + 1] | pits[world, y + 2, x + 1]
    glitter = (x == board.gold_x) & (y == board.gold_y) & (not game.has_gold)
    game.percept = stench << STENCH | breeze << BREEZE | glitter << GLITTER


@lean
def _remember(games: Packed, boards: Packed, size_told: bool, percepts: Array, maps: Array) -> None:
    height, width = maps.shape[2:]
    for row in range(len(games)):
        game, planes = games[row], maps[row]
        x, y = game.x, game.y
        if game.steps == 0:
            planes[:] = 0
            planes[ARROW] = 1
            if size_told:
                board = boards[game.world]
                planes[OUTSIDE, board.height :] = planes[OUTSIDE, :, board.width :] = 1
        if planes[ARROW, 0, 0] and not game.has_arrow:
            planes[ARROW], planes[KILLED] = 0, percepts[row, SCREAM]
            across, up = x + DX[game.heading], y + DY[game.heading]
            while 0 <= across < width and 0 <= up < height:
                planes[SHOT, up, across] = 1
                across, up = across + DX[game.heading], up + DY[game.heading]
        if percepts[row, BUMP] and game.heading == EAST:
            planes[OUTSIDE, :, x + 1 :] = 1
        if percepts[row, BUMP] and game.heading == NORTH:
            planes[OUTSIDE, y + 1 :] = 1
        if game.has_gold:
            planes[GOLD] = 1
        planes[:VISITED] = 0
        planes[game.heading, y, x] = planes[VISITED, y, x] = 1
        planes[BREEZY, y, x] = percepts[row, BREEZE]
        planes[SMELLY, y, x] |= percepts[row, STENCH]
        planes[GLITTERING, y, x] = percepts[row, GLITTER]
