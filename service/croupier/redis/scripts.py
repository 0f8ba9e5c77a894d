"""Loads Lua scripts, and turns a call's named arguments into Redis's KEYS and ARGV."""

import hashlib
from collections.abc import Mapping
from importlib.resources import files
from typing import Any, NamedTuple

from croupier.redis.keys import Key

Argument = str | bytes | int
# A script reads a single value as `arg.name` and a list as `list.name`. None is not sent: it reads as nil.
Arguments = Mapping[str, Argument | list[Any] | None]


class Script(NamedTuple):
    source: str
    sha: str


def read_lua(package: str, name: str) -> str:
    return (files(package) / "lua" / f"{name}.lua").read_text("utf-8")


def script(package: str, name: str, helpers: str = "") -> Script:
    """The package's `lua/NAME.lua`. The prelude and `helpers` go below its first line, of flags."""
    flags, body = read_lua(package, name).split("\n", 1)
    source = f"{flags}\n{read_lua(__package__, 'prelude')}{helpers}{body}"
    return Script(source, hashlib.sha1(source.encode(), usedforsecurity=False).hexdigest())


def encode(arguments: Arguments) -> tuple[list[Key], list[Argument]]:
    """Each `Key` is declared in KEYS, as Redis requires. `lua/prelude.lua` decodes the pairs in ARGV."""
    keys: list[Key] = []
    pairs: list[Argument] = []
    for name, value in arguments.items():
        if isinstance(value, list):
            for item in value:
                if type(item) is Key:
                    keys.append(item)
                    pairs += "*" + name, len(keys)
                else:
                    pairs += "+" + name, item
        elif type(value) is Key:
            keys.append(value)
            pairs += "@" + name, len(keys)
        elif value is not None:
            pairs += name, value
    return keys, pairs
