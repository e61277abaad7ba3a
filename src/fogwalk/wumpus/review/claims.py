"""Whether a bot's claim about a cell is proved, and if not, a world in which it is false."""

from functools import cached_property

from fogwalk.core.audit.findings import Finding
from fogwalk.core.grid import Cell
from fogwalk.core.scene import Piece, Scene, degrees
from fogwalk.wumpus.reasoning.explaining.examples import Feature, can_be, example_world
from fogwalk.wumpus.reasoning.explaining.phrases import name
from fogwalk.wumpus.reasoning.explaining.reasons import reason, verdicts
from fogwalk.wumpus.reasoning.knowledge import Knowledge
from fogwalk.wumpus.rules.variant import THINGS, Thing
from fogwalk.wumpus.rules.world import Board

A_THING = {"pit": "a pit", "wumpus": "a wumpus", "gold": "gold"}
HAZARDS: dict[Thing, Feature] = {"pit": "pit", "wumpus": "live wumpus"}


class ClaimChecker:
    """Judges claims at one step of a game."""

    def __init__(self, knowledge: Knowledge, step: int) -> None:
        self.knowledge, self.step = knowledge, step

    @cached_property
    def proved(self) -> set[tuple[Cell, str]]:
        """The verdicts that `explain` gives here."""
        found = verdicts(self.knowledge.settled(), self.knowledge.frontier)
        return {(cell, verdict) for cell, each in found.items() for verdict in each}

    def objection(self, cell: Cell, claim: str) -> Finding | None:
        """None if the claim is true in every world that fits the percepts."""
        if (cell, claim) in self.proved:
            return None
        is_outside = not self.knowledge.bounds.holds(cell)
        if claim == "wall":
            return None if is_outside else self._not_a_wall(cell)
        if claim == "safe":
            return None if is_outside else self._not_safe(cell)
        thing = next(thing for thing in THINGS if thing == claim)
        if is_outside:
            world = example_world(self.knowledge, self.knowledge.cell, "wall", False)
            why = f"{name(cell)} is outside the board, so it cannot hold {A_THING[thing]}."
            return self._finding(cell, claim, why, "a mark outside the board", world)
        return self._not_there(cell, thing)

    def _not_safe(self, cell: Cell) -> Finding | None:
        for hazard, feature in HAZARDS.items():
            if world := example_world(self.knowledge, cell, feature, True):
                if (cell, hazard) in self.proved:
                    why = str(reason(self.knowledge, cell))
                    kind = f"called safe, but must hold {A_THING[hazard]}"
                else:
                    why = f"{name(cell)} may hold {A_THING[hazard]}: {self._why_possible(cell, hazard)}."
                    kind = f"called safe, but may hold {A_THING[hazard]}"
                return self._finding(cell, "safe", why, kind, world)
        return None

    def _why_possible(self, cell: Cell, hazard: Thing) -> str:
        sense = "breeze" if hazard == "pit" else "stench"
        signs = [c for c in self.knowledge.clues if c.sense == sense and c.present and cell in c.area]
        if not signs:
            return "no percept rules that out"
        places = " and ".join(dict.fromkeys(name(clue.cell) for clue in signs))
        return f"the {sense} at {places} could come from there"

    def _not_there(self, cell: Cell, thing: Thing) -> Finding | None:
        world = example_world(self.knowledge, cell, thing, False)
        if world is None:
            return None
        if can_be(self.knowledge, cell, thing, True):
            others = sorted(world.cells_of(thing))
            instead = (
                f"{A_THING[thing]} at {' and '.join(map(name, others[:4]))}" if others else f"no {thing}"
            )
            why = f"{name(cell)} need not hold {A_THING[thing]}: {instead} would give the same percepts."
            return self._finding(cell, thing, why, f"{A_THING[thing]} that is not proved", world)
        why = f"{name(cell)} cannot hold {A_THING[thing]}{self._why_impossible(cell, thing)}."
        return self._finding(cell, thing, why, f"{A_THING[thing]} where there can be none", world)

    def _why_impossible(self, cell: Cell, thing: Thing) -> str:
        for clue in self.knowledge.clues:
            if not clue.present and clue.thing == thing and cell in clue.area:
                if clue.is_percept:
                    return f": there was no {clue.sense} at {name(clue.cell)}"
                return ": it has been visited" if clue.sense == "visit" else ": it is a starting cell"
        return ": no world with it there gives these percepts"

    def _not_a_wall(self, cell: Cell) -> Finding | None:
        world = example_world(self.knowledge, cell, "wall", False)
        if world is None:
            return None
        why = f"{name(cell)} may lie inside the board: no bump has shown a wall there."
        if self.knowledge.least.holds(cell):
            why = f"{name(cell)} lies inside the board."
        return self._finding(cell, "wall", why, "a wall that is not proved", world)

    def _finding(self, cell: Cell, claim: str, why: str, kind: str, world: Board | None) -> Finding:
        return Finding(self.step, cell, claim, why, kind, self._scene(world) if world else None)

    def _scene(self, world: Board) -> Scene:
        heading = self.knowledge.heading
        player = Piece(self.knowledge.cell, degrees(heading) if heading else None)
        return Scene(world.size, world.marks(world.size.cells()), [player])
