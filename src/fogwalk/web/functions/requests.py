"""Checking a request's JSON against the annotations of the function that it calls.

`Annotated[X, range(...)]` bounds a number's value, or the length of a text or a list.
"""

import json
from collections.abc import Callable
from enum import Enum
from functools import cache
from inspect import Parameter, signature
from types import UnionType
from typing import Annotated, Any, Union, get_args, get_origin, get_type_hints

from fogwalk.core.errors import InputError, quote, unknown
from fogwalk.core.files.record_file import TYPE_NAMES

MAX_UPLOAD_BYTES = 4 * 2**20

Word = Annotated[str, range(201)]


class Refusal(InputError):
    """A request that cannot be answered, with the HTTP status by which a page knows why."""

    def __init__(self, message: str, status: int = 400) -> None:
        super().__init__(message)
        self.status = status


class FileNeeded(BaseException):
    """The page is to fetch this file and ask again. Not an Exception, so that it passes through a bot."""


def parse(body: str | bytes) -> dict[str, Any]:
    try:
        request = json.loads(body)
    except (ValueError, RecursionError):
        raise InputError("the request is not JSON") from None
    return dict(read(dict, request, "the request"))


def read_arguments(function: Callable[..., Any], request: dict[str, Any]) -> dict[str, Any]:
    """Keys that the function does not take are left out, and so is a null that has a default."""
    arguments = {}
    for name, kind, is_required in _parameters(function):
        if request.get(name) is not None:
            arguments[name] = read(kind, request[name], name)
        elif is_required:
            raise InputError(f"{name} is missing")
    return arguments


def read(kind: Any, value: Any, name: str) -> Any:
    origin, parts = get_origin(kind), get_args(kind)
    if kind is Any:
        return value
    if origin in (Union, UnionType):
        return None if value is None else read(parts[0], value, name)
    if origin is Annotated:
        return _within(parts[1], read(parts[0], value, name), name)
    if origin is dict:
        return {key: read(parts[1], item, name) for key, item in read(dict, value, name).items()}
    if origin is list:
        return [read(parts[0], item, name) for item in read(list, value, name)]
    if origin is tuple:
        items = _within(range(len(parts), len(parts) + 1), read(list, value, name), name)
        return tuple(read(part, item, name) for part, item in zip(parts, items, strict=True))
    if hasattr(kind, "from_json"):
        return kind.from_json(read(dict, value, name))
    if issubclass(kind, Enum):
        if value not in list(kind):
            raise InputError(unknown(name, value, kind))
        return kind(value)
    if kind is int and isinstance(value, str) and value.isdecimal() and len(value) < 20:
        return int(value)  # a link holds only text
    if type(value) is not kind:
        raise InputError(f"{name} must be {TYPE_NAMES[kind]}, not {quote(value)}")
    return value


def _within(bounds: range, value: Any, name: str) -> Any:
    is_number = isinstance(value, int)
    if (value if is_number else len(value)) not in bounds:
        what = name if is_number else f"the length of {name}"
        raise InputError(f"{what} must be from {bounds[0]:,} to {bounds[-1]:,}")
    return value


@cache
def _parameters(function: Callable[..., Any]) -> list[tuple[str, Any, bool]]:
    kinds = get_type_hints(function, include_extras=True)
    parameters = signature(function).parameters.values()
    return [(each.name, kinds[each.name], each.default is Parameter.empty) for each in parameters]
