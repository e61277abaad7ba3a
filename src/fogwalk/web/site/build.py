"""Writing the site's folder."""

import json
import re
import shutil
from collections.abc import Callable
from pathlib import Path

from fogwalk.core.errors import InputError
from fogwalk.core.files.text import explained
from fogwalk.core.files.writing import check_writable, write_whole
from fogwalk.web import assets
from fogwalk.web.functions.offer import Offer
from fogwalk.web.site.runtime import best_play_folder, facts_in_browser, fingerprint, make_runtime
from fogwalk.wumpus.search.tablebase import store
from fogwalk.wumpus.search.tablebase.file_format import BEST_PLAY

SERVICE_WORKER = "fogwalk-offline.js"  # it also marks a folder as one that may be written again
_VERSIONED = re.compile(r"(pages|best-play)-[0-9a-f]{12}|python/.+\.[0-9a-f]{12}\.bin")


def write_site(out: Path, offer: Offer, pyodide_folder: Path | None, tell: Callable[[str], None]) -> int:
    """Write or update the site. Returns the number of bytes that a visitor downloads before a first game."""
    _check_folder(out)
    runtime = make_runtime(offer, pyodide_folder, tell)
    if not store.is_made():
        tell("working out best play for the classic cave; this takes about half a minute, and only once")
    tables = {f"{best_play_folder()}/{name}": content for name, content in store.tablebase_files().items()}
    pages = assets.page_files()
    folder = f"pages-{fingerprint(pages)}"
    files = runtime.files | {f"{folder}/{name}": content for name, content in pages.items()}
    settings = {"site": facts_in_browser(offer), "python": runtime.manifest}
    version = fingerprint({"index.html": assets.index_page(f"./{folder}/", settings).encode()})
    index = assets.index_page(f"./{folder}/", settings | {"version": version}).encode()
    offline = {"version": version, "files": [*files, f"{best_play_folder()}/{BEST_PLAY}"]}
    worker = assets.read("python/service_worker.js").replace('JSON.parse("{}")', json.dumps(offline))
    # The front page comes last, so that an older site in this folder works until the new one is whole.
    for path, content in (tables | files | {SERVICE_WORKER: worker.encode(), "index.html": index}).items():
        write_whole(out / path, content)
    write_whole(out / ".nojekyll", b"")  # tells GitHub Pages to publish the files as they are
    _remove_old_versions(out, {folder, best_play_folder(), *runtime.files})
    return len(index) + sum(map(len, files.values()))


def _check_folder(out: Path) -> None:
    if out.is_file():
        raise InputError(f"{out}: this is a file, and a site needs a folder")
    if (out / "index.html").exists() and not (out / SERVICE_WORKER).exists():
        raise InputError(f"{out}: this folder holds another site's index.html; choose a new folder")
    check_writable(out / "index.html")


def _remove_old_versions(out: Path, current: set[str]) -> None:
    """Only what an earlier `fogwalk site` wrote is removed. Any other file in the folder stays."""
    with explained(out, "write"):
        for path in [*out.iterdir(), *(out / "python").iterdir()]:
            name = path.relative_to(out).as_posix()
            if _VERSIONED.fullmatch(name) and name not in current:
                if path.is_dir():
                    shutil.rmtree(path)
                else:
                    path.unlink()
