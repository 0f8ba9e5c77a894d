"""The spec's examples: real requests and replies, kept in examples.json.

`./run spec --examples` records them again from a running server.
"""

from collections.abc import Iterable
from functools import cache
from importlib.resources import files
from typing import Any

import msgspec


@cache
def _recorded() -> Any:
    return msgspec.json.decode((files(__package__) / "examples.json").read_bytes())


def request(operation_id: str) -> Any:
    return _recorded()["requests"].get(operation_id)


def reply(operation_id: str) -> Any:
    return _recorded()["replies"].get(operation_id)


def problems() -> dict[str, Any]:
    """An Example Object for each error code."""
    return {code: {"value": problem} for code, problem in _recorded()["problems"].items()}


def of_problems(codes: Iterable[str]) -> dict[str, Any]:
    """References to those examples, since most operations share them."""
    recorded = _recorded()["problems"]
    return {code: {"$ref": f"#/components/examples/{code}"} for code in codes if code in recorded}
