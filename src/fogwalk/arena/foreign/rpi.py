"""Programs written for RPI's WumpusTester. They are started for each board, and speak first."""

from fogwalk.arena.foreign.commands import CommandAdapter
from fogwalk.arena.isolation import Ended
from fogwalk.core.bot import BotFault
from fogwalk.core.errors import quote
from fogwalk.core.game import Briefing, Result
from fogwalk.core.grid import HEADINGS, Cell, manhattan
from fogwalk.wumpus.rules.world import Reading

_MOVES = {heading[0]: heading for heading in HEADINGS}
_SHOTS = {f"kill {letter}": heading for letter, heading in _MOVES.items()}


class Rpi(CommandAdapter):
    KIND = "rpi"
    RULES = ("robot",)
    SENSES = Reading._fields
    SOUGHT = 'a program for the WumpusTester, which prints "input:"'
    EXAMPLE = "robot.py"
    MARK = r"""["']input:"""

    def begin(self, briefing: Briefing, fresh: bool) -> None:
        self.home = self.cell = briefing.start
        self.sensed = {self.home}
        self.has_arrow = True
        self.gold: Cell | None = None  # where it was picked up

    def act(self, percept: Reading) -> str:
        if percept.gold:
            self.gold = self.cell
        while (line := self._order()) == "input:" and self.cell not in self.sensed:
            self.sensed.add(self.cell)
            self.process.send(b"%d\n" % self._number(percept))
        if line in _MOVES:
            self.cell = _MOVES[line].ahead(self.cell)
            return _MOVES[line]
        if line in _SHOTS and self.has_arrow:
            self.has_arrow = False
            return f"shoot {_SHOTS[line]}"
        if not line and self.cell == self.home:
            return "stop"
        raise BotFault("illegal action", _refusal(line))

    def finish(self, result: Result) -> None:
        self.close()

    def _order(self) -> str:
        """The next line, which is empty if the program has finished."""
        try:
            return self.line().rstrip()
        except Ended as ended:
            if ended.status:
                raise
            return ""

    def _number(self, reading: Reading) -> int:
        """Under the tester, the gold is still sensed after it has been picked up."""
        away = manhattan(self.cell, self.gold) if self.gold else None
        return reading.number | 4 * (away == 1) | 8 * (away == 0)


def _refusal(line: str) -> str:
    if not line:
        return "it ended without returning to the start"
    if line == "input:":
        return "it sensed a cell twice (the start counts as sensed)"
    if line in _SHOTS:
        return "it shot a second arrow"
    return f"{quote(line)} is not n, e, s, w, kill and one of those, or input: (print remarks to stderr)"
