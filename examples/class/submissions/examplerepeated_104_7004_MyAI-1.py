"""A second try, which at least stays alive."""

from Agent import Agent


class MyAI(Agent):
    def getAction(self, stench, breeze, glitter, bump, scream):
        return Agent.Action.GRAB if glitter else Agent.Action.CLIMB
