ANSWERS = {
    "maze-map": [
        """
WALL, OPEN, UNKNOWN = 7, -1, 42

def new_map(size, start):
    return [[OPEN if (x, y) == start else UNKNOWN for y in range(size[1])] for x in range(size[0])]
""",
        ("[[UNKNOWN] * height for _ in range(width)]", "[[UNKNOWN] * height] * width", "the same list"),
        ("width, height = size", "width, height = 29, 29", "fixed number"),
        ("width, height = size", "height, width = size", "swapped"),
    ],
    "maze-update": [
        """
def update(grid, here, action, ok):
    for name, (dx, dy) in DIRECTIONS.items():
        x, y = here[0] + dx, here[1] + dy
        if action.endswith(name) and x in range(len(grid)) and y in range(len(grid[x])):
            grid[x][y] = [WALL, OPEN][ok]
    return ahead(here, action) if action in DIRECTIONS and ok else here
""",
        (' and not action.startswith("look")', "", "A look does not move"),
        ("if ok and not", "if not", "leaves the bot where it was"),
        ("inside(grid, (x, y))", "x < len(grid) and y < len(grid[0])", "outside the maze"),
    ],
    "maze-look": [
        """
def try_direction(grid, here, direction):
    states = {(x, y): state for x, column in enumerate(grid) for y, state in enumerate(column)}
    return {OPEN: direction, UNKNOWN: f"look {direction}"}.get(states.get(ahead(here, direction)))
""",
        ("grid[x][y] == UNKNOWN", "True", "a look would waste energy"),
        ("grid[x][y] == UNKNOWN", "False", "so look first"),
        ("not inside(grid, (x, y))", "x >= len(grid) or y >= len(grid[0])", "outside the maze"),
    ],
    "maze-dead-ends": [
        """
import random

def next_action(grid, path, visited):
    around = {ahead(path[-1], way): way for way in DIRECTIONS}
    actions = [try_direction(grid, path[-1], around[cell]) for cell in sorted(set(around) - visited)]
    if any(actions):
        return random.choice([action for action in actions if action])
    return around[path[-2]] if path[1:] else "stop"
""",
        ("            return direction", "            pass", "go back one cell"),
        (" and ahead(here, direction) not in visited", "", "walks in circles"),
        ("return action", "return direction", "bumped into a wall"),
    ],
    "maze-route": [
        """
def shortest_route(grid, start, goal):
    rings, seen = [set(goal)], set(goal)
    while rings[-1] and start not in seen:
        ring = {ahead(cell, way) for cell in rings[-1] for way in DIRECTIONS} - seen
        rings.append({(x, y) for x, y in ring if inside(grid, (x, y)) and grid[x][y] != WALL})
        seen |= ring
    if start in seen:
        route = []
        for ring in rings[-2::-1]:
            route.append([way for way in DIRECTIONS if ahead(start, way) in ring][-1])
            start = ahead(start, route[-1])
        return route
""",
        ("queue.pop(0)", "queue.pop()", "not a shortest route"),
        ("!= WALL", "== OPEN", "Treat an UNKNOWN cell as open"),
        (" and grid[x][y] != WALL", "", "which is a wall"),
    ],
    "maze-replan": [
        """
class Replanner(Backtracker):
    def choose(self):
        self.steps = getattr(self, "steps", None) or self.walk()
        return next(self.steps, "stop")

    def walk(self):
        while route := shortest_route(self.grid, self.here, self.goal):
            for way in route:
                if try_direction(self.grid, self.here, way) != way:
                    yield "look " + way
                if not try_direction(self.grid, self.here, way):
                    break
                yield way
""",
        (" or not try_direction(self.grid, self.here, self.route[0])", "", "your route is blocked"),
        ("choose(self):", "choose(self):\n        return super().choose()", "walks farther"),
        (
            "self.grid, self.here, self.goal",
            "self.grid, self.briefing.start, self.goal",
            "from the cell where",
        ),
    ],
}
