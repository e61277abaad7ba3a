"""Compiling with numba, in a way that keeps type annotations and works from a read-only install."""

from collections.abc import Callable
from typing import Any, TypeVar, cast, overload

import numba

from fogwalk.core.files import cache_dir

Function = TypeVar("Function", bound=Callable[..., Any])

numba.config.CACHE_DIR = numba.config.CACHE_DIR or str(cache_dir("compiled"))


@overload
def kernel(function: Function, /) -> Function: ...
@overload
def kernel(**options: Any) -> Callable[[Function], Function]: ...
def kernel(function: Function | None = None, /, **options: Any) -> Any:
    """`numba.njit`, cached on disk. The cache sees only the kernel's own file: keep its helpers there."""
    compile_ = numba.njit(**{"cache": True, "nogil": True, **options})
    return cast(Function, compile_(function)) if function else compile_
