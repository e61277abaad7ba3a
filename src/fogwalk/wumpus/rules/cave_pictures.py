"""A game in the cave as scenes: the whole truth, or what the player has sensed."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from fogwalk.core.game import Outcome
from fogwalk.core.grid import Cell, Size
from fogwalk.core.scene import Marks, Piece, Scene, degrees
from fogwalk.wumpus.rules.world import senses_text

if TYPE_CHECKING:
    from fogwalk.wumpus.rules.cave import CaveGame


class CavePictures:
    """It keeps the latest marks of one game, as drawing a large board anew at each step would be slow."""

    def __init__(self) -> None:
        self._truth: tuple[object, Marks] = None, {}  # what the marks depend on, and the marks
        self._sensed: tuple[object, int, dict[Cell, tuple[str, ...]]] = None, 0, {}  # and the trail's length

    def draw(self, game: CaveGame, is_fogged: bool) -> Scene:
        size = _known_size(game) if is_fogged and not game.rules.sensors.size_told else game.board.size
        marks = dict(self._sensed_marks(game) if is_fogged else self._true_marks(game))
        marks[game.start] = ("start", *marks.get(game.start, ()))
        piece = Piece(game.cell, degrees(game.heading), tuple(game.trail), game.outcome is not Outcome.DIED)
        seen = frozenset(game.trail) if is_fogged else None
        status = {"senses": senses_text(game.percept), "carrying": _carrying(game)}
        return Scene(size, marks, [piece], seen, status={"score": game.score, **status})

    def _true_marks(self, game: CaveGame) -> Marks:
        state = *game.wumpuses, len(game.corpses), len(game.taken)
        if self._truth[0] != state:
            now = replace(game.board, wumpuses=frozenset(game.wumpuses + game.corpses))
            killed = set(game.corpses).difference(game.wumpuses)
            marks = now.marks(now.size.cells(), killed=killed, taken=game.taken, smelly=game.smells)
            self._truth = state, marks
        return self._truth[1]

    def _sensed_marks(self, game: CaveGame) -> Marks:
        """Only the cells walked since the last scene are drawn again, unless a thing was killed or taken."""
        state = len(game.corpses), len(game.taken)
        before, drawn_steps, marks = self._sensed
        walked = set(game.trail[drawn_steps - 1 :] if before == state else game.trail)
        for cell in walked:
            marks.pop(cell, None)
        marks |= _marks_in(game, walked)
        self._sensed = state, len(game.trail), marks
        return marks


def _marks_in(game: CaveGame, seen: set[Cell]) -> Marks:
    """A stench stays as it was last smelled. A corpse shows only where corpses are noticed at all."""
    met = {game.cell} if game.rules.movement.wumpus_moves_every else {game.cell, game.start}
    live = met.intersection(game.wumpuses)
    killed = set(game.corpses) - live if game.rules.sensors.corpse_smells else set()
    smelly = killed | {cell for cell in seen if game.sensed[cell].stench}
    shown = replace(game.board, wumpuses=frozenset(live | killed))
    return shown.marks(seen, killed=killed, taken=game.taken, smelly=smelly.__contains__)


def _carrying(game: CaveGame) -> str:
    things = []
    if game.arrows != 0:
        things.append("arrow" if game.arrows == 1 else f"{game.arrows or 'unlimited'} arrows")
    if game.taken:
        things.append("gold" if len(game.taken) == 1 else f"{len(game.taken)} golds")
    return ", ".join(things) or "nothing"


def _known_size(game: CaveGame) -> Size:
    """As far as the player has been and one cell more, unless a wall was met there."""
    sides = []
    for axis in (0, 1):
        reach = max(cell[axis] for cell in game.trail) + 1
        sides.append(reach if any(cell[axis] == reach for cell in game.bumped) else max(reach + 1, 4))
    return Size(*sides)
