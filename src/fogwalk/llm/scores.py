"""What is reported of each game and each decision. Inspect adds the means and their standard errors."""

import json
import re
from collections.abc import Callable
from math import nan
from pathlib import Path
from typing import Any, cast

from inspect_ai.scorer import Score, Scorer, Target, mean, scorer, stderr
from inspect_ai.solver import TaskState

from fogwalk.catalog import find_bot
from fogwalk.core.files.record_file import to_line
from fogwalk.core.files.writing import write_whole
from fogwalk.core.game import Outcome
from fogwalk.core.play_loop import PlayLoop
from fogwalk.core.record import Record
from fogwalk.core.world_source import WorldSource
from fogwalk.llm.conversation import Progress, record_of
from fogwalk.maze.rules.base import MazeRules
from fogwalk.wumpus.reasoning.knowledge import follow
from fogwalk.wumpus.review.claims import ClaimChecker
from fogwalk.wumpus.review.exact import ExactJudge
from fogwalk.wumpus.review.no_guess import DIFFICULTIES

Figures = dict[str, float]  # Inspect leaves a NaN out of the mean
METRICS: Any = {"*": [mean(), stderr()]}


@scorer(metrics=METRICS)
def cave_scores(exact: bool, audit: bool, records: str) -> Scorer:
    def measure(record: Record, state: TaskState) -> Figures:
        figures = {"score": record.score, "regret": _regret(record) if exact else nan}
        figures["deaths"] = record.outcome is Outcome.DIED
        figures["unfinished"] = record.outcome is Outcome.UNFINISHED
        figures |= _replies(record, state, audit)
        for bot in "random", "safe":
            beside = _played_by(bot, record)
            figures[bot] = beside.score
            if exact:
                figures[f"{bot}_regret"] = _regret(beside)
        figures["optimum" if exact else "expert"] = _played_by("expert", record).score
        return figures

    return _scorer(measure, records)


@scorer(metrics=METRICS)
def maze_scores(records: str) -> Scorer:
    def measure(record: Record, state: TaskState) -> Figures:
        rules = cast(MazeRules, record.rules)
        figures = {"score": record.score, "won": record.outcome is Outcome.WON}
        figures["unfinished"] = record.outcome is Outcome.UNFINISHED
        figures |= _replies(record, state, audit=False)
        figures |= {bot: _played_by(bot, record).score for bot in ("random", "replanner")}
        least = rules.least_energy(record.world)
        return figures | {"full_map": nan if least is None else rules.best_score(least)}

    return _scorer(measure, records)


@scorer(metrics=METRICS)
def decision_scores(audit: bool, records: str) -> Scorer:
    def measure(record: Record, state: TaskState) -> Figures:
        actions = state.store_as(Progress).actions
        judge = ExactJudge(record)
        values = judge.solver.action_values(judge.states[len(record.actions) - len(actions)])
        worth = values[actions[0]] if actions else min(values.values())  # no answer is the worst answer
        correct = actions == [state.target.text]
        figures = {"correct": correct, "regret": max(values.values()) - worth}
        figures |= {grade: correct if grade == state.metadata["grade"] else nan for grade in DIFFICULTIES}
        return figures | _replies(record, state, audit)

    return _scorer(measure, records)


def _scorer(measure: Callable[[Record, TaskState], Figures], folder: str) -> Scorer:
    async def score(state: TaskState, target: Target) -> Score:
        progress = state.store_as(Progress)
        if not progress.ended:
            return Score.unscored(explanation="An error or a time limit cut the game short.")
        record = record_of(state)
        line = to_line(record)
        name = re.sub(r"[^\w.-]", "-", f"{state.sample_id}-{state.uuid}")  # so no run replaces another's
        write_whole(path := Path(folder, f"{name}.jsonl"), line)
        return Score(
            value={name: float(figure) for name, figure in measure(record, state).items()},
            answer=", ".join(progress.actions),
            explanation=f"End: {progress.ended}. Record: {path}",
            metadata={"record": json.loads(line)},
        )

    return score


def _played_by(bot: str, record: Record) -> Record:
    world_source = WorldSource(record.name, record.seed or 0, record.world)
    return PlayLoop(record.rules, world_source, [find_bot(record.rules.name, bot)]).play()


def _regret(record: Record) -> float:
    """That of each action. A game that was stopped also loses what best play could still have won."""
    judge = ExactJudge(record)
    solver, (*states, last) = judge.solver, judge.states
    pairs = zip(states, record.actions, strict=True)
    regret = sum(
        max(0.0, solver.value(state) - solver.action_value(state, action)) for state, action in pairs
    )
    if record.outcome in (Outcome.UNFINISHED, Outcome.EXHAUSTED):
        regret += max(0.0, solver.value(last))
    return round(regret, 6)  # equally good actions may differ in the last digits


def _replies(record: Record, state: TaskState, audit: bool) -> Figures:
    progress = state.store_as(Progress)
    figures: Figures = {"invalid": progress.invalid, "tokens": progress.tokens}
    return figures | _audit(record, len(record.actions) - len(progress.actions)) if audit else figures


def _audit(record: Record, first: int) -> Figures:
    """How many cells were called safe without proof, and how many safe ones were left out, from a step on."""
    if first == len(record.actions):  # to say nothing is not to be free of errors
        return {"unsound": nan, "missed": nan}
    unsound, missed = set(), set()
    for step, knowledge in follow(record):
        if first <= step < len(record.actions):
            checker, claimed = ClaimChecker(knowledge, step), record.notes[step].marks.keys()
            unsound |= {cell for cell in claimed if checker.objection(cell, "safe")}
            missed |= {cell for cell in knowledge.frontier - claimed if (cell, "safe") in checker.proved}
    return {"unsound": len(unsound), "missed": len(missed)}
