"""Kernels: functions that numba compiles on their first call.

numba is loaded when the first kernel is defined, so import a file of kernels only where it is about to run.
"""

from collections.abc import Callable
from functools import cache, partial, wraps
from importlib import import_module
from typing import Any, TypeVar, overload

from fogwalk.core.errors import MachineError

Function = TypeVar("Function", bound=Callable[..., Any])


def can_compile() -> bool:
    """Whether kernels can run on this machine. Asking loads numba, which takes a moment."""
    return _numba_failure() is None


def require_compiler(user: str) -> None:
    """Raise MachineError unless kernels can run. `user` begins the message, as in "the bot expert"."""
    if failure := _numba_failure():
        raise MachineError(f"{user} needs numba, which {failure}")


@overload
def kernel(function: Function, /, **options: Any) -> Function: ...
@overload
def kernel(**options: Any) -> Callable[[Function], Function]: ...
def kernel(function: Callable[..., Any] | None = None, /, **options: Any) -> Any:
    """`numba.njit`, with the machine code kept on disk. Without numba, a call raises MachineError.

    A kernel may use kernels and constants from any file: it is compiled again when one of them changes.
    """
    if function is None:
        return partial(kernel, **options)
    if not can_compile():
        return wraps(function)(lambda *_, **__: require_compiler("fogwalk's compiled code"))
    from fogwalk.core.compiled.cache import compile_with_cache

    return compile_with_cache(function, {"nogil": True, "no_cfunc_wrapper": True, **options})


def allow_in_kernels(*functions: Callable[..., Any]) -> None:
    """Let kernels call these functions, which stay plain Python for every other caller. It needs numba."""
    from numba.extending import register_jitable

    for function in functions:
        register_jitable(function)


@cache
def _numba_failure() -> str | None:
    try:
        import_module("numba")
    except ModuleNotFoundError:
        return "is not installed here (pip install numba)"
    except (ImportError, OSError) as error:
        return f"does not load here: {error}"
    return None
