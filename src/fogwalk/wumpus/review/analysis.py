"""What the Wumpus family answers when its rules are asked for hints, luck, puzzles or simpler worlds."""

from collections.abc import Iterable
from random import Random
from typing import Any, cast

from fogwalk.core.analysis import Analysis
from fogwalk.core.audit.findings import Findings
from fogwalk.core.game import Rules
from fogwalk.core.record import Record
from fogwalk.core.scene import Notes
from fogwalk.wumpus.review.audit import audit
from fogwalk.wumpus.review.hints import could_know, hint
from fogwalk.wumpus.review.losses import losses
from fogwalk.wumpus.review.no_guess import grade, no_guess_board
from fogwalk.wumpus.review.reviewer import adjusted_score
from fogwalk.wumpus.review.shrinking import smaller_boards
from fogwalk.wumpus.review.slips import with_slips
from fogwalk.wumpus.rules.base import WumpusRules
from fogwalk.wumpus.rules.world import Board


class WumpusAnalysis(Analysis):
    CAN_AUDIT = True
    could_know = staticmethod(could_know)
    adjusted_score = staticmethod(adjusted_score)
    losses = staticmethod(losses)

    def no_guess_world(self, rules: Rules[Any], random: Random, difficulty: str | None) -> tuple[Board, str]:
        rules = cast(WumpusRules, rules)
        board = no_guess_board(rules, random, difficulty)
        graded = grade(rules, board)
        assert graded is not None
        return board, graded.difficulty

    def smaller(self, rules: Rules[Any], world: Board) -> Iterable[Board]:
        return smaller_boards(cast(WumpusRules, rules), world)

    def hint(self, record: Record, seat: int) -> Notes:
        return hint(record, seat).notes

    def findings(self, record: Record) -> Findings:
        notes = record.notes[: len(record.actions)]
        return with_slips(record, notes, audit(record, notes))
