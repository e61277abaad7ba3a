"""The agent's side of RPI's WumpusTester, which gives one reading a cell and none on the start."""

import shlex
import subprocess
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

from fogwalk.core.bot import Entrant
from fogwalk.core.errors import IllegalAction, unknown
from fogwalk.core.files.writing import write_whole
from fogwalk.core.game import Briefing
from fogwalk.core.grid import Cell, Size, neighbours
from fogwalk.robot.words import parse_reading
from fogwalk.wumpus.bots.safe import Safe
from fogwalk.wumpus.rules.robot import MOVES, ROBOT, SHOTS
from fogwalk.wumpus.rules.variant import START
from fogwalk.wumpus.rules.world import Reading

SIZE = Size(4, 4)


def play_tester(entrant: Entrant, send: Callable[[str], None], receive: Callable[[], str]) -> None:
    """Play one board. `receive` gives the tester's next line, or nothing once it has stopped listening."""
    bot = entrant.make(Briefing(ROBOT, SIZE, START))
    readings = {START: Reading()}
    cell, has_gold, is_news = START, False, False
    aim: Cell | None = None
    for _ in range(ROBOT.ending.action_limit(SIZE) or 0):
        reading = readings[cell]
        if not is_news:  # what the cell would read now, if the arrow hit
            reading = reading._replace(stench=reading.stench and aim not in neighbours(cell))
        if has_gold:  # the tester goes on sensing it
            reading = reading._replace(glitter=False, gold=False)
        has_gold |= reading.gold
        action = bot.act(reading if is_news or not isinstance(bot, Safe) else None)  # they need no guess
        if action not in ROBOT.actions:
            raise IllegalAction(unknown("action", action, ROBOT.actions))
        if action in MOVES:
            send(action[0])
            cell = MOVES[action].ahead(cell)
        elif action in SHOTS and aim is None:
            send(f"kill {SHOTS[action][0]}")
            aim = SHOTS[action].ahead(cell)
        if not SIZE.holds(cell) or (cell == START and (has_gold or action == "stop")):
            return
        if is_news := cell not in readings:
            send("input:")
            if not (line := receive()):
                return
            readings[cell] = parse_reading(line)


def write_launcher(path: Path, arguments: Sequence[str]) -> None:
    """A program that runs fogwalk with these arguments, as the tester passes none."""
    command = [sys.executable, "-m", "fogwalk", *arguments]
    if path.suffix.lower() in (".bat", ".cmd"):
        write_whole(path, f"@{subprocess.list2cmdline(command).replace('%', '%%')}\r\n")
    else:
        write_whole(path, f"#!/bin/sh\nexec {shlex.join(command)}\n")
        if path.is_file():
            path.chmod(path.stat().st_mode | 0o111)
