"""Telling a person what an action did, and which actions would end the game."""

from fogwalk.core.game import Game


class Commentator:
    """Follows one seat of a game. It uses only what that player has sensed."""

    def __init__(self, game: Game, seat: int) -> None:
        self.game, self.seat = game, seat

    def after(self, action: str) -> str:
        """What the action did, if the board does not make that plain. Call it after each of the seat's."""
        return ""

    def warnings(self) -> dict[str, str]:
        """The actions that would now end the game short of winning it, each with what would happen."""
        return {action: "ends your game" for action in ("give up",) if action in self.game.rules.actions}


def points(amount: float) -> str:
    """With its sign, as in +1,000 and −10."""
    return f"{amount:+,.9g}".replace("-", "−")
