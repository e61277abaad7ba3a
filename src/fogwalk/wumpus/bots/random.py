"""The cave's baseline, like the random agent that the courses ship."""

from fogwalk.core.bot import RandomBot
from fogwalk.wumpus.rules.world import Percept


class CaveRandom(RandomBot):
    """Grabs what glitters, and otherwise does anything."""

    def act(self, percept: Percept) -> str:
        return "grab" if percept.glitter else self.random.choice(self.briefing.rules.actions)
