"""The robot's board and its map, for a batch."""

from fogwalk.rl.kernels.boards import BoardGames, Rewards, Terms, generate_robot_boards
from fogwalk.rl.kernels.dice import Packed, lean
from fogwalk.rl.kernels.games import (
    DX,
    DY,
    PLAYING,
    TERMINATED,
    TRUNCATED,
    WAIT,
    Array,
    Step,
    game_record,
    report,
)

FIRST_SHOT, STOP = 4, 8  # four moves come first, then four shots
BREEZE, STENCH, GLITTER, PICKED_UP = range(4)
HERE, VISITED, BREEZY, SMELLY, GLITTERING, OUTSIDE, SHOT, ARROW, GOLD, KILLED = range(10)


class Robots(BoardGames):
    GAME = game_record(reading="u1", has_arrow="?", has_gold="?", wumpus_alive="?")

    def generate(self) -> None:
        generate_robot_boards(self.games, self.worlds, self.grids, float(self.rules.pits))

    def play(self, actions: Array, step: Step) -> None:
        _play(self.games, self.worlds, self.grids, self.terms, actions, step)

    def remember(self, actions: Array, maps: Array) -> None:
        _remember(self.games, self.worlds, actions, self.percepts, maps)


@lean
def _play(games: Packed, boards: Packed, pits: Array, terms: Terms, actions: Array, step: Step) -> None:
    action_rewards, events, last_steps, _, _ = terms
    for row in range(len(games)):
        game, reward = games[row], 0.0
        board = boards[game.world]
        if game.due:
            game.x = game.y = game.steps = 0
            game.has_arrow, game.has_gold, game.wumpus_alive = True, False, True
            game.ending = PLAYING
            _sense(game, board, pits)
        elif actions[row] != WAIT:
            reward = action_rewards[actions[row]] + _act(game, board, pits, actions[row], events)
            _sense(game, board, pits)
            game.steps += 1
            if game.steps >= last_steps[board.height, board.width] and game.ending == PLAYING:
                game.ending = TRUNCATED
        for sense in range(4):
            step.observations[row, sense] = game.reading >> sense & 1
        report(game, reward, step, row)


@lean
def _act(game: Packed, board: Packed, pits: Array, action: int, events: Rewards) -> float:
    """The points won or lost, beside the action's own."""
    x, y = game.x + DX[action & 3], game.y + DY[action & 3]
    meets_wumpus = game.wumpus_alive and x == board.wumpus_x and y == board.wumpus_y
    if action == STOP:
        game.ending = TERMINATED if game.x == game.y == 0 else PLAYING
        return 0.0
    if action >= FIRST_SHOT:
        game.wumpus_alive &= not (game.has_arrow and meets_wumpus)
        game.has_arrow = False
        return 0.0
    on_board = 0 <= x < board.width and 0 <= y < board.height
    if on_board:
        game.x, game.y = x, y
    if not on_board or meets_wumpus or pits[game.world, y + 1, x + 1]:
        game.ending = TERMINATED
        return events.death
    if x == y == 0 and game.has_gold:
        game.ending = TERMINATED
        return events.gold
    return 0.0


@lean
def _sense(game: Packed, board: Packed, pits: Array) -> None:
    world, x, y = game.world, game.x, game.y
    to_gold = -1 if game.has_gold else abs(x - board.gold_x) + abs(y - board.gold_y)
    stench = game.wumpus_alive and abs(x - board.wumpus_x) + abs(y - board.wumpus_y) <= 1
    sides = pits[world, y + 1, x] | pits[world, y + 1, x + 2]
    breeze = sides | pits[world, y, x + 1] | pits[world, y + 2, x + 1]
    game.reading = (
        breeze << BREEZE | stench << STENCH | (to_gold == 1) << GLITTER | (to_gold == 0) << PICKED_UP
    )
    game.has_gold |= to_gold == 0


@lean
def _remember(games: Packed, boards: Packed, actions: Array, readings: Array, maps: Array) -> None:
    for row in range(len(games)):
        game, planes = games[row], maps[row]
        x, y, board = game.x, game.y, boards[game.world]
        if game.steps == 0:
            planes[:] = 0
            planes[ARROW] = planes[OUTSIDE, board.height :] = planes[OUTSIDE, :, board.width :] = 1
        if planes[ARROW, 0, 0] and not game.has_arrow:
            planes[ARROW], planes[KILLED] = 0, planes[SMELLY, y, x] > readings[row, STENCH]
            across, up = x + DX[actions[row] & 3], y + DY[actions[row] & 3]
            if 0 <= across < board.width and 0 <= up < board.height:
                planes[SHOT, up, across] = 1
        if readings[row, PICKED_UP]:
            planes[GOLD] = 1
        planes[HERE] = 0
        planes[HERE, y, x] = planes[VISITED, y, x] = 1
        planes[BREEZY, y, x] = readings[row, BREEZE]
        planes[SMELLY, y, x] |= readings[row, STENCH]
        planes[GLITTERING, y, x] |= readings[row, GLITTER]
