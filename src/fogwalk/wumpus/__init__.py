"""The cave, the robot's board and the race. The public names are for those who write bots."""

from typing import TYPE_CHECKING

from fogwalk.core.lazy import found_in

if TYPE_CHECKING:
    from fogwalk.wumpus.reasoning.belief import Belief
    from fogwalk.wumpus.reasoning.knowledge import Knowledge
    from fogwalk.wumpus.reasoning.routes import nearest, way_home

__all__ = ["Belief", "Knowledge", "nearest", "way_home"]
__getattr__ = found_in(__name__, __all__, "reasoning.knowledge", "reasoning.routes", "reasoning.belief")
