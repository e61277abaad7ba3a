"""What `gymnasium.make_vec` calls: compiled batches where a kernel covers the task, or else a plain loop."""

from functools import partial
from typing import Any

from gymnasium.vector import AutoresetMode, SyncVectorEnv, VectorEnv
from gymnasium.wrappers import TimeLimit

from fogwalk.core.errors import InputError, unknown
from fogwalk.rl.batch import BatchEnv
from fogwalk.rl.env import GameEnv, MazeEnv, RobotEnv, WumpusEnv
from fogwalk.rl.kernels.amazebot import Mazes
from fogwalk.rl.kernels.cave import Caves
from fogwalk.rl.kernels.games import NO_LIMIT, Games
from fogwalk.rl.kernels.robot import Robots
from fogwalk.rl.task import Task, whole_number

KERNELS: dict[str, type[Games]] = {
    "classic": Caves,
    "uci": Caves,
    "wsu": Caves,
    "robot": Robots,
    "amazebot": Mazes,
    "amazebot-2012": Mazes,
}
MAX_ENVS = 2**24
MODES = {mode.value: mode for mode in AutoresetMode}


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
    if task.rules.name in KERNELS and task.observation != "text" and render_mode is None:
        return BatchEnv(task, KERNELS[task.rules.name], count, limit, mode, threads)
    return SyncVectorEnv(
        [lambda: TimeLimit(single(render_mode=render_mode, **options), limit)] * count, autoreset_mode=mode
    )


wumpus_envs, robot_envs, maze_envs = (partial(make_envs, env) for env in (WumpusEnv, RobotEnv, MazeEnv))
