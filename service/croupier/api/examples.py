"""The spec's examples: real requests and replies, recorded from a running server by `./run spec`."""

from functools import cache
from importlib.resources import files
from typing import Any

import msgspec


@cache
def _recorded() -> Any:
    return msgspec.json.decode((files("croupier.api") / "examples.json").read_bytes())


def request(operation_id: str) -> Any:
    return _recorded()["requests"].get(operation_id)


def reply(operation_id: str) -> Any:
    return _recorded()["replies"].get(operation_id)


def problem(code: str) -> Any:
    return _recorded()["problems"].get(code)
