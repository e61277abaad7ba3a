"""Compiling with numba, in a way that keeps type annotations and works from a read-only install."""

from collections.abc import Callable
from typing import Any, TypeVar, cast, overload

import numba
from numba.core.caching import FunctionCache

from fogwalk.core.files.writing import cache_dir

Function = TypeVar("Function", bound=Callable[..., Any])

numba.config.CACHE_DIR = numba.config.CACHE_DIR or str(cache_dir("compiled"))


class _ForgivingCache(FunctionCache):  # type: ignore[misc]
    """A damaged cache file costs a recompile, where numba itself would raise."""

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            return super().load_overload(signature, context)
        except Exception:
            self.flush()
            return None


@overload
def kernel(function: Function, /) -> Function: ...
@overload
def kernel(**options: Any) -> Callable[[Function], Function]: ...
def kernel(function: Function | None = None, /, **options: Any) -> Any:
    """`numba.njit`, cached on disk. The cache sees only the kernel's own file: keep its helpers there."""

    def compile_(function: Function) -> Function:
        compiled = numba.njit(**{"nogil": True, **options, "cache": False})(function)
        if options.get("cache", True):
            compiled._cache = _ForgivingCache(function)
        return cast(Function, compiled)

    return compile_(function) if function else compile_
