"""Loads Lua scripts, and turns a call's named arguments into Redis's KEYS and ARGV."""

import hashlib
from collections.abc import Mapping
from importlib.resources import files
from typing import Any, NamedTuple

import msgspec

from croupier.redis.keys import Key

Argument = str | bytes | int
# A script reads a single value as `arg.name` and a list as `list.name`. None is not sent: it reads as nil.
Arguments = Mapping[str, Argument | list[Any] | None]
_LONG_STRING = b"\xdb"  # MessagePack's mark for a string whose length takes four bytes
_pack = msgspec.msgpack.Encoder().encode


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


def encode(arguments: Arguments) -> tuple[list[Key], bytes]:
    """The keys to declare, as Redis requires, and all the arguments as one MessagePack map of strings.

    That is cheaper at both ends than an ARGV for each. Numbers go as strings too, because some versions of
    Redis would pass one on to a command as 1e+8.
    """
    keys: list[Key] = []

    def string(value: Argument) -> str | msgspec.Raw:
        if isinstance(value, bytes):  # Redis's decoder knows no binary type
            return msgspec.Raw(_LONG_STRING + len(value).to_bytes(4) + value)
        if isinstance(value, Key):
            keys.append(value)
        return str(value)

    strings = {
        name: list(map(string, value)) if isinstance(value, list) else string(value)
        for name, value in arguments.items()
        if value is not None
    }
    return keys, _pack(strings)
