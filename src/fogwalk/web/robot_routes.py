"""The advisor's and the referee's pages. The browser holds each run, so a restarted server loses none."""

from typing import Annotated, Any

from fastapi import APIRouter, Response
from pydantic import BaseModel, Field

from fogwalk.core.errors import InputError
from fogwalk.core.files.record_file import to_line
from fogwalk.core.files.text import Source
from fogwalk.core.grid import Heading
from fogwalk.core.record import Record
from fogwalk.robot.advisor import Advisor
from fogwalk.robot.log import read_log, record_of, to_text
from fogwalk.robot.referee import Referee
from fogwalk.web.frames import Reel
from fogwalk.web.setups import Setup, Word
from fogwalk.web.workers import Lane
from fogwalk.wumpus.rules.robot import ROBOT

MAX_LOG = 2**18  # characters
MAX_COMMANDS = 5000


class Told(BaseModel):
    log: Annotated[str, Field(max_length=MAX_LOG)] | None = None  # with none, a run begins
    size: Word | None = None
    facing: Heading | None = None
    line: Word = "again"


class Followed(BaseModel):
    setup: Setup
    facing: Heading | None = None
    commands: Annotated[list[Word], Field(max_length=MAX_COMMANDS)] = []


def robot_routes(quick: Lane) -> APIRouter:
    router = APIRouter()

    @router.post("/advisor")
    async def advisor(told: Told) -> Response:
        return await quick.answer(_advise, told)

    @router.post("/referee")
    async def referee(followed: Followed) -> Response:
        return await quick.answer(_referee, followed)

    return router


def _advise(told: Told) -> dict[str, Any]:
    if told.log is None:
        advisor = Advisor(ROBOT.with_options(size=told.size), told.facing)
    else:
        advisor = read_log(Source(told.log, "the saved run"))
    try:
        advisor.tell(told.line)
    except InputError as error:  # an answer like any other: the run stands, and the page shows why
        return {"refusal": str(error)}
    scene, notes = advisor.picture()
    return advisor.answer() | {
        "frame": Reel().of_scene(scene) | Reel().of_notes(notes),
        "destination": advisor.destination(),
        "said": [turn.said for turn in advisor.turns[1:]],
        "risky": advisor.now.said == "risk",
        "size": str(advisor.size),
        "facing": advisor.turns[0].facing,
        "game": _shelved(record_of(advisor), to_text(advisor)),
    }


def _referee(followed: Followed) -> dict[str, Any]:
    setup = followed.setup.model_copy(update={"rules": ROBOT.name})
    world_source = setup.world_source()
    referee = Referee(
        ROBOT.with_options(pits=setup.pits), world_source.world, followed.facing, world_source.name
    )
    referee.follow(followed.commands)
    record = referee.record()
    return referee.answer() | {
        "frame": Reel().of_scene(referee.scene()),
        "game": _shelved(record, to_line(record)),
    }


def _shelved(record: Record, line: str) -> dict[str, Any]:
    """A game as the replay page takes it."""
    return record.summary() | {"record": line}
