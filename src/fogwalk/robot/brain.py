# mypy: ignore-errors
"""A robot's brain for the Wumpus board, written by `fogwalk firmware`. MicroPython; no imports.

Give it three functions of yours:

    drive(cells)    1: one cell forward; -1: one cell back
    turn(quarters)  1: a quarter turn right; -1: left
    read()          the reading here: 1 breeze + 2 stench + 4 gold next door + 8 gold here

and call run(drive, turn, read). It never enters a cell that could kill it, however many pits there are.
Cells are (x, y) from (0, 0) at the bottom left, where the robot starts.
"""

# A micro:bit has no f-strings, and Pybricks no str.encode or bytes.decode, so this file uses none.

BREEZE, STENCH, GLITTER, GOLD = 1, 2, 4, 8
COMPASS = ("north", "east", "south", "west")
HOME = (0, 0)


def neighbours(cell):
    """In the order of COMPASS."""
    x, y = cell
    return (x, y + 1), (x + 1, y), (x, y - 1), (x - 1, y)


def narrowed(places, ruled_out, area, sensed):
    """Where the wumpus, or the gold, can be after one more reading. Places are None until it is sensed."""
    if not sensed:
        ruled_out = ruled_out | area
    elif places is None:
        places = area
    else:
        places = places & area
    return None if places is None else places - ruled_out, ruled_out


def placements(lairs, hoards, breezes):
    """Each way to place the wumpus and the gold, one thing to a cell, that leaves every breeze a pit."""
    return [
        (wumpus, gold)
        for wumpus in ([None] if lairs is None else lairs)
        for gold in ([None] if hoards is None else hoards)
        if (wumpus != gold or gold is None)
        and all(len(suspects) > (wumpus in suspects) + (gold in suspects) for suspects in breezes)
    ]


class Brain:
    """Call sense(reading) on the start, then plan(); carry the plan out, and so on until `done`.

    A reading is due whenever `needs_reading` is true: on the start, and in each new cell.
    """

    def __init__(self, width=4, height=4):
        self.width, self.height = width, height
        self.cell = HOME
        self.visited, self.frontier = set(), set()
        self.no_pit, self.no_wumpus, self.no_gold = {HOME}, {HOME}, {HOME}
        self.breezes = []  # for each, the cells that it could come from
        self.lairs = self.hoards = None
        self.fitting = []  # the placements that fit every reading
        self.has_arrow, self.has_gold = True, False
        self.needs_reading, self.done = True, False

    def sense(self, reading):
        """Take in the reading here. If it cannot be true, change nothing and return False."""
        here = {self.cell}
        around = {(x, y) for x, y in neighbours(self.cell) if 0 <= x < self.width and 0 <= y < self.height}
        no_pit = self.no_pit | here if reading & BREEZE else self.no_pit | here | around
        breezes = [cells - no_pit for cells in self.breezes + ([around] if reading & BREEZE else [])]
        lairs, no_wumpus = self.lairs, self.no_wumpus
        if self.has_arrow:  # it never misses, so no stench is left after the shot
            lairs, no_wumpus = narrowed(lairs, no_wumpus | here, around, reading & STENCH)
        hoards, no_gold = narrowed(self.hoards, self.no_gold, around, reading & GLITTER)
        hoards, no_gold = narrowed(hoards, no_gold, here, reading & GOLD)
        fitting = placements(lairs, hoards, breezes)
        if not fitting or not 0 <= reading <= 15 or (reading & STENCH and not self.has_arrow):
            return False
        self.no_pit, self.breezes, self.fitting = no_pit, breezes, fitting
        self.lairs, self.no_wumpus, self.hoards, self.no_gold = lairs, no_wumpus, hoards, no_gold
        self.visited.add(self.cell)
        self.frontier = (self.frontier | around) - self.visited
        self.has_gold, self.needs_reading = bool(reading & GOLD), False
        return True

    def is_safe(self, cell):
        """Whether a cell of the frontier is harmless wherever the wumpus and the gold are."""
        for wumpus, gold in self.fitting:
            if self.has_arrow if cell == wumpus else cell != gold and cell not in self.no_pit:
                return False
        return True

    def plan(self):
        """The actions up to the next reading, such as ["west", "north"] or ["east", "shoot north"]."""
        if not self.has_gold and not self.needs_reading:
            safe = {cell for cell in self.frontier if self.is_safe(cell)}
            if safe:
                self.needs_reading = True
                return self.walk({gold for _, gold in self.fitting if gold in safe} or safe)
            lairs = {wumpus for wumpus, _ in self.fitting}
            if self.has_arrow and len(lairs) == 1 and None not in lairs:
                actions = self.walk(lairs)
                self.cell = neighbours(self.cell)[COMPASS.index(actions[-1]) - 2]  # it stays next door
                self.has_arrow, actions[-1] = False, "shoot " + actions[-1]
                return actions
        # It has the gold, or no safe cell, or no reading that could be true.
        self.done, self.needs_reading = True, False
        return self.walk({HOME}) + ([] if self.has_gold else ["stop"])

    def walk(self, goals):
        """The fewest moves, over visited cells, to the nearest goal. The robot is then taken to be there."""
        came = {self.cell: None}
        queue = [self.cell]
        for cell in queue:
            if cell in goals:
                break
            for way, near in enumerate(neighbours(cell)):
                if near not in came and (near in self.visited or near in goals):
                    came[near] = way
                    queue.append(near)
        self.cell, moves = cell, []
        while came[cell] is not None:
            moves.insert(0, COMPASS[came[cell]])
            cell = neighbours(cell)[came[cell] - 2]
        return moves


