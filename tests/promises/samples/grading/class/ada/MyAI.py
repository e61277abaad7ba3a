from Agent import Agent


class MyAI(Agent):
    def getAction(self, stench, breeze, glitter, bump, scream):
        return Agent.Action.CLIMB
