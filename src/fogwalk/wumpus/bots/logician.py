"""The textbook's knowledge-based agent. It TELLs its percepts to a knowledge base, and ASKs what is safe.

A literal is a symbol such as "P2,1" (a pit at that cell), or its negation, "-P2,1". A clause is a set of
literals, of which at least one is true. The knowledge base is a list of clauses that are all true.
"""

from collections.abc import Container
from math import inf

from fogwalk.core.bot import Bot
from fogwalk.core.game import Briefing
from fogwalk.core.grid import Cell, Heading, neighbours
from fogwalk.core.scene import Notes
from fogwalk.wumpus.rules.world import Percept

Clause = frozenset[str]


def pit(cell: Cell) -> str:
    return f"P{cell[0] + 1},{cell[1] + 1}"


def wumpus(cell: Cell) -> str:
    return f"W{cell[0] + 1},{cell[1] + 1}"


def negate(literal: str) -> str:
    return literal[1:] if literal.startswith("-") else "-" + literal


def assume(clauses: list[Clause], literal: str) -> list[Clause]:
    """What is left to satisfy if the literal is true."""
    opposite = negate(literal)
    return [clause - {opposite} for clause in clauses if literal not in clause]


def satisfiable(clauses: list[Clause]) -> bool:
    """DPLL: whether some choice of true and false for the symbols makes every clause true."""
    while clauses:
        shortest = min(clauses, key=len)
        if not shortest:
            return False  # every literal of this clause is false
        literal = min(shortest)
        if len(shortest) == 1:
            clauses = assume(clauses, literal)  # a unit clause leaves no choice
        elif satisfiable(assume(clauses, literal)):
            return True
        else:
            clauses = assume(clauses, negate(literal))
    return True


class KnowledgeBase:
    def __init__(self) -> None:
        self.facts: set[str] = set()  # clauses of one literal are kept apart, so that the others stay short
        self.clauses: list[Clause] = []

    def tell(self, *literals: str) -> None:
        """Learn that at least one of the literals is true."""
        if self.facts.intersection(literals):
            return
        clause = frozenset(literal for literal in literals if negate(literal) not in self.facts)
        if len(clause) == 1:
            self.facts |= clause
            self.clauses = assume(self.clauses, min(clause))
        else:
            self.clauses.append(clause)

    def ask(self, literal: str) -> bool:
        """Whether the literal must be true. It must be, if no world fits its opposite."""
        if literal in self.facts or negate(literal) in self.facts:
            return literal in self.facts
        return not satisfiable(assume(self.clauses, negate(literal)))


