"""Where the energy went in a game, against the least that a bot with the whole map would need."""

from __future__ import annotations

from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from fogwalk.core.grid import Cell, Heading
from fogwalk.core.record import Record
from fogwalk.maze.rules.base import MazeGame, MazeRules
from fogwalk.maze.rules.seen import Seen
from fogwalk.maze.search.best_routes import least_energy

if TYPE_CHECKING:
    from rich.console import RenderableType

TITLES = {
    "route": "the route itself",
    "dead_ends": "dead ends and detours",
    "looks": "looks",
    "bumps": "bumps",
    "turns": "turns",
    "other": "scans and questions",
    "forfeited": "forfeited",
    "recharged": "recharged",
    "return_trips": "return trips",
    "other_runs": "routes of the other runs",
    "resets": "resets",
}
MOUSE_PARTS = ("return_trips", "other_runs", "resets")  # only in games of several runs
WARNINGS_SHOWN = 10
BAR = 24  # characters for the largest part


class WastedLook(NamedTuple):
    step: int  # its index in the record's actions
    action: str
    cell: Cell  # as the rules' players count
    cost: float

    @property
    def warning(self) -> str:
        what = "({},{})".format(*self.cell)
        if self.action == "look far":
            what += " and the cells beyond"
        return f'action {self.step + 1:,}, "{self.action}": the bot already knew {what}'


@dataclass(frozen=True)
class Account:
    energy: float
    parts: dict[str, float]  # by the keys of TITLES; they add up to the energy, so a recharge is negative
    counts: dict[str, int]  # the actions behind looks, bumps, turns and other
    least: float | None  # with the whole map; None where the goal cannot be reached
    best_score: float | None
    wasted_looks: tuple[WastedLook, ...]
    why_score: str  # how the score follows from the energy

    def to_json(self) -> dict[str, Any]:
        looks = [{**look._asdict(), "warning": look.warning} for look in self.wasted_looks]
        return {**vars(self), "wasted_looks": looks}

    def __rich__(self) -> RenderableType:
        from rich.console import Group
        from rich.table import Table
        from rich.text import Text

        table = Table.grid(padding=(0, 2))
        for justify in ("left", "right", "left"):
            table.add_column(justify=justify)
        largest = max(map(abs, self.parts.values()))
        for part, energy in self.parts.items():
            if energy or self.counts.get(part):
                count = f" ({self.counts[part]:,})" if part in self.counts else ""
                bar = "#" * round(BAR * abs(energy) / (largest or 1))
                colour = "green" if part in ("route", "recharged") else "yellow"
                table.add_row(f"  {TITLES[part]}{count}", _figure(energy), Text(bar, colour))
        table.add_row("  in all", _figure(self.energy), style="bold")
        if self.least is None or self.best_score is None:
            table.add_row("  least with a full map", "none", "the goal is unreachable", style="dim")
        else:
            score = f"which scores {_figure(self.best_score)}"
            table.add_row("  least with a full map", _figure(self.least), score, style="dim")
        warnings = [f"warning: {look.warning}" for look in self.wasted_looks[:WARNINGS_SHOWN]]
        if more := self.wasted_looks[WARNINGS_SHOWN:]:
            cost = _figure(sum(look.cost for look in self.wasted_looks))
            warnings.append(
                f"and {len(more):,} more, which replay --json lists; together these looks cost {cost}"
            )
        below = [Text(self.why_score), *(Text(warning, "yellow") for warning in warnings)]
        return Group(Text("Where the energy went", "bold"), table, *below)


def account(record: Record) -> Account:
    rules = record.rules
    assert isinstance(rules, MazeRules)
    replay = record.replay()
    game = next(replay)
    assert isinstance(game, MazeGame)
    ledger = _Ledger(game)
    for step, (action, _) in enumerate(zip(record.actions, replay, strict=True)):
        ledger.enter(step, action)
    energy = game.result().extras["energy"]
    shown = [part for part in TITLES if rules.SCORES_BEST_RUN or part not in MOUSE_PARTS]
    parts = dict.fromkeys(shown, 0.0) | ledger.close() | {"recharged": -game.recharged}
    parts["forfeited"] = energy - game.spent + game.recharged
    least = least_energy(rules, game.maze)
    return Account(
        energy,
        {part: _plain(amount) for part, amount in parts.items()},
        {part: ledger.counts[part] for part in ("looks", "bumps", "turns", "other")},
        None if least is None else _plain(least),
        None if least is None else _plain(rules.best_score(least)),
        tuple(ledger.wasted),
        game.explain_score(),
    )


