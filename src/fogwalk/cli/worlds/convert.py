from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from fogwalk.catalog import find_rules, open_rules, rule_names
from fogwalk.cli.console import note, say
from fogwalk.cli.options import Format
from fogwalk.core.errors import prefixed
from fogwalk.core.files.guess_rules import guess_rules
from fogwalk.core.files.text import Source
from fogwalk.core.files.writing import refuse_to_overwrite
from fogwalk.core.world_source import save_world


def command(
    world: Annotated[Path, Argument(metavar="WORLD", help="A world file in any format.")],
    out: Annotated[Path, Option(metavar="FILE", help="The file to write.")],
    format: Format = "fogwalk",
    rules: Annotated[
        str | None, Option(metavar="R", help="Read it under these rules, not those that its content tells.")
    ] = None,
    part: Annotated[
        int | None, Option(min=1, metavar="N", help="Which of the file's worlds, if several.")
    ] = None,
) -> None:
    """Write a world in another format. What the format cannot hold is refused, never dropped."""
    source = Source.open(world)
    chosen = open_rules(rules) if rules else guess_rules(source, map(find_rules, rule_names()))
    worlds = chosen.read(source)
    if (part is None and len(worlds) > 1) or (part or 1) > len(worlds):
        raise source.error(f"choose one of its worlds with --part, from 1 to {len(worlds):,}")
    taken = worlds[(part or 1) - 1]
    for remark in filter(None, [*source.notes, chosen.obstacle(taken)]):
        note(f"{world.name}: {remark}")
    refuse_to_overwrite([out], [world, Path(chosen.argument)])
    with prefixed(f"cannot convert {world}:"):
        written = save_world(chosen, taken, format, out)
    say(f"Wrote {' and '.join(map(str, written))}")
