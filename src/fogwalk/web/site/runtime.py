"""The files that a browser needs to run fogwalk's Python. `site` writes them, and `serve` sends them."""

import gzip
import json
import subprocess
import sys
import tempfile
from collections.abc import Callable, Mapping
from hashlib import sha256
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple

from fogwalk.catalog import built_in_rule_names
from fogwalk.core.errors import MachineError
from fogwalk.web import assets
from fogwalk.web.functions.offer import Offer
from fogwalk.web.site import pyodide
from fogwalk.web.site.codemirror import codemirror_bundle
from fogwalk.wumpus.search.tablebase import store

PACKAGES = ("fogwalk", "charset_normalizer")  # all that the site's functions import, and pure Python
LEFT_OUT = ("fogwalk/cli/", "fogwalk/rl/", "fogwalk/web/static/", "fogwalk/web/server/", "fogwalk/web/site/")
NOT_TEXT = (".pyc", ".so", ".pyd", ".npz", ".nbi", ".nbc")

_PRINT_FACTS = """
import sys
sys.path.insert(0, sys.argv[1])
from fogwalk.web.functions import in_browser
in_browser.start()
print(in_browser.answer("site", "{}"))
"""


class Runtime(NamedTuple):
    files: dict[str, bytes]  # by their path in the site
    manifest: dict[str, Any]  # `Manifest` in static/python/downloads.js


def make_runtime(offer: Offer, pyodide_folder: Path | None, tell: Callable[[str], None] = print) -> Runtime:
    """Each file is compressed here, since many web servers would send it as it is."""
    contents = pyodide.with_compiled_library(pyodide.pyodide_files(pyodide_folder)) | {
        "sources.json": json.dumps(python_sources(offer)).encode(),
        "worker.js": assets.read("python/worker.js").encode(),
    }
    try:
        contents["codemirror.json"] = codemirror_bundle(pyodide_folder)
    except MachineError as error:
        tell(f"the Code and Learn pages get a plain text box for an editor: {error}")
    files, listed = {}, {}
    for name, content in contents.items():
        path = f"python/{name}.{fingerprint({name: content})}.bin"  # not .gz, which some servers unpack
        files[path] = gzip.compress(content, 6, mtime=0)
        listed[name] = {"path": path, "bytes": len(files[path])}
    editor = listed.pop("codemirror.json", None)  # Python starts without it
    return Runtime(files, {"files": listed, "editor": editor, "bestPlay": best_play_folder()})


def best_play_folder() -> str:
    return f"best-play-{store.edition()}"


def python_sources(offer: Offer) -> dict[str, str]:
    """The text of every file that Python finds in the browser, by path."""
    sources = {}
    for package in PACKAGES:
        spec = find_spec(package)
        assert spec is not None and spec.origin is not None
        folder = Path(spec.origin).parent
        for file in sorted(folder.rglob("*.*")):
            path = file.relative_to(folder.parent).as_posix()
            is_hidden = "/." in path or "__pycache__" in path
            if file.is_file() and not (is_hidden or path.startswith(LEFT_OUT) or path.endswith(NOT_TEXT)):
                sources[path] = file.read_text("utf-8")
    settings = {"names": built_in_rule_names(), "rule_files": offer.rule_files, "worlds": offer.worlds}
    return sources | {"offer.json": json.dumps(settings)}


def facts_in_browser(offer: Offer) -> dict[str, Any]:
    """The answer of `site` from a Python that has only what the browser's has, so it lists no bot in vain."""
    with tempfile.TemporaryDirectory() as folder:
        for path, text in python_sources(offer).items():
            Path(folder, path).parent.mkdir(parents=True, exist_ok=True)
            Path(folder, path).write_text(text, "utf-8")
        command = [sys.executable, "-I", "-S", "-B", "-c", _PRINT_FACTS, folder]
        reply = json.loads(subprocess.check_output(command))
    facts: dict[str, Any] = reply.get("answer") or {}
    if not facts:
        raise MachineError(f"the site's Python would not work in a browser: {reply}")
    return facts


def fingerprint(files: Mapping[str, bytes]) -> str:
    """For a file's or a folder's name, so that a browser never takes an old version for a new one."""
    digest = sha256()
    for name, content in sorted(files.items()):
        digest.update(f"{name} {len(content)} ".encode() + content)
    return digest.hexdigest()[:12]
