"""The careful agent again, with other names, comments and order."""

from Agent import Agent

MOVES = [(1, 0), (0, 1), (-1, 0), (0, -1)]


class MyAI(Agent):
    def getAction(self, stench, breeze, glitter, bump, scream):
        if self.queue:
            return self.queue.pop(0)
        self.done.add(self.trail[-1])
        # That was a wall.
        if bump:
            self.trail.pop()
        if glitter:
            self.rich = True
            return Agent.Action.GRAB
        if not stench and not breeze:
            self.good.update(spot for spot in self.around() if min(spot) >= 0)
        options = [spot for spot in self.around() if spot in self.good - self.done]
        if options and not self.rich:
            self.go(options[0])
            self.trail.append(options[0])
        elif len(self.trail) > 1:
            self.go(self.trail[-2])
            self.trail.pop()
        else:
            return Agent.Action.CLIMB
        return self.queue.pop(0)

    def go(self, spot):
        goal = self.around().index(spot)
        count = (goal - self.way) % 4
        self.queue = [Agent.Action.TURN_RIGHT] if count == 3 else [Agent.Action.TURN_LEFT] * count
        self.queue.append(Agent.Action.FORWARD)
        self.way = goal

    def around(self):
        x, y = self.trail[-1]
        return [(x + dx, y + dy) for dx, dy in MOVES]

    def __init__(self):
        self.trail, self.way, self.queue = [(0, 0)], 0, []
        self.good, self.done, self.rich = set(), set(), False
