"""Bots that never take an action that could kill them, while they have another. They go by logic alone."""

from dataclasses import replace
from math import inf

from fogwalk.core.bot import Bot
from fogwalk.core.game import Briefing
from fogwalk.core.grid import Cell
from fogwalk.core.scene import Notes
from fogwalk.wumpus.reasoning.dodging import risk_of
from fogwalk.wumpus.reasoning.knowledge import Knowledge
from fogwalk.wumpus.reasoning.retreat import retreat_after
from fogwalk.wumpus.reasoning.routes import cells_along, nearest, shot_at_wumpus, shot_into, way_home
from fogwalk.wumpus.review.hints import notes_on
from fogwalk.wumpus.rules.variant import NO_OP
from fogwalk.wumpus.rules.world import Sensed

Errand = tuple[str, tuple[str, ...]]  # what to do next: in words, and as actions

LONGEST_ERRAND = 12  # actions for each visited cell: three walks over them all, with turns and climbs
IDLE_ACTIONS = 50  # taken at once where nothing is left to do
MAX_DODGES = 12  # in a row without a new cell, before it stops searching
MAX_WAIT = 120  # actions spent waiting for a wumpus to come within shot


class Safe(Bot):
    """Visits the nearest safe cell, and shoots a located wumpus when nothing else opens new ground."""

    def __init__(self, briefing: Briefing) -> None:
        super().__init__(briefing)
        self.knowledge = Knowledge(briefing)
        self.errand = ""
        self.plan: tuple[str, ...] = ()  # from the latest action to the next discovery
        self._noted: tuple[object, Notes] | None = None

    def act(self, percept: Sensed | None) -> str:
        self.knowledge.sense(percept)
        self.plan = self.plan[1:]
        if not self.plan:
            self.errand, self.plan = self.choose()
        if self.knowledge.rules.movement.wumpus_moves_every:
            self.dodge()
        self.knowledge.do(self.plan[0])
        return self.plan[0]

    def choose(self) -> Errand:
        knowledge = self.knowledge
        if self.is_done():
            return self.leave("Carrying the gold home")
        if towards_gold := self.towards_gold():
            return "Following the glitter", towards_gold
        if route := nearest(knowledge, self.safe_cells()):
            return "Going to the nearest safe cell", route.actions
        if route := shot_at_wumpus(knowledge):
            return "Shooting the wumpus, which is in the way", route.actions
        return self.leave("Leaving, as no safe cell is left")

    def is_done(self) -> bool:
        return self.knowledge.has_all_gold

    def safe_cells(self) -> set[Cell]:
        return self.knowledge.safe_frontier()

    def leave(self, why: str) -> Errand:
        return why, (*way_home(self.knowledge).actions, self.knowledge.rules.ending.leave_action)

    def towards_gold(self) -> tuple[str, ...]:
        raise NotImplementedError

    def dodge(self) -> None:
        """Change the plan if a moving wumpus makes its next action a risk."""

    def notes(self) -> Notes:
        knowledge = self.knowledge
        if self._noted is None or self._noted[0] != knowledge.progress:
            self._noted = knowledge.progress, notes_on(knowledge)
        return replace(self._noted[1], route=cells_along(knowledge, self.plan), text=self.errand)


