from pathlib import Path
from typing import Annotated, Any

from typer import Argument

from fogwalk.cli.console import emit, note, say
from fogwalk.cli.options import Json, takes_plain_rules
from fogwalk.cli.picture import show
from fogwalk.core.game import Rules
from fogwalk.core.world_source import read_worlds


@takes_plain_rules
def command(
    rules: Rules[Any],
    worlds: Annotated[list[Path], Argument(metavar="WORLD", help="World files, or folders of them.")],
    json: Json = False,
) -> None:
    """Draw worlds as the rules read them."""
    for world_source in read_worlds(rules, worlds, note):
        if json:
            emit(rules.describe(world_source.world))
        else:
            scene = rules.start(world_source.world, rules.MAX_PLAYERS).scene()
            part = f", map {world_source.part}" if world_source.part else ""
            say(f"{world_source.name}{part} ({scene.size})", "bold")
            show(rules, scene)
