ANSWERS = {
    "race-neighbours": [
        """
def neighbours(cell, size):
    for x in range(size[0]):
        for y in range(size[1]):
            if abs(x - cell[0]) + abs(y - cell[1]) == 1:
                yield x, y
""",
        ("0 <= x + dx < width", "x + dx < width", "negative"),
        ("< width", "<= width", "one cell too far"),
        ("width, height = size", "height, width = size", "swapped"),
    ],
    "race-memory": [
        """
def remember(memory, cell, percept):
    memory.update({cell: [word for word in ("stench", "breeze") if getattr(percept, word)]})
    return memory
""",
        ("    if percept.stench", "    elif percept.stench", "not if and elif"),
        ("    memory[cell] = words", "    if words:\n        memory[cell] = words", "even when nothing"),
        ("    words = set()", "    words = set()\n    memory.clear()", "forgot other cells"),
    ],
    "race-history": [
        """
def way_home(history):
    path = []
    for cell in history:
        if cell in path:
            del path[path.index(cell):]
        path.append(cell)
    return path[-2::-1]
""",
        ("return way", "return history[-2::-1]", "useless trip"),
        ("return way", "return way[::-1]", "wrong order"),
        ("way = []", "way = [history[-1]]", "where the player stands"),
    ],
    "race-pits": [
        """
def pit_in(memory, cell, size):
    free = set(memory) | set(doors(size))
    for place in memory:
        if "breeze" not in memory[place]:
            free.update(neighbours(place, size))
    sure = [set(neighbours(place, size)) - free for place in memory]
    return "no" if cell in free else "yes" if {cell} in sure else "maybe"
""",
        (" or place in doors(size)", "", "is a door"),
        ("len(causes) == 1", "len(causes) >= 1", "could also come from"),
        ('return "yes"', "pass", "no other possible cause"),
    ],
    "race-trudy": [
        """
def trudy_cells(memory, size):
    def fits(lair):
        return all(("stench" in memory[cell]) == (lair in neighbours(cell, size)) for cell in memory)

    cells = [(x, y) for x in range(size[0]) for y in range(size[1])]
    return [cell for cell in cells if cell not in memory and cell not in doors(size) and fits(cell)]
""",
        ("cells = cells & set(neighbours(cell, size))", "pass", "there is only one"),
        ("cells = cells - set(neighbours(cell, size))", "pass", "there is no stench"),
        (" - set(doors(size))", "", "is a door"),
    ],
    "race-nick": [
        """
def priority(memory, cell, size):
    if cell[0] not in range(size[0]) or cell[1] not in range(size[1]):
        return 5
    lairs = list(trudy_cells(memory, size))
    danger = {"no": 1, "maybe": 3, "yes": 4}[pit_in(memory, cell, size)]
    if cell in lairs:
        danger = max(danger, 3 if len(lairs) > 1 else 4)
    return danger + (cell in memory)

def choose_move(memory, here, size):
    def rank(move):
        cell = here[0] + MOVES[move][0], here[1] + MOVES[move][1]
        return priority(memory, cell, size) + random.random() / 2

    return min(MOVES, key=rank)
""",
        ("min(ranks", "max(ranks", "smallest number is the best"),
        ("random.choice(", "min(", "at random"),
        ("trudy == {cell}", "cell in trudy", "Trudy may be there"),
    ],
    "race-character": [
        """
class MyCharacter(Nick):
    def choose(self, here):
        edge = {near for cell in self.memory for near in neighbours(cell, self.size)} - set(self.memory)
        ring = {cell for cell in edge if priority(self.memory, cell, self.size) == 1}
        costs = {(x, y): abs(x - y) + abs(x - here[0]) + abs(y - here[1]) for x, y in ring}
        ring = {cell for cell in ring if costs[cell] == min(costs.values())}
        reached = set(ring)
        while ring:
            for near in neighbours(here, self.size):
                if near in ring:
                    return move_to(here, near)
            ring = {near for cell in ring for near in neighbours(cell, self.size) if near in self.memory}
            ring -= reached
            reached |= ring
        return "give up"
""",
        ("self.size) == 1", "self.size) >= 1", "died"),
        ("first_move[cell] or move_to(here, near)", 'first_move[cell] or "left"', "into the wall"),
        ("queue.append(near)", "pass", "gave up while it still knew"),
    ],
}
