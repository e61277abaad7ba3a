ANSWERS = {
    "robot-history": [
        """
def record(history, cell, reading):
    digits = zip(format(reading, "04b"), ["gold", "glitter", "stench", "breeze"])
    history.setdefault(cell, frozenset(word for digit, word in digits if digit == "1"))
""",
        ("reading & number", "reading == number", "A reading is a sum"),
        ("        return\n", "        pass\n", "Keep its first reading"),
        ("    history[cell] = words", "    if words:\n        history[cell] = words", "Store every new cell"),
    ],
    "robot-safety": [
        """
def is_safe(history, cell, size):
    signs = {"breeze", "stench"}
    for place, words in history.items():
        if cell in neighbours(place, size):
            signs &= words
    return cell in history or not signs
""",
        ("no_pit and no_wumpus", "no_pit or no_wumpus", "no visited neighbour rules out"),
        (
            "no_pit and no_wumpus",
            'any(not words & {"breeze", "stench"} for words in around)',
            "different neighbours",
        ),
        ("        return False", "        pass", "outside the board"),
    ],
    "robot-two-percepts": [
        """
def confirmed(history, sign, size):
    votes = [near for cell in history if sign in history[cell] for near in neighbours(cell, size)]
    return [cell for cell in votes if votes.count(cell) > 1 and cell not in history]
""",
        (">= 2", ">= 1", "is 1. Two or more"),
        ("cell not in history and ", "", "has been visited"),
        ("and sign in", 'and "breeze" in', 'For "stench"'),
    ],
    "robot-repair": [
        """
def possible_pits(history, size):
    unvisited = [cell for cell in all_cells(size) if cell not in history]
    return [c for c in unvisited if all("breeze" in history.get(n, ["breeze"]) for n in neighbours(c, size))]

def places(history, sign, size):
    signs = {cell for cell in history if sign in history[cell]}
    unvisited = set(all_cells(size)) - set(history)
    return [c for c in unvisited if set(neighbours(c, size)) & set(history) == signs]
""",
        ("return pits", "return pits & {n for c in history for n in neighbours(c, size)}", "many pits"),
        ("cells = cells & set(neighbours(cell, size))", "pass", "there is only one"),
        ("pits = set(all_cells(size)) - set(history)", "pits = set(all_cells(size))", "has been visited"),
    ],
    "robot-glitter": [
        """
def safe_cells(history, size):
    pits, lairs = possible_pits(history, size), wumpus_places(history, size)
    for cell in all_cells(size):
        if cell in history or cell in lairs:
            continue
        if cell not in pits or gold_places(history, size) == [cell]:
            yield cell
""",
        ("len(golds) == 1", "False", "the only place for the gold"),
        (
            "len(golds) == 1",
            'len(golds) == 1 or any("glitter" in w for w in history.values())',
            "not found yet",
        ),
        ("return safe - set(history)", "return safe", "that are unvisited"),
    ],
    "robot-shot": [
        """
def shot(history, here, size):
    (x, y), *others = wumpus_places(history, size)
    names = {offset: "shoot " + move for move, offset in MOVES.items()}
    if not others:
        return names.get((x - here[0], y - here[1]))
""",
        ("cells == {step(here, move)}", "step(here, move) in cells", "not found yet"),
        (
            "cells == {step(here, move)}",
            "cells in [{step(here, move)}, {step(step(here, move), move)}]",
            "only one cell",
        ),
        ('"shoot " + move', '"shoot " + move.replace("north", "south")', "wrong direction"),
    ],
    "robot-home": [
        """
def route(history, here, target):
    far = {cell: 99 for cell in history} | {target: 0}
    for _ in history:
        for cell in history:
            far[cell] = min(far[cell], 1 + min(far.get(step(cell, move), 99) for move in MOVES))
    moves = []
    while here != target:
        moves.append(min(MOVES, key=lambda move: far.get(step(here, move), 99)))
        here = step(here, moves[-1])
    return tuple(moves)
""",
        ("queue.pop(0)", "queue.pop()", "not a shortest route"),
        (" and (near in history or near == target)", "", "has not been visited"),
        ("ways[cell] + [move]", "[move]", "not at the target"),
    ],
    "robot-win": [
        """
def plan(history, here, size, has_arrow):
    home = route(history, here, HOME)
    if "gold" in set().union(*history.values()):
        return home[:1]
    if has_arrow and "stench" in history[here] and shot(history, here, size):
        return [shot(history, here, size)]
    safe = safe_cells(history, size)
    for cell in reversed(history):
        for move in MOVES:
            if step(cell, move) in safe:
                return route(history, here, cell) + [move]
    for cell in history:
        if has_arrow and "stench" in history[cell] and shot(history, cell, size):
            return route(history, here, cell)
    return home + ["stop"]
""",
        ("if has_arrow:", "if False:", "a shot opens the way"),
        ('if any("gold" in words for words in history.values()):', "if False:", "goes on exploring"),
        ('route(history, here, HOME) + ["stop"]', '["stop"]', "away from home"),
    ],
}
