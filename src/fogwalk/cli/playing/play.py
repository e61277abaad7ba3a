import random
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from fogwalk.arena.bots import open_bot
from fogwalk.catalog import bot_names
from fogwalk.cli.console import note, say
from fogwalk.cli.options import RecordTo, takes_rules
from fogwalk.cli.picture import show, show_game
from fogwalk.cli.playing.keyboard import take_turns
from fogwalk.core.bot import Bot, Entrant
from fogwalk.core.files.record_file import to_line
from fogwalk.core.files.writing import refuse_to_overwrite, writing
from fogwalk.core.game import Rules
from fogwalk.core.play_loop import PlayLoop
from fogwalk.core.world_source import Schedule, read_worlds


@takes_rules
def command(
    rules: Rules[Any],
    world: Annotated[
        Path | None, Argument(metavar="WORLD", help="A world file; else the seed makes one.")
    ] = None,
    seed: Annotated[
        int | None, Option(min=0, metavar="S", help="Repeats a world; new each time if left out.")
    ] = None,
    rival: Annotated[
        str | None, Option("--rival", "--bot", metavar="B", help="Race: whom to play against.")
    ] = None,
    hints: Annotated[bool, Option("--hints", help="Start with hints on; h switches them.")] = False,
    record: RecordTo = None,
) -> None:
    """Play with the arrow keys. With input from a pipe, it reads one action a line instead."""
    seed = random.randrange(10**6) if seed is None else seed
    remarks: list[str] = []  # kept for the end, as they may be spoilers
    files = read_worlds(rules, [world] if world else [], remarks.append)
    world_source = Schedule(seed, 1, files)[0]
    refuse_to_overwrite([record], [world])
    if rival is None and rules.MAX_PLAYERS > 1:
        rival = bot_names(rules.name)[0]
    with ExitStack() as stack:
        file = record and stack.enter_context(writing(record))
        computer = [stack.enter_context(open_bot(rival, rules))] if rival else []
        loop, seat = PlayLoop(rules, world_source, [*computer, Entrant("you", Bot)]), len(computer)
        take_turns(loop, seat, hints)
        played = loop.record()
        if file:
            file.write(to_line(played).encode())
    if rival:
        show(rules, loop.game.scene())
        say(f"you (&) against {rival} (@): {loop.game.result(seat).outcome}", "bold")
    else:
        show_game(played)
    for remark in remarks:
        note(remark)
    if world is None:
        note(f"--seed {seed} gives this world again")
    elif len(files) > 1:
        note(f"that was the first of {len(files):,} worlds in {world}; `convert --part N` takes out another")
