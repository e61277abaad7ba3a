"""A second try at a position of a game, judged as the review would judge it."""

from collections.abc import Sequence
from dataclasses import replace

from fogwalk.core.errors import InputError, unknown
from fogwalk.core.record import Record
from fogwalk.wumpus.reasoning.knowledge import Knowledge, knowledge_at
from fogwalk.wumpus.review.advice import adviser_for
from fogwalk.wumpus.review.exact import ExactJudge
from fogwalk.wumpus.review.report import Move
from fogwalk.wumpus.review.words import BETTER
from fogwalk.wumpus.rules.player import shot_heading
from fogwalk.wumpus.rules.world import Sensed


class Retry:
    """The player may walk over known ground. The try ends with the first action that would tell it more.

    That action is judged but not played, so a try gives away nothing about the world.
    """

    def __init__(self, record: Record, seat: int, step: int) -> None:
        turns = [game.seat for game in record.replay()][:-1]
        if not 0 <= step < len(turns) or turns[step] != seat:
            raise InputError(f"this player made no move at step {step}")
        self.knowledge = knowledge_at(record, seat, step)
        self.adviser = adviser_for(replace(record, actions=record.actions[:step]))
        self.step = step
        self.moves: list[Move] = []
        self.is_over = self._did_nothing = False

    @property
    def regret(self) -> float:
        return sum(move.regret for move in self.moves)

    @property
    def is_good(self) -> bool:
        return not (self.adviser.verdict(self.regret) or any(move.verdict for move in self.moves))

    def play(self, actions: Sequence[str]) -> None:
        for action in actions:
            if action not in self.knowledge.rules.actions:
                raise InputError(unknown("action", action, self.knowledge.rules.actions))
            if not self.is_over:
                self._take(action)

    def words(self) -> str:
        """What the try was worth. It does not say what would be better."""
        if not self.is_over and self._did_nothing:
            return "That did nothing. Go on."
        if not self.is_over:
            return "Walk, or choose a cell. The next new cell, shot, grab or exit is judged."
        if self.is_good:
            if self.adviser.record.puzzle:
                return "Right: that needs no guess."
            if self.regret:
                return "Good: that is as good as the best, or nearly."
            return "Right: nothing is better."
        last = self.moves[-1]
        if not last.verdict:
            return "Not yet. That way was longer than it had to be."
        return f"Not yet. {last.why.partition(BETTER)[0]}"

    def _take(self, action: str) -> None:
        knowledge = self.knowledge
        move = self.adviser.assess(self.step, knowledge, action)
        self.moves.append(move)
        is_waiting = not knowledge.target(action) and self.adviser.advice(self.step, knowledge).aim == "wait"
        self.is_over = bool(move.verdict) or is_waiting or _is_decisive(knowledge, action)
        if self.is_over:
            return
        percept = _known_percept(knowledge, action)
        before = knowledge.player
        knowledge.do(action)
        knowledge.sense(percept)
        self._did_nothing = knowledge.player == before
        self.step += 1
        if isinstance(self.adviser.judge, ExactJudge):
            self.adviser.judge.note(action, percept)


def _is_decisive(knowledge: Knowledge, action: str) -> bool:
    ahead, rules = knowledge.target(action), knowledge.rules
    is_won = knowledge.has_gold and rules.ending.wins_on_arrival and ahead == knowledge.start
    return bool(
        rules.movement.wumpus_moves_every
        or is_won
        or ahead in knowledge.frontier
        or shot_heading(rules, knowledge.player, action)
        or (action == "grab" and knowledge.on_gold)
        or knowledge.leaves_by(action)
    )


def _known_percept(knowledge: Knowledge, action: str) -> Sensed:
    """After an action that stays on known ground."""
    ahead = knowledge.target(action)
    cell = ahead if ahead in knowledge.visited else knowledge.cell
    in_pit = cell in knowledge.fallen if cell != knowledge.cell else knowledge.in_pit and action != "climb"
    now = {"bump": ahead not in (None, cell), "scream": False, "in_pit": in_pit}
    if knowledge.rules.movement.grabs_on_entry:
        now["glitter"] = False
    reading = knowledge.readings[cell]
    return reading._replace(**{name: value for name, value in now.items() if name in reading._fields})
