"""What a learner observes in a cave, on the robot's board and in the race."""

from functools import cache, lru_cache
from typing import Any, ClassVar, cast

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from fogwalk.core.errors import InputError
from fogwalk.core.game import Briefing
from fogwalk.core.grid import EAST, HEADINGS, NORTH, Heading, Size
from fogwalk.rl.observers.base import Narrator, Observer, Planes, Senses, prose
from fogwalk.rl.textbook import departures
from fogwalk.wumpus.formats.handout import handout
from fogwalk.wumpus.rules.base import WumpusRules
from fogwalk.wumpus.rules.player import advance, new_player, shot_heading
from fogwalk.wumpus.rules.world import Percept, Sensed, names_sensed

Bits = NDArray[np.int8]


@cache
def _bits(senses: tuple[bool, ...]) -> Bits:
    """Copying one of these few is quicker than building it."""
    return np.array(senses, np.int8)


class PerceptBits(Observer):
    """A bit for each sense."""

    @classmethod
    def space(cls, rules: WumpusRules, frame: Size) -> spaces.MultiBinary:
        return spaces.MultiBinary(len(rules.percept_type._fields))

    def observe(self, action: str | None, percept: Any) -> Bits:
        return _bits(percept).copy()


class RacePercepts(Observer):
    """Nobody screams in the race. Two more bits tell the corner, so that one policy can play both."""

    @classmethod
    def space(cls, rules: WumpusRules, frame: Size) -> spaces.MultiBinary:
        return spaces.MultiBinary(6)

    def observe(self, action: str | None, percept: Percept) -> Bits:
        starts_below = self.briefing.start[1] == 0
        return np.array((*percept[:4], starts_below, not starts_below), np.int8)


@lru_cache(32)
def plane_names(rules: WumpusRules) -> tuple[str, ...]:
    """The planes that can show anything under these rules."""
    movement, has_arrows = rules.movement, rules.arrows.count != 0
    shown = {
        **dict.fromkeys([*(HEADINGS if movement.heading else ["here"]), "visited", "breeze", "stench"], True),
        "glitter": rules.sensors.glitter_beside_gold or not movement.grabs_on_entry,
        "outside": True,
        "home": rules.MAX_PLAYERS > 1 or rules.placement.start is None,
        "shot": has_arrows,
        "arrow": has_arrows,
        "gold": True,
        "killed": has_arrows,
        "pit": not movement.pit_kills,
        "in pit": not movement.pit_kills,
    }
    return tuple(name for name, is_shown in shown.items() if is_shown)


class BoardMap(Planes):
    """Planes of bits, as `[plane, y, x]`. A fact with no place, like having the arrow, fills its plane."""

    @classmethod
    def space(cls, rules: WumpusRules, frame: Size) -> spaces.MultiBinary:
        return spaces.MultiBinary((len(plane_names(rules)), frame.height, frame.width))

    def __init__(self, briefing: Briefing, frame: Size) -> None:
        super().__init__(briefing, frame)
        self.rules = rules = cast(WumpusRules, briefing.rules)
        self.PLANES, self.player = plane_names(rules), new_player(rules, briefing.start)
        self.latest: Sensed | None = None
        self.planes = np.zeros((len(self.PLANES), frame.height, frame.width), np.int8)
        self.size = width, height = briefing.size or frame
        self.plane["outside"][height:] = self.plane["outside"][:, width:] = 1
        if "arrow" in self.plane:
            self.plane["arrow"][:] = 1
        if "home" in self.plane:
            self.plane["home"][briefing.start[::-1]] = 1

    def observe(self, action: str | None, percept: Any) -> Bits:
        before, rules = self.player, self.rules
        self.player = player = advance(rules, before, action or "", percept, self.briefing.size)
        if not self.size.holds(player.cell):
            if not self.briefing.size:
                raise InputError(f"this cave is larger than the map's frame of {self.frame}")
            self.player = player = player._replace(cell=before.cell)  # the robot has driven off the edge
        if heading := action and shot_heading(rules, before, action):
            self._note_shot(heading, percept)
        if player.golds > before.golds:
            self.plane["gold"][:] = 1
        if player.cell != before.cell or percept != self.latest:
            self._note_percept(percept)
        self.latest = percept
        x, y = player.cell
        observation = self.planes.copy()
        observation[self.PLANES.index(player.heading or "here"), y, x] = 1
        return observation

    def _note_shot(self, heading: Heading, percept: Any) -> None:
        plane, arrows, cell = self.plane, self.rules.arrows, self.player.cell
        for x, y in arrows.flight(cell, heading, self.size if arrows.reach else self.frame):
            plane["shot"][y, x] = 1
        plane["arrow"][:] = self.player.arrows != 0
        is_stench_gone = plane["stench"][cell[::-1]] and not percept.stench
        is_told = getattr(percept, "scream", False) or getattr(percept, "wumpus_dead", False)
        if is_told or (is_stench_gone and not self.rules.movement.wumpus_moves_every):
            plane["killed"][:] = 1

    def _note_percept(self, percept: Any) -> None:
        plane, (x, y), heading = self.plane, self.player.cell, self.player.heading
        plane["visited"][y, x], plane["breeze"][y, x] = 1, percept.breeze
        # A sign of the only wumpus, or of gold next door, stays on the map after it has gone.
        if percept.stench or not self.rules.has_one_still_wumpus:
            plane["stench"][y, x] = percept.stench
        if "glitter" in plane and (percept.glitter or not self.rules.sensors.glitter_beside_gold):
            plane["glitter"][y, x] = percept.glitter
        if "pit" in plane:
            plane["pit"][y, x] |= percept.in_pit
            plane["in pit"][:] = percept.in_pit
        if heading is EAST and percept.bump:
            plane["outside"][:, x + 1 :] = 1
        if heading is NORTH and percept.bump:
            plane["outside"][y + 1 :] = 1


