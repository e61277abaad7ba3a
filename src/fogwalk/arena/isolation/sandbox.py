"""What a program can see: under bubblewrap, the system's tools, its own files and nothing else."""

import os
import platform
import re
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import NamedTuple

from fogwalk.arena.isolation.limits import Limits
from fogwalk.core.files.encoding import decode

SCRATCH_BYTES = 64 * 2**20  # of each place where a bot can write
SPARE_THREADS = 256  # the kernel counts threads as processes, and Java starts dozens
MAX_MOUNTS = 200  # for one folder; each costs time at every start

_SYSTEM = ("/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/nix/store")
_SETTINGS = ("alternatives", "ld.so.cache", "java*", "crypto-policies", "ssl/openssl.cnf")
_PASSED_ON = ("PATH", "JAVA_HOME", "LD_LIBRARY_PATH", "SDKROOT", "SYSTEMROOT", "PATHEXT", "TEMP", "TMP")
_ALWAYS_SET = {"PYTHONHASHSEED": "0", "PYTHONUTF8": "1", "PYTHONDONTWRITEBYTECODE": "1", "LANG": "C.UTF-8"}
_APPARMOR_SWITCH = Path("/proc/sys/kernel/apparmor_restrict_unprivileged_userns")
_APPARMOR_REMEDY = (
    " AppArmor forbids it, as on Ubuntu 24.04. To allow it until the next restart, run:"
    " sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0"
)
_ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}


@dataclass(frozen=True)
class Program:
    """A command, and the files that it needs."""

    command: Sequence[str]
    folder: Path  # where it starts
    own: Sequence[Path] = ()  # folders that it may read; files that it adds to them vanish with it
    tools: Sequence[Path] = ()  # what else it may read, such as an interpreter's installation
    output: Path | None = None  # a compiler's: the one folder that keeps what is written to it
    environment: Mapping[str, str] = field(default_factory=dict)
    lean: bool = False  # it reserves little more memory than it uses, unlike Java and node
    self_test: Sequence[str] = ()  # a command that prints something and succeeds, if the tools work
    build: Path | None = None  # the cached folder that it was compiled into


class Bubblewrap(NamedTuple):
    """What the installed bubblewrap was seen to do."""

    command: Sequence[str] = ()  # how its commands start; empty if it cannot be used
    caps_files: bool = False
    problem: str = ""
    remedy: str = ""


def is_sandboxed() -> bool:
    return bool(_bubblewrap().command)


def containment() -> str | None:
    """A warning, if the sandbox cannot keep all of its promises here."""
    found = _bubblewrap()
    if not found.command:
        danger = "so bots have time and memory limits but can reach your files, worlds and network"
        return f"{found.problem}, {danger}.{found.remedy}"
    if not found.caps_files:
        return (
            f"this bubblewrap is too old to cap a bot's files at {SCRATCH_BYTES >> 20} MB, so a bot can fill"
            " this machine's memory with them. Install version 0.8 or later."
        )
    return None


def environment(program: Program) -> dict[str, str]:
    """Next to nothing of ours: the environment is where secrets and paths are kept."""
    passed = {name: os.environ[name] for name in _PASSED_ON if name in os.environ}
    home = "/tmp" if is_sandboxed() else str(Path.home())
    return {**passed, **_ALWAYS_SET, **_ONE_THREAD, "HOME": home, **program.environment}


def installation(executable: str | Path) -> list[Path]:
    """The folders that a tool needs in order to run: all of a venv, a JDK or a version manager."""
    folders = []
    for path in (Path(executable).absolute(), Path(executable).resolve()):
        prefix = path.parents[1] if path.parent.name in ("bin", "shims") else path.parent
        folders += [path, prefix / "lib"] if is_shared(prefix) else [prefix]
    return folders


def is_shared(folder: Path) -> bool:
    """Whether a folder holds all sorts of things, so that a program in it cannot call it its own."""
    return not folder.name or folder in (Path.home(), Path.home() / ".local", Path(tempfile.gettempdir()))


def sandboxed(program: Program, limits: Limits, hidden: Iterable[Path]) -> tuple[list[str], int]:
    """The command to run, and how many of its processes are the sandbox's own."""
    bubblewrap = _bubblewrap()
    if not bubblewrap.command:
        return list(program.command), 0
    scratch = ["--size", str(SCRATCH_BYTES), "--tmpfs"] if bubblewrap.caps_files else ["--tmpfs"]
    folder = str(program.folder)
    command = [*bubblewrap.command, *scratch, "/tmp", *scratch, "/dev/shm"]
    command += _mounts(program, hidden, scratch)
    command += ["--dir", folder, "--chdir", folder, "--remount-ro", "/dev", "--remount-ro", "/", "--"]
    return [*command, *_process_cap(limits), *program.command], 2


