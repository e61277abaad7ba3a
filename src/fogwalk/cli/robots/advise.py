from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

from typer import Option

from fogwalk.cli.console import emit, note, say
from fogwalk.cli.options import Json, Pits
from fogwalk.cli.picture import show
from fogwalk.cli.robots.dialogue import BoardSize, Facing, refuse, typed_lines
from fogwalk.core.errors import InputError
from fogwalk.core.grid import EAST
from fogwalk.robot.advisor import Advisor, Impossible
from fogwalk.robot.log import new_log, open_log, save

HELP = """Type each reading as its number (1 breeze + 2 stench + 4 glitter + 8 gold), or in words:
"breeze stench", "nothing". You can also type undo, again, home or quit."""


def command(
    resume: Annotated[
        Path | None, Option(metavar="FILE", help="The log to go on from, or to start if there is none.")
    ] = None,
    size: BoardSize = None,
    pits: Pits = None,
    facing: Facing = None,
    port: Annotated[
        str | None, Option(metavar="NAME", help="Drive the robot on this serial port, such as COM3.")
    ] = None,
    baud: Annotated[int, Option(min=50, max=10**7, metavar="N", help="The port's speed.")] = 115200,
    timeout: Annotated[
        float, Option(min=0.001, max=100, metavar="SECONDS", help="Send a command again after this long.")
    ] = 2,
    dtr: Annotated[
        bool | None, Option("--dtr/--no-dtr", help="Turn the port's DTR line on. It restarts some boards.")
    ] = None,
    json: Json = False,
) -> None:
    """Guide a real robot: give each reading, and be told what to do and why.

    Advice is by compass, or in the robot's own terms with --facing. Every step is saved.
    """
    path = resume or new_log(Path())
    try:
        advisor = open_log(path, size, pits, facing, usual_facing=EAST if port else None, tell=note)
        if resume and _is_empty(resume):
            note(f"{resume} is empty, so there is no run to go on from")
        note(f"{'going on from' if advisor.readings else 'this is a new run; each step is saved to'} {path}")
        if port:
            _drive(advisor, path, json, port, baud, timeout, dtr)
        else:
            _converse(advisor, path, json)
    except KeyboardInterrupt:
        if path.is_file() and path.stat().st_size:
            note(f"nothing is lost; go on: fogwalk advise --resume {path}")
        raise
    finally:
        if resume is None and _is_empty(path):
            path.unlink()
    if advisor.readings:
        is_over = advisor.now.advice.expects == "nothing"
        note(f"watch it: fogwalk replay {path}" if is_over else f"go on: fogwalk advise --resume {path}")


def _is_empty(path: Path) -> bool:
    return path.is_file() and not path.stat().st_size


def _converse(advisor: Advisor, path: Path, json: bool) -> None:
    if not json:
        say(HELP, "dim")
        _show(advisor, json)
    for line in typed_lines(None if json else lambda: _prompt(advisor)):
        if not json and not line.strip() and advisor.now.advice.expects == "nothing":
            return
        try:
            advisor.tell(line)
        except InputError as error:
            refuse(error, json, **({"conflicts": error.conflicts} if isinstance(error, Impossible) else {}))
        else:
            save(advisor, path)  # before the answer, so that no answered reading can be lost
            _show(advisor, json)


def _drive(
    advisor: Advisor, path: Path, json: bool, port: str, baud: int, timeout: float, dtr: bool | None
) -> None:
    from fogwalk.robot.link import drive, open_link

    def changed() -> None:
        save(advisor, path)
        _show(advisor, json)

    def choices() -> Iterator[str]:
        for line in typed_lines(None if json else lambda: _prompt(advisor)):
            if line.strip().lower() in ("home", "risk"):
                yield line

    chosen = choices()
    with open_link(port, baud, timeout, dtr) as link:
        try:
            drive(advisor, link, changed, lambda: next(chosen, "home"))
        except OSError as error:
            again = f"fogwalk advise --resume {path} --port {port}"
            raise OSError(f"{port}: {str(error).rstrip('.')}. Nothing is lost; go on with: {again}") from None


def _show(advisor: Advisor, json: bool) -> None:
    if json:
        emit(advisor.answer())
        return
    say()
    show(advisor.rules, *advisor.picture())
    say(advisor.now.advice.why)
    if advisor.commands and advisor.now.advice.expects != "choice":
        say(f"Do: {', '.join(advisor.commands)}", "bold green")


def _prompt(advisor: Advisor) -> str:
    return {
        "reading": f"Reading {len(advisor.readings) + 1}, at {advisor.destination()}: ",
        "choice": "Home or risk? ",
        "nothing": "Press Enter to finish, or type undo: ",
    }[advisor.now.advice.expects]
