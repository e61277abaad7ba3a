"""Pyodide, which is Python for browsers. One version is pinned, and each of its files is checked."""

import shutil
import subprocess
import tempfile
import zipfile
from hashlib import sha256
from pathlib import Path

from fogwalk.core.errors import InputError
from fogwalk.core.files.text import explained
from fogwalk.core.files.writing import cache_dir, write_whole
from fogwalk.web.site.npm import fetch_files

VERSION = "314.0.8"
PACKAGE = f"pyodide@{VERSION}"
CHECKSUMS = {
    "pyodide.mjs": "1bb8cc14f9405aaa7cd4e00c12edd0a8539de9cc026618d6ee5a9663f367dc70",
    "pyodide.asm.mjs": "22514b8be6980e28a02c8b1d6387ce8dfe666fc4edf8d547cff5dce29ff4d972",
    "pyodide.asm.wasm": "e14d49ceca9b4a0e274ea918f3a898de2d3880b6e5573a6cfe1a2267ecc70329",
    "python_stdlib.zip": "2bd3394a145bfbbe5bbc9d9d6ab9136abbb986c6fef6c142b3a2962227aa5c28",
}
COMPILER = Path(__file__).with_name("compile_library.mjs")
WITHOUT_NPM = f"unpack the npm package {PACKAGE} yourself and name its folder with --pyodide"


def pyodide_files(folder: Path | None = None) -> dict[str, bytes]:
    """The files from a folder that the user names, or else from npm, which is asked only once."""
    if folder is not None:
        return _read(folder)
    kept = cache_dir(f"pyodide-{VERSION}")
    try:
        return _read(kept)
    except InputError:  # not there yet, or damaged
        _download(kept)
        return _read(kept)


def with_compiled_library(files: dict[str, bytes]) -> dict[str, bytes]:
    """The same files, but with the library's most used modules compiled: Python then starts in half the time.

    Only Pyodide itself can compile for Pyodide, so without Node.js to run it the files stay as they are.
    """
    kept = cache_dir(f"pyodide-{VERSION}") / f"compiled-{sha256(COMPILER.read_bytes()).hexdigest()[:12]}.zip"
    if not zipfile.is_zipfile(kept):
        if (node := shutil.which("node")) is None:
            return files
        with tempfile.TemporaryDirectory() as scratch:
            for name, content in files.items():
                Path(scratch, name).write_bytes(content)
            if subprocess.run([node, COMPILER, scratch], capture_output=True).returncode:
                return files  # such as a Node.js that is too old
            write_whole(kept, Path(scratch, "compiled.zip").read_bytes())
    return files | {"python_stdlib.zip": kept.read_bytes()}


def _read(folder: Path) -> dict[str, bytes]:
    files = {}
    for name, checksum in CHECKSUMS.items():
        with explained(folder / name):
            files[name] = (folder / name).read_bytes()
        if sha256(files[name]).hexdigest() != checksum:
            raise InputError(
                f"{folder / name}: this is not the file of Pyodide {VERSION}, which fogwalk needs"
            )
    return files


def _download(folder: Path) -> None:
    for path, content in fetch_files("Pyodide", {PACKAGE: list(CHECKSUMS)}, WITHOUT_NPM).items():
        write_whole(folder / Path(path).name, content)
