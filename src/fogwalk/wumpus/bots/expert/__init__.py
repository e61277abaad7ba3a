"""The strongest Wumpus players. numba is loaded only once the cave's expert has to search."""

from fogwalk.wumpus.bots.expert.cave import CaveExpert
from fogwalk.wumpus.bots.expert.race import RaceExpert
from fogwalk.wumpus.bots.expert.robot import RobotExpert

__all__ = ["CaveExpert", "RaceExpert", "RobotExpert"]
