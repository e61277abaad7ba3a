"""The cave expert's search, compiled: exact odds, a quick policy, and playouts that improve on it.

A set of cells is an integer in which (x, y) is bit 8y + x, so the search covers caves up to 7x7.
Tests hold `weigh` equal to the belief, and `follow` and `approach` equal to the game.
"""

from typing import Any, NamedTuple

import numpy as np

from fogwalk.core.compiled import kernel

SIDE, STRIDE = 7, 8
WINDOW = sum(1 << STRIDE * y + x for x in range(SIDE) for y in range(SIDE))
HOME = 1
NORTH, EAST, SOUTH, WEST = range(4)
ANY_WAY = 0b1111  # a set of headings
STEP, SHOOT, LEAVE = range(3)
PRIZE = DEATH = 1000.0
EVEN_ODDS = PRIZE / (PRIZE + DEATH)  # not even certain gold pays for this chance of death
GOLDEN_RATIO = 0.6180339887498949  # its multiples spread evenly between 0 and 1

Array = np.ndarray[Any, Any]
CAVE = np.dtype([("prior", "f8"), ("cells", "i8"), ("pitted", "i8")])  # pitted: where pits can be
ODDS = np.dtype([(name, "f8") for name in ("pit", "death", "step", "shot")])  # and the worth of each

helper = kernel(cache=False, no_cfunc_wrapper=True)


class Model(NamedTuple):
    """How caves are made. Those with the same `pitted` stand together, as they share their pit odds."""

    caves: Array
    pits: float
    arrow_cost: float


class Position(NamedTuple):
    """What is known while the gold is still to be found."""

    cell: int
    heading: int
    visited: int
    breezy: int
    pitless: int
    lairs: int  # where the wumpus may be, dead or alive
    walls: int
    alive: bool  # the wumpus
    armed: bool


class Plan(NamedTuple):
    """Walk over visited cells until facing the target, then step or shoot; or walk home and leave."""

    kind: int
    target: int
    heading: int
    actions: int


class World(NamedTuple):
    """A guess at the truth. It has no gold: a playout earns its share of it in each new cell."""

    cells: int
    pits: int
    wumpus: int


class Effort(NamedTuple):
    """A search's budget, in playouts for each plan."""

    first: int
    most: int
    tolerance: float  # points that are not worth telling apart


RISKY = Effort(first=48, most=1024, tolerance=0.5)
ROUTINE = Effort(first=24, most=96, tolerance=0.03)
CONFIDENCE = 2.2  # standard errors by which a plan must trail to be dropped


# Sets of cells


@helper
def count(cells: int) -> int:
    total = 0
    while cells:
        cells &= cells - 1
        total += 1
    return total


@helper
def lowest(cells: int) -> int:
    """The bit number of the first cell."""
    return count((cells & -cells) - 1)


@helper
def beside(cells: int) -> int:
    return (cells << 1 | cells >> 1 | cells << STRIDE | cells >> STRIDE) & WINDOW


@helper
def ahead(cells: int, heading: int) -> int:
    shift = 1 if heading in (EAST, WEST) else STRIDE
    return (cells << shift if heading in (NORTH, EAST) else cells >> shift) & WINDOW


@helper
def ray(cell: int, heading: int) -> int:
    line = 0
    while cell:
        line, cell = line | cell, ahead(cell, heading)
    return line


@helper
def flood(cells: int, within: int) -> int:
    while beside(cells) & within & ~cells:
        cells |= beside(cells) & within
    return cells


# The rules


@helper
def frontier(at: Position) -> int:
    return beside(at.visited) & ~at.visited & ~at.walls


@helper
def safe_cells(at: Position) -> int:
    return frontier(at) & at.pitless & ~(at.lairs * at.alive)


@helper
def approach(at: Position, targets: int, ways: int) -> Plan:
    """The cheapest step into a target, heading one of these ways. It tracks the cells for each heading."""
    north, east = at.cell * (at.heading == NORTH), at.cell * (at.heading == EAST)
    south, west = at.cell * (at.heading == SOUTH), at.cell * (at.heading == WEST)
    actions = 1
    while True:
        moved = north << STRIDE, east << 1, south >> STRIDE, west >> 1
        for heading in (WEST, SOUTH, EAST, NORTH):
            entered = moved[heading] & targets
            if entered and ways >> heading & 1:
                return Plan(STEP, entered & -entered, heading, actions)
        upright, level = north | south, east | west
        north, south = north | level | moved[NORTH] & at.visited, south | level | moved[SOUTH] & at.visited
        east, west = east | upright | moved[EAST] & at.visited, west | upright | moved[WEST] & at.visited
        actions += 1


