"""Getting the programs that the tests drive, with or without root. What cannot be had is reported."""

import asyncio
import os
import shutil
import subprocess
import sys
from pathlib import Path

from fogwalk.arena.foreign.machine import python2

HOME = Path(sys.prefix) / "programs"
CONDA_FORGE = {"npm": "nodejs=22", "javac": "openjdk=17"}  # a program, and the package that brings it
if sys.platform != "win32":
    CONDA_FORGE |= {"micropython": "micropython", "geckodriver": "geckodriver"}
if sys.platform == "linux":
    CONDA_FORGE |= {"g++": "gxx", "addr2line": "binutils", "bwrap": "bubblewrap", "python2": "python=2.7"}


def extend_path() -> None:
    """Let this process and its children find the programs that `provide` installs."""
    for prefix in map(_prefix, [*CONDA_FORGE.values(), "firefox"]):
        folders = (prefix / "bin", prefix / "Library" / "bin", prefix)
        os.environ["PATH"] = os.pathsep.join([os.environ["PATH"], *map(str, folders)])


def provide() -> None:
    """Install what is missing, each in a folder of its own."""
    extend_path()
    for program, package in CONDA_FORGE.items():
        if not (python2() if program == "python2" else shutil.which(program)):
            _install_from_conda_forge(program, package)
    if not shutil.which("chromium"):
        _install_chromium()
    if not shutil.which("firefox"):
        _install_firefox()


def _prefix(package: str) -> Path:
    return HOME / package.partition("=")[0]


def _install_from_conda_forge(program: str, package: str) -> None:
    print(f"Installing {package} from conda-forge ...", flush=True)
    try:
        asyncio.run(_install(package))
    except Exception as error:
        print(f"That failed, so the tests that need {program} cannot run: {error}")


async def _install(package: str) -> None:
    import rattler

    machine = rattler.VirtualPackage.detect()
    records = await rattler.solve(["conda-forge"], [package], virtual_packages=machine)
    await rattler.install(records, _prefix(package), cache_dir=HOME / "cache", show_progress=False)


def _install_from_debian(*packages: str) -> None:
    """It does nothing on another system, or without root."""
    if Path("/etc/debian_version").exists() and os.geteuid() == 0:
        quiet = {"stdout": subprocess.DEVNULL, "env": os.environ | {"DEBIAN_FRONTEND": "noninteractive"}}
        subprocess.call(["apt-get", "update"], **quiet)
        subprocess.call(["apt-get", "install", "--yes", *packages], **quiet)


def _install_firefox() -> None:
    print("Installing Firefox ...", flush=True)
    _install_from_debian("firefox-esr")
    if not shutil.which("firefox") and sys.platform != "win32":
        _install_from_conda_forge("firefox", "firefox")


def _install_chromium() -> None:
    print("Installing Chromium ...", flush=True)
    _install_from_debian("chromium", "chromium-headless-shell", "fonts-dejavu-core")
    playwright = [sys.executable, "-m", "playwright", "install", "chromium"]
    if not shutil.which("chromium") and subprocess.call(playwright):
        print("That failed, so the browser tests cannot run.")
