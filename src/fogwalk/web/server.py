"""The site as an application, and the socket that it listens on."""

import errno
import gc
import mimetypes
import os
import socket
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from contextlib import asynccontextmanager, suppress
from string import Template

import anyio
import uvicorn
from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse, JSONResponse
from fastapi.staticfiles import StaticFiles
from pydantic import ValidationError
from starlette.exceptions import HTTPException

from fogwalk.core.drawing.svg import board_style, symbols
from fogwalk.core.errors import InputError
from fogwalk.web import assets, robot_routes, routes
from fogwalk.web.guard import Guard
from fogwalk.web.own_bots import OwnBot, own_bots
from fogwalk.web.workers import Lane

mimetypes.add_type("text/javascript", ".js")  # Windows may have been told otherwise


def make_app(host: str = "127.0.0.1", bots: Sequence[str] = ()) -> FastAPI:
    own = own_bots(bots)
    quick, slow = Lane(routes.QUICK_SECONDS), Lane(routes.SLOW_SECONDS)

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        async with anyio.create_task_group() as tasks:
            tasks.start_soon(_warm_up, quick)
            yield
            tasks.cancel_scope.cancel()

    app = FastAPI(openapi_url=None, lifespan=lifespan)
    for router in (
        routes.game_routes(quick),
        routes.viewer_routes(slow, own),
        routes.editor_routes(quick),
        robot_routes.robot_routes(quick),
    ):
        app.include_router(router, prefix="/api")
    _add_files(app, own)
    for kind in (InputError, RequestValidationError, ValidationError, HTTPException, RuntimeError):
        app.add_exception_handler(kind, _explain)
    app.add_middleware(Guard, host=host)
    return app


def serve(host: str, port: int, bots: Sequence[str], ready: Callable[[str], None]) -> None:
    """Run until Ctrl-C. `ready` is given the site's address once a browser can connect to it."""
    app = make_app(host, bots)
    with _listen(host, port) as listener, suppress(KeyboardInterrupt):
        ready(_address(host, listener.getsockname()[1]))
        config = uvicorn.Config(
            app,
            log_level="error",
            http="h11",  # which bounds the size of headers
            ws="none",
            server_header=False,
            proxy_headers=False,
            timeout_graceful_shutdown=1,
        )
        gc.freeze()  # a sweep of all that was imported would stall thirty players at once
        uvicorn.Server(config).run([listener])


def _add_files(app: FastAPI, own: Mapping[str, OwnBot]) -> None:
    page = Template(assets.read("index.html")).substitute(sprites=assets.sprites())
    icon = f'<svg xmlns="http://www.w3.org/2000/svg">{symbols()["wumpus"]}<use href="#art-wumpus"/></svg>'
    facts = routes.site_facts(own)
    app.get("/")(lambda: HTMLResponse(page))
    app.get("/board.css")(lambda: Response(board_style(), media_type="text/css"))
    app.get("/icon.svg")(lambda: Response(icon, media_type="image/svg+xml"))
    app.get("/api/site")(lambda: JSONResponse(facts))
    app.mount("/static", StaticFiles(directory=assets.STATIC))


async def _warm_up(lane: Lane) -> None:
    """Start a worker now, so that the first hint does not wait for one."""
    with suppress(HTTPException):
        await lane.run(routes.site_facts, {})


async def _explain(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return JSONResponse({"error": error.detail}, error.status_code)
    if isinstance(error, RequestValidationError | ValidationError):
        first = error.errors()[0]
        key = next((part for part in reversed(first["loc"]) if isinstance(part, str)), "body")
        return JSONResponse({"error": f"{key}: {first['msg'].lower()}"[:300]}, 400)
    return JSONResponse({"error": str(error)}, 400 if isinstance(error, InputError) else 500)


def _listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, backlog=512)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            cause = f"port {port} is in use, perhaps by another `fogwalk serve`"
            raise InputError(
                f"{cause}; choose another with --port N, or any free one with --port 0"
            ) from None
        cause = os.strerror(error.errno).lower() if error.errno and error.errno > 0 else "no such host"
        raise InputError(f"cannot listen on {host}, port {port} ({cause})") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or each answer waits 40 ms for an ACK
    return listener


def _address(host: str, port: int) -> str:
    name = socket.gethostname() if host in ("0.0.0.0", "::") else f"[{host}]" if ":" in host else host
    return f"http://{name}:{port}/"