@helper
def leave(at: Position) -> Plan:
    walk = 0 if at.cell == HOME else approach(at, HOME, ANY_WAY).actions
    return Plan(LEAVE, HOME, SOUTH, walk + 1)


@helper
def follow(at: Position, plan: Plan, world: World) -> Position:
    """The position after a shot, a bump, or a step that was survived."""
    _, _, visited, breezy, pitless, lairs, walls, alive, armed = at
    heading = plan.heading
    cell = ahead(plan.target, (heading + 2) % 4)
    if plan.kind == SHOOT:
        flight = ray(plan.target, heading)
        alive, armed = not flight & world.wumpus, False
        lairs &= ~flight if alive else flight
    elif plan.target & world.cells:
        cell = plan.target
        near = cell | beside(cell)
        visited |= cell
        breezy |= cell if near & world.pits else 0
        pitless |= cell if near & world.pits else near
        lairs &= (near if near & world.wumpus else ~near) & ~(cell * alive)
    else:
        walls |= ray(plan.target, (heading + 1) % 4) | ray(plan.target, (heading + 3) % 4)
    return Position(cell, heading, visited, breezy, pitless, lairs, walls, alive, armed)


# The odds


@helper
def narrow(at: Position, model: Model) -> Position:
    """With the walls, and the cells without pits, on which all the caves that still fit agree."""
    cells = pitted = 0
    for cave in model.caves:
        if not (at.visited & ~cave.cells or at.walls & cave.cells):
            cells, pitted = cells | cave.cells, pitted | cave.pitted
    pitless, walls = at.pitless | WINDOW & ~pitted, WINDOW & ~cells
    return Position(at.cell, at.heading, at.visited, at.breezy, pitless, at.lairs, walls, at.alive, at.armed)


@helper
def suspects(at: Position, pitted: int) -> tuple[int, int, int]:
    """The certain pits, the other cells that may be pits, and the breezes that are still to explain."""
    maybe = pitted & ~at.pitless
    north, east, south, west = maybe >> STRIDE, maybe >> 1, maybe << STRIDE, maybe << 1
    beside_several = north & east | south & west | (north | east) & (south | west)
    certain = beside(at.breezy & ~beside_several) & maybe
    return certain, maybe & ~certain, at.breezy & ~beside(certain)


@helper
def cluster(unexplained: int, maybe: int) -> tuple[int, int]:
    """Some breezes and their suspects, which have no bearing on any others."""
    breezes = unexplained & -unexplained
    while beside(beside(breezes) & maybe) & unexplained & ~breezes:
        breezes |= beside(beside(breezes) & maybe) & unexplained
    return breezes, beside(breezes) & maybe


@helper
def chance_of(pits: int, cells: int, breezes: int, p: float) -> float:
    """That just these of the cells are pits, if that explains the breezes."""
    return 0.0 if breezes & ~beside(pits) else p ** count(pits) * (1 - p) ** count(cells & ~pits)


@helper
def weigh_pits(at: Position, pitted: int, p: float, odds: Array) -> float:
    """Fill in each cell's chance of a pit. The result is the chance of all that was felt."""
    certain, maybe, unexplained = suspects(at, pitted)
    free = maybe & ~beside(unexplained)
    for i in range(len(odds)):
        odds[i].pit = p * (free >> i & 1) + (certain >> i & 1)
    likelihood = p ** count(certain) * (1 - p) ** count(pitted & at.pitless)
    while unexplained:
        breezes, cells = cluster(unexplained, maybe)
        unexplained &= ~breezes
        total, pits = 0.0, cells
        while pits:  # each subset of the cells
            chance = chance_of(pits, cells, breezes, p)
            total, rest = total + chance, pits if chance else 0
            while rest:
                odds[lowest(rest)].pit += chance
                rest &= rest - 1
            pits = pits - 1 & cells
        likelihood *= total
        while cells and total:
            odds[lowest(cells)].pit /= total
            cells &= cells - 1
    return likelihood


