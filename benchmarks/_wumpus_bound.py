"""An upper bound on what any bot can expect under `uci`. docs/reference/expert.md has the proof.

It searches an easier game, in which turns, bumps and walks over visited cells are free, and each of its
shortcuts errs upwards. Values are in points for each game in which the gold is still to be found.
"""

import numpy as np
from numba import njit

from fogwalk.arena.stats import Mean
from fogwalk.catalog import find_rules
from fogwalk.wumpus.bots.expert import kernel as k
from fogwalk.wumpus.bots.expert.search import model_of

OUTCOMES = (0, 8, 24, 80)  # drawn for a choice, by the number of risks that may yet be searched
CLIMB = 1.0
OUTSIDE = k.Position(k.HOME, k.EAST, 0, 0, k.HOME, k.WINDOW & ~k.HOME, 0, True, True)


def upper_bound(batches: int) -> Mean:
    """The mean of independent estimates, each of which is too high on average."""
    bound = Mean()
    for seed in range(batches):
        bound.add(estimate(model_of(find_rules("uci"), None), seed, 100_000, 300))
    return bound


@njit
def estimate(model, seed, openings, endings):
    """Most of the luck is in the safe opening and a rough guess at the rest, so many of those are drawn,
    and the search only has to find how far off the guess is."""
    np.random.seed(seed)
    priors, known = model.caves["prior"].copy(), {(OUTSIDE, 0): 0.0}
    total = 0.0
    for game in range(openings):
        world = k.draw_world(OUTSIDE, model, priors, np.random.random())
        at = k.follow(OUTSIDE, k.Plan(k.STEP, k.HOME, k.EAST, 0), world)
        at, points, searching = sweep(at, k.safe_cells(at), world, model)
        guess = rough_value(at, model) if searching else 0.0
        total += (points + searching * guess) / openings
        if game < endings and searching:
            total += searching * (value(at, len(OUTCOMES) - 1, model, known) - guess) / endings
    return total


@njit
def rough_value(at, model):
    odds = np.empty(k.SIDE * k.STRIDE, k.ODDS)
    k.weigh(at, model, odds, np.empty(len(model.caves)))
    plan = k.instinct(at, odds)
    chosen = odds[k.lowest(plan.target)]
    return 0.0 if plan.kind == k.LEAVE else chosen.shot if plan.kind == k.SHOOT else chosen.step


@njit
def sweep(at, cells, world, model):
    """Enter one of the cells, then all that are safe: where that ends, its points, and the part of the
    games that is still searching."""
    unvisited, points = k.count(world.cells & ~at.visited), 0.0
    while cells and at.visited != world.cells:
        cell, heading = cells & -cells, 0
        while not cell & k.ahead(at.visited, heading):
            heading += 1
        if cell & world.cells:
            y, x = divmod(k.lowest(cell), k.STRIDE)
            way_home = x + y + 4  # with a grab, two turns and the climb
            points += (k.PRIZE - way_home - k.count(world.cells & ~at.visited)) / unvisited
        at = k.follow(at, k.Plan(k.STEP, cell, heading, 0), world)
        at = k.narrow(at, model) if cell & at.walls else at
        cells = k.safe_cells(at)
    anywhere = k.Position(k.HOME, k.EAST, at[2], at[3], at[4], at[5], at[6], at[7], at[8])
    return anywhere, points, k.count(world.cells & ~at.visited) / unvisited


@njit
def ceiling(at, model, sizes):
    """No play beats this: the size told, the wumpus gone, one step, and then every cell without a pit."""
    odds, total = np.empty(k.SIDE * k.STRIDE, k.ODDS), 0.0
    for size in np.flatnonzero(sizes):
        cave, best = model.caves[size], -CLIMB
        k.weigh_pits(at, cave.pitted, model.pits, odds)
        certain, unvisited = k.suspects(at, cave.pitted)[0], cave.cells & ~at.visited
        rest = k.frontier(at) & cave.cells & ~certain
        reachable = k.flood(rest, unvisited & ~certain)
        while rest:
            cell, pit = rest & -rest, odds[k.lowest(rest)].pit
            rest &= rest - 1
            doubtful = k.count(reachable & cave.pitted & ~at.pitless & ~cell)
            gold = (k.count(reachable) - model.pits * doubtful) / k.count(unvisited)
            best = max(best, (1 - pit) * gold * k.PRIZE - pit * k.DEATH)
        total += sizes[size] * best
    return total / sizes.sum()


@njit
def choices(at, odds):
    """Steps, and shots by the lairs that they cross. A shot before any stench has no target."""
    plans = [k.Plan(k.SHOOT, 0, 0, 0) for _ in range(at.armed and not at.lairs & k.frontier(at))]
    crossed = [0]
    for i in range(k.SIDE * k.STRIDE):
        if k.frontier(at) >> i & 1 and odds[i].death < k.EVEN_ODDS:
            plans.append(k.Plan(k.STEP, 1 << i, 0, 0))
        for heading in range(4 if at.armed and at.lairs & k.frontier(at) else 0):
            lairs = k.ray(1 << i, heading) & at.lairs
            if k.ahead(at.visited, heading) >> i & 1 and lairs not in crossed:
                plans.append(k.Plan(k.SHOOT, 1 << i, heading, 0))
                crossed.append(lairs)
    return plans


@njit
def shoot(at, plan, world, model):
    """A shot with no target does all that a real one could: it kills, and it tells the size."""
    if plan.target:
        return k.follow(at, plan, world)
    walls = k.WINDOW & ~world.cells
    return k.narrow(
        k.Position(k.HOME, k.EAST, at.visited, at.breezy, at.pitless, at.lairs, walls, False, False), model
    )


@njit
def value(at, risks, model, known):
    """At least the best that can be expected with no safe cell left, on average."""
    if (at, risks) in known:
        return known[at, risks]
    odds, sizes = np.empty(k.SIDE * k.STRIDE, k.ODDS), np.empty(len(model.caves))
    chance = k.weigh(at, model, odds, sizes)
    best = ceiling(at, model, sizes)
    if risks and best > -CLIMB:
        best = -CLIMB
        worlds = [k.draw_world(at, model, sizes, chance * np.random.random()) for _ in range(OUTCOMES[risks])]
        for plan in choices(at, odds):
            is_step, total = plan.kind == k.STEP, 0.0
            death = odds[k.lowest(plan.target)].death if is_step else 0.0
            for world in worlds:
                if is_step and plan.target & (world.pits | world.wumpus * at.alive):
                    continue  # the survivors pay for the dead
                start = at if is_step else shoot(at, plan, world, model)
                end, points, searching = sweep(
                    start, plan.target if is_step else k.safe_cells(start), world, model
                )
                total += points - (k.DEATH * death / (1 - death) if is_step else 1 + model.arrow_cost)
                if searching:
                    total += searching * value(end, risks - (death > 0), model, known)
            best = max(best, total / len(worlds))
    known[at, risks] = best
    return best
