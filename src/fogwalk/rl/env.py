"""The Gymnasium environments, one game at a time."""

from os import PathLike
from typing import Any, ClassVar, cast

import gymnasium
from numpy.random import Generator

from fogwalk.core.errors import InputError, quote
from fogwalk.core.game import Game, Outcome
from fogwalk.core.record import Record
from fogwalk.maze.rules.base import MazeGame
from fogwalk.rl.endings import with_ending
from fogwalk.rl.episodes import RENDER_MODES, Episodes
from fogwalk.rl.task import Task


class GameEnv(gymnasium.Env[Any, Any]):
    """The reward is the change in the score. `info` is always empty."""

    RULES: ClassVar[tuple[str, ...]]
    metadata = {"render_modes": RENDER_MODES, "render_fps": 4}  # noqa: RUF012
    _seeded_by: Generator | None = None  # if `np_random` is another one, then it was assigned

    def __init__(self, rules: str | PathLike[str], render_mode: str | None = None, **options: Any) -> None:
        self._task = task = Task(self.RULES, rules, **options)
        self._episodes = Episodes(task, render_mode)
        self._sign = -1.0 if task.rules.LOWER_IS_BETTER else 1.0
        self.render_mode = render_mode
        self.action_names = task.actions
        self.action_space = gymnasium.spaces.Discrete(len(self.action_names))
        self.observation_space = task.space

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        if options:
            raise InputError(f"reset takes no options, but was given {quote(options)}")
        if seed is None and self._np_random is not self._seeded_by:
            self._episodes.random.seed(self.np_random.bytes(16))
        game = self._episodes.start(seed)
        if seed is not None:
            super().reset(seed=int(seed))
        self._seeded_by = self._np_random
        self._observer = self._task.follow(game.briefing())
        return self._observer.observe(None, game.percept), {}

    def step(self, action: Any) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        game = self._episodes.game
        before = game.score
        name = self._episodes.take(action)
        observation = self._observer.observe(name, game.percept)
        if game.outcome is not None and isinstance(observation, str):
            observation = with_ending(observation, game)
        truncated = game.outcome is not None and self._was_cut_short(game)
        terminated = game.outcome is not None and not truncated
        return observation, (game.score - before) * self._sign + 0.0, terminated, truncated, {}

    def render(self) -> Any:
        return self._episodes.render()

    def record(self) -> Record:
        """This episode so far, for `review` and the viewer. It holds the hidden world."""
        return self._episodes.record()

    def _was_cut_short(self, game: Game) -> bool:
        """Whether a finished game met a limit on its length, rather than an end of its own."""
        return game.outcome is Outcome.EXHAUSTED


class WumpusEnv(GameEnv):
    RULES = ("classic", "uci", "wsu", "bth", "uic", "hcmus")  # and any rule file


class RobotEnv(GameEnv):
    RULES = ("robot",)


class MazeEnv(GameEnv):
    RULES = ("amazebot", "amazebot-2012", "micromouse")

    def _was_cut_short(self, game: Game) -> bool:
        """A flat battery is part of the game, and in plain sight: it terminates."""
        return cast(MazeGame, game).out_of_steps