@helper
def prospect(cell: int, unknown: int, pitted: int, odds: Array) -> float:
    """About how many cells a step to this one opens up, itself included. Fitted by self-play."""
    region = flood(cell, unknown) & ~cell
    quiet, near = 1.0, beside(cell)
    while near:
        quiet *= 1 - odds[lowest(near)].pit
        near &= near - 1
    first, behind = count(region & pitted & beside(cell)), count(region & pitted & ~beside(cell))
    opened = 1 + (0.2 + 0.7 * quiet) * first + (0.4 + 2 * quiet) * (1 - 0.75**behind)
    strip = region & ~pitted  # it has no pits, so whoever gets there can search all of it
    if strip:
        access, spread = 1.0 if cell & ~pitted else 0.6 + 0.3 * quiet, cell | beside(cell)
        while not spread & ~pitted & unknown:
            access, spread = 0.7 * access, spread | beside(spread)
        opened += access * (count(strip) + 2)
    return opened


@helper
def weigh(at: Position, model: Model, odds: Array, sizes: Array) -> float:
    """Fill in the chance of each size and, along the frontier, the chance of death and the rough worth of
    a step, as things are and after a shot. The result is the chance of all that was sensed."""
    for i in range(len(odds)):
        odds[i].death = odds[i].step = odds[i].shot = 0.0
    total, likelihood, pitted, certain = 0.0, 0.0, -1, 0
    for size in range(len(sizes)):
        cave, sizes[size] = model.caves[size], 0.0
        if at.visited & ~cave.cells or at.walls & cave.cells:
            continue
        if cave.pitted != pitted:
            pitted = cave.pitted
            likelihood, certain = weigh_pits(at, pitted, model.pits, odds), suspects(at, pitted)[0]
        golds, lairs = count(cave.cells & ~at.visited), count(cave.cells & at.lairs)
        weight = sizes[size] = cave.prior * likelihood * golds * lairs / (count(cave.cells) - 1) ** 2
        total += weight
        rest = frontier(at) & cave.cells if weight else 0
        while rest:
            cell, here = rest & -rest, odds[lowest(rest)]
            rest &= rest - 1
            survival = (1 - here.pit) * (1 - 1 / lairs if cell & at.lairs * at.alive else 1)
            gold = 0.0
            if here.pit < EVEN_ODDS:
                gold = min(prospect(cell, cave.cells & ~at.visited & ~certain, pitted, odds) / golds, 1.0)
            here.death += weight * (1 - survival)
            here.step += weight * (PRIZE * gold * survival - DEATH * (1 - survival))
            here.shot += weight * (PRIZE * gold * (1 - here.pit) - DEATH * here.pit)
    for i in range(len(odds) if total else 0):
        odds[i].death /= total
        odds[i].step /= total
        odds[i].shot /= total
    return total


@helper
def draw_world(at: Position, model: Model, sizes: Array, quantile: float) -> World:
    """A world that fits the position, with its true chance. `quantile` picks its size by `sizes`."""
    cave, p = model.caves[0], model.pits
    for size in range(len(sizes)):
        if sizes[size] > 0 and quantile >= 0:
            cave = model.caves[size]
        quantile -= sizes[size]
    lairs = at.lairs & cave.cells
    for _ in range(int(np.random.random() * count(lairs))):
        lairs &= lairs - 1
    dug, maybe, unexplained = suspects(at, cave.pitted)
    free = maybe & ~beside(unexplained)
    while free:
        dug |= (free & -free) * (np.random.random() < p)
        free &= free - 1
    while unexplained:
        breezes, cells = cluster(unexplained, maybe)
        unexplained &= ~breezes
        total, pits, chosen = 0.0, cells, 0
        while pits:
            chance = chance_of(pits, cells, breezes, p)
            total += chance
            if chance and np.random.random() * total < chance:
                chosen = pits
            pits = pits - 1 & cells
        dug |= chosen
    return World(cave.cells, dug, lairs & -lairs)


# The search


@helper
def instinct(at: Position, odds: Array) -> Plan:
    """With no safe cell left: the shot or step that `weigh` thinks most of, if any is worth the walk."""
    best, best_worth = leave(at), 0.0
    rest = frontier(at)
    while rest:
        cell, here = rest & -rest, odds[lowest(rest)]
        rest &= rest - 1
        kind, worth = (SHOOT, here.shot) if cell & at.lairs * at.armed else (STEP, here.step)
        if worth > best_worth:
            _, _, heading, actions = approach(at, cell, ANY_WAY)
            if worth - actions > best_worth:
                best, best_worth = Plan(kind, cell, heading, actions), worth - actions
    return best


