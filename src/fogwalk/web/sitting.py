"""A person's game in progress."""

import secrets
from collections import OrderedDict
from collections.abc import Iterable
from typing import Any

from fogwalk.catalog import find_bot
from fogwalk.core.bot import Bot, Entrant
from fogwalk.core.errors import InputError
from fogwalk.core.files.record_file import to_line
from fogwalk.core.game import Rules
from fogwalk.core.play_loop import PlayLoop
from fogwalk.core.world_source import WorldSource
from fogwalk.web.film import result_of
from fogwalk.web.frames import Reel

MAX_LIVE_GAMES = 500
MAX_ACTIONS = 20_000

PERSON = Entrant("you", Bot)


class Sitting:
    """The person takes the last seat, which in the race is the one that moves first."""

    def __init__(self, rules: Rules[Any], world_source: WorldSource, rival: str | None) -> None:
        rivals = [] if rival is None else [find_bot(rules.name, rival)]
        self.loop, self.seat = PlayLoop(rules, world_source, [*rivals, PERSON]), len(rivals)
        self.reel = Reel()

    @property
    def is_rivals_turn(self) -> bool:
        return self.loop.game.outcome is None and self.loop.game.seat != self.seat

    def move(self, action: str) -> None:
        """The person's action, and the rival's answer."""
        if len(self.loop.actions) >= MAX_ACTIONS:
            raise InputError(f"a game on the site has at most {MAX_ACTIONS:,} moves")
        self.loop.take(action)
        if self.is_rivals_turn:
            self.loop.turn()

    def catch_up(self, actions: Iterable[str] = ()) -> None:
        """Make some moves; then, if the person is out of the game, let the rival finish it."""
        for action in actions:
            self.move(action)
            if self.is_rivals_turn:
                break
        while self.is_rivals_turn:
            self.loop.turn()

    def news(self) -> dict[str, Any]:
        """What the person may see that is new. The world is in it only when the game is over."""
        game = self.loop.game
        players = [result_of(game, seat) for seat in range(self.seat + 1)]
        news = {"frame": self.reel.of_scene(game.scene(self.seat)), "players": players}
        if game.outcome is None:
            return news
        return news | {"truth": Reel().of_scene(game.scene()), "record": to_line(self.loop.record())}


class Sittings:
    """The games played most lately. A page keeps its own moves, so it can take up one that was dropped."""

    def __init__(self) -> None:
        self._by_id: OrderedDict[str, Sitting] = OrderedDict()

    def add(self, sitting: Sitting) -> str:
        game_id = secrets.token_urlsafe(16)
        self._by_id[game_id] = sitting
        if len(self._by_id) > MAX_LIVE_GAMES:
            self._by_id.popitem(last=False)
        return game_id

    def get(self, game_id: str) -> Sitting | None:
        if game_id in self._by_id:
            self._by_id.move_to_end(game_id)
        return self._by_id.get(game_id)

    def remove(self, game_id: str) -> None:
        del self._by_id[game_id]
