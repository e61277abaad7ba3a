"""Explores every cell that is certainly safe, and goes back the way it came."""

from Agent import Agent

STEPS = [(1, 0), (0, 1), (-1, 0), (0, -1)]


class MyAI(Agent):
    def __init__(self):
        self.path, self.facing, self.plan = [(0, 0)], 0, []
        self.safe, self.seen, self.has_gold = set(), set(), False

    def neighbours(self):
        x, y = self.path[-1]
        return [(x + dx, y + dy) for dx, dy in STEPS]

    def walk_to(self, cell):
        wanted = self.neighbours().index(cell)
        turns = (wanted - self.facing) % 4
        self.plan = [Agent.Action.TURN_RIGHT] if turns == 3 else [Agent.Action.TURN_LEFT] * turns
        self.plan.append(Agent.Action.FORWARD)
        self.facing = wanted

    def getAction(self, stench, breeze, glitter, bump, scream):
        if self.plan:
            return self.plan.pop(0)
        self.seen.add(self.path[-1])
        if bump:
            self.path.pop()
        if glitter:
            self.has_gold = True
            return Agent.Action.GRAB
        if not stench and not breeze:
            self.safe.update(cell for cell in self.neighbours() if min(cell) >= 0)
        new = [cell for cell in self.neighbours() if cell in self.safe - self.seen]
        if new and not self.has_gold:
            self.walk_to(new[0])
            self.path.append(new[0])
        elif len(self.path) > 1:
            self.walk_to(self.path[-2])
            self.path.pop()
        else:
            return Agent.Action.CLIMB
        return self.plan.pop(0)
