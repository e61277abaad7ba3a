"""Names that are imported on first use, so that a command loads only what it needs."""

from collections.abc import Callable
from functools import cache
from importlib import import_module
from pkgutil import resolve_name
from typing import Any

load = cache(resolve_name)  # from "package.module" or "package.module:name"; some are asked for in every game


def found_in(package: str, public: list[str], *modules: str) -> Callable[[str], Any]:
    """A `__getattr__` for a package, which looks for its public names in these of its modules."""

    def find(name: str) -> Any:
        for module in modules if name in public else ():
            if hasattr(home := import_module(f"{package}.{module}"), name):
                return getattr(home, name)
        raise AttributeError(f"module {package!r} has no attribute {name!r}")

    return find
