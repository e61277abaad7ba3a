"""A person's game in progress."""

import secrets
from collections import OrderedDict
from collections.abc import Iterable
from typing import Annotated, Any

from fogwalk.core.bot import Bot, Entrant
from fogwalk.core.errors import InputError
from fogwalk.core.files.record_file import to_line
from fogwalk.core.game import Rules
from fogwalk.core.play_loop import PlayLoop
from fogwalk.core.record import Record
from fogwalk.core.world_source import WorldSource
from fogwalk.web.families import family_of
from fogwalk.web.functions.frames import Frame, FrameEncoder, frame_of
from fogwalk.web.functions.offer import OFFER
from fogwalk.web.functions.replay import result_of
from fogwalk.web.functions.requests import Refusal, Word
from fogwalk.web.functions.setups import Setup

MAX_LIVE_GAMES = 500
MAX_ACTIONS = 20_000

PERSON = Entrant("you", Bot)


class LiveGame:
    """The person takes the last seat, which in the race is the one that moves first."""

    def __init__(self, rules: Rules[Any], world_source: WorldSource, rival: str | None) -> None:
        rivals = [] if rival is None else [OFFER.bot(rules, rival)]
        self.loop, self.seat = PlayLoop(rules, world_source, [*rivals, PERSON]), len(rivals)
        self.encoder = FrameEncoder()
        self.commentator = family_of(rules).commentator(self.loop.game, self.seat)
        self.news = ""  # what the last action did

    @property
    def is_rivals_turn(self) -> bool:
        return self.loop.game.outcome is None and self.loop.game.seat != self.seat

    def move(self, action: str) -> None:
        """The person's action, and the rival's answer."""
        if len(self.loop.actions) >= MAX_ACTIONS:
            raise InputError(f"a game on the site has at most {MAX_ACTIONS:,} moves")
        self.loop.take(action)
        self.news = self.commentator.after(action)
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

    def update(self) -> dict[str, Any]:
        """What the person may see that is new. The world is in it only when the game is over."""
        game = self.loop.game
        players = [result_of(game, seat) for seat in range(self.seat + 1)]
        update = {"frame": self.encoder.of_scene(game.scene(self.seat)), "players": players}
        if game.outcome is None:
            return update | {"news": self.news, "warnings": self.commentator.warnings()}
        return update | {"truth": frame_of(game.scene()), "record": to_line(self.loop.record())}


# The games played most lately, by id. A page keeps its own moves, so it can take up one that was dropped.
_games: OrderedDict[str, LiveGame] = OrderedDict()


def start_game(
    setup: Setup,
    rival: Word | None = None,
    actions: Annotated[list[Word], range(MAX_ACTIONS + 1)] | None = None,
) -> dict[str, Any]:
    """A new game or, given the person's actions so far, one that is taken up again."""
    game = LiveGame(setup.chosen_rules(), setup.world_source(), rival)
    game.catch_up(actions or ())
    _games[game_id := secrets.token_urlsafe(16)] = game
    if len(_games) > MAX_LIVE_GAMES:
        _games.popitem(last=False)
    return game.update() | {"id": game_id} | family_of(game.loop.game.rules).briefing()


def move(id: Word, action: Word) -> dict[str, Any]:
    game = find_game(id)
    game.move(action)
    game.catch_up()
    return game.update()


def hint(id: Word) -> Frame:
    game = find_game(id)
    return hint_for(game.loop.record(), game.seat)


def hint_for(record: Record, seat: int) -> Frame:
    notes, reasons = family_of(record.rules).hint(record, seat)
    return FrameEncoder().of_notes(notes) | {"reasons": reasons}


def find_game(game_id: str) -> LiveGame:
    try:
        _games.move_to_end(game_id)
        return _games[game_id]
    except KeyError:
        raise Refusal("the server no longer holds this game", 404) from None


def drop_game(game_id: str) -> None:
    _games.pop(game_id, None)
