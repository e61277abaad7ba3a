"""The disk cache of compiled kernels, and the note that is shown while they compile.

numba's own cache has no checksum, fails on a full disk, and misses a change in another file. Replacing it
takes private parts of numba, which is why pyproject.toml puts an upper bound on numba's version.
"""

import os
import pickle
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from hashlib import sha256
from threading import Event, Thread
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numba
import numpy as np
from filelock import FileLock
from numba.core import event, serialize
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult

from fogwalk.core.files import cache
from fogwalk.core.files.writing import cache_dir

TOPIC = "kernels"
LIBRARIES = {"numba", "numpy", "math", "builtins"}  # their versions stand for their code
QUIET_SECONDS = 1.5
NOTE = "note: compiling fast code for this machine; this can take a minute, and is done only once"


def compile_with_cache(function: Callable[..., Any], options: dict[str, Any]) -> Any:
    compiled = numba.njit(**options)(function)
    compiled._cache = KernelCache(compiled)
    return compiled


class KernelCache(NullCache):  # type: ignore[misc]
    """Keeps one file for each kernel, set of argument types and kind of processor."""

    def __init__(self, compiled: Any) -> None:
        self.compiled = compiled

    def load_overload(self, signature: Any, context: Any) -> Any:
        context.refresh()
        saved = cache.load(TOPIC, *self._name_and_source(signature, context.codegen()))
        return CompileResult._rebuild(context, *pickle.loads(saved)) if saved else None

    def save_overload(self, signature: Any, result: Any) -> None:
        if not result.library.has_dynamic_globals:  # addresses in memory, which would be wrong next time
            name, source = self._name_and_source(signature, result.codegen)
            cache.save(TOPIC, name, source, serialize.dumps(result._reduce()))

    def _name_and_source(self, signature: Any, codegen: Any) -> tuple[str, str]:
        function = self.compiled.py_func
        variant = function.__code__.co_filename, str(signature), codegen.magic_tuple(), sys.version
        name = f"{function.__name__}-{sha256(ascii(variant).encode()).hexdigest()[:16]}.nbc"
        parts = describe((self.compiled, signature, numba.__version__, np.__version__), set())
        return name, "\n".join(parts)


def describe(value: Any, seen: set[Any]) -> Iterator[str]:
    """All that machine code can depend on in a value: for a function, its code and what that code names."""
    if hasattr(value, "py_func"):
        yield repr(sorted(value.targetoptions.items()))
        yield from describe(value.py_func, seen)
    elif isinstance(value, FunctionType) and not _is_library(value.__module__):
        yield value.__qualname__
        if value not in seen:
            seen.add(value)
            closure = [cell.cell_contents for cell in value.__closure__ or ()]
            named = _look_up(_names_in(value.__code__), value.__globals__)
            yield from describe((value.__code__, value.__defaults__, closure, named), seen)
    elif isinstance(value, CodeType):
        yield from describe((value.co_code, value.co_names, value.co_varnames, value.co_consts), seen)
    elif isinstance(value, tuple | list):
        yield repr((len(value), getattr(value, "_fields", None)))
        for item in value:
            yield from describe(item, seen)
    elif isinstance(value, np.ndarray):
        yield repr((value.dtype, value.shape, value.tobytes()))
    elif isinstance(value, numba.types.BaseNamedTuple):  # its name leaves out the names of its fields
        yield from describe((value.fields, value.types), seen)
    elif isinstance(value, type):
        yield repr([getattr(value, part, None) for part in ("_fields", "_field_defaults", "__members__")])
        yield value.__qualname__
    else:
        yield getattr(value, "__name__", None) or repr(value)


def _names_in(code: CodeType) -> list[str]:
    inner = [name for part in code.co_consts if isinstance(part, CodeType) for name in _names_in(part)]
    return [*code.co_names, *inner]


def _look_up(names: list[str], space: dict[str, Any]) -> list[Any]:
    """The values of these names, also where they are written as `module.name`."""
    values = []
    for name in filter(space.__contains__, names):
        value = space[name]
        if isinstance(value, ModuleType) and not _is_library(value.__name__):
            value = _look_up([other for other in names if other != name], vars(value))
        values.append(value)
    return values


def _is_library(module: str) -> bool:
    return module.partition(".")[0] in LIBRARIES


class CompilingNote(event.Listener):  # type: ignore[misc]
    """Tells a person at a terminal, once, why nothing seems to happen."""

    def __init__(self) -> None:
        self.depth = 0  # a kernel's helpers are compiled in the middle of it
        self.finished = Event()
        self.was_shown = False

    def on_start(self, started: Any) -> None:
        self.depth += 1
        is_ours = isinstance(started.data["dispatcher"]._cache, KernelCache)
        if self.depth == 1 and is_ours and not self.was_shown and os.isatty(2):
            self.finished = Event()
            Thread(target=self._show_if_slow, args=[self.finished], daemon=True).start()

    def on_end(self, ended: Any) -> None:
        self.depth -= 1
        if self.depth == 0:
            self.finished.set()

    def _show_if_slow(self, finished: Event) -> None:
        if not finished.wait(QUIET_SECONDS):
            self.was_shown = True
            # Of several workers that compile at once, only the one that gets the lock speaks.
            with suppress(OSError), FileLock(cache_dir(TOPIC) / "note.lock", timeout=0):
                print(NOTE, file=sys.stderr, flush=True)
                finished.wait()


event.register("numba:compile", CompilingNote())
