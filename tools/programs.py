"""Getting the programs that the tests drive, with or without root. What cannot be had is reported."""

import asyncio
import os
import shutil
import subprocess
import sys
from pathlib import Path

PREFIX = Path(sys.prefix) / "programs"
CONDA_FORGE = {"npm": "nodejs=22", "javac": "openjdk=17"}
if sys.platform != "win32":
    CONDA_FORGE |= {"micropython": "micropython"}
if sys.platform == "linux":
    CONDA_FORGE |= {"g++": "gxx", "bwrap": "bubblewrap"}


def provide() -> None:
    """Install what is missing, and add it to this process's PATH."""
    folders = (PREFIX / "bin", PREFIX / "Library" / "bin", PREFIX)
    os.environ["PATH"] = os.pathsep.join([os.environ["PATH"], *map(str, folders)])
    if missing := [package for program, package in CONDA_FORGE.items() if not shutil.which(program)]:
        print(f"Installing {', '.join(missing)} from conda-forge ...", flush=True)
        ours = [
            package
            for program, package in CONDA_FORGE.items()
            if str(PREFIX) in (shutil.which(program) or "")
        ]
        try:
            asyncio.run(_install(missing + ours))
        except Exception as error:
            print(f"That failed, so the tests that need them cannot run: {error}")
    if not shutil.which("chromium"):
        _install_chromium()


async def _install(packages: list[str]) -> None:
    import rattler

    records = await rattler.solve(["conda-forge"], packages, virtual_packages=rattler.VirtualPackage.detect())
    await rattler.install(records, PREFIX, cache_dir=PREFIX.with_name("programs-cache"), show_progress=False)


def _install_chromium() -> None:
    print("Installing Chromium ...", flush=True)
    if Path("/etc/debian_version").exists() and os.geteuid() == 0:
        quiet = {"stdout": subprocess.DEVNULL, "env": os.environ | {"DEBIAN_FRONTEND": "noninteractive"}}
        subprocess.call(["apt-get", "update"], **quiet)
        subprocess.call(["apt-get", "install", "--yes", "chromium", "fonts-dejavu-core"], **quiet)
    if not shutil.which("chromium") and subprocess.call(
        [sys.executable, "-m", "playwright", "install", "chromium"]
    ):
        print("That failed, so the browser tests cannot run.")
