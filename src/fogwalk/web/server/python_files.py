"""Python for the browser, for the pages on which visitors run their own code. The server never runs it."""

from functools import cache
from pathlib import Path
from threading import Lock

import anyio
from fastapi import APIRouter, Response
from fastapi.responses import JSONResponse

from fogwalk.web.functions.offer import Offer
from fogwalk.web.functions.requests import Refusal
from fogwalk.web.server.workers import WorkerPool
from fogwalk.web.site.runtime import Runtime, best_play_folder, make_runtime
from fogwalk.wumpus.search.tablebase import store

FOR_EVER = {"cache-control": "max-age=31536000, immutable"}  # a file's name changes with its content


def python_files(offer: Offer, pyodide_folder: Path | None, pool: WorkerPool) -> APIRouter:
    """Nothing is fetched or made until a page asks for it."""
    router, lock = APIRouter(), Lock()
    tables: dict[str, bytes] = {}
    making = anyio.Lock()

    @cache
    def runtime() -> Runtime:
        return make_runtime(offer, pyodide_folder)

    @router.get("/python/{name}")
    def file(name: str) -> Response:
        with lock:
            files, manifest = runtime()
        if name == "manifest.json":
            return JSONResponse(manifest)
        if f"python/{name}" not in files:
            raise Refusal("the server was started again; reload the page", 404)
        return Response(files[f"python/{name}"], media_type="application/octet-stream", headers=FOR_EVER)

    @router.get(f"/{best_play_folder()}/{{name}}")
    async def best_play(name: str) -> Response:
        async with making:
            if not tables:
                tables.update(await pool.run(store.tablebase_files))
        if name not in tables:
            raise Refusal("there is no such file", 404)
        return Response(tables[name], media_type="application/octet-stream", headers=FOR_EVER)

    return router
