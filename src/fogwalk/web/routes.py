"""What the pages ask of the server. These routes are the pages' own business and may change."""

from collections import OrderedDict
from collections.abc import Mapping
from typing import Annotated, Any

import anyio.to_thread
from fastapi import APIRouter, HTTPException, Query, Request, Response
from fastapi.responses import JSONResponse
from pydantic import BaseModel, Field

from fogwalk.catalog import bot_names, find_rules, rule_names
from fogwalk.core.world_source import WorldSource
from fogwalk.maze.rules.families import FAMILIES
from fogwalk.web import editing, jobs
from fogwalk.web.analysis import advise
from fogwalk.web.guard import MAX_UPLOAD_BYTES
from fogwalk.web.own_bots import OwnBot
from fogwalk.web.setups import Setup, Word, max_side
from fogwalk.web.sitting import MAX_ACTIONS, Sitting, Sittings
from fogwalk.web.workers import Lane
from fogwalk.wumpus.review.no_guess import GRADES

QUICK_SECONDS = 20
SLOW_SECONDS = 120  # the first review compiles the solver
REMEMBERED_PUZZLES = 64  # a class that follows one link waits for one search


class NewGame(BaseModel):
    setup: Setup
    rival: Word | None = None
    actions: Annotated[list[Word], Field(max_length=MAX_ACTIONS)] = []  # of a game that is taken up again


class Move(BaseModel):
    action: Word


class Showing(BaseModel):
    setup: Setup
    bots: Annotated[list[Word], Field(min_length=1, max_length=2)]  # by seat


class Played(BaseModel):
    record: str
    seat: Annotated[int, Field(ge=0, le=1)] = 0


class Download(BaseModel):
    setup: Setup
    format: Word


def game_routes(quick: Lane) -> APIRouter:
    router, sittings = APIRouter(), Sittings()
    puzzles: OrderedDict[Setup, WorldSource] = OrderedDict()

    async def puzzle(setup: Setup) -> WorldSource:
        found = puzzles[setup] = puzzles.get(setup) or await quick.run(Setup.world_source, setup)
        if len(puzzles) > REMEMBERED_PUZZLES:
            puzzles.popitem(last=False)
        return found

    def seat(game: NewGame, world_source: WorldSource | None) -> Sitting:
        sitting = Sitting(game.setup.chosen_rules(), world_source or game.setup.world_source(), game.rival)
        sitting.catch_up(game.actions)
        return sitting

    def find(game_id: str) -> Sitting:
        if (sitting := sittings.get(game_id)) is None:
            raise HTTPException(404, "the server no longer holds this game")
        return sitting

    @router.post("/games")
    async def start(game: NewGame) -> Response:
        world_source = None if game.setup.puzzle is None else await puzzle(game.setup)
        sitting = await anyio.to_thread.run_sync(seat, game, world_source)
        return JSONResponse(sitting.news() | {"id": sittings.add(sitting)})

    async def move(request: Request) -> Response:
        """A move takes about a millisecond at most, so it is made here and not in a thread."""
        action = Move.model_validate_json(await request.body()).action
        sitting = find(game_id := request.path_params["game_id"])
        sitting.move(action)
        if sitting.is_rivals_turn:
            sittings.remove(game_id)  # so that the thread has it to itself
            await anyio.to_thread.run_sync(sitting.catch_up)
        return JSONResponse(sitting.news())

    router.add_route("/games/{game_id}", move, ["POST"])  # FastAPI's own would cost more than the move

    @router.post("/games/{game_id}/hint")
    async def hint(game_id: str) -> Response:
        sitting = find(game_id)
        return await quick.answer(advise, sitting.loop.record(), sitting.seat)

    return router


def viewer_routes(slow: Lane, own_bots: Mapping[str, OwnBot]) -> APIRouter:
    router = APIRouter()

    @router.post("/watch")
    async def watch(showing: Showing) -> Response:
        return await slow.answer(jobs.watch, showing.setup, showing.bots, own_bots)

    @router.post("/film")
    async def film(played: Played) -> Response:
        return await slow.answer(jobs.film, played.record)

    @router.post("/analysis")
    async def analysis(played: Played) -> Response:
        return await slow.answer(jobs.analysis, played.record, played.seat)

    return router


def editor_routes(quick: Lane) -> APIRouter:
    router = APIRouter()

    @router.post("/world")
    async def world(setup: Setup) -> Response:
        return await quick.answer(editing.show, setup)

    @router.post("/verdict")
    async def verdict(draft: editing.Draft) -> Response:
        return await quick.answer(editing.judge, draft)

    @router.post("/download")
    async def download(wanted: Download) -> Response:
        content = await quick.run(editing.write, wanted.setup, wanted.format)
        return Response(
            content, media_type="text/plain" if isinstance(content, str) else "application/octet-stream"
        )

    @router.post("/open")
    async def open_file(
        request: Request, name: Annotated[str, Query(max_length=300)], rules: Word
    ) -> Response:
        """The name is only what messages call the file."""
        return await quick.answer(editing.open_file, await request.body(), name, rules)

    return router


def site_facts(own_bots: Mapping[str, OwnBot]) -> dict[str, Any]:
    """What the pages need to know to offer each rule set."""

    def facts(name: str) -> dict[str, Any]:
        rules = find_rules(name)
        return {
            "name": name,
            "theme": rules.THEME,
            "players": rules.MAX_PLAYERS,
            "actions": rules.actions,
            "keys": rules.KEYS,
            "prices": getattr(rules, "PRICES", {}),
            "options": {option: getattr(rules, option) for option in rules.GENERATOR_OPTIONS + rules.OPTIONS},
            "formats": rules.FORMATS,
            "suffixes": rules.SUFFIXES,
            "maxSide": max_side(rules),
            "bots": bot_names(name),
        }

    return {
        "rules": [facts(name) for name in rule_names()],
        "ownBots": [{"name": name, "rules": bot.rules} for name, bot in own_bots.items()],
        "families": list(FAMILIES),
        "difficulties": dict(GRADES),
        "maxUpload": MAX_UPLOAD_BYTES,
    }
