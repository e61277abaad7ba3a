from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from fogwalk.cli.console import note, say
from fogwalk.cli.options import Format, takes_plain_rules
from fogwalk.core.deal import read_worlds, save_world
from fogwalk.core.errors import InputError
from fogwalk.core.files import refuse_to_overwrite
from fogwalk.core.game import Rules


@takes_plain_rules
def command(
    rules: Rules[Any],
    world: Annotated[Path, Argument(metavar="WORLD", help="A world file in any format that the rules read.")],
    out: Annotated[Path, Option(metavar="FILE", help="The file to write.")],
    format: Format = "fogwalk",
    part: Annotated[
        int | None, Option(min=1, metavar="N", help="Which of the file's worlds, if several.")
    ] = None,
) -> None:
    """Write a world in another format. What the format cannot hold is refused, never dropped."""
    deals = read_worlds(rules, [world], note)
    if (part is None and len(deals) > 1) or (part or 1) > len(deals):
        raise InputError(f"{world}: choose one of its worlds with --part, from 1 to {len(deals):,}")
    refuse_to_overwrite([out], [world])
    try:
        written = save_world(rules, deals[(part or 1) - 1].world, format, out)
    except InputError as error:
        raise InputError(f"cannot convert {world}: {error}") from None
    say(f"Wrote {' and '.join(map(str, written))}")
