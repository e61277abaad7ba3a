"""Crashes on its first move."""

from Agent import Agent


class MyAI(Agent):
    def getAction(self, stench, breeze, glitter, bump, scream):
        return self.plan.pop(0)
