"""The advisor's and the referee's pages. The browser holds each run, so a restarted server loses none."""

from dataclasses import replace
from typing import Annotated, Any

from fogwalk.core.errors import InputError
from fogwalk.core.files.record_file import to_line
from fogwalk.core.files.text import Source
from fogwalk.core.grid import Heading
from fogwalk.core.record import Record
from fogwalk.robot.advisor import Advisor
from fogwalk.robot.log import read_log, record_of, to_text
from fogwalk.robot.referee import Referee
from fogwalk.web.functions.frames import frame_of
from fogwalk.web.functions.requests import Word
from fogwalk.web.functions.setups import Setup, pack
from fogwalk.wumpus.reasoning.explaining.phrases import name
from fogwalk.wumpus.rules.robot import ROBOT

MAX_LOG = 2**18  # characters
MAX_COMMANDS = 5000


def advisor(
    log: Annotated[str, range(MAX_LOG + 1)] | None = None,
    size: Word | None = None,
    facing: Heading | None = None,
    line: Word = "again",
) -> dict[str, Any]:
    """The advice after one more line from the robot's team. With no log, a run begins."""
    if log is None:
        run = Advisor(ROBOT.with_options(size=size), facing)
    else:
        run = read_log(Source(log, "the saved run"))
    try:
        run.tell(line)
    except InputError as error:  # an answer like any other: the run stands, and the page shows why
        return {"refusal": str(error)}
    return run.answer() | {
        "frame": frame_of(*run.picture()),
        "destination": run.destination(),
        "standing": name(run.now.knowledge.cell) + (f", facing {run.now.facing}" if run.now.facing else ""),
        "said": [turn.said for turn in run.turns[1:]],
        "risky": run.now.said == "risk",
        "size": str(run.size),
        "facing": run.turns[0].facing,
        "game": _listed(record_of(run), to_text(run)),
    }


def referee(
    setup: Setup,
    facing: Heading | None = None,
    commands: Annotated[list[Word], range(MAX_COMMANDS + 1)] | None = None,
) -> dict[str, Any]:
    """The hidden board and the next reading, after all the robot's commands so far."""
    setup = replace(setup, rules=ROBOT.name)
    world_source = setup.world_source()
    run = Referee(
        ROBOT.with_options(**setup.chosen_rules().options), world_source.world, facing, world_source.name
    )
    run.follow(commands or [])
    record = run.record()
    return run.answer() | {
        "frame": frame_of(run.scene()),
        "world": pack(ROBOT, world_source.world),
        "game": _listed(record, to_line(record)),
    }


def _listed(record: Record, line: str) -> dict[str, Any]:
    """A game as the replay page takes it."""
    return record.summary() | {"record": line}