@helper
def playout(
    at: Position, plan: Plan, death: float, world: World, model: Model, bold: bool, odds: Array, sizes: Array
) -> float:
    """The points from following a plan, then the safe cells and, if bold, instinct.

    Two things take luck out and leave the mean as it is. Each new cell pays its share of the gold, and the
    playout goes on as the part of the games that is still searching. And a death costs nothing; instead
    those who survive a risk pay for those who do not.
    """
    share = 1 / count(world.cells & ~at.visited)
    searching, points = 1.0, 0.0
    while plan.kind != LEAVE:
        points -= searching * (plan.actions + model.arrow_cost * (plan.kind == SHOOT))
        if plan.kind == STEP:
            if plan.target & (world.pits | world.wumpus * at.alive):
                return points
            points -= searching * DEATH * death / (1 - death)
            if plan.target & world.cells:
                y, x = divmod(lowest(plan.target), STRIDE)
                points += share * (PRIZE - x - y - 5)  # less the grab, some turns and the climb
                searching -= share
        at = follow(at, plan, world)
        if at.walls & plan.target:
            at = narrow(at, model)
        if at.visited == world.cells:
            return points
        if safe_cells(at):
            plan, death = approach(at, safe_cells(at), ANY_WAY), 0.0
        elif bold:
            weigh(at, model, odds, sizes)
            plan = instinct(at, odds)
            death = odds[lowest(plan.target)].death
        else:
            plan = leave(at)
    return points - searching * plan.actions


@helper
def candidates(at: Position, odds: Array, stuck: bool) -> list[Plan]:
    """When stuck: leaving, and every shot and step. Otherwise the safe steps, and a shot that cannot miss."""
    plans = [leave(at) for _ in range(stuck)]
    located = at.lairs * (at.armed and count(at.lairs) == 1)
    rest = frontier(at) if stuck else safe_cells(at) | frontier(at) & located & at.pitless
    while rest:
        cell, here = rest & -rest, odds[lowest(rest)]
        rest &= rest - 1
        for heading in range(4):
            if cell & ahead(at.visited, heading):
                step = approach(at, cell, 1 << heading)
                if here.death < EVEN_ODDS:
                    plans.append(step)
                if cell & at.lairs * at.armed:
                    plans.append(Plan(SHOOT, cell, heading, step.actions))
    return plans


@helper
def trails(leader: Array, rival: Array, tolerance: float) -> bool:
    """Whether the rival's playouts, on the same worlds, show that it cannot be much better."""
    lead = spread = 0.0
    for i in range(len(leader)):
        lead += (leader[i] - rival[i]) / len(leader)
        spread += (leader[i] - rival[i]) ** 2 / len(leader)
    return bool(lead + tolerance >= CONFIDENCE * np.sqrt(max(spread - lead * lead, 0.0) / len(leader)))


@kernel
def best_plan(at: Position, model: Model) -> tuple[Plan, float, float]:
    """The plan that plays out best, its chance of death, and the chance of the position itself. If that is
    zero, no cave of the model fits and the plan means nothing."""
    odds, spare_odds = np.empty(SIDE * STRIDE, ODDS), np.empty(SIDE * STRIDE, ODDS)
    sizes, spare_sizes = np.empty(len(model.caves)), np.empty(len(model.caves))
    at = narrow(at, model)
    chance = weigh(at, model, odds, sizes)
    if chance == 0:
        return leave(at), 0.0, 0.0
    stuck = safe_cells(at) == 0
    plans = candidates(at, odds, stuck)
    # Safe cells open the same ground in any order, so only a shot to come is worth playing on for.
    bold = stuck or (at.armed and at.lairs & frontier(at) != 0)
    first, most, tolerance = RISKY if stuck else ROUTINE
    care = int(min(1 + 70 * np.sqrt(chance), 16))  # common positions are searched once and met often
    points, totals = np.empty((len(plans), most * care)), np.zeros(len(plans))
    np.random.seed(at.visited % 1_000_003)
    contenders, best, played = list(range(len(plans))), 0, 0
    while len(contenders) > 1 and played < most * care:
        for game in range(played, min(max(first * care, played * 3 // 2), most * care)):
            world = draw_world(at, model, sizes, chance * ((0.5 + game * GOLDEN_RATIO) % 1))
            for i in contenders:
                death = odds[lowest(plans[i].target)].death
                points[i, game] = playout(at, plans[i], death, world, model, bold, spare_odds, spare_sizes)
                totals[i] += points[i, game]
            played += 1
        for i in contenders:
            best = i if totals[i] > totals[best] else best
        contenders = [
            i
            for i in contenders
            if i == best or not trails(points[best, :played], points[i, :played], tolerance / care)
        ]
    return plans[best], odds[lowest(plans[best].target)].death, chance
