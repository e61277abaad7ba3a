"""Robots for the tests and the benchmark: one under real MicroPython, one on a noisy pseudo-terminal."""

import os
import select
import subprocess
import tempfile
import threading
from contextlib import contextmanager
from pathlib import Path
from random import Random

from fogwalk.core.grid import EAST, neighbours
from fogwalk.robot import brain
from fogwalk.robot.advisor import Advisor
from fogwalk.robot.firmware import firmware
from fogwalk.robot.link import drive, open_link
from fogwalk.robot.referee import Referee
from fogwalk.wumpus.rules.robot import ROBOT
from fogwalk.wumpus.rules.world import Reading

# A line in is a board's width and what each cell would read; a line out is what the wheels did.
CHASSIS = """
import sys
import brain

WAYS = (("north", 0, 1), ("east", 1, 0), ("south", 0, -1), ("west", -1, 0))

def drive(cells):
    global x, y
    name, dx, dy = WAYS[(facing + 1 - cells) % 4]
    x, y = x + dx, y + dy
    done.append(name)

def turn(quarters):
    global facing
    facing = (facing + quarters) % 4

def shoot():
    global sensed
    sensed = 13
    done.append("shoot " + WAYS[facing][0])

def read():
    return int(cells[y * width + x], 16) & sensed

for line in sys.stdin:
    width, cells = line.split()
    width, x, y, facing, sensed, done = int(width), 0, 0, 1, 15, []
    if not brain.run(drive, turn, read, shoot, width, len(cells) // width):
        done.append("stop")
    print(",".join(done))
"""


def readings_of(board):
    def reading(cell):
        glitter = board.gold in neighbours(cell)
        return Reading(board.breezy(cell), board.smelly(cell), glitter, board.gold == cell).number

    return "".join(f"{reading(cell):x}" for cell in board.size.cells())


def firmware_moves(micropython, boards):
    """The actions of the firmware on each board, with a 64 KB heap."""
    lines = "".join(f"{board.size.width} {readings_of(board)}\n" for board in boards)
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "brain.py").write_text(firmware(), encoding="utf-8")
        Path(folder, "chassis.py").write_text(CHASSIS)
        command = [micropython, "-X", "heapsize=64K", "chassis.py"]
        done = subprocess.run(command, cwd=folder, input=lines, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-500:] + done.stderr
    return [tuple(line.split(",")) for line in done.stdout.splitlines()]


def moves_of(referee):
    """What the wheels and the bow did: stopping is neither."""
    return [command for command in referee.commands if command != "stop"]


def by_hand(board, facing=EAST, choice="home"):
    """A whole run with nothing between the advisor and the referee; both of them."""
    advisor, referee = Advisor(ROBOT.with_options(size=board.size), facing), Referee(ROBOT, board, facing)
    while (expects := advisor.now.advice.expects) != "nothing":
        advisor.tell(choice if expects == "choice" else str(referee.answer().get("reading", "died")))
        if advisor.commands and advisor.now.advice.expects != "choice":
            referee.tell(", ".join(advisor.commands))
    return advisor, referee


class Robot:
    """The firmware's end of the link, on a pseudo-terminal that drops or garbles some lines each way."""

    def __init__(self, noise=0.0):
        self.noise, self.random = noise, Random(1)
        self.lines = self.spoiled = 0
        self.misreadings = []  # sent whole, before the true one

    def place(self, board):
        self.referee = Referee(ROBOT, board, EAST)
        self.restart()

    def restart(self):
        self.link = brain.Link(
            lambda cells: self.do("forward" if cells > 0 else "back"),
            lambda quarters: self.do("turn right" if quarters > 0 else "turn left"),
            self.read,
            lambda: self.do("shoot"),
        )

    def do(self, command):
        self.referee.tell(command)

    def read(self):
        return self.misreadings.pop() if self.misreadings else self.referee.answer().get("reading", "died")

    def spoil(self, line):
        if not line.strip():
            return line
        self.lines += 1
        if self.random.random() >= self.noise:
            return line
        self.spoiled += 1
        at, byte = self.random.randrange(len(line)), self.random.randbytes(1)
        digit = str(self.random.randrange(10)).encode()
        changes = [line[:at] + new + line[at + 1 :] for new in (b"", byte, digit)]
        return self.random.choice([b"", b"", line[:at], *changes])

    @contextmanager
    def plugged_in(self):
        """The name of its port."""
        near, far = os.openpty()
        unplugged = threading.Event()

        def serve():
            pending = b""
            while not unplugged.is_set():
                if select.select([near], [], [], 0.02)[0]:
                    *lines, pending = (pending + os.read(near, 4096)).split(b"\n")
                    for line in lines:
                        os.write(near, self.spoil(self.link.answer(self.spoil(line))))

        thread = threading.Thread(target=serve)
        thread.start()
        try:
            yield os.ttyname(far)
        finally:
            unplugged.set()
            thread.join()
            os.close(near)
            os.close(far)


def wrong_runs(robot, boards):
    """The boards on which the link makes the robot do anything but what it is advised by hand."""
    wrong = []
    with robot.plugged_in() as port, open_link(port, 115200, timeout=0.005) as link:
        for board in boards:
            robot.place(board)
            drive(Advisor(ROBOT, EAST), link, lambda: None, lambda: "home")
            if moves_of(robot.referee) != moves_of(by_hand(board)[1]):
                wrong.append(board)
    return wrong
