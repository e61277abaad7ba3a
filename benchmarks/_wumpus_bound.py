"""An upper bound on what any bot can expect under `uci`. docs/reference/expert.md has the proof.

It searches an easier game, in which turns, bumps and walks over visited cells are free, and each of its
shortcuts errs upwards. Values are in points for each game in which the gold is still to be found.
"""

import numpy as np
from numba import njit

from fogwalk.arena.stats import Mean
from fogwalk.catalog import find_rules
from fogwalk.wumpus.search.bitboards import EAST, ahead, count, first_bit, flood, line
from fogwalk.wumpus.search.pit_odds import fill_pit_odds
from fogwalk.wumpus.search.playouts import setting_of
from fogwalk.wumpus.search.playouts.choice import quick_choice
from fogwalk.wumpus.search.playouts.odds import blank_odds, draw_world, even_odds, suspects_in, weigh
from fogwalk.wumpus.search.playouts.situation import (
    HOME,
    LEAVE,
    SHOOT,
    STEP,
    WINDOW,
    Situation,
    Trip,
    follow,
    frontier,
    narrow,
    safe_cells,
)

OUTCOMES = (0, 8, 24, 80)  # drawn for a choice, by the number of risks that may yet be searched
CLIMB = 1.0
OUTSIDE = Situation(HOME, EAST, 0, 0, HOME, WINDOW.cells & ~HOME, 0, True, True)


def upper_bound(batches: int) -> Mean:
    """The mean of independent estimates, each of which is too high on average."""
    bound = Mean()
    for seed in range(batches):
        bound.add(estimate(setting_of(find_rules("uci"), None), seed, 100_000, 300))
    return bound


@njit
def estimate(setting, seed, openings, endings):
    """Most of the luck is in the safe opening and a rough guess at the rest, so many of those are drawn,
    and the search only has to find how far off the guess is."""
    np.random.seed(seed)
    priors, known = setting.shapes["prior"].copy(), {(OUTSIDE, 0): 0.0}
    total = 0.0
    for game in range(openings):
        world = draw_world(OUTSIDE, setting, priors, np.random.random())
        at = follow(OUTSIDE, Trip(STEP, HOME, EAST, 0), world)
        at, points, searching = sweep(at, safe_cells(at), world, setting)
        guess = rough_value(at, setting) if searching else 0.0
        total += (points + searching * guess) / openings
        if game < endings and searching:
            total += searching * (value(at, len(OUTCOMES) - 1, setting, known) - guess) / endings
    return total


@njit
def rough_value(at, setting):
    odds = blank_odds(setting)
    weigh(at, setting, odds)
    trip = quick_choice(at, setting, odds)
    chosen = odds.cells[first_bit(trip.target)]
    return 0.0 if trip.kind == LEAVE else chosen.shot_worth if trip.kind == SHOOT else chosen.step_worth


@njit
def sweep(at, cells, world, setting):
    """Enter one of the cells, then all that are safe: where that ends, its points, and the part of the
    games that is still searching."""
    unvisited, points = count(world.cells & ~at.visited), 0.0
    while cells and at.visited != world.cells:
        cell, heading = cells & -cells, 0
        while not cell & ahead(WINDOW, at.visited, heading):
            heading += 1
        if cell & world.cells:
            y, x = divmod(first_bit(cell), WINDOW.stride)
            way_home = x + y + 4  # with a grab, two turns and the climb
            points += (setting.prize - way_home - count(world.cells & ~at.visited)) / unvisited
        at = follow(at, Trip(STEP, cell, heading, 0), world)
        at = narrow(at, setting) if cell & at.walls else at
        cells = safe_cells(at)
    anywhere = Situation(HOME, EAST, at[2], at[3], at[4], at[5], at[6], at[7], at[8])
    return anywhere, points, count(world.cells & ~at.visited) / unvisited


@njit
def ceiling(at, setting, sizes):
    """No play beats this: the size told, the wumpus gone, one step, and then every cell without a pit."""
    odds, total = blank_odds(setting), 0.0
    for size in np.flatnonzero(sizes):
        cave, best = setting.shapes[size], -CLIMB
        fill_pit_odds(WINDOW, suspects_in(at, cave.pitted), setting.pits, 1.0, odds.cells)
        certain, unvisited = suspects_in(at, cave.pitted).certain, cave.cells & ~at.visited
        rest = frontier(at) & cave.cells & ~certain
        reachable = flood(WINDOW, rest, unvisited & ~certain)
        while rest:
            cell, pit = rest & -rest, odds.cells[first_bit(rest)].pit
            rest &= rest - 1
            doubtful = count(reachable & cave.pitted & ~at.pitless & ~cell)
            gold = (count(reachable) - setting.pits * doubtful) / count(unvisited)
            best = max(best, (1 - pit) * gold * setting.prize - pit * setting.death)
        total += sizes[size] * best
    return total / sizes.sum()


@njit
def choices(at, setting, odds):
    """Steps, and shots by the lairs that they cross. A shot before any stench has no target."""
    trips = [Trip(SHOOT, 0, 0, 0) for _ in range(at.armed and not at.lairs & frontier(at))]
    crossed = [0]
    for i in range(len(odds.cells)):
        if frontier(at) >> i & 1 and odds.cells[i].death < even_odds(setting):
            trips.append(Trip(STEP, 1 << i, 0, 0))
        for heading in range(4 if at.armed and at.lairs & frontier(at) else 0):
            lairs = line(WINDOW, 1 << i, heading) & at.lairs
            if ahead(WINDOW, at.visited, heading) >> i & 1 and lairs not in crossed:
                trips.append(Trip(SHOOT, 1 << i, heading, 0))
                crossed.append(lairs)
    return trips


@njit
def shoot(at, trip, world, setting):
    """A shot with no target does all that a real one could: it kills, and it tells the size."""
    if trip.target:
        return follow(at, trip, world)
    walls = WINDOW.cells & ~world.cells
    return narrow(
        Situation(HOME, EAST, at.visited, at.breezy, at.pitless, at.lairs, walls, False, False), setting
    )


@njit
def value(at, risks, setting, known):
    """At least the best that can be expected with no safe cell left, on average."""
    if (at, risks) in known:
        return known[at, risks]
    odds = blank_odds(setting)
    chance, sizes = weigh(at, setting, odds), odds.shapes
    best = ceiling(at, setting, sizes)
    if risks and best > -CLIMB:
        best = -CLIMB
        worlds = [draw_world(at, setting, sizes, chance * np.random.random()) for _ in range(OUTCOMES[risks])]
        for trip in choices(at, setting, odds):
            is_step, total = trip.kind == STEP, 0.0
            death = odds.cells[first_bit(trip.target)].death if is_step else 0.0
            for world in worlds:
                if is_step and trip.target & (world.pits | world.wumpus * at.alive):
                    continue  # the survivors pay for the dead
                start = at if is_step else shoot(at, trip, world, setting)
                end, points, searching = sweep(
                    start, trip.target if is_step else safe_cells(start), world, setting
                )
                total += points - (setting.death * death / (1 - death) if is_step else 1 + setting.arrow)
                if searching:
                    total += searching * value(end, risks - (death > 0), setting, known)
            best = max(best, total / len(worlds))
    known[at, risks] = best
    return best
