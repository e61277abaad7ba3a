"""Best play in a cave with one wumpus: exact on small boards, and between proven bounds on the rest.

Importing this is cheap: numba is loaded only when a search is needed.
"""

from fogwalk.wumpus.search.solver.bounds import Bounds, is_solved, solve
from fogwalk.wumpus.search.solver.problem import Problem, why_inexact, why_unsolvable
from fogwalk.wumpus.search.solver.state import State
from fogwalk.wumpus.search.solver.values import Solver, has_solver, solver_for

__all__ = [
    "Bounds",
    "Problem",
    "Solver",
    "State",
    "has_solver",
    "is_solved",
    "solve",
    "solver_for",
    "why_inexact",
    "why_unsolvable",
]
