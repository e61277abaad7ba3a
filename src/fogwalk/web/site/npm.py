"""Fetching files of npm packages, without installing or running anything."""

import json
import shutil
import subprocess
import tarfile
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path

from fogwalk.core.errors import MachineError

NPM_SECONDS = 300


def fetch_files(what: str, wanted: Mapping[str, Sequence[str]], otherwise: str) -> dict[str, bytes]:
    """Some files of each "name@version", keyed "name/path". `what` and `otherwise` are for a failure."""
    if (npm := shutil.which("npm")) is None:
        raise MachineError(f"fetching {what} needs npm, which comes with Node.js; install it, or {otherwise}")
    with tempfile.TemporaryDirectory() as scratch:
        command = [npm, "pack", *wanted, "--json", "--ignore-scripts", "--loglevel=error"]
        try:
            done = subprocess.run(command, cwd=scratch, capture_output=True, check=True, timeout=NPM_SECONDS)
        except subprocess.SubprocessError as error:
            said = (getattr(error, "stderr", None) or b"no answer").decode(errors="replace").strip()
            cause = said.partition("\n")[0]
            raise MachineError(f"npm could not fetch {what} ({cause}); try again, or {otherwise}") from None
        files = {}
        for package in json.loads(done.stdout):
            with tarfile.open(Path(scratch, package["filename"])) as archive:
                for path in wanted[package["id"]]:
                    file = archive.extractfile(f"package/{path}")
                    assert file is not None
                    files[f"{package['name']}/{path}"] = file.read()
        return files
