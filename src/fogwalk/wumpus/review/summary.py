"""What decided a reviewed game, in words. The terminal and the site both show these."""

from fogwalk.core.game import Outcome
from fogwalk.core.record import Fault, Record
from fogwalk.core.scene import percent
from fogwalk.wumpus.review.report import Move, Review
from fogwalk.wumpus.review.words import CERTAIN


class Summary:
    def __init__(self, found: Review, record: Record, seat: int = 0) -> None:
        self.found, self.record, self.seat = found, record, seat
        turns = [game.seat for game in record.replay()]
        self.moves = [move for move in found.moves if turns[move.step] == seat]  # the player's own
        self.marked = [move for move in self.moves if move.verdict]
        self.outcome = record.final().result(seat).outcome

    @property
    def fault(self) -> Fault | None:
        """The one that ended the player's game, if any did."""
        own = (fault for fault in self.record.faults if fault.seat == self.seat)
        return next(own, None) if self.outcome is Outcome.FAULT else None

    @property
    def fault_cost(self) -> float:
        """All of the loss that neither luck nor a move explains."""
        return max(0.0, -self.found.skill - sum(self.found.regrets)) if self.fault else 0.0

    @property
    def fatal(self) -> Move | None:
        return self.moves[-1] if self.outcome is Outcome.DIED and self.moves else None

    @property
    def turning_point(self) -> int | None:
        """The step to look at first: the worst slip, or else where a game that was not won ended."""
        worst = max(self.marked, key=lambda move: move.regret, default=None)
        if self.fault and self.fault_cost >= (worst.regret if worst else 0):
            return self.fault.step
        if worst:
            return worst.step
        return self.moves[-1].step if self.moves and self.outcome is not Outcome.WON else None

    def luck_parts(self) -> dict[str, float]:
        """Luck by where it came from. A game that ends in death may well have had good luck before."""
        survived = sum(move.luck for move in self.moves if move.risk and move is not self.fatal)
        fatal = self.fatal.luck if self.fatal else 0.0
        finds = self.found.luck - survived - fatal
        return {"luck in finds": finds, "risks survived": survived, "the fatal risk": fatal}

    def lesson(self) -> str:
        """What the list of slips leaves unsaid."""
        opening = self._guesses() if self.record.puzzle else ""
        ran_out = self.outcome is Outcome.EXHAUSTED and self.moves and self.moves[-1].regret
        if not (opening or self.marked or self.fault or ran_out):
            opening = "No move stands out as a mistake."
        return " ".join(filter(None, [opening, self._ending(), self._lost_luck()]))

    def _guesses(self) -> str:
        count = sum(move.verdict == "guess" or 0 < move.risk < CERTAIN for move in self.moves)
        guesses = f"{count} guess{'' if count == 1 else 'es'}"
        if self.outcome is Outcome.WON:
            return f"Solved, but with {guesses}." if count else "Solved without a guess."
        return f"Not solved, after {guesses}." if count else "Not solved, though no move was a guess."

    def _ending(self) -> str:
        if self.fault:
            cost = "That is scored as a death, and counts against its skill."
            return f"The bot failed ({self.fault.name}). {cost}"
        if self.outcome is Outcome.EXHAUSTED and self.moves and not self.moves[-1].verdict:
            return self.moves[-1].why
        if self.outcome is Outcome.LOST:
            return self._rivals_find()
        if self.outcome is Outcome.DRAW and self.record.rival and self.moves and self.moves[-1].verdict:
            return "The rival was not paid either, so it was a draw. That could not be counted on."
        if self.fatal and self.fatal.risk and not self.fatal.verdict:
            chance = percent(self.fatal.risk)
            return f"The fatal move's chance of death was {chance}, and none was clearly better."
        return ""

    def _lost_luck(self) -> str:
        if self.record.puzzle or self.found.luck < 0.005 * self.found.prize:
            return ""
        if self.outcome not in (Outcome.DIED, Outcome.FAULT):
            return ""
        parts = self.luck_parts()
        if parts["risks survived"] > parts["luck in finds"]:
            return "The good luck came before the end, from surviving earlier risks."
        return "The good luck came before the end, from what was found on the way."

    def _rivals_find(self) -> str:
        for game in self.record.replay():
            scene = game.scene()
            for cell, marks in scene.marks.items():
                if "taken-gold" in marks:
                    x, y = self.record.rules.label(cell, scene.size)
                    move = game.result(1 - self.seat).steps
                    return f"The rival found the paycheck first, at ({x},{y}) on move {move}."
        return ""
