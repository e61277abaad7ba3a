"""The site as an application, and the socket that it listens on."""

import errno
import gc
import mimetypes
import os
import socket
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, suppress

import anyio
import uvicorn
from fastapi import FastAPI, Request, Response
from fastapi.responses import HTMLResponse, JSONResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from fogwalk.core.errors import InputError
from fogwalk.web import assets
from fogwalk.web.functions import call
from fogwalk.web.functions.offer import Offer
from fogwalk.web.functions.requests import parse
from fogwalk.web.server.first_routes import RENAMED, first_routes
from fogwalk.web.server.guard import Guard
from fogwalk.web.server.own_bots import own_bots
from fogwalk.web.server.routes import Dispatcher

mimetypes.add_type("text/javascript", ".js")  # Windows may have been told otherwise


def make_app(host: str = "127.0.0.1", bots: Sequence[str] = ()) -> FastAPI:
    Offer(own_bots(bots)).install()
    call("site", {})  # imports every rule set before the first visitor comes
    dispatcher = Dispatcher()

    async def start_a_worker() -> None:
        """So that the first hint does not wait for one."""
        with suppress(InputError):
            await dispatcher.pools["quick"].run(call, "site", {})

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        async with anyio.create_task_group() as tasks:
            tasks.start_soon(start_a_worker)
            yield
            tasks.cancel_scope.cancel()

    async def api(request: Request) -> Response:
        name = request.path_params.get("name", "move")
        answer = await dispatcher.answer(RENAMED.get(name, name), parse(await request.body()))
        return Response(answer, media_type="application/json")

    app = FastAPI(openapi_url=None, lifespan=lifespan)
    app.add_route("/api/move", api, ["POST"])  # first, as it is by far the most common
    app.include_router(first_routes(dispatcher))
    app.add_route("/api/{name}", api, ["POST"])
    _add_files(app)
    for kind in (InputError, HTTPException, RuntimeError):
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


def _add_files(app: FastAPI) -> None:
    page, made = assets.index_page(), assets.made_files()
    app.get("/")(lambda: HTMLResponse(page))
    app.get("/board.css")(lambda: Response(made["board.css"], media_type="text/css"))
    app.get("/icon.svg")(lambda: Response(made["icon.svg"], media_type="image/svg+xml"))
    app.mount("/static", StaticFiles(directory=assets.STATIC))


async def _explain(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return JSONResponse({"error": error.detail}, error.status_code)
    status = getattr(error, "status", 400) if isinstance(error, InputError) else 500
    return JSONResponse({"error": str(error)}, status)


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
