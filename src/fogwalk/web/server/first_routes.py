"""The routes of fogwalk 1.0, which programs may call. Each passes its request on to today's function."""

import json
from base64 import b64decode, b64encode
from typing import Any

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse

from fogwalk.web.functions.requests import parse
from fogwalk.web.server.routes import Dispatcher

RENAMED = {"games": "start_game", "film": "replay", "analysis": "review", "verdict": "judge_world"}


def first_routes(dispatcher: Dispatcher) -> APIRouter:
    router = APIRouter(prefix="/api")

    async def ask(name: str, arguments: dict[str, Any], request: Request) -> Any:
        return json.loads(await dispatcher.answer_while_wanted(name, arguments, request))

    @router.get("/site")
    async def site(request: Request) -> Response:
        facts = await ask("site", {}, request)
        by_name = {rules["name"]: rules for rules in facts["rules"]}
        families = next(
            field["choices"] for field in by_name["amazebot"]["form"] if field["name"] == "family"
        )
        return JSONResponse(
            facts | {"families": families, "difficulties": by_name["classic"]["difficulties"]}
        )

    @router.post("/games/{game_id}")
    async def move(game_id: str, request: Request) -> Response:
        return JSONResponse(await ask("move", parse(await request.body()) | {"id": game_id}, request))

    @router.post("/games/{game_id}/hint")
    async def hint(game_id: str, request: Request) -> Response:
        return JSONResponse(await ask("hint", {"id": game_id}, request))

    @router.post("/watch")
    async def watch(request: Request) -> Response:
        game = await ask("watch_bots", parse(await request.body()), request)
        return JSONResponse({"film": game["replay"], "record": game["record"]})

    @router.post("/world")
    async def world(request: Request) -> Response:
        return JSONResponse(await ask("show_world", {"setup": parse(await request.body())}, request))

    @router.post("/download")
    async def download(request: Request) -> Response:
        file = await ask("write_world", parse(await request.body()), request)
        kind = "text/plain" if file["isText"] else "application/octet-stream"
        return Response(b64decode(file["content"]), media_type=kind)

    @router.post("/open")
    async def open_file(request: Request) -> Response:
        content = b64encode(await request.body()).decode()
        return JSONResponse(await ask("open_file", {**request.query_params, "content": content}, request))

    return router
