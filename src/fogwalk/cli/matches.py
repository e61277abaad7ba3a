"""Setting up many games: the options that `run`, `compare` and `grade` share, and the worlds to play."""

import gc
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any

from typer import Option

from fogwalk.arena.bots import is_isolated, kind_of
from fogwalk.arena.foreign import why_chosen
from fogwalk.arena.interrupts import stop_gently
from fogwalk.arena.isolation import Limits, containment
from fogwalk.arena.workers import Workers
from fogwalk.cli.console import note
from fogwalk.cli.options import grouped
from fogwalk.core.game import Rules
from fogwalk.core.world_source import Schedule, read_worlds

BOT_HELP = "A built-in name, a .py file, or KIND:WHAT (uci, wsu, bth, uic, amazebot, mms, rpi, json or py)."
Scheduler = Annotated[
    str | None, Option(metavar="ADDRESS", help="Play on the Dask cluster with this scheduler.")
]


def _limits(
    move_time: Annotated[
        float, Option(metavar="SECONDS", help="For one move of a KIND:WHAT bot.")
    ] = Limits.move_seconds,
    game_time: Annotated[
        float, Option(metavar="SECONDS", help="For one of its games.")
    ] = Limits.game_seconds,
    memory: Annotated[int, Option(metavar="MB", help="For all of its processes.")] = Limits.memory_mb,
    processes: Annotated[int, Option(metavar="N", help="How many it may have.")] = Limits.processes,
    tries: Annotated[
        int, Option(metavar="N", help="Play each world N times in a row, as WSU does.")
    ] = Limits.tries,
) -> Limits:
    return Limits(move_time, game_time, memory, processes, tries)


takes_limits = grouped("limits", _limits)


def open_workers(jobs: int, scheduler: str | None, bots: Sequence[str] = ()) -> Workers:
    if scheduler is None:
        return Workers(jobs, may_fork=bool(bots) and all(map(is_isolated, bots)))
    from fogwalk.arena.cluster import Cluster

    return Cluster(scheduler)


def schedule_games(
    rules: Rules[Any],
    worlds: Sequence[Path] | None,
    seed: int,
    games: int | None,
    workers: Workers,
    usual: int,
    tries: int,
) -> Schedule:
    """One game for each world given or, with none, the usual number, unless `games` says otherwise."""
    stop_gently()
    gc.disable()  # the worlds last as long as the run, so looking among them for garbage is time lost
    try:
        files = read_worlds(rules, worlds or (), note, workers.read_files)
        gc.freeze()
    except BaseException:
        with workers:  # reading may have started them, and the command will not get as far as ending them
            raise
    finally:
        gc.enable()
    if files and rules.size:
        note("--size is for generated worlds; these come from files")
    return Schedule(seed, games or len(files) or usual, files, tries)


def warn_if_uncontained(bots: Sequence[str]) -> None:
    """Say what the sandbox lacks here, and which file of a folder is played."""
    if any(map(is_isolated, bots)) and (warning := containment()):
        note(warning)
    for bot in bots:
        kind, what = kind_of(bot)
        if kind != "built-in" and (why := why_chosen("py" if kind == "file" else kind, what)):
            note(f"{bot}: {why}")
