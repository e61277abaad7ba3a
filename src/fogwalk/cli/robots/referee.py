from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from fogwalk.cli.console import emit, note, say
from fogwalk.cli.options import Json, Pits, Seed
from fogwalk.cli.picture import show
from fogwalk.cli.robots.dialogue import BoardSize, Facing, refuse, typed_lines
from fogwalk.core.errors import InputError
from fogwalk.core.files.record_file import to_line
from fogwalk.core.files.writing import refuse_to_overwrite, write_whole
from fogwalk.core.world_source import Schedule, read_worlds
from fogwalk.robot.referee import Referee
from fogwalk.wumpus.rules.robot import ROBOT

HELP = """Type what the robot does, one move or several: north (or n), shoot east, stop;
or forward, back, turn left, turn right, shoot. You can also type undo or quit."""


def command(
    world: Annotated[
        Path | None, Argument(metavar="WORLD", help="The hidden board. With none, --seed makes it.")
    ] = None,
    seed: Seed = 0,
    size: BoardSize = None,
    pits: Pits = None,
    facing: Facing = None,
    record: Annotated[Path | None, Option(metavar="FILE", help="Save the run here after each move.")] = None,
    json: Json = False,
) -> None:
    """Hold the hidden board: type the robot's moves, and get the reading to send and the verdict."""
    refuse_to_overwrite([record], [world])
    rules = ROBOT.with_options(size=size, pits=pits)
    schedule = read_worlds(rules, [world], note) if world else [Schedule(seed, 1)[0]]
    if len(schedule) > 1:
        raise InputError(f"{world}: this holds {len(schedule)} boards, and a referee holds one")
    referee = Referee(rules, schedule[0].world_under(rules), facing, schedule[0].name)

    def prompt() -> str:
        return "Press Enter to finish, or type undo: " if referee.game.outcome else "The robot's move: "

    if not json:
        say(HELP, "dim")
    _show(referee, json)
    for line in typed_lines(None if json else prompt):
        if not json and not line.strip() and referee.game.outcome:
            return
        try:
            referee.tell(line)
        except InputError as error:
            refuse(error, json)
        else:
            if record:
                write_whole(record, to_line(referee.record()))
            _show(referee, json)


def _show(referee: Referee, json: bool) -> None:
    answer = referee.answer()
    if json:
        emit(answer)
        return
    say()
    show(referee.rules, referee.scene())
    if "verdict" in answer:
        say(f"{answer['verdict']}. Score {answer['score']}.", "bold")
    else:
        say(f"Send: {answer['reading']} ({answer['senses']})", "bold green")
