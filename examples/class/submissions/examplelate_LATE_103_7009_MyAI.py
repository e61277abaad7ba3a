"""Looks along the first row only."""

from Agent import Agent


class MyAI(Agent):
    def __init__(self):
        self.distance = 0
        self.way_home = None

    def getAction(self, stench, breeze, glitter, bump, scream):
        if self.way_home is None:
            if not any([stench, breeze, glitter, bump]):
                self.distance += 1
                return Agent.Action.FORWARD
            moves = ["GRAB", "TURN_LEFT", "TURN_LEFT"] + ["FORWARD"] * self.distance + ["CLIMB"]
            self.way_home = iter(moves)
        return Agent.Action[next(self.way_home)]
