"""The games of one environment, one after another, under the readable rules."""

from random import Random
from typing import Any

from gymnasium.error import ResetNeeded

from fogwalk.core.drawing.terminal import draw
from fogwalk.core.errors import InputError, unknown
from fogwalk.core.game import Game
from fogwalk.core.record import Record
from fogwalk.rl.task import Task, action_name, whole_number

RENDER_MODES = ["human", "ansi", "rgb_array"]
MAX_SEED = 2**128


class Episodes:
    def __init__(self, task: Task, render_mode: str | None) -> None:
        if render_mode is not None and render_mode not in RENDER_MODES:
            raise InputError(unknown("render mode", render_mode, RENDER_MODES))
        self.task, self.render_mode = task, render_mode
        self.random = Random()
        self._game: Game | None = None

    @property
    def game(self) -> Game:
        if self._game is None:
            raise ResetNeeded("there is no game yet; call reset() first")
        return self._game

    def start(self, seed: int | None) -> Game:
        """A seed's first world is that of `fogwalk.play`."""
        if seed is not None:
            self.random.seed(whole_number("a seed", seed, 0, MAX_SEED))
        self.world = self.task.draw(self.random)
        self.actions: list[str] = []
        self._game = self.task.told.start(self.world, self.task.rules.MAX_PLAYERS)
        if self.render_mode == "human":
            self.render()
        return self._game

    def take(self, action: Any) -> str:
        """Carry out an action, and give its name."""
        game = self.game
        if game.outcome is not None:
            raise ResetNeeded("the game is over; call reset() for another")
        name = action_name(action, self.task.actions)
        game.step(name)
        self.actions.append(name)
        if self.render_mode == "human":
            self.render()
        return name

    def record(self) -> Record:
        rules = self.game.rules
        rival = "agent" if rules.MAX_PLAYERS > 1 else None
        return Record(rules, self.world, tuple(self.actions), "episode", "agent", rival)

    def render(self) -> Any:
        """The whole truth, for people to look at. The mode "human" prints it."""
        if self.render_mode is None:
            return None
        game = self.game
        scene = game.scene()
        if self.render_mode == "rgb_array":
            from fogwalk.rl.picture import paint

            views = (game.scene(seat).seen or () for seat in range(game.rules.MAX_PLAYERS))
            return paint(scene, set().union(*views))
        board = draw(scene, label=lambda cell: game.rules.label(cell, scene.size)).plain
        text = f"{board}\n{'   '.join(f'{name}: {value}' for name, value in scene.status.items())}\n"
        if self.render_mode == "ansi":
            return text
        print(text)
        return None
