"""Best play under `classic`: exact on small boards, and between proven bounds on the rest.

Importing this is cheap: numba is loaded only when a search is needed.
"""

from fogwalk.wumpus.search.bounds import Bounds, is_solved, solve
from fogwalk.wumpus.search.oracle import Solver, solver_for
from fogwalk.wumpus.search.position import Position

__all__ = ["Bounds", "Position", "Solver", "is_solved", "solve", "solver_for"]
