"""Where a game's points went: its regret, summed by the kind of decision."""

from collections import defaultdict

from fogwalk.core.audit.findings import Losses
from fogwalk.core.errors import InputError
from fogwalk.core.game import Outcome
from fogwalk.core.record import Record
from fogwalk.wumpus.reasoning.explaining.reasons import verdicts
from fogwalk.wumpus.reasoning.knowledge import Knowledge, follow
from fogwalk.wumpus.review.advice import SilentAdviser
from fogwalk.wumpus.review.reviewer import review, review_by


def losses(record: Record) -> Losses:
    try:
        reviewed = review(record) if record.puzzle else review_by(SilentAdviser(record))
    except InputError:  # some rules and boards have no review; their claims are audited all the same
        return Losses()
    lost: dict[str, float] = defaultdict(float)
    moves = reviewed.moves
    for step, knowledge in follow(record):
        if step < len(moves) and moves[step].regret:
            ran_out = record.outcome is Outcome.EXHAUSTED and step == len(moves) - 1
            kind = "running out of actions" if ran_out else _kind(knowledge, moves[step].action)
            lost[kind] += moves[step].regret
    if record.outcome is Outcome.FAULT:
        lost["crashes and other faults"] = max(0.0, -reviewed.skill - sum(lost.values()))
    return Losses(dict(lost), reviewed.exact)


def _kind(knowledge: Knowledge, action: str) -> str:
    ending, ahead = knowledge.rules.ending, knowledge.target(action)
    if action == ending.leave_action and (ending.leave_anywhere or knowledge.cell == knowledge.start):
        if knowledge.gold_in_sight():
            return "leaving gold that it had seen"
        if knowledge.safe_frontier():
            return "leaving with a safe cell left"
        return "leaving when a risk or a shot would pay"
    if action.startswith("shoot"):
        return "shots that do not pay"
    if ahead and not knowledge.bounds.holds(ahead):
        return "walking into known walls"
    if ahead and not knowledge.in_pit and not knowledge.safe_among([ahead]):
        if {"pit", "wumpus"}.intersection(verdicts(knowledge, [ahead]).get(ahead, ())):
            return "walking into certain danger"
        return "needless risks" if knowledge.safe_frontier() else "risks that do not pay"
    return "wasted steps"
