"""`wumpus/cave.py` and its map, for a batch."""

from fogwalk.rl.kernels.boards import BoardGames, generate_caves
from fogwalk.rl.kernels.dice import Packed, lean
from fogwalk.rl.kernels.games import DX, DY, PLAYING, TERMINATED, TRUNCATED, WAIT, Array, game_record
from fogwalk.wumpus.rules.cave import CLASSIC

PRIZE = int(CLASSIC.scoring.gold)
DEATH = int(-CLASSIC.scoring.death)

FORWARD, LEFT, RIGHT, SHOOT, GRAB, CLIMB = range(6)
NORTH, EAST = range(2)
STENCH, BREEZE, GLITTER, BUMP, SCREAM = range(5)
VISITED, BREEZY, SMELLY, GLITTERING, OUTSIDE, SHOT, ARROW, GOLD, KILLED = range(4, 13)  # after the headings
BY_AREA, BY_ACTIONS, BY_SCORE = range(3)


class Caves(BoardGames):
    GAME = game_record(heading="u1", percept="u1", has_arrow="?", has_gold="?", wumpus_alive="?")

    def generate(self) -> None:
        rules = self.rules
        mixed = len(rules.placement.sizes) > 1 and not rules.size
        generate_caves(
            self.games, self.worlds, self.grids, float(rules.pits), rules.placement.pits_in_square, mixed
        )

    def play(self, actions: Array, *results: Array) -> None:
        rules = self.rules
        ends_by = ("by area", 1000, None).index(rules.ending.max_actions)
        settings = int(-rules.scoring.shot), rules.sensors.stench_on_wumpus, ends_by, self.limit
        _play(self.games, self.worlds, self.grids, *settings, actions, *results)

    def remember(self, actions: Array, maps: Array) -> None:
        _remember(self.games, self.worlds, self.rules.sensors.size_told, self.percepts, maps)


@lean
def _play(
    games: Packed,
    boards: Packed,
    pits: Array,
    arrow_cost: int,
    lair_smells: bool,
    ends_by: int,
    limit: int,
    actions: Array,
    percepts: Array,
    rewards: Array,
    terminated: Array,
    truncated: Array,
) -> None:
    for row in range(len(games)):
        game, action = games[row], actions[row]
        board, reward = boards[game.world], 0
        if game.due:
            game.x, game.y, game.heading, game.steps, game.ending = 0, 0, EAST, 0, PLAYING
            game.has_arrow, game.has_gold, game.wumpus_alive = True, False, True
            _sense(game, board, pits, lair_smells)
        elif action != WAIT:
            reward = _act(game, board, pits, action, arrow_cost, lair_smells) - 1
            game.steps += 1
            is_spent = game.steps >= limit or _is_spent(game, board, arrow_cost, ends_by)
            if is_spent and game.ending == PLAYING:
                game.ending = TRUNCATED
        ending, percept = game.ending, game.percept
        for sense in range(5):
            percepts[row, sense] = percept >> sense & 1
        rewards[row], terminated[row], truncated[row] = reward, ending == TERMINATED, ending == TRUNCATED
        game.due = ending != PLAYING


@lean
def _act(game: Packed, board: Packed, pits: Array, action: int, arrow_cost: int, lair_smells: bool) -> int:
    """The points won or lost, beside the one that every action costs."""
    game.percept &= ~(1 << BUMP | 1 << SCREAM)
    game.heading = (game.heading + (action == RIGHT) - (action == LEFT)) & 3
    if action == FORWARD:
        return _walk(game, board, pits, lair_smells)
    if (action == SHOOT) & game.has_arrow:
        _shoot(game, board)
        return -arrow_cost
    if (action == CLIMB) & (game.x | game.y == 0):
        game.ending = TERMINATED
        return PRIZE * int(game.has_gold)
    if (action == GRAB) & (game.percept >> GLITTER):
        game.has_gold = True
        game.percept ^= 1 << GLITTER
    return 0


@lean
def _walk(game: Packed, board: Packed, pits: Array, lair_smells: bool) -> int:
    """Without a branch, since a processor could foresee neither a bump nor a death."""
    dx, dy = DX[game.heading], DY[game.heading]
    x, y = game.x + dx, game.y + dy
    inside = (x >= 0) & (x < board.width) & (y >= 0) & (y < board.height)
    game.x, game.y = game.x + inside * dx, game.y + inside * dy
    _sense(game, board, pits, lair_smells)
    game.percept |= (1 - inside) << BUMP
    eaten = game.wumpus_alive & (game.x == board.wumpus_x) & (game.y == board.wumpus_y)
    dies = eaten | (pits[game.world, game.y + 1, game.x + 1] > 0)
    game.ending = TERMINATED * dies
    return -DEATH * int(dies)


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
def _is_spent(game: Packed, board: Packed, arrow_cost: int, ends_by: int) -> bool:
    if game.steps + arrow_cost < 1000:
        return False
    if ends_by == BY_SCORE:
        return bool(game.steps + arrow_cost * (not game.has_arrow) > 1000)
    most = 1000 if ends_by == BY_ACTIONS else max(1000, 20 * board.width * board.height)
    return bool(game.steps >= most)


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
