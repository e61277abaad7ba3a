"""Choosing a trip: each is played out on the same drawn worlds, until all but one have fallen behind."""

from typing import NamedTuple

import numpy as np

from fogwalk.core.compiled import kernel
from fogwalk.wumpus.search.bitboards import Array, ahead, count, first_bit, lean
from fogwalk.wumpus.search.playouts.odds import OddsTable, blank_odds, draw_world, even_odds, weigh
from fogwalk.wumpus.search.playouts.situation import (
    LEAVE,
    SHOOT,
    STEP,
    WINDOW,
    DrawnWorld,
    Setting,
    Situation,
    Trip,
    approach,
    follow,
    frontier,
    leave,
    narrow,
    safe_cells,
)
from fogwalk.wumpus.search.walking import ANY_HEADING


class Budget(NamedTuple):
    """In playouts for each trip."""

    first: int
    most: int
    tolerance: float  # points that are not worth telling apart


RISKY = Budget(first=48, most=1024, tolerance=0.5)
ROUTINE = Budget(first=24, most=96, tolerance=0.03)
CONFIDENCE = 2.2  # standard errors by which a trip must trail to be dropped
GOLDEN_RATIO = 0.6180339887498949  # its multiples spread evenly between 0 and 1


@lean
def quick_choice(at: Situation, setting: Setting, odds: OddsTable) -> Trip:
    """With no safe cell left: the shot or step that `weigh` thinks most of, if any is worth the walk."""
    best, best_worth = leave(at), 0.0
    rest = frontier(at)
    while rest:
        cell, here = rest & -rest, odds.cells[first_bit(rest)]
        rest &= rest - 1
        kind, worth = (SHOOT, here.shot_worth) if at.armed and cell & at.lairs else (STEP, here.step_worth)
        if worth > best_worth:
            _, _, heading, actions = approach(at, cell, ANY_HEADING)
            worth -= setting.action * actions
            if worth > best_worth:
                best, best_worth = Trip(kind, cell, heading, actions), worth
    return best


@lean
def play_out(
    at: Situation, trip: Trip, death: float, world: DrawnWorld, setting: Setting, bold: bool, odds: OddsTable
) -> float:
    """The points from a trip with this chance of death, then the safe cells and, if bold, quick choices.

    Two things take luck out and leave the mean as it is. Each new cell pays its share of the gold, and the
    playout goes on as the part of the games that is still searching. And a death costs nothing; instead
    those who survive a risk pay for those who do not.
    """
    share = 1 / count(world.cells & ~at.visited)
    searching, points = 1.0, 0.0
    while trip.kind != LEAVE:
        points -= searching * (setting.action * trip.actions + (setting.arrow if trip.kind == SHOOT else 0))
        if trip.kind == STEP:
            if trip.target & (world.pits | (world.wumpus if at.alive else 0)):
                return points
            points -= searching * setting.death * death / (1 - death)
            if trip.target & world.cells:
                y, x = divmod(first_bit(trip.target), WINDOW.stride)
                way_out = x + y + 5  # with the grab, some turns and the climb
                points += share * (setting.prize - setting.action * way_out)
                searching -= share
        at = follow(at, trip, world)
        if at.walls & trip.target:
            at = narrow(at, setting)
        if at.visited == world.cells:
            return points
        if safe_cells(at):
            trip, death = approach(at, safe_cells(at), ANY_HEADING), 0.0
        elif bold:
            weigh(at, setting, odds)
            trip = quick_choice(at, setting, odds)
            death = odds.cells[first_bit(trip.target)].death
        else:
            trip = leave(at)
    return points - searching * setting.action * trip.actions


@kernel
def candidates(at: Situation, setting: Setting, odds: OddsTable) -> list[Trip]:
    """The safe steps, and a shot that cannot miss. With no safe step: leaving, and every shot and step."""
    trips, rest = [leave(at)], frontier(at)
    if safe_cells(at):
        trips.clear()
        located = at.lairs if at.armed and count(at.lairs) == 1 else 0
        rest = safe_cells(at) | frontier(at) & located & at.pitless
    while rest:
        cell, here = rest & -rest, odds.cells[first_bit(rest)]
        rest &= rest - 1
        for heading in range(4):
            if cell & ahead(WINDOW, at.visited, heading):
                step = approach(at, cell, 1 << heading)
                if here.death < even_odds(setting):
                    trips.append(step)
                if at.armed and cell & at.lairs:
                    trips.append(Trip(SHOOT, cell, heading, step.actions))
    return trips


@lean
def trails(leader: Array, rival: Array, tolerance: float) -> bool:
    """Whether the rival's playouts, on the same worlds, show that it cannot be much better."""
    lead = square = 0.0
    for i in range(len(leader)):
        lead += (leader[i] - rival[i]) / len(leader)
        square += (leader[i] - rival[i]) ** 2 / len(leader)
    return bool(lead + tolerance >= CONFIDENCE * np.sqrt(max(square - lead * lead, 0.0) / len(leader)))


@kernel
def best_trip(at: Situation, setting: Setting) -> tuple[Trip, float, float]:
    """The trip that plays out best, its chance of death, and the chance of the situation itself.

    If the last is zero, no cave of the setting fits and the trip means nothing.
    """
    odds, spare_odds = blank_odds(setting), blank_odds(setting)
    at = narrow(at, setting)
    chance = weigh(at, setting, odds)
    if chance == 0:
        return leave(at), 0.0, 0.0
    stuck = safe_cells(at) == 0
    trips = candidates(at, setting, odds)
    # Safe cells open the same ground in any order, so only a shot to come is worth playing on for.
    bold = stuck or (at.armed and at.lairs & frontier(at) != 0)
    first, most, tolerance = RISKY if stuck else ROUTINE
    care = int(min(1 + 70 * np.sqrt(chance), 16))  # common situations are searched once and met often
    points, totals = np.empty((len(trips), most * care)), np.zeros(len(trips))
    np.random.seed(at.visited % 1_000_003)
    contenders, best, played = list(range(len(trips))), 0, 0
    while len(contenders) > 1 and played < most * care:
        for game in range(played, min(max(first * care, played * 3 // 2), most * care)):
            world = draw_world(at, setting, odds.shapes, chance * ((0.5 + game * GOLDEN_RATIO) % 1))
            for i in contenders:
                death = odds.cells[first_bit(trips[i].target)].death
                points[i, game] = play_out(at, trips[i], death, world, setting, bold, spare_odds)
                totals[i] += points[i, game]
            played += 1
        for i in contenders:
            best = i if totals[i] > totals[best] else best
        contenders = [
            i
            for i in contenders
            if i == best or not trails(points[best, :played], points[i, :played], tolerance / care)
        ]
    return trips[best], odds.cells[first_bit(trips[best].target)].death, chance
