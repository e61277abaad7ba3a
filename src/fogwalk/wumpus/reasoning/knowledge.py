"""What one player has done and sensed, under any of the Wumpus rule sets."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Literal, Self, cast

from fogwalk.core.game import Briefing, Outcome
from fogwalk.core.grid import Cell, Heading, Size, manhattan, neighbours
from fogwalk.core.record import Record
from fogwalk.wumpus.reasoning.facts import Clue, Facts, Sense
from fogwalk.wumpus.reasoning.masks import beside, bit_of, corner, mask_of
from fogwalk.wumpus.reasoning.worlds import Chances, PossibleWorlds
from fogwalk.wumpus.rules.base import WumpusGame, WumpusRules
from fogwalk.wumpus.rules.player import Player, advance, new_player, shot_heading, step_target
from fogwalk.wumpus.rules.variant import THINGS, Thing
from fogwalk.wumpus.rules.world import Reading, Sensed

UNKNOWN = Chances(0.5, 0.5, 0.5, 0.5, 0.5, 0.5)


class Knowledge(Facts):
    """Call `sense` with each percept, the first included, and `do` with each action.

    In the textbook's hidden world (`is_simple`), `Facts` answers every question by a short cut. Under any
    other rules the answers come from `worlds`.
    """

    def __init__(self, briefing: Briefing) -> None:
        rules, size = cast(WumpusRules, briefing.rules), briefing.size
        bounds = size or Size(rules.MAX_SIDE, rules.MAX_SIDE)
        super().__init__(size or Size(1, 1), bounds, exclusive=rules.placement.one_thing_to_a_cell)
        self.rules, self.size = rules, size  # the size as told: None where it is hidden
        self.is_simple = rules.has_one_still_wumpus
        self._wumpuses_move = rules.movement.wumpus_moves_every > 0
        self.start = briefing.start
        self.become(new_player(rules, self.start))
        self.steps = 0
        self.visited: set[Cell] = set()
        self.frontier: set[Cell] = set()  # unvisited cells beside visited ones, unless known to be wall
        self.visited_mask = 0
        self.farthest = 0  # from the start to a visited cell, along the rows and columns
        self.readings: dict[Cell, Sensed] = {}  # the latest in each cell
        self._glittering: frozenset[Cell] = frozenset()  # by the latest readings
        self.taken: frozenset[Cell] = frozenset()  # where gold was picked up
        self.fallen: frozenset[Cell] = frozenset()  # pits that the player survived
        self._action = ""  # done, with its result not yet sensed
        self._time = 0  # as in a clue
        self._worlds: dict[Size, PossibleWorlds] = {}
        for door in rules.doors(self.bounds) if rules.placement.start else [self.start]:
            self._note_start(door)
        self._arrive(self.start)

    def become(self, player: Player) -> None:
        """Suppose that the player is in this state."""
        self.player, self.cell, self.heading = player, player.cell, player.heading

    @property
    def arrows(self) -> int | None:
        return self.player.arrows

    @property
    def golds(self) -> int:
        return self.player.golds

    @property
    def on_gold(self) -> bool:
        return self.player.on_gold

    @property
    def in_pit(self) -> bool:
        return self.player.in_pit

    @property
    def has_arrow(self) -> bool:
        return self.player.arrows != 0

    @property
    def has_gold(self) -> bool:
        return self.player.golds > 0

    @property
    def has_all_gold(self) -> bool:
        """Whether the rules leave no more to find."""
        return self.player.golds == self.rules.placement.most("gold")

    @property
    def next_gold_wins(self) -> bool:
        """Whether grabbing one more gold ends the game."""
        won_by, is_last = self.rules.ending.won_by, self.golds + 1 == self.rules.placement.most("gold")
        return won_by == "any gold" or (won_by == "all gold" and is_last)

    @property
    def move_is_due(self) -> bool:
        """Whether the wumpuses will move right after the next action."""
        every = self.rules.movement.wumpus_moves_every
        return every > 0 and (self.steps + 1) % every == 0

    @property
    def frontier_mask(self) -> int:
        return beside(self.limit, self.visited_mask) & ~self.visited_mask & corner(self.limit, self.bounds)

    @property
    def progress(self) -> tuple[object, ...]:
        """Within one game, this changes whenever the odds, the verdicts or what the player carries do."""
        return len(self.clues), len(self.visited), self.arrows, self.golds, self.move_is_due

    @property
    def is_told_of_kill(self) -> bool:
        return bool(getattr(self.readings.get(self.cell), "wumpus_dead", False))

    def copy(self) -> Self:
        twin = super().copy()
        twin.visited, twin.frontier = self.visited.copy(), self.frontier.copy()
        twin.readings, twin._worlds = self.readings.copy(), self._worlds.copy()
        return twin

    def after(self, action: str, percept: Sensed | None) -> Self:
        """What would be known after surviving this action and sensing this."""
        self.places()  # brought up to date once, and not again in each outcome's copy
        twin = self.copy()
        twin.do(action)
        twin.sense(percept)
        return twin

    def do(self, action: str) -> None:
        """Note an action. Nothing changes until `sense` is told what came of it."""
        self._action = action

    def sense(self, percept: Sensed | None, has_finished: bool = False) -> None:
        """None stands for no reading, except on the robot's start, which is then taken to be quiet.

        `has_finished` says that the action won the game or left the cave, so no wumpus moved after it.
        """
        action, self._action = self._action, ""
        if not action and percept is None and not self.steps:
            percept = Reading()
        before = self.player
        self.player = player = advance(self.rules, before, action, percept, self.size)
        self.cell, self.heading = player.cell, player.heading
        if action:
            self.steps += 1
            if player.cell != before.cell:
                self._note_visit()
            elif player.heading is before.heading:  # a turn tells nothing
                self._note_staying(before, action, percept)
            if self._wumpuses_move and not has_finished:
                self._note_wumpus_moves()
        if player.golds != before.golds:
            self.taken |= {self.cell}
        if percept is not None and (self.readings.get(self.cell) != percept or self.aim or self._time):
            self.readings[self.cell] = percept
            if percept.glitter != (self.cell in self._glittering):
                self._glittering ^= {self.cell}
            self._note_percept(percept, had_gold=(player if action == "grab" else before).golds > 0)

    def target(self, action: str) -> Cell | None:
        """The cell that this action walks into, if it is a move. It may lie beyond the edge."""
        return step_target(self.rules, self.player, action)

    def leaves_by(self, action: str) -> bool:
        """Whether the action ends the player's game by leaving or giving up."""
        ending = self.rules.ending
        is_at_exit = ending.leave_anywhere or self.cell == self.start
        return action == ending.leave_action and ending.can_leave and is_at_exit and not self.in_pit

    def fits(self, size: Size) -> bool:
        """Whether the board can be of this size."""
        return all(self.least[axis] <= size[axis] <= self.bounds[axis] for axis in (0, 1))

    def gold_in_sight(self) -> set[Cell]:
        """Where gold was seen and left lying."""
        if self.rules.movement.grabs_on_entry:
            return set()
        return set(self._glittering)

    # What is certain.

    def safe_frontier(self) -> set[Cell]:
        return self.safe_among(self.frontier)

    def safe_mask(self) -> int:
        """`safe_frontier` as a mask. Where no inference is needed, no cell is looked at."""
        if not self.is_simple or self.exclusive or self.aim:
            return mask_of(self.limit, frozenset(self.safe_frontier()))
        places = self.places()
        return self.frontier_mask & ~places.pit & ~(0 if self.screamed else places.wumpus)

    def safe_among(self, cells: Iterable[Cell]) -> set[Cell]:
        if self.is_simple:
            return Facts.safe_among(self, cells)
        cells = set(cells)
        if (safe := self.worlds().plainly_safe(cells)) is not None:
            return safe
        return {cell for cell in cells if self.certainties(cell).danger == 0}

    def is_threatened(self, cell: Cell) -> bool:
        return Facts.is_threatened(self, cell) if self.is_simple else self.certainties(cell).attack > 0

    def is_pit_free(self, cell: Cell) -> bool:
        return cell in self.pit_free or (not self.is_simple and self.certainties(cell).pit == 0)

    def sure_pits(self) -> set[Cell]:
        if self.is_simple:
            return super().sure_pits()
        return {cell for cell in self._suspects("pit") if self.certainties(cell).pit == 1}

    def sure_wumpuses(self) -> set[Cell]:
        if self.is_simple:
            return super().sure_wumpuses()
        return {cell for cell in self._suspects("wumpus") if self.certainties(cell).live_wumpus == 1}

    def located(self, thing: Literal["wumpus", "gold"]) -> Cell | None:
        """Where there can be several, this is None unless just one has been pinned down."""
        if self.is_simple:
            return super().located(thing)
        cells = [cell for cell in self._suspects(thing) if getattr(self.certainties(cell), thing) == 1]
        return cells[0] if len(cells) == 1 else None

    def is_consistent(self) -> bool:
        return super().is_consistent() if self.is_simple else self.worlds().is_possible()

    def settled(self) -> Self:
        if not self.is_simple or (settled := super().settled()) is self:
            return self
        settled._worlds = {}
        return settled

    def certainties(self, cell: Cell) -> Chances:
        """0 for what is impossible in the cell, 1 for what is certain, and anything between for the rest."""
        worlds = self.worlds()
        weighing = worlds.weigh("logic", self.move_is_due)
        return weighing.chances(cell) if weighing and worlds.size.holds(cell) else UNKNOWN

    def worlds(self, size: Size | None = None) -> PossibleWorlds:
        """Those of this size that fit the clues. By default, of a size that has room for all that can be."""
        size = size or self.size or self._roomy_size()
        known = self._worlds.get(size) or PossibleWorlds(self.rules, self.start, size)
        if known.clue_count < len(self.clues):
            known = self._worlds[size] = known.given(self.clues_after(known.clue_count))
        return known

    def _roomy_size(self) -> Size:
        """Cells further out than this are all alike, unless wumpuses walk. Each shot may hit out there."""
        if self._wumpuses_move:
            return self.bounds
        return Size(
            *(min(self.bounds[axis], (self.least[axis] + self._time) // 4 * 4 + 5) for axis in (0, 1))
        )

    def _suspects(self, thing: Thing) -> set[Cell]:
        if thing == "wumpus" and self._wumpuses_move:
            return self.visited | self.frontier
        return {cell for clue in self.clues if clue.present and clue.thing == thing for cell in clue.area}

    # From actions and percepts to clues.

    def _note_start(self, cell: Cell) -> None:
        is_sure = self.rules.placement.start_kept_empty or not self.is_simple
        for clue in empty_cell(cell, "door" if is_sure else "start"):
            if self.is_simple or clue.thing != "gold":
                self.add(clue)

    def _note_percept(self, percept: Sensed, had_gold: bool) -> None:
        is_gold_gone = had_gold if self.is_simple else self.cell in self.taken
        unsmelled = self._unsmelled_at_start() if self.cell == self.start else self.aim
        breeze, stench, *gold = clues_in(self.cell, percept, unsmelled)
        if self._time and (self._wumpuses_move or not self.rules.sensors.corpse_smells):
            stench = stench._replace(time=self._time)
        self.add(breeze, self.steps)
        self.add(stench, self.steps)
        for clue in () if is_gold_gone else gold:
            self.add(clue, self.steps)

    def _unsmelled_at_start(self) -> Cell | None:
        """The cell, if any, that a stench here says nothing of: the robot's target, or a scentless lair."""
        if self.is_simple and not self.rules.sensors.stench_on_wumpus:
            return None if self.screamed else self.start
        return self.aim

    def _note_staying(self, before: Player, action: str, percept: Sensed | None) -> None:
        if ahead := step_target(self.rules, before, action):
            self._note_bump(ahead)
        elif heading := shot_heading(self.rules, before, action):
            self._note_shot(heading, percept)

    def _note_bump(self, ahead: Cell) -> None:
        if self.bounds.holds(ahead):
            self.add(Clue("bump", self.cell, True, "pit", frozenset([ahead])), self.steps)
            self.frontier = set(filter(self.bounds.holds, self.frontier))
        self._note_visit()  # a hazard on the start kills at a bump too

    def _note_visit(self) -> None:
        if self.cell in self.visited and self.cell != self.start:
            return
        self._arrive(self.cell)
        no_pit, no_wumpus, _ = empty_cell(self.cell, "visit")
        if self.player.in_pit:
            self.fallen |= {self.cell}
            no_pit = no_pit._replace(sense="fall", present=True)
        self.add(no_pit, self.steps)
        if not self.screamed and self.cell != self.aim and not self._wumpuses_move:
            self.add(no_wumpus, self.steps)

    def _note_shot(self, heading: Heading, percept: Sensed | None) -> None:
        heard = getattr(percept, "scream", False)
        flight = frozenset(self.rules.arrows.flight(self.cell, heading, self.bounds))
        if not self.is_simple:
            self._time += 1
            sense: Sense = "scream" if self.rules.sensors.scream else "shot"
            if sense == "shot" and self.rules.sensors.death_told and not self.is_told_of_kill:
                sense, heard = "kill", getattr(percept, "wumpus_dead", False)
            self.add(Clue(sense, self.cell, heard, "wumpus", flight, self._time), self.steps)
        elif self.rules.sensors.scream:
            self.add(Clue("scream", self.cell, heard, "wumpus", flight | {self.cell}), self.steps)
        else:
            self.aim = heading.ahead(self.cell)

    def _note_wumpus_moves(self) -> None:
        """The player is alive, so no live wumpus was in its cell before their move, or after it."""
        here = frozenset([self.cell])
        self.add(Clue("visit", self.cell, False, "wumpus", here, self._time), self.steps)
        if self.steps % self.rules.movement.wumpus_moves_every == 0:
            self._time += 1
            self.add(Clue("move", self.cell, False, "wumpus", frozenset(), self._time), self.steps)
            self.add(Clue("visit", self.cell, False, "wumpus", here, self._time), self.steps)

    def _arrive(self, cell: Cell) -> None:
        self.visited.add(cell)
        self.frontier.discard(cell)
        self.frontier |= _around(cell, self.bounds) - self.visited
        self.visited_mask |= bit_of(self.limit, cell)
        self.farthest = max(self.farthest, manhattan(cell, self.start))
        if not self.least.holds(cell):
            self.least = Size(max(self.least.width, cell[0] + 1), max(self.least.height, cell[1] + 1))


def follow(record: Record, seat: int = 0) -> Iterator[tuple[int, Knowledge]]:
    """What a seat knew before each of its actions, with that action's index in the record; then what it
    knew after the last, unless that killed it. It is one object, which moves on."""
    knowledge, is_news = None, True
    for step, game in enumerate(record.replay()):
        knowledge = knowledge or Knowledge(game.briefing(seat))
        if game.result(seat).outcome is Outcome.DIED:
            return
        if is_news:
            has_finished = game.result(seat).outcome in (Outcome.WON, Outcome.LEFT)
            knowledge.sense(cast(WumpusGame, game).percept_of(seat), has_finished)
        is_news = game.seat == seat
        if step == len(record.actions):
            yield step, knowledge
        elif is_news:
            yield step, knowledge
            knowledge.do(record.actions[step])


def knowledge_at(record: Record, seat: int = 0, step: int | None = None) -> Knowledge:
    """What a seat knew after that many of the record's actions; by default, the last that it knew."""
    for index, knowledge in follow(record, seat):
        if step is not None and index >= step:
            return knowledge
    return knowledge


@lru_cache(maxsize=2**14)
def empty_cell(cell: Cell, sense: Sense) -> tuple[Clue, ...]:
    """No pit, no wumpus and no gold here."""
    return tuple(Clue(sense, cell, False, thing, frozenset([cell])) for thing in THINGS)


@lru_cache(maxsize=2**14, typed=True)
def clues_in(cell: Cell, percept: Sensed, unsmelled: Cell | None = None) -> tuple[Clue, ...]:
    here, around = frozenset([cell]), frozenset(neighbours(cell))
    hazards = (
        Clue("breeze", cell, percept.breeze, "pit", around),
        Clue("stench", cell, percept.stench, "wumpus", (around | here) - {unsmelled}),
    )
    if not isinstance(percept, Reading):
        return *hazards, Clue("glitter", cell, percept.glitter, "gold", here)
    nearby = Clue("glitter", cell, percept.glitter, "gold", around)
    return *hazards, nearby, Clue("gold", cell, percept.gold, "gold", here)


@lru_cache(maxsize=2**14)
def _around(cell: Cell, bounds: Size) -> frozenset[Cell]:
    return frozenset(bounds.around(cell))
