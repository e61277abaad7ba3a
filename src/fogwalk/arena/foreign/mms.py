"""Programs written for mms, the micromouse simulator. They are started for each maze, and speak first."""

import re

from fogwalk.arena.foreign.commands import CommandAdapter
from fogwalk.arena.isolation import Ended, Silence
from fogwalk.core.bot import BotFault
from fogwalk.core.game import Briefing, Result
from fogwalk.maze.rules.base import STOP
from fogwalk.maze.rules.micromouse import Percept, Stats

IDLE_QUESTIONS = 2000  # in a row without an action, after which a mouse is taken to be waiting for a person

_SIDES = ("Front", "FrontRight", "Right", "BackRight", "Back", "BackLeft", "Left", "FrontLeft")
_WALLS = {f"wall{side}": eighths for eighths, side in enumerate(_SIDES)}
_MOVES = {"moveForward": "forward", "moveForwardHalf": "half"}
_ACTIONS = {
    **dict.fromkeys(("turnLeft", "turnLeft90"), "left"),
    **dict.fromkeys(("turnRight", "turnRight90"), "right"),
    "turnLeft45": "left 45",
    "turnRight45": "right 45",
    "ackReset": "reset",
}
_DRAWING = re.compile(r"(set|clear)(Wall|Color|Text)|clearAll(Color|Text)")
_STAT = re.compile(r"(total|current-run|best-run)-(distance|turns|effective-distance)")


class Mms(CommandAdapter):
    KIND = "mms"
    RULES = ("micromouse",)
    ACTIONS = ("forward", "half", "left 45", "reset")
    SOUGHT = "a program for the mms simulator, which sends moveForward"
    EXAMPLE = "Main.py"
    MARK = r"""["']moveForward"""
    TEMPLATE_MARK = r"""setText\(0,0,["']abc"""
    STARTS_IN_OWN_FOLDER = True

    late_fault: BotFault | None = None

    def begin(self, briefing: Briefing, fresh: bool) -> None:
        assert briefing.size
        self.fixed = {
            "mazeWidth": briefing.size.width,
            "mazeHeight": briefing.size.height,
            "wasReset": "false",
        }
        self.owes_reply = False
        self.process.watch.may_pause = True  # many mice wait a moment between runs, for the audience

    def act(self, percept: Percept) -> str:
        if self.owes_reply:
            self.process.send(b"crash\n" if percept.crashed else b"ack\n")
        self.owes_reply = True
        has_arrived = percept.stats.best is not None
        try:
            return self._next_action(percept, has_arrived)
        except BotFault as fault:
            self.check_machine(fault)
            has_finished = isinstance(fault, Ended) and fault.status == 0
            if not (has_arrived or has_finished):
                raise
            # Under mms nothing ends a run, so many mice simply idle once they have arrived.
            if isinstance(fault, Silence):
                self.prints.add(f"[the run was ended after the mouse had arrived: {fault.detail}]\n".encode())
            elif not has_finished:
                self.late_fault = fault
            return STOP

    def finish(self, result: Result) -> None:
        self.close()

    def end(self, result: Result) -> None:
        """As in mms, a finished run stands. A fault that came after it is only noted."""
        super().end(result)
        fault, self.late_fault = self.late_fault, None
        if fault:
            raise fault

    def _next_action(self, percept: Percept, has_arrived: bool) -> str:
        questions = button_checks = 0
        while not (has_arrived and questions > IDLE_QUESTIONS):
            line = self.line().replace("\r", "")
            name, *arguments = [word for word in line.split(" ") if word] or [""]
            if name in _MOVES and len(arguments) <= 1:
                count = _count(arguments)
                return _MOVES[name] if count == 1 else f"{_MOVES[name]} {count}"
            if name in _ACTIONS and not arguments:
                return _ACTIONS[name]
            if (reply := self._reply(name, arguments, percept)) is not None:
                self.process.send(f"{reply}\n".encode())
                questions += 1
                button_checks += name == "wasReset"
            elif not _DRAWING.fullmatch(name):
                self.prints.add(f"{line}\n".encode())
            if button_checks > IDLE_QUESTIONS:
                raise Silence("waited for the keyboard", "it waited for the reset button")
        return STOP

    def _reply(self, name: str, arguments: list[str], percept: Percept) -> object:
        """As in mms, a line that is unknown or malformed gets none."""
        if name in _WALLS and len(arguments) <= 1:
            return "true" if percept.clear[_WALLS[name]] < max(_count(arguments), 1) else "false"
        if name == "getStat" and len(arguments) == 1:
            return _stat(arguments[0], percept.stats)
        return None if arguments else self.fixed.get(name)


def _count(arguments: list[str]) -> int:
    """One by default; what is no 32-bit whole number reads as 0."""
    if not arguments:
        return 1
    count = int(arguments[0]) if re.fullmatch(r"[+-]?[0-9]{1,20}", arguments[0]) else 0
    return count if -(2**31) <= count < 2**31 else 0


def _stat(name: str, stats: Stats) -> str | None:
    if name == "score":
        return f"{stats.score:g}"
    if not (match := _STAT.fullmatch(name)):
        return None
    tally = {"total": stats.total, "current-run": stats.current, "best-run": stats.best}[match[1]]
    if tally is None:
        return "-1"
    return f"{tally.effective:g}" if match[2] == "effective-distance" else str(int(getattr(tally, match[2])))
