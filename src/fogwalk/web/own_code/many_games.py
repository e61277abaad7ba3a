"""Many games of a visitor's bot, and of the built-in bots on the same worlds.

They are the games of `fogwalk run --seed 0`, so a change of score comes from a change of code.
"""

import time
from collections.abc import Iterator
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import replace
from functools import lru_cache
from typing import Annotated, Any

from fogwalk.arena.stats import Mean, Tally
from fogwalk.core.analysis import analysis_of
from fogwalk.core.audit.report import make_claims
from fogwalk.core.bot import BotFault
from fogwalk.core.game import Outcome, Result, Rules
from fogwalk.core.play_loop import PlayLoop
from fogwalk.core.record import Record
from fogwalk.core.recorder import play_traced
from fogwalk.core.seeds import game_seed
from fogwalk.core.world_source import WorldSource
from fogwalk.web.families import family_of
from fogwalk.web.functions.facts import list_bots
from fogwalk.web.functions.in_browser import report
from fogwalk.web.functions.offer import OFFER
from fogwalk.web.functions.requests import Word
from fogwalk.web.functions.setups import Setup
from fogwalk.web.own_code.guarded import FILE, OUT_OF_MEMORY, TIMED_OUT, OwnFile, problem_of
from fogwalk.web.own_code.one_game import Prints, first_problem, is_memory_fault, rivals

Games = Annotated[int, range(1, 1001)]

AUDITED_STEPS = 10_000  # an audit is far slower than a game, so it ends with the game that passes this
WORST_GAMES = 3
REPORT_EVERY = 0.2  # seconds


def built_in_bots(setup: Setup) -> dict[str, list[str]]:
    """Those that can play in this Python. A server's list may be longer."""
    return list_bots(setup)


def play_own(source: str, setup: Setup, games: Games, rival: Word | None = None) -> dict[str, Any]:
    """`Summary` in static/pages/code/results.js. It is reported now and then while it grows."""
    rules, prints = setup.chosen_rules(), Prints()
    with redirect_stdout(prints), redirect_stderr(prints):
        try:
            file = OwnFile(source)
        except BotFault as fault:
            return {"problem": problem_of(fault.detail), "spent": is_memory_fault(fault)}
        summary, entrants = _Summary(rules, file), [file.entrant, *rivals(rules, rival)]
        for world, is_time_to_report in _worlds(setup, range(games)):
            loop = PlayLoop(rules, world, entrants)
            record = play_traced(loop) if summary.steps_to_audit > 0 else loop.play()
            summary.add(record)
            if record.fault and record.fault.name in (TIMED_OUT, OUT_OF_MEMORY):
                break  # each further game might take as long
            if is_time_to_report:
                report({"running": "own", "summary": summary.as_json()})
    return summary.as_json()


def play_built_in(
    name: Word, setup: Setup, own_scores: list[Any], rival: Word | None = None
) -> dict[str, Any]:
    """A built-in bot's row. It plays the games in which the visitor's bot got these scores."""
    rules = setup.chosen_rules()
    entrants = [OFFER.bot(rules, name), *rivals(rules, rival)]
    results = _results_so_far(name, repr(replace(setup, seed=0)), rival)
    for world, is_time_to_report in _worlds(setup, range(len(results), len(own_scores))):
        results.append(PlayLoop(rules, world, entrants).play().result)
        if is_time_to_report:
            report({"running": "fogwalk", "played": len(results)})
    tally, lead = Tally(), Mean()
    for result, own in zip(results, own_scores, strict=False):
        tally.add(result)
        lead.add(result.score - own if rules.LOWER_IS_BETTER else own - result.score)
    verdict = ("ahead" if lead.value > 0 else "behind") if lead.is_clear_of_zero else "too close to tell"
    return _row(name, tally) | {"verdict": verdict}


@lru_cache(32)
def _results_so_far(name: str, setup: str, rival: str | None) -> list[Result]:
    """Kept, since a call begins again after each file of best play, and the next run needs the same."""
    return []


def _worlds(setup: Setup, indices: range) -> Iterator[tuple[WorldSource, bool]]:
    """Each game's world, and whether the page should hear of that game."""
    due = 0.0
    for index in indices:
        if is_due := time.monotonic() > due:
            due = time.monotonic() + REPORT_EVERY
        yield replace(setup, seed=game_seed(0, index)).world_source(), is_due


def _row(name: str, tally: Tally) -> dict[str, Any]:
    shares = {str(each): tally.outcomes[each] / tally.games for each in (Outcome.WON, Outcome.DIED)}
    return {"name": name, "games": tally.games, "score": tally.score.format(), **shares}


class _Summary:
    def __init__(self, rules: Rules[Any], file: OwnFile) -> None:
        self.rules, self.file, self.tally = rules, file, Tally()
        self.games: list[dict[str, Any]] = []
        self.problem: dict[str, Any] | None = None
        self.errors: dict[tuple[str, str], dict[str, Any]] = {}  # by heading and kind
        self.steps_to_audit = AUDITED_STEPS if analysis_of(rules).CAN_AUDIT else 0
        self.audited, self.has_claims = 0, False

    def add(self, record: Record) -> None:
        self.tally.add(record.result)
        outcome, score, steps, _ = record.result
        last_step = max(0, len(record.actions) - 1)
        game = {"seed": record.seed, "outcome": outcome, "score": score, "steps": steps, "step": last_step}
        self.games.append(game)
        problem = first_problem(self.file, record)
        ends_the_run = record.fault and record.fault.name in (TIMED_OUT, OUT_OF_MEMORY)
        if problem and (self.problem is None or ends_the_run):
            self.problem = problem | {"seed": record.seed}
        if self.steps_to_audit > 0:
            self.steps_to_audit -= len(record.actions)
            self._audit(record)

    def _audit(self, record: Record) -> None:
        """Count the games that have each kind of error, and keep the one where it comes soonest."""
        if family_of(self.rules).is_too_long(record):
            return
        self.audited += 1
        if not make_claims(record.notes):
            return
        self.has_claims = True
        if len(record.actions) > 100:
            report({"running": "fogwalk"})
        for heading, found in analysis_of(self.rules).findings(record).by_heading().items():
            for kind, first in {finding.kind: finding for finding in reversed(found)}.items():
                example = {"seed": record.seed, "step": first.step, "why": first.why}
                new = {"heading": heading, "kind": kind, "games": 0, **example}
                error = self.errors.setdefault((heading, kind), new)
                error["games"] += 1
                if first.step < error["step"]:
                    error.update(example)

    def as_json(self) -> dict[str, Any]:
        worst = sorted(self.games, key=lambda game: game["score"], reverse=self.rules.LOWER_IS_BETTER)
        errors = sorted(self.errors.values(), key=lambda each: (each["heading"] != "unsound", -each["games"]))
        return {
            "row": _row(FILE, self.tally),
            "scores": [game["score"] for game in self.games],
            "lowerIsBetter": self.rules.LOWER_IS_BETTER,
            "faults": self.tally.outcomes[Outcome.FAULT],
            "worst": worst[:WORST_GAMES],
            "audit": {"games": self.audited, "hasClaims": self.has_claims, "errors": errors},
            "problem": self.problem,
            "spent": self.file.is_spent,
        }
