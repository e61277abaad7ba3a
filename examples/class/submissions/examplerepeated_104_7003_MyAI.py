"""A first try, which walks into anything."""

from Agent import Agent


class MyAI(Agent):
    def getAction(self, stench, breeze, glitter, bump, scream):
        return Agent.Action.FORWARD
