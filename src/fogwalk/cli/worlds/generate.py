from pathlib import Path
from random import Random
from typing import Annotated, Any

from typer import Option

from fogwalk.cli.console import progress, say
from fogwalk.cli.options import Format, Seed, takes_rules
from fogwalk.core.game import Rules
from fogwalk.core.words import plural
from fogwalk.core.world_source import Schedule, save_world

MAX_WORLDS = 10**6


@takes_rules
def command(
    rules: Rules[Any],
    out: Annotated[Path, Option(metavar="DIR", help="The folder to write to.")],
    games: Annotated[int, Option(min=1, max=MAX_WORLDS, metavar="N", help="How many worlds to make.")] = 1,
    seed: Seed = 0,
    format: Format = "fogwalk",
    no_guess: Annotated[
        bool, Option("--no-guess", help="Wumpus: only worlds that reasoning alone wins.")
    ] = False,
    difficulty: Annotated[
        str | None, Option(metavar="NAME", help="Only no-guess worlds of this difficulty.")
    ] = None,
) -> None:
    """Write the worlds that `run` plays with the same seed, one to a file."""
    with progress("generating", games) as advance:
        for world_source in Schedule(seed, games):
            name = f"{rules.name.removesuffix('.toml')}-{world_source.name}"
            if no_guess or difficulty:
                world, graded = rules.generate_no_guess(Random(world_source.seed), difficulty)
                name += f"-{graded}"
            else:
                world = world_source.world_under(rules)
            save_world(rules, world, format, out / (name + rules.SUFFIXES.get(format, ".txt")))
            advance(1)
    say(f"Wrote {plural(games, f'{rules.name} world')} to {out}")