def _mounts(program: Program, hidden: Iterable[Path], scratch: list[str]) -> Iterator[str]:
    """Outer folders come first, so that a hidden folder may hold a bot's, and a bot's a hidden one."""
    own = {path.resolve() for path in program.own}
    tools = {place for path in program.tools if path.exists() for place in (path, path.resolve())}
    tools = {path for path in tools if not _inside(path, {*tools, *_system()})} - {*_system(), *own}
    shown = {*own, *tools, *_system()}
    secret = {path.resolve() for path in hidden}
    masked = {path for path in secret - own if _inside(path, shown) and path.exists()}
    crowded = {folder for folder, count in Counter(p.parent for p in masked).items() if count > MAX_MOUNTS}

    steps: dict[Path, list[str]] = {}
    for path in masked:
        if path.parent not in crowded:
            steps[path] = [*scratch, str(path)] if path.is_dir() else ["--ro-bind", os.devnull, str(path)]
    # A tool that lies inside a hidden folder, such as a bot's build, must be shown again.
    for path in {*tools, *(path for path in program.tools if _inside(path, masked) and path.exists())}:
        steps[path] = ["--ro-bind", str(path), str(path)]
    for folder in own | crowded:
        entries = [entry for entry in folder.iterdir() if entry not in secret and entry.name[0] != "."]
        if is_shared(folder):
            entries = [entry for entry in entries if entry.is_file() and _is_code(entry)]
        elif folder in secret:  # the worlds lie beside the bot's code
            entries = [entry for entry in entries if entry.is_dir() or _is_code(entry)]
        elif len(entries) > MAX_MOUNTS and folder not in crowded:
            steps[folder] = ["--ro-bind", str(folder), str(folder)]
            continue
        steps[folder] = [*scratch, str(folder)] if folder.name else []
        for entry in entries:
            steps.setdefault(entry, _as_it_is(entry))
    if program.output:
        steps[program.output] = ["--bind", str(program.output), str(program.output)]
    for path in sorted(steps, key=lambda path: len(path.parts)):
        yield from steps[path]


def _inside(path: Path, folders: set[Path]) -> bool:
    return not folders.isdisjoint(path.parents)


def _is_code(path: Path) -> bool:
    if path.suffix:
        return path.suffix in (".py", ".js", ".mjs", ".cjs", ".class", ".jar", ".sh", ".so", ".out")
    return os.access(path, os.X_OK)


def _as_it_is(path: Path) -> list[str]:
    """A link stays a link: mounting it would show what it points at."""
    if path.is_symlink():
        return ["--symlink", str(path.readlink()), str(path)]
    return ["--ro-bind-try", str(path), str(path)] if path.is_file() or path.is_dir() else []


@cache
def _system() -> list[Path]:
    settings = [path for pattern in _SETTINGS for path in Path("/etc").glob(pattern)]
    return [path for path in (*map(Path, _SYSTEM), *settings) if path.exists()]


def _process_cap(limits: Limits) -> list[str]:
    """From Linux 5.14 the kernel counts a sandbox's processes apart from the user's others."""
    release = [int(number) for number in re.findall(r"\d+", platform.release())[:2]]
    if release < [5, 14] or not Path("/usr/bin/prlimit").exists():
        return []
    return ["/usr/bin/prlimit", f"--nproc={limits.processes + SPARE_THREADS}", "--"]


def _bubblewrap() -> Bubblewrap:
    if os.environ.get("FOGWALK_SANDBOX") == "off":
        return Bubblewrap(problem="FOGWALK_SANDBOX is off")
    if sys.platform != "linux":
        return Bubblewrap(problem="the sandbox needs Linux")
    if bwrap := shutil.which("bwrap"):
        return _try_bubblewrap(bwrap)
    return Bubblewrap(problem="bubblewrap is not installed")


@cache
def _try_bubblewrap(bwrap: str) -> Bubblewrap:
    base = [bwrap, "--unshare-all", "--cap-drop", "ALL", "--proc", "/proc", "--dev", "/dev"]
    base += [word for path in _system() for word in _as_it_is(path)]
    capped = ["--size", str(SCRATCH_BYTES), "--tmpfs", "/tmp"]
    newest = [*base, "--unshare-user", "--disable-userns"]  # since version 0.8
    for command, cap in ((newest, capped), (base, capped), (base, [])):
        trial = subprocess.run([*command, *cap, "/bin/sh", "-c", ":"], capture_output=True)
        if trial.returncode == 0:
            return Bubblewrap(command, caps_files=bool(cap))
    said = decode(trial.stderr).strip()[:200] or f"status {trial.returncode}"
    is_apparmor = _APPARMOR_SWITCH.exists() and _APPARMOR_SWITCH.read_text().strip() == "1"
    is_apparmor = is_apparmor or "RTM_NEWADDR" in said or "uid map: Permission denied" in said
    remedy = _APPARMOR_REMEDY if is_apparmor else ""
    return Bubblewrap(problem=f"bubblewrap does not work here ({said})", remedy=remedy)
