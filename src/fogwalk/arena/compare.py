"""Bots on the same worlds: who is better, by how much, and whether the games suffice to say so."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import permutations
from statistics import fmean
from typing import Any, NamedTuple

from fogwalk.arena.match import Match, Played
from fogwalk.arena.runner import play_games
from fogwalk.arena.shrink import failure
from fogwalk.arena.stats import Mean, ranks
from fogwalk.arena.workers import Workers
from fogwalk.core.game import Outcome
from fogwalk.core.record import Record
from fogwalk.core.world_source import Schedule

SETBACKS_KEPT = 3


class Setback(NamedTuple):
    """A world on which a bot fell behind the best of the others."""

    behind: float
    name: str
    seed: int | None


def _means_as_json(raw: Mean, adjusted: Mean) -> dict[str, Any]:
    return raw.as_json() | (adjusted.as_json("adjusted_") if adjusted.count else {})


@dataclass
class Lead:
    """One bot's score less another's, world by world."""

    raw: Mean
    adjusted: Mean
    won: int = 0  # races between the two

    @property
    def best(self) -> Mean:
        """Both estimate the same thing; the verdict rests on the steadier."""
        return self.adjusted if self.adjusted.margin < self.raw.margin else self.raw

    def as_json(self) -> dict[str, Any]:
        settled = self.best.is_clear_of_zero
        needed = None if settled else self.best.samples_to_settle()
        return _means_as_json(self.raw, self.adjusted) | {"settled": settled, "games_to_settle": needed}


@dataclass
class Standing:
    bot: str
    score: Mean
    adjusted: Mean
    outcomes: Counter[Outcome] = field(default_factory=Counter)
    leads: dict[int, Lead] = field(default_factory=dict)  # by the other bot's place on the command line
    setbacks: list[Setback] = field(default_factory=list)
    failed: tuple[Match, Record] | None = None  # its first fault or, with none, its first death


class Comparison:
    def __init__(self, match: Match, schedule: Schedule) -> None:
        """`match.bots` are all the bots. In a game for two, each meets each other from both seats."""
        self.schedule = schedule
        self.sign = -1 if match.rules.LOWER_IS_BETTER else 1
        self.is_round_robin = match.rules.MAX_PLAYERS > 1 and len(match.bots) > 1
        places = range(len(match.bots))
        self.matches = {
            seats: replace(match, bots=tuple(match.bots[place] for place in seats))
            for seats in permutations(places, 2 if self.is_round_robin else 1)
        }
        self.standings = [Standing(bot, Mean(schedule.tries), Mean(schedule.tries)) for bot in match.bots]
        for one, other in permutations(places, 2):
            self.standings[one].leads[other] = Lead(Mean(schedule.tries), Mean(schedule.tries))

    def play(self, workers: Workers, advance: Callable[[float], None]) -> None:
        for games in zip(
            *(play_games(match, self.schedule, workers) for match in self.matches.values()), strict=True
        ):
            if len({played.record.seed for played in games}) == 1:  # after Ctrl-C they may be out of step
                self._add_world(games)
                advance(1)

    def ranks(self) -> list[int]:
        return ranks([standing.score for standing in self.standings], lower_is_better=self.sign < 0)

    def ranked(self) -> list[int]:
        """Places on the command line, best first."""
        return sorted(range(len(self.standings)), key=self.ranks().__getitem__)

    def as_json(self) -> Iterator[dict[str, Any]]:
        for rank, standing in zip(self.ranks(), self.standings, strict=True):
            leads = standing.leads.items()
            yield {
                "bot": standing.bot,
                "games": standing.outcomes.total(),
                **_means_as_json(standing.score, standing.adjusted),
                "rank": rank,
                "outcomes": dict(sorted(standing.outcomes.items())),
                "versus": [{"bot": self.standings[other].bot, **lead.as_json()} for other, lead in leads],
                "worst": [setback._asdict() for setback in standing.setbacks],
            }

    def _add_world(self, games: Sequence[Played]) -> None:
        scores: list[list[float]] = [[] for _ in self.standings]
        for (seats, match), (record, *_) in zip(self.matches.items(), games, strict=True):
            results = [record.result] if len(seats) == 1 else map(record.final().result, (0, 1))
            for seat, result in enumerate(results):
                standing = self.standings[seats[seat]]
                scores[seats[seat]].append(result.score)
                standing.outcomes[result.outcome] += 1
                if self.is_round_robin:
                    standing.leads[seats[1 - seat]].won += result.outcome is Outcome.WON
            standing = self.standings[seats[0]]
            if failure(record) and (not standing.failed or (record.fault and not standing.failed[1].fault)):
                standing.failed = match, record
        means = list(map(fmean, scores))
        adjusted = (
            [] if self.is_round_robin else [game.adjusted for game in games if game.adjusted is not None]
        )
        for place, standing in enumerate(self.standings):
            standing.score.add(means[place])
            if adjusted:
                standing.adjusted.add(adjusted[place])
            for other, lead in standing.leads.items():
                lead.raw.add(means[place] - means[other])
                if adjusted:
                    lead.adjusted.add(adjusted[place] - adjusted[other])
            if (behind := max(self.sign * (mean - means[place]) for mean in means)) > 0:
                setbacks = [*standing.setbacks, Setback(behind, games[0].record.name, games[0].record.seed)]
                standing.setbacks = sorted(setbacks, key=lambda setback: -setback.behind)[:SETBACKS_KEPT]