class SafeCave(Safe):
    dodges = 0  # since the latest new cell
    cells_seen = 0

    def is_done(self) -> bool:
        knowledge, player = self.knowledge, self.knowledge.player
        if not player.golds or player.on_gold or not knowledge.rules.ending.can_leave:
            return False
        return knowledge.has_all_gold or self._is_late()

    def _is_late(self) -> bool:
        """Whether one more cell might leave too few actions to bring the gold home."""
        knowledge = self.knowledge
        limit = knowledge.rules.ending.action_limit(knowledge.least)
        if limit is None or knowledge.steps + LONGEST_ERRAND * (len(knowledge.visited) + 1) <= limit:
            return False
        if (onward := nearest(knowledge, self.safe_cells())) is None:
            return False
        needed = 2 * len(onward.actions) + len(way_home(knowledge).actions) + 6  # turns, a grab and the climb
        return knowledge.steps + needed > limit

    def towards_gold(self) -> tuple[str, ...]:
        return ("grab",) if self.knowledge.player.on_gold else ()

    def safe_cells(self) -> set[Cell]:
        """Where wumpuses move, they are dodged on the way, so only the pits decide where to go."""
        knowledge = self.knowledge
        if not knowledge.rules.movement.wumpus_moves_every:
            return knowledge.safe_frontier()
        if self.dodges > self.patience() and knowledge.rules.ending.can_leave:
            return set()
        return knowledge.safe_frontier() or set(filter(knowledge.is_pit_free, knowledge.frontier))

    def patience(self) -> int:
        """How many dodges it puts up with. Waiting is worth more while it may yet kill every wumpus."""
        knowledge, rules = self.knowledge, self.knowledge.rules
        kills = sum(clue.sense == "scream" and clue.present for clue in knowledge.clues)
        has_arrows = knowledge.arrows is None or knowledge.arrows >= rules.placement.wumpuses - kills
        has_time_to_shoot = rules.movement.wumpus_moves_every > 1
        return MAX_WAIT if has_arrows and has_time_to_shoot and not knowledge.has_gold else MAX_DODGES

    def leave(self, why: str) -> Errand:
        """Where there is no way out, it tries all that cannot kill, and then waits for the end."""
        knowledge, rules = self.knowledge, self.knowledge.rules
        if rules.ending.can_leave:
            return super().leave(why)
        open_cells = knowledge.frontier - knowledge.sure_pits()
        if rules.movement.pit_kills:
            open_cells = set(filter(knowledge.is_pit_free, open_cells))
        threatened = set(filter(knowledge.is_threatened, knowledge.frontier))
        if knowledge.has_arrow and (route := shot_into(knowledge, open_cells & threatened)):
            return "Shooting where a wumpus may be, as there is no way out", route.actions
        if not rules.movement.pit_kills:
            for cells in (open_cells, knowledge.frontier):
                if route := nearest(knowledge, cells - threatened):
                    return "Risking a fall, which cannot kill, as there is no way out", route.actions
        idle = NO_OP if NO_OP in rules.actions else "left"
        return "Waiting, as no safe cell is left and there is no way out", (idle,) * IDLE_ACTIONS

    def dodge(self) -> None:
        """Keep a sure way out of the cave. Where there is none, survive the next action at least."""
        self.count_dodges_anew()
        if not (self.knowledge.rules.ending.can_leave and self._keep_a_way_out()):
            self.dodge_next_action()

    def count_dodges_anew(self) -> None:
        if len(self.knowledge.visited) > self.cells_seen:
            self.cells_seen, self.dodges = len(self.knowledge.visited), 0

    def _keep_a_way_out(self) -> bool:
        """Change the plan if it would give up the last sure way out. False if no action keeps one."""
        knowledge = self.knowledge
        if retreat_after(knowledge, self.plan[0]) < inf:
            return True
        self.dodges += 1
        is_leaving = self.plan[-1] == "climb"
        for errand, action in [] if is_leaving else self._ways_to_hold_on():
            if retreat_after(knowledge, action) < inf:
                self.errand, self.plan = errand, (action,)
                return True
        retreats = {
            action: retreat_after(knowledge, action) for action in ("climb", "forward", "left", "right")
        }
        if (ahead := knowledge.target("forward")) and not knowledge.is_pit_free(ahead):
            del retreats["forward"]
        action = min(retreats, key=retreats.__getitem__)
        if retreats[action] < inf:
            self.errand, self.plan = "Going back while the way out is sure to be safe", (action,)
        return retreats[action] < inf

    def _ways_to_hold_on(self) -> list[tuple[str, str]]:
        """Shoot at a wumpus that it smells, or else face open ground and wait."""
        knowledge, heading = self.knowledge, self.knowledge.heading
        assert heading is not None
        ways = {"shoot": heading, "left": heading.left, "right": heading.right}
        cells = {action: way.ahead(knowledge.cell) for action, way in ways.items()}
        cells = {action: cell for action, cell in cells.items() if knowledge.bounds.holds(cell)}
        options = []
        if knowledge.has_arrow and knowledge.readings[knowledge.cell].stench:
            aims = (action for action, cell in cells.items() if knowledge.certainties(cell).live_wumpus)
            options = [("Attacking a wumpus that may be next door", action) for action in aims]
        idle = NO_OP if NO_OP in knowledge.rules.actions else "grab"
        waiting = idle if "shoot" in cells else next(iter(cells), "left")
        return [*options, ("Waiting, as a step further could lead into a trap", waiting)]

    def dodge_next_action(self) -> None:
        knowledge = self.knowledge
        if risk_of(knowledge, self.plan[0]) == 0:
            return
        self.dodges += 1
        # Among equal risks the first wins: the plan, then waiting, and leaving last of all.
        preferred = (self.plan[0], NO_OP, "grab", "left", "right", "forward", "shoot", "climb")
        actions = [action for action in preferred if action in knowledge.rules.actions]
        risks = {action: risk_of(knowledge, action) for action in actions}
        action = min(actions, key=risks.__getitem__)
        # Where waiting is a risk too, the risks add up. So in the end it is better to walk on.
        walks_on = risks[action] > 0 and self.dodges > MAX_DODGES and risks[self.plan[0]] < 1
        if action != self.plan[0] and not walks_on:
            self.errand, self.plan = "Dodging a wumpus that may be near", (action,)


class SafeRobot(Safe):
    """It needs one reading a cell, and takes None where there is no other."""

    def towards_gold(self) -> tuple[str, ...]:
        """The way to the nearest safe cell that a glitter points to."""
        knowledge = self.knowledge
        if knowledge.gold.within is None:
            return ()
        route = nearest(knowledge, knowledge.safe_among(gold for _, gold in knowledge.placements() if gold))
        return route.actions if route else ()
