"""Where the energy went in a game, against the least that a bot with the whole map would need."""

from __future__ import annotations

from collections import Counter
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
}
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
        return Group(Text("Where the energy went", "bold"), table, *(Text(w, "yellow") for w in warnings))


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
    route = ledger.path[-1][1] if ledger.best_route is None else ledger.best_route
    parts = dict.fromkeys(TITLES, 0.0) | ledger.parts | {"route": route, "recharged": -game.recharged}
    parts["dead_ends"] -= route
    parts["forfeited"] = energy - game.spent + game.recharged
    least = least_energy(rules, game.maze)
    return Account(
        energy,
        {part: _plain(amount) for part, amount in parts.items()},
        {part: ledger.counts[part] for part in ("looks", "bumps", "turns", "other")},
        None if least is None else _plain(least),
        None if least is None else _plain(rules.best_score(least)),
        tuple(ledger.wasted),
    )


class _Ledger:
    """Sorts the costs as a game is replayed. All travel counts as dead ends until the route is known."""

    def __init__(self, game: MazeGame) -> None:
        self.game, self.map = game, game.known()
        self.travel = {move.action: move.cost for move in game.rules.costs.moves if not move.turn}
        self.turns = {move.action for move in game.rules.costs.moves if move.turn}
        self.parts: dict[str, float] = {}
        self.counts: Counter[str] = Counter()
        self.wasted: list[WastedLook] = []
        self.path = [(game.tile, 0.0)]  # the way here with its loops cut out, and the cost up to each tile
        self.places = {game.tile: 0}
        self.best_route: float | None = 0 if game.tile in game.goal else None
        self.spent = game.spent

    def enter(self, step: int, action: str) -> None:
        game, known = self.game, len(self.map.found)
        cost, self.spent = game.spent - self.spent, game.spent
        game.known()
        if action == "reset":
            self._arrive(game.tile, 0)
        elif action.split()[0] in self.travel:
            self._enter_travel(action, cost)
        elif cost:
            part = "looks" if action.startswith("look") else "turns" if action in self.turns else "other"
            self._add(part, cost)
            if part == "looks" and len(self.map.found) == known:
                cell = game.rules.label(_looked_at(self.map, action), self.map.size)
                self.wasted.append(WastedLook(step, action, cell, cost))

    def _enter_travel(self, action: str, cost: float) -> None:
        game, tiling = self.game, self.map.tiling
        here = self.path[-1][0]
        (row, column), (to_row, to_column) = divmod(here, tiling.stride), divmod(game.tile, tiling.stride)
        length = max(abs(to_row - row), abs(to_column - column))
        fare = cost if length else 0
        if game.bumped:
            fare = min(fare, self.travel.get(action, fare))  # a sprint's own price, without the crash
            self._add("bumps", cost - fare)
        self.parts["dead_ends"] = self.parts.get("dead_ends", 0) + fare
        for done in range(1, length + 1):
            self._arrive(here + (game.tile - here) // length * done, fare / length)
        if game.tile in game.goal and (self.best_route is None or self.path[-1][1] < self.best_route):
            self.best_route = self.path[-1][1]

    def _arrive(self, tile: int, cost: float) -> None:
        if tile not in self.places:
            self.places[tile] = len(self.path)
            self.path.append((tile, self.path[-1][1] + cost))
        while self.path[-1][0] != tile:
            del self.places[self.path.pop()[0]]

    def _add(self, part: str, cost: float) -> None:
        self.parts[part] = self.parts.get(part, 0) + cost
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
