"""The race as a PettingZoo environment, in which the two players take turns."""

from typing import Any, cast

from gymnasium import spaces
from gymnasium.error import ResetNeeded
from pettingzoo import AECEnv

from fogwalk.core.errors import InputError, unknown
from fogwalk.core.game import Outcome
from fogwalk.core.record import Record
from fogwalk.rl.endings import with_ending
from fogwalk.rl.episodes import RENDER_MODES, Episodes
from fogwalk.rl.observers.base import Words
from fogwalk.rl.task import Task
from fogwalk.wumpus.rules.race import MAX_IDLE_TURNS, RaceGame

PLAYERS = ("player_0", "player_1")  # by seat: bottom-right, and top-left, who moves first


class RaceEnv(AECEnv):  # type: ignore[misc]
    """Both stay to the end, so that neither learns of the other's fate; one who is out gets no more turns."""

    metadata = {  # noqa: RUF012
        "name": "fogwalk_race_v0",
        "render_modes": RENDER_MODES,
        "render_fps": 4,
        "is_parallelizable": False,
    }

    def __init__(self, render_mode: str | None = None, **options: Any) -> None:
        self._task = task = Task(["race"], options.pop("rules", "race"), **options)
        self._episodes = Episodes(task, render_mode)
        self.render_mode = render_mode
        self.possible_agents = list(PLAYERS)
        self.agent_selection = PLAYERS[1]
        self._latest: dict[str, Any] = {}
        self.action_names = task.actions
        self.action_spaces = {player: spaces.Discrete(len(self.action_names)) for player in PLAYERS}
        self.observation_spaces = {player: task.observer.space(task.rules, task.frame) for player in PLAYERS}

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """There are no options, but PettingZoo asks that any be accepted."""
        game = self._episodes.start(seed)
        self.agents = list(PLAYERS)
        self.agent_selection = PLAYERS[game.seat]
        self.rewards = dict.fromkeys(PLAYERS, 0.0)
        self._cumulative_rewards = dict.fromkeys(PLAYERS, 0.0)
        self.terminations = dict.fromkeys(PLAYERS, False)
        self.truncations = dict.fromkeys(PLAYERS, False)
        self.infos: dict[str, dict[str, Any]] = {player: {} for player in PLAYERS}
        self._observers = [self._task.follow(game.briefing(seat)) for seat in (0, 1)]
        self._latest = {player: self._observe(seat, None) for seat, player in enumerate(PLAYERS)}

    def observe(self, agent: str) -> Any:
        if agent not in PLAYERS:
            raise InputError(unknown("player", agent, PLAYERS))
        if not self._latest:
            raise ResetNeeded("there is no game yet; call reset() first")
        seen = self._latest[agent]
        if not isinstance(seen, str):
            return seen.copy()
        game, seat = self._game, PLAYERS.index(agent)
        is_over = game.result(seat).outcome is not Outcome.UNFINISHED
        return Words(with_ending(seen, game, seat) if is_over else seen)

    def step(self, action: Any) -> None:
        game = self._game
        if game.outcome is not None and self.agents:
            self._was_dead_step(action)
            return
        seat = game.seat
        self._latest[PLAYERS[seat]] = self._observe(seat, self._episodes.take(action))
        self.agent_selection = PLAYERS[game.seat]
        if game.outcome is not None:
            self._settle(game)

    def render(self) -> Any:
        return self._episodes.render()

    def close(self) -> None:
        """Nothing is held open."""

    def record(self) -> Record:
        """This game so far, for `review` and the viewer. It holds the hidden world."""
        return self._episodes.record()

    @property
    def _game(self) -> RaceGame:
        return cast(RaceGame, self._episodes.game)

    def _observe(self, seat: int, action: str | None) -> Any:
        return self._observers[seat].observe(action, self._game.runners[seat].percept)

    def _settle(self, game: RaceGame) -> None:
        for seat, player in enumerate(PLAYERS):
            self.rewards[player] = float(game.result(seat).score)
            self.truncations[player] = game.idle_turns >= MAX_IDLE_TURNS and game.runners[seat].out is None
            self.terminations[player] = not self.truncations[player]
        self._accumulate_rewards()


def race_env(**options: Any) -> RaceEnv:
    """The race for PettingZoo. It takes the arguments of the other environments, and `wild`."""
    return RaceEnv(**options)
