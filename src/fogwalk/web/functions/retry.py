"""Trying a move of a Wumpus game again."""

from dataclasses import replace
from itertools import islice
from typing import Annotated, Any

from fogwalk.core.errors import InputError
from fogwalk.core.record import Record
from fogwalk.core.scene import Notes, Scene, degrees
from fogwalk.web.functions.frames import frame_of
from fogwalk.web.functions.requests import Word
from fogwalk.web.functions.viewer import read_record
from fogwalk.wumpus.reasoning.routes import nearest
from fogwalk.wumpus.review.hints import notes_on
from fogwalk.wumpus.review.retry import Retry
from fogwalk.wumpus.rules.base import WumpusRules

MAX_ACTIONS = 500


def retry(
    record: str,
    step: int,
    actions: Annotated[list[Word], range(MAX_ACTIONS + 1)],
    seat: Annotated[int, range(2)] = 0,
    to: tuple[int, int] | None = None,
    odds: bool = False,
) -> dict[str, Any]:
    """`Attempt` in static/viewer/retry.js. After the actions, the player walks `to` a cell, if it can."""
    game = read_record(record)
    if not isinstance(game.rules, WumpusRules):
        raise InputError(f"only moves of the Wumpus games can be tried again, and this is {game.rules.name}")
    attempt = Retry(game, seat, step)
    attempt.play(actions)
    if to and (route := nearest(attempt.knowledge, [to])):
        attempt.play(route.actions)
    notes = notes_on(attempt.knowledge) if odds else Notes()
    if attempt.is_over and (ahead := attempt.knowledge.target(attempt.moves[-1].action)):
        notes = replace(notes, route=[attempt.knowledge.cell, ahead])
    return {
        "frame": frame_of(_scene(game, seat, step, attempt), notes),
        "actions": [move.action for move in attempt.moves],
        "result": ("good" if attempt.is_good else "bad") if attempt.is_over else "",
        "words": attempt.words(),
        "choices": game.rules.actions,
        "keys": dict(game.rules.KEYS),
    }


def _scene(record: Record, seat: int, step: int, attempt: Retry) -> Scene:
    """What the player had seen by then, with the player where the try has taken it."""
    scene, knowledge = next(islice(record.replay(), step, None)).scene(seat), attempt.knowledge
    facing = None if knowledge.heading is None else degrees(knowledge.heading)
    piece = scene.pieces[0]._replace(at=knowledge.cell, facing=facing, trail=())
    status = {name: value for name, value in scene.status.items() if name not in ("senses", "score")}
    return replace(scene, pieces=[piece], status=status)