class _Ledger:
    """Sorts the costs as a game is replayed.

    A run leads from the start to the goal. Its route is its path with the loops cut out, and those loops are
    its dead ends. From the goal until it is back at the start, a mouse is on a return trip.
    """

    def __init__(self, game: MazeGame) -> None:
        self.game, self.map = game, game.known()
        self.travel = {move.action: move.cost for move in game.rules.costs.moves if not move.turn}
        self.turns = {move.action for move in game.rules.costs.moves if move.turn}
        self.parts: defaultdict[str, float] = defaultdict(float)
        self.counts: Counter[str] = Counter()
        self.wasted: list[WastedLook] = []
        self.path = {game.tile: 0.0}  # the tiles of this run's route, in order, and the cost up to each
        self.is_returning = game.tile in game.goal
        self.best_run = game.best_run
        self.tile, self.spent, self.penalty = game.tile, game.spent, game.penalty  # before the next action

    def enter(self, step: int, action: str) -> None:
        game, known = self.game, len(self.map.found)
        cost = game.spent - self.spent
        game.known()
        if game.penalty < self.penalty:  # the first move after a reset pays for it
            self.parts["resets"] += self.penalty
            cost -= self.penalty
        if action == "reset":
            self._start_run()
        elif action.split()[0] in self.travel:
            self._enter_travel(action, cost)
        elif cost:
            part = "looks" if action.startswith("look") else "turns" if action in self.turns else "other"
            self._add(part, cost)
            if part == "looks" and len(self.map.found) == known:
                cell = game.rules.label(_looked_at(self.map, action), self.map.size)
                self.wasted.append(WastedLook(step, action, cell, cost))
        self.tile, self.spent, self.penalty = game.tile, game.spent, game.penalty

    def close(self) -> dict[str, float]:
        """All the parts. A run that is still under way is the route, unless another has reached the goal."""
        self._end_run(is_best=self.best_run is None)
        return {part: cost for part, cost in self.parts.items() if cost}

    def _enter_travel(self, action: str, cost: float) -> None:
        game = self.game
        tiles = self.map.tiling.line(self.tile, game.tile)
        fare = cost if tiles else 0
        if game.bumped:
            fare = min(fare, self.travel.get(action, fare))  # a sprint's own price, without the crash
            self._add("bumps", cost - fare)
        if self.is_returning:
            self.parts["return_trips"] += fare
            if game.cell == game.maze.start:
                self._start_run()
            return
        self.parts["dead_ends"] += fare  # the route is taken out of this when the run ends
        for tile in tiles:
            self.path.setdefault(tile, self._route_cost() + fare / len(tiles))
            while next(reversed(self.path)) != tile:
                self.path.popitem()
        if game.tile in game.goal:
            self._end_run(is_best=game.best_run != self.best_run)
            self.is_returning, self.best_run = True, game.best_run

    def _route_cost(self) -> float:
        return next(reversed(self.path.values()))

    def _start_run(self) -> None:
        self.path, self.is_returning = {self.game.tile: 0.0}, False

    def _end_run(self, *, is_best: bool) -> None:
        route = self._route_cost()
        self.parts["dead_ends"] -= route
        if is_best:
            route, self.parts["route"] = self.parts["route"], route
        self.parts["other_runs"] += route
        self._start_run()

    def _add(self, part: str, cost: float) -> None:
        self.parts[part] += cost
        self.counts[part] += 1


def _looked_at(map: Seen, look: str) -> Cell:
    word, facing = look.split()[1], map.heading
    relative = {"left": facing.left, "right": facing.right, "ahead": facing, "far": facing}
    return (relative.get(word) or Heading(word)).ahead(map.cell)


def _plain(number: float) -> float:
    """Whole where it can be, and rid of the dust that sharing a move's cost among its tiles leaves."""
    number = round(number, 6)
    return int(number) if number == int(number) else number


def _figure(number: float) -> str:
    return f"{number:,.2f}".rstrip("0").rstrip(".")
