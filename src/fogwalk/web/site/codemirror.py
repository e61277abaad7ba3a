"""CodeMirror, the editor of the Code and Learn pages. Its packages are pinned, and their code is checked."""

import json
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from fogwalk.core.errors import MachineError
from fogwalk.core.files.writing import cache_dir, write_whole
from fogwalk.web.site.npm import fetch_files

# Each package's version and its one module. A package imports only those above it.
PACKAGES = {
    "@marijn/find-cluster-break": ("1.0.4", "src/index.js"),
    "style-mod": ("4.1.5", "src/style-mod.js"),
    "w3c-keyname": ("2.2.8", "index.js"),
    "crelt": ("1.0.7", "index.js"),
    "@lezer/common": ("1.5.7", "dist/index.js"),
    "@lezer/highlight": ("1.2.5", "dist/index.js"),
    "@lezer/lr": ("1.4.14", "dist/index.js"),
    "@lezer/python": ("1.1.21", "dist/index.js"),
    "@codemirror/state": ("6.7.6", "dist/index.js"),
    "@codemirror/view": ("6.44.3", "dist/index.js"),
    "@codemirror/streamparser": ("6.0.0", "dist/index.js"),
    "@codemirror/language": ("6.13.1", "dist/index.js"),
    "@codemirror/commands": ("6.11.2", "dist/index.js"),
    "@codemirror/autocomplete": ("6.20.4", "dist/index.js"),
    "@codemirror/lang-python": ("6.2.1", "dist/index.js"),
}
CHECKSUM = "dc50ed1b2e99427ab07b1188b4bd8ac2e4789ae6003923d53e989f52d4a56a93"  # of the modules, joined
FILES = {name: (module, "LICENSE") for name, (_, module) in PACKAGES.items()}
WITHOUT_NPM = "copy in a node_modules folder that holds CodeMirror and Pyodide, and use --pyodide"


def codemirror_bundle(pyodide_folder: Path | None) -> bytes:
    """The modules and their licences as one JSON file, which pages/code/codemirror.js reads.

    They lie beside a named Pyodide, as in node_modules, or else come from npm, which is asked only once.
    """
    kept = cache_dir(f"codemirror-{CHECKSUM[:12]}")
    for folder in [kept] if pyodide_folder is None else [pyodide_folder.parent, kept]:
        with suppress(OSError):  # not there, or another version
            paths = [f"{name}/{file}" for name, files in FILES.items() for file in files]
            return _bundle({path: (folder / path).read_bytes() for path in paths})
    wanted = {f"{name}@{version}": FILES[name] for name, (version, _) in PACKAGES.items()}
    files = fetch_files("CodeMirror", wanted, WITHOUT_NPM)
    bundle = _bundle(files)
    for path, content in files.items():
        write_whole(kept / path, content)
    return bundle


def _bundle(files: dict[str, bytes]) -> bytes:
    modules = {name: files[f"{name}/{module}"] for name, (_, module) in PACKAGES.items()}
    if sha256(b"".join(modules.values())).hexdigest() != CHECKSUM:
        raise MachineError("the files of CodeMirror are not those that fogwalk has pinned")
    packages = [
        {"name": name, "code": code.decode(), "licence": files[f"{name}/LICENSE"].decode()}
        for name, code in modules.items()
    ]
    return json.dumps(packages).encode()
