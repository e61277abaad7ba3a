"""The site as an application, and the socket that it listens on."""

import gc
import mimetypes
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import anyio
import uvicorn
from fastapi import FastAPI, Request, Response
from fastapi.responses import HTMLResponse, JSONResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from fogwalk.core.errors import InputError, MachineError
from fogwalk.web import assets
from fogwalk.web.functions import call
from fogwalk.web.functions.offer import Offer
from fogwalk.web.functions.requests import parse
from fogwalk.web.server.address import listen
from fogwalk.web.server.first_routes import RENAMED, first_routes
from fogwalk.web.server.guard import Guard
from fogwalk.web.server.python_files import python_files
from fogwalk.web.server.routes import Dispatcher
from fogwalk.web.server.workers import COMPILE_SECONDS, WorkerPool

mimetypes.add_type("text/javascript", ".js")  # Windows may have been told otherwise


def make_app(host: str, offer: Offer, pyodide_folder: Path | None = None) -> FastAPI:
    offer.install()
    dispatcher = Dispatcher()

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        async with anyio.create_task_group() as tasks:
            tasks.start_soon(dispatcher.warm_up)
            yield
            tasks.cancel_scope.cancel()

    async def api(request: Request) -> Response:
        name = request.path_params.get("name", "move")
        answer = await dispatcher.answer_while_wanted(
            RENAMED.get(name, name), parse(await request.body()), request
        )
        return Response(answer, media_type="application/json")

    app = FastAPI(openapi_url=None, lifespan=lifespan)
    app.add_route("/api/move", api, ["POST"])  # first, as it is by far the most common
    app.include_router(first_routes(dispatcher))
    app.add_route("/api/{name}", api, ["POST"])
    app.include_router(python_files(offer, pyodide_folder, WorkerPool(COMPILE_SECONDS)))
    _add_files(app)
    for kind in (InputError, MachineError, HTTPException, RuntimeError):
        app.add_exception_handler(kind, _explain)
    app.add_middleware(Guard, host=host)
    return app


def serve(app: FastAPI, host: str, port: int, ready: Callable[[int], None]) -> None:
    """Run until Ctrl-C. `ready` is given the port once a browser can connect to it."""
    with listen(host, port) as listener, suppress(KeyboardInterrupt):
        ready(listener.getsockname()[1])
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
    page, made = assets.index_page("./", {"site": call("site", {})}), assets.made_files()
    app.get("/")(lambda: HTMLResponse(page))
    app.get("/board.css")(lambda: Response(made["board.css"], media_type="text/css"))
    app.get("/icon.svg")(lambda: Response(made["icon.svg"], media_type="image/svg+xml"))
    app.mount("/static", StaticFiles(directory=assets.STATIC))


async def _explain(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return JSONResponse({"error": error.detail}, error.status_code)
    status = getattr(error, "status", 400) if isinstance(error, InputError) else 500
    return JSONResponse({"error": str(error)}, status)