class WumpusNarrator(Narrator):
    WORDS: ClassVar = {
        "stench": "You smell a stench.",
        "breeze": "You feel a breeze.",
        "glitter": "You see a glitter.",
        "bump": "You bump into a wall.",
        "scream": "You hear a scream.",
        "gold": "You pick up the gold.",
        "in_pit": "You are in a pit.",
        "wumpus_dead": "You have killed a wumpus.",
    }

    @property
    def rules(self) -> WumpusRules:
        return cast(WumpusRules, self.briefing.rules)

    def report(self, action: str | None, percept: Sensed) -> str:
        sensed = [self.WORDS[name] for name in names_sensed(percept)]
        return " ".join(sensed) or "You sense nothing."

    def setting(self) -> str:
        rules, size = self.rules, self.briefing.size
        return (
            f"You are at {rules.name_of(self.briefing.start)} on a dark grid of "
            f"{f'{size} cells' if size else 'unknown size'}; (1,1) is its south-west corner. Other cells "
            f"hold a pit with a chance of about {rules.pits:.0%}. Entering a pit or the cell of the living "
            "wumpus kills you. Beside a pit you feel a breeze, and beside the wumpus you smell a stench."
        )


class CaveNarrator(WumpusNarrator):
    @classmethod
    def space(cls, rules: WumpusRules, frame: Size) -> spaces.Text:
        return prose(cls.LONGEST + (len(_handout(rules)) if departures(rules) else 0))

    def introduction(self) -> str:
        rules, scoring, size = self.rules, self.rules.scoring, self.briefing.size
        if departures(rules):
            board = f" on a {size} board" if size else ""
            return f"{_handout(rules)}\nYou are at {rules.name_of(self.briefing.start)}{board}."
        return (
            f"{self.setting()} You face east; left and right turn you on the spot. The gold glitters in its "
            "own cell: grab it, walk back to (1,1) and climb out. You may climb out there without it. Your "
            f"one arrow flies straight ahead. The gold is worth {scoring.gold:g} points; dying costs "
            f"{-scoring.death:g}, each action {-scoring.action:g} and the arrow {-scoring.shot:g} more."
        )


def _handout(rules: WumpusRules) -> str:
    return "\n".join(f"{heading}: {' '.join(points)}" for heading, points in handout(rules).items())


class RobotNarrator(WumpusNarrator):
    def introduction(self) -> str:
        scoring = self.rules.scoring
        return (
            f"{self.setting()} Walking off the grid kills you too. The gold glitters in the cells beside it: "
            "step on it and walk back to (1,1). You may stop there without it. Your one arrow reaches the "
            f"next cell only. The gold is worth {scoring.gold:g} points; dying costs "
            f"{-scoring.death:g} and each action {-scoring.action:g}."
        )


class RaceNarrator(WumpusNarrator):
    def introduction(self) -> str:
        return (
            f"{self.setting()} Up is north. A rival whom you cannot sense starts in the opposite corner, and "
            "you take turns. The first to step on the paycheck sees a glitter and takes it, and wins by "
            "carrying it back to where they started."
        )


def senses_of(rules: WumpusRules) -> Senses:
    narrators: dict[str, Any] = {"cave": CaveNarrator, "robot": RobotNarrator, "race": RaceNarrator}
    return Senses(RacePercepts if rules.MAX_PLAYERS > 1 else PerceptBits, BoardMap, narrators[rules.GAME])