def run(drive, turn, read, shoot=None, width=4, height=4, facing="east"):
    """Cross the board and come home; return whether it has the gold. `shoot()` fires straight ahead."""
    brain, facing = Brain(width, height), COMPASS.index(facing)
    while not brain.done:
        for _ in range(3):  # after three readings that cannot be true, it goes home
            if brain.needs_reading:
                brain.sense(read())
        for action in brain.plan():
            if action == "stop":
                break
            way = COMPASS.index(action.split()[-1])
            quarters = (way - facing) % 4
            if quarters == 2 and action in COMPASS:
                drive(-1)
                continue
            for quarter in ((), (1,), (-1, -1), (-1,))[quarters]:
                turn(quarter)
            facing = way
            if action in COMPASS:
                drive(1)
            else:
                (shoot or announce_shot)()
    return brain.has_gold


def announce_shot():
    print("shoot")


def framed(text):
    """A line of the serial link: the text, a star and its CRC-16/CCITT-FALSE."""
    crc = 0xFFFF
    for byte in text:
        crc ^= byte << 8
        for _ in range(8):
            crc = (crc << 1 ^ (0x1021 if crc & 0x8000 else 0)) & 0xFFFF
    return text + b"*%04X" % crc


class Link:
    """Instead of run(): obey `fogwalk advise --port`. Call serve(), or answer() with each line."""

    def __init__(self, drive, turn, read, shoot=None):
        self.read = read
        self.commands = {
            "forward": lambda: drive(1),
            "back": lambda: drive(-1),
            "turn left": lambda: turn(-1),
            "turn right": lambda: turn(1),
            "shoot": shoot or announce_shot,
            "stop": lambda: None,
        }
        self.tag, self.count = None, 0
        self.request = self.reply = None

    def serve(self, receive, send):
        """Obey for ever. receive() gives the bytes that have come, or None; send(bytes) writes them."""
        pending = b""
        while True:
            lines = (pending + (receive() or b"")).split(b"\n")
            pending = lines.pop()[-200:]  # the start of a line; anything longer is noise
            for line in lines:
                send(self.answer(line))

    def answer(self, line):
        """A garbled line gets no answer, and a repeated one the same answer again."""
        line = line.strip()
        request = line[:-5]
        if framed(request) != line or b"=" in request or request.count(b" ") < 2:
            return b""
        if request != self.request:
            result = bytes(self.obey(*str(request, "utf-8").split(" ", 2)), "utf-8")
            self.request, self.reply = request, b"\n" + framed(request + b" = " + result) + b"\n"
        return self.reply

    def obey(self, tag, number, command):
        number = int(number)
        if tag != self.tag:
            self.tag, self.count = tag, 0
        if number > self.count + 1:
            return "lost"
        is_new, self.count = number > self.count, max(number, self.count)
        if command.startswith("read"):
            return str(self.read())
        if is_new:
            self.commands[command]()
        return "ok"
