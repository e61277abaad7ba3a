"""All that matters of a game so far, in a few numbers."""

from typing import NamedTuple

from fogwalk.wumpus.rules.world import Percept, PitPercept
from fogwalk.wumpus.search.solver.problem import Problem

MAX_CELLS = 56  # a key of the table is three words, each a mask with a byte to spare
HIDDEN, HELD = 62, 63  # where the gold is, when not on a known cell
ENDLESS = 63  # arrows; there are never this many cells to shoot at


class State(NamedTuple):
    """Sets of cells are bit masks: the cell (x, y) is bit y * width + x."""

    seen: int
    pits: int  # cells that may hold a pit. A seen cell beside one was breezy, and a seen one is a pit.
    lairs: int  # cells where a live wumpus may be, all equally likely
    pose: int  # 4 * bit number + heading
    arrows: int
    gold: int  # its bit number, HIDDEN or HELD
    in_pit: int  # the search itself climbs out of a pit at once, so this is always 0 there

    @property
    def is_sensed(self) -> bool:
        """False on entering a new cell, until its percept is known."""
        return bool(self.seen >> self.pose // 4 & 1)


def first_state(problem: Problem) -> State:
    """Before the first percept."""
    elsewhere = (1 << problem.area) - 1 - problem.mask([problem.start])
    arrows = ENDLESS if problem.arrows.count is None else min(problem.arrows.count, ENDLESS)
    pose = problem.pose(problem.start, problem.heading)
    return State(0, elsewhere, elsewhere if problem.has_wumpus else 0, pose, arrows, HIDDEN, 0)


def after_action(problem: Problem, state: State, action: str, kills: bool = False) -> State:
    """The state after an action, with nothing new sensed yet. `kills` is the result of a shot."""
    cell, heading = problem.poses[state.pose]
    if action == "forward" and not state.in_pit and problem.size.holds(ahead := heading.ahead(cell)):
        pose = problem.pose(ahead, heading)
        return state._replace(pose=pose, in_pit=(state.seen & state.pits) >> pose // 4 & 1)
    if action in ("left", "right"):
        return state._replace(pose=problem.pose(cell, heading.left if action == "left" else heading.right))
    if action == "shoot" and state.arrows:
        lairs = 0 if kills else state.lairs & ~problem.flights[state.pose]
        return state._replace(lairs=lairs, arrows=ENDLESS if state.arrows == ENDLESS else state.arrows - 1)
    if action == "grab" and state.gold == state.pose // 4:
        return state._replace(gold=HELD)
    if action == "climb":
        return state._replace(in_pit=0)
    return state


def after_percept(problem: Problem, state: State, action: str, percept: Percept | PitPercept) -> State:
    """The state after an action that was survived, and its percept. The first percept follows ""."""
    kills = percept.scream or (isinstance(percept, PitPercept) and percept.wumpus_dead)
    if not problem.hears_kills:  # the shot could not miss, or else its stench tells
        cannot_miss = not state.lairs & ~problem.flights[state.pose]
        kills = cannot_miss or not percept.stench
    state = after_action(problem, state, action, kills)
    if state.is_sensed:
        return state
    bit, in_pit = state.pose // 4, isinstance(percept, PitPercept) and percept.in_pit
    here, near = 1 << bit, problem.neighbours[bit]
    pitless = (0 if in_pit else here) | (0 if percept.breeze else near)
    return state._replace(
        seen=state.seen | here,
        pits=state.pits & ~pitless,
        lairs=state.lairs & ~here & (near if percept.stench else ~near),
        gold=bit if percept.glitter else state.gold,
        in_pit=int(in_pit),
    )
