"""Compiling a bot once. The compiler is isolated too, for a source file can include any other."""

import hashlib
import re
import shutil
import tempfile
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from fogwalk.arena.foreign.machine import broken_tool, run_tool
from fogwalk.arena.foreign.sources import files_beside, home_of
from fogwalk.arena.isolation import Program, installation
from fogwalk.core.bot import BotFault
from fogwalk.core.errors import MachineError
from fogwalk.core.files.encoding import decode
from fogwalk.core.files.writing import cache_dir

MAX_BUILD_BYTES = 32 * 2**20
MESSAGE_LINES = 20

_CHECKSUM = "checksum"
_NEEDS_MORE_FILES = re.compile(r"undefined (?:reference|symbol)|cannot find symbol", re.IGNORECASE)
_MACHINE_FAILED = re.compile(
    r"No space left on device|Disk quota exceeded|Input/output error|File size limit exceeded|File too large"
    r"|Killed signal terminated program|Resource temporarily unavailable"
)

Sources = Mapping[str, bytes]  # by relative path


class Compiler(NamedTuple):
    command: Callable[[Sequence[str]], list[str]]  # for some files; it writes into the folder "out"
    sample: Sources  # a program that any working compiler of this language builds


def own_sources(entry: Path, suffixes: Sequence[str]) -> dict[str, bytes]:
    home = home_of(entry)
    files = [path for path in files_beside(entry) if path.suffix in suffixes]
    try:
        if sum(path.stat().st_size for path in files) > MAX_BUILD_BYTES:
            raise BotFault("did not build", f"its source files are larger than {MAX_BUILD_BYTES >> 20} MB")
        sources = {path.relative_to(home).as_posix(): path.read_bytes() for path in files}
    except OSError as error:
        raise MachineError(f"{error.filename} could not be read: {error.strerror}") from None
    # Visual Studio may save a file as UTF-16, which no other compiler reads.
    return {name: decode(code).encode() if b"\0" in code else code for name, code in sources.items()}


def build(
    compiler: Compiler, sources: Sources, attempts: Sequence[Sequence[str]], hidden: Iterable[Path]
) -> Path:
    """The folder with the compiled bot. Each attempt names more of the files than the one before.

    A failure is not cached, for its cause may be a library that is installed later.
    """
    from filelock import FileLock

    commands = list(dict.fromkeys(tuple(compiler.command(files)) for files in attempts))
    executable = Path(commands[0][0]).resolve()
    cache = cache_dir("builds").resolve()
    try:
        recipe = repr((sorted(sources.items()), commands, str(executable), executable.stat().st_mtime))
        folder = cache / hashlib.sha256(recipe.encode()).hexdigest()[:32]
        with FileLock(folder.with_suffix(".lock")):
            if not is_intact(folder):
                shutil.rmtree(folder, ignore_errors=True)
                if message := _compile(sources, commands, hidden, folder):
                    _check_compiler(compiler, hidden)
                    raise BotFault("did not build", message)
    except MachineError:
        raise
    except OSError as error:
        raise MachineError(f"the bot could not be built in {cache}: {error.strerror}") from None
    return folder


def is_intact(folder: Path) -> bool:
    """Whether a build is still as the compiler left it."""
    try:
        return (folder / _CHECKSUM).read_bytes() == _checksum(folder)
    except OSError:
        return False


def _checksum(folder: Path) -> bytes:
    digest = hashlib.sha256()
    for path in sorted(folder.rglob("*")):
        if path.is_file() and path.name != _CHECKSUM:
            digest.update(f"{path.name} {path.stat().st_mode}".encode() + path.read_bytes())
    return digest.hexdigest().encode()


def _check_compiler(compiler: Compiler, hidden: Iterable[Path]) -> None:
    command = compiler.command(list(compiler.sample))
    if message := _compile(compiler.sample, [command], hidden, None):
        raise broken_tool(command[0], message)


def _compile(
    sources: Sources, commands: Sequence[Sequence[str]], hidden: Iterable[Path], keep: Path | None
) -> str:
    """The compiler's complaint, or "" once one of the commands has succeeded."""
    with tempfile.TemporaryDirectory(dir=cache_dir("builds").resolve(), suffix=".part") as temporary:
        draft = Path(temporary)
        out = draft / "out"
        out.mkdir()
        for name, content in sources.items():
            (draft / name).parent.mkdir(parents=True, exist_ok=True)
            (draft / name).write_bytes(content)
        for command in commands:
            status, message = _run_compiler(command, draft, hidden)
            if status == 0 or not _NEEDS_MORE_FILES.search(message):
                break
        if status == 0 and any(out.iterdir()):
            if keep:
                (out / _CHECKSUM).write_bytes(_checksum(out))
                out.rename(keep)
            return ""
    failure = _MACHINE_FAILED.search(message)
    if failure and not any(failure[0].encode() in code for code in sources.values()):  # compilers quote code
        raise MachineError(f"the bot could not be built in {draft.parent}: {failure[0]}")
    lines = [line[:300] for line in message.strip().splitlines()]
    if len(lines) > MESSAGE_LINES:
        lines[MESSAGE_LINES:] = ["..."]
    return "\n".join(lines) or "the compiler made nothing"


def _run_compiler(command: Sequence[str], folder: Path, hidden: Iterable[Path]) -> tuple[int, str]:
    try:
        status, message = run_tool(
            Program(command, folder, tools=installation(command[0]), output=folder), hidden
        )
    except BotFault as fault:
        raise BotFault("did not build", f"the compiler was stopped: {fault.detail}") from None
    if not 0 <= status < 128:  # a signal, which says nothing about the source
        raise broken_tool(command[0], message or "it was stopped from outside")
    return status, message
