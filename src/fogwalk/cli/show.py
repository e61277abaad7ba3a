from pathlib import Path
from typing import Annotated, Any

from typer import Argument

from fogwalk.cli.console import emit, note, say
from fogwalk.cli.options import Json, takes_plain_rules
from fogwalk.cli.picture import show
from fogwalk.core.deal import read_worlds
from fogwalk.core.game import Rules


@takes_plain_rules
def command(
    rules: Rules[Any],
    worlds: Annotated[list[Path], Argument(metavar="WORLD", help="World files, or folders of them.")],
    json: Json = False,
) -> None:
    """Draw worlds as the rules read them."""
    for deal in read_worlds(rules, worlds, note):
        if json:
            emit(rules.describe(deal.world))
        else:
            scene = rules.start(deal.world, rules.MAX_PLAYERS).scene()
            say(f"{deal.name}{f', map {deal.part}' if deal.part else ''} ({scene.size})", "bold")
            show(rules, scene)