class Logician(Bot):
    """Enters only cells that it has proved safe, and shoots only a wumpus that it has located."""

    def __init__(self, briefing: Briefing) -> None:
        super().__init__(briefing)
        assert briefing.heading is not None
        self.kb = KnowledgeBase()
        self.cell, self.heading = briefing.start, briefing.heading
        self.width: float = briefing.size.width if briefing.size else inf  # until a bump tells
        self.height: float = briefing.size.height if briefing.size else inf
        self.visited: set[Cell] = set()
        self.frontier: set[Cell] = set()  # unvisited cells beside visited ones
        self.marks: dict[Cell, tuple[str, ...]] = {}  # what is proved of the frontier
        self.wumpus_is_dead = self.has_shot = self.has_gold = False
        self.plan: list[str] = []
        self.action = ""

    def act(self, percept: Percept) -> str:
        self.follow_own_action(percept)
        if self.cell not in self.visited or percept.bump or percept.scream:
            self.tell_percept(percept)
            self.marks = {cell: self.ask_about(cell) for cell in self.frontier}
        if not self.plan:
            self.plan = self.make_plan(percept)
        self.action = self.plan.pop(0)
        return self.action

    def notes(self) -> Notes:
        marks = {cell: marks for cell, marks in self.marks.items() if marks}
        return Notes(marks, text=f"{len(self.kb.facts)} facts and {len(self.kb.clauses)} longer clauses")

    def follow_own_action(self, percept: Percept) -> None:
        if self.action == "left":
            self.heading = self.heading.left
        elif self.action == "right":
            self.heading = self.heading.right
        elif self.action == "forward" and not percept.bump:
            self.cell = self.heading.ahead(self.cell)

    def tell_percept(self, percept: Percept) -> None:
        if percept.scream:
            self.wumpus_is_dead = True
        if percept.bump:
            self.tell_wall(self.heading.ahead(self.cell))
        if self.cell in self.visited:
            return
        self.visited.add(self.cell)
        self.frontier.discard(self.cell)
        around = [cell for cell in neighbours(self.cell) if self.is_on_board(cell)]
        for cell in around:
            self.add_to_frontier(cell)
        self.kb.tell(negate(pit(self.cell)))
        self.tell_sense(percept.breeze, [pit(cell) for cell in around])
        if not self.wumpus_is_dead:
            self.kb.tell(negate(wumpus(self.cell)))
            self.tell_sense(percept.stench, [wumpus(cell) for cell in around])

    def tell_sense(self, is_sensed: bool, causes: list[str]) -> None:
        """A breeze or a stench is sensed exactly when it has a cause next door."""
        if is_sensed:
            self.kb.tell(*causes)
        else:
            for cause in causes:
                self.kb.tell(negate(cause))

    def tell_wall(self, beyond: Cell) -> None:
        """A bump gives the board's width or height. Nothing lies outside it."""
        if beyond[0] > self.cell[0]:
            self.width = beyond[0]
        else:
            self.height = beyond[1]
        for cell in [cell for cell in self.frontier if not self.is_on_board(cell)]:
            self.frontier.remove(cell)
            self.kb.tell(negate(pit(cell)))
            self.kb.tell(negate(wumpus(cell)))

    def add_to_frontier(self, cell: Cell) -> None:
        if cell in self.visited or cell in self.frontier:
            return
        for other in self.frontier:  # there is only one wumpus
            self.kb.tell(negate(wumpus(cell)), negate(wumpus(other)))
        self.frontier.add(cell)

    def is_on_board(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.width and 0 <= cell[1] < self.height

    def ask_about(self, cell: Cell) -> tuple[str, ...]:
        if self.kb.ask(negate(pit(cell))) and (self.wumpus_is_dead or self.kb.ask(negate(wumpus(cell)))):
            return ("safe",)
        marks = []
        if self.kb.ask(pit(cell)):
            marks.append("pit")
        if not self.wumpus_is_dead and self.kb.ask(wumpus(cell)):
            marks.append("wumpus")
        return tuple(marks)

    def make_plan(self, percept: Percept) -> list[str]:
        if percept.glitter:
            self.has_gold = True
            return ["grab"]
        # A knowledge base with a contradiction proves anything. That takes a world that breaks the rules.
        if not self.has_gold and satisfiable(self.kb.clauses):
            if safe := [cell for cell, marks in self.marks.items() if "safe" in marks]:
                return self.route_to(safe)
            for cell, marks in self.marks.items():
                if "wumpus" in marks and not self.has_shot and self.kb.ask(negate(pit(cell))):
                    self.has_shot = True
                    return [*self.route_to([cell])[:-1], "shoot"]
        return [*self.route_to([self.briefing.start]), "climb"]

    def route_to(self, goals: Container[Cell]) -> list[str]:
        """The fewest actions to one of the goals, over visited cells, by breadth-first search."""
        routes: dict[tuple[Cell, Heading], list[str]] = {(self.cell, self.heading): []}
        queue = list(routes)
        for cell, heading in queue:
            if cell in goals:
                return routes[cell, heading]
            choices = {"left": (cell, heading.left), "right": (cell, heading.right)}
            if heading.ahead(cell) in self.visited or heading.ahead(cell) in goals:
                choices["forward"] = heading.ahead(cell), heading
            for action, pose in choices.items():
                if pose not in routes:
                    routes[pose] = [*routes[cell, heading], action]
                    queue.append(pose)
        raise AssertionError("every goal is visited, or lies beside a visited cell")
