"""Java agents written for BTH's course DV2557.

The agent drives. Our host is told the board's size, and then a line before the first action and after each:
`X Y DIRECTION SCORE` and some words for what is true now. All of it follows from the percepts.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from fogwalk.arena.foreign import java
from fogwalk.arena.foreign.adapter import HOSTS, Adapter
from fogwalk.arena.foreign.choice import Candidate, placeholder_if
from fogwalk.arena.foreign.sources import java_agents
from fogwalk.arena.isolation import Program
from fogwalk.core.bot import BotFault
from fogwalk.core.game import Briefing, Outcome, Result
from fogwalk.core.grid import HEADINGS
from fogwalk.wumpus.rules.base import WumpusRules
from fogwalk.wumpus.rules.player import Player, advance, new_player
from fogwalk.wumpus.rules.variant import NO_OP
from fogwalk.wumpus.rules.world import names_sensed

_ACTIONS = {"m": "forward", "l": "left", "r": "right", "s": "shoot", "g": "grab", "c": "climb"}
_ENGINE = ("Agent", "World", "GUI", "WumpusWorld")


class Bth(Adapter):
    KIND = "bth"
    SUFFIXES = (".java",)
    RULES = ("bth",)
    SENSES = ("in_pit", "wumpus_dead")
    SOUGHT = "MyAgent.java"
    EXAMPLE = "src/wumpusworld/MyAgent.java"

    rules: WumpusRules

    @classmethod
    def candidates(cls, files: Sequence[Path]) -> list[Candidate]:
        return [
            Candidate(path, placeholder_if(path, "decideRandomMove", 1500), path.stem == "MyAgent")
            for path in java_agents(files, "MyAgent")
        ]

    def program(self, briefing: Briefing) -> Program:
        host = java.Host("wumpusworld.BthHost", java.host_sources(HOSTS / "bth"), _ENGINE)
        return java.hosted(host, self.entry, briefing.seed, self.limits, self.hidden)

    def begin(self, briefing: Briefing, fresh: bool) -> None:
        if briefing.size is None or briefing.size.width != briefing.size.height:
            raise BotFault("did not build", "BTH's interface has square boards only, whose size is told")
        self.size, self.player = briefing.size, new_player(self.rules, briefing.start)
        self.action, self.score = "", 0.0
        self.process.send(b"%d\n" % self.size.width)

    def act(self, percept: Any) -> str:
        self.percept = percept
        before, self.player = self.player, advance(self.rules, self.player, self.action, percept, self.size)
        if self.action:
            self.score += self._points(before)
        self._tell(before, names_sensed(percept))
        self.action = _ACTIONS.get(self.answer(), NO_OP)
        return self.action

    def finish(self, result: Result) -> None:
        """No percept follows the last action, but an agent that learns wants to know how it ended."""
        before, self.player = self.player, advance(self.rules, self.player, self.action, None, self.size)
        self.score = result.score
        facts = names_sensed(self.percept)
        if self.player.cell != before.cell:
            facts = [name for name in facts if name == "wumpus_dead"]
        if self.player.golds > before.golds:
            facts.remove("glitter")
        if result.outcome is Outcome.DIED:
            facts.append("died")
        self._tell(before, [*facts, "over"])
        if self.answer() != "ready":
            self.close()

    def _points(self, before: Player) -> float:
        """What the latest action scored, as the agent may ask for its score at any time."""
        scoring, now = self.rules.scoring, self.player
        points = scoring.of_action(self.action) + scoring.pickup * (now.golds - before.golds)
        if now.arrows != before.arrows:
            points += scoring.shot
        if now.in_pit and not before.in_pit:
            points += scoring.pit
        return points

    def _tell(self, before: Player, facts: list[str]) -> None:
        now = self.player
        has_worked = (now.cell, now.heading, now.arrows, now.golds) != before[:4]
        more = {"worked": has_worked, "arrow": now.arrows != 0, "gold": now.golds > 0}
        numbers = *self.rules.label(now.cell), HEADINGS.index(now.heading), round(self.score)
        words = [*map(str, numbers), *facts, *(name for name, is_true in more.items() if is_true)]
        self.process.send(" ".join(words).encode() + b"\n")
