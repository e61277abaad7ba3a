"""How a game ended, in words, for the last text observation."""

from typing import cast

from fogwalk.core.game import Game, Outcome
from fogwalk.maze.rules.base import MazeGame

WORDS = {
    Outcome.WON: "You have won.",
    Outcome.LEFT: "You have left without winning.",
    Outcome.LOST: "Your rival has won.",
    Outcome.DRAW: "Nobody has won.",
    Outcome.DIED: "You have died.",
    Outcome.EXHAUSTED: "You have reached the limit on actions or on lost points.",
}


def with_ending(report: str, game: Game, seat: int = 0) -> str:
    """The report of a player's last action, and what came of the game. The dead sense nothing more."""
    outcome, score, *_ = game.result(seat)
    words = WORDS[outcome]
    if game.rules.FAMILY == "maze" and outcome is Outcome.EXHAUSTED:
        out_of = "actions" if cast(MazeGame, game).out_of_steps else "energy"
        words = f"You have run out of {out_of}."
    ending = f"{words} The game is over, and your score is {score:g}."
    return ending if outcome is Outcome.DIED else f"{report} {ending}"
