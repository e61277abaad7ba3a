"""What `gymnasium.make_vec` calls: compiled batches where a kernel covers the task, or else a plain loop."""

from collections.abc import Callable
from functools import partial
from typing import Any, cast

from gymnasium import Env
from gymnasium.vector import AutoresetMode, SyncVectorEnv, VectorEnv
from gymnasium.wrappers import TimeLimit

from fogwalk.core.compiled import require_compiler
from fogwalk.core.errors import IllegalAction, InputError, quote, unknown
from fogwalk.maze.rules.amazebot import AmazebotRules
from fogwalk.maze.rules.amazebot_2012 import Amazebot2012Rules
from fogwalk.rl.batch import BatchEnv
from fogwalk.rl.env import GameEnv, MazeEnv, RobotEnv, WumpusEnv
from fogwalk.rl.kernels.amazebot import Mazes
from fogwalk.rl.kernels.cave import Caves
from fogwalk.rl.kernels.games import NO_LIMIT, Batch
from fogwalk.rl.kernels.robot import Robots
from fogwalk.rl.task import Task, action_name, plain, whole_number
from fogwalk.wumpus.formats.rule_file import FileRules
from fogwalk.wumpus.rules.cave import CaveRules
from fogwalk.wumpus.rules.robot import RobotRules

# A kernel restates exactly these classes. A plug-in's subclass may change any rule, so it gets none.
KERNELS: dict[type, type[Batch]] = {
    CaveRules: Caves,
    FileRules: Caves,
    RobotRules: Robots,
    AmazebotRules: Mazes,
    Amazebot2012Rules: Mazes,
}
MAX_ENVS = 2**24
MODES = {mode.value: mode for mode in AutoresetMode}


class LoopEnv(SyncVectorEnv):
    """Single environments in turn. All the actions are checked before any is carried out."""

    @property
    def action_names(self) -> tuple[str, ...]:
        return cast(GameEnv, self.envs[0].unwrapped).action_names

    def step(self, actions: Any) -> Any:
        actions, names = plain(actions), self.action_names
        if not isinstance(actions, list | tuple) or len(actions) != self.num_envs:
            raise IllegalAction(f"the actions must have the shape ({self.num_envs},), not {quote(actions)}")
        return super().step([action_name(action, names) for action in actions])


def make_envs(
    single: type[GameEnv],
    num_envs: int,
    *,
    max_episode_steps: int | None = None,
    autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
    threads: int | None = None,
    render_mode: str | None = None,
    **options: Any,
) -> VectorEnv[Any, Any, Any]:
    count = whole_number("num_envs", num_envs, 1, MAX_ENVS)
    limit = NO_LIMIT if max_episode_steps is None else max_episode_steps
    limit = whole_number("max_episode_steps", limit, 1, NO_LIMIT)
    threads = None if threads is None else whole_number("threads", threads, 1, 1024)
    if (mode := MODES.get(str(getattr(autoreset_mode, "value", autoreset_mode)))) is None:
        raise InputError(unknown("autoreset mode", autoreset_mode, MODES))
    task = Task(single.RULES, **options)
    if (kernel := KERNELS.get(type(task.rules))) and task.observation != "text" and render_mode is None:
        if unplayed := kernel.unplayed(task.rules):
            raise InputError(
                f"the batch kernel does not play {task.rules.name}, which sets {', '.join(unplayed)}; "
                'pass vectorization_mode="sync" or "async" for a batch of single environments'
            )
        require_compiler("a compiled batch")
        return BatchEnv(task, kernel, count, limit, mode, threads)
    make = partial(single, render_mode=render_mode, **options)
    return LoopEnv([partial(_limited, make, limit)] * count, autoreset_mode=mode)


def _limited(make: Callable[[], GameEnv], limit: int) -> Env[Any, Any]:
    """Not a lambda, so that the batch can be pickled."""
    return TimeLimit(make(), limit)


wumpus_envs, robot_envs, maze_envs = (partial(make_envs, env) for env in (WumpusEnv, RobotEnv, MazeEnv))
