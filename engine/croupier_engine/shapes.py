"""Base classes and annotations from which the API's validation and its spec are derived.

A field is `Annotated` with its description, a plain string, and any of the marks below.
Marks bind requests only: msgspec ignores them, so a narrowed bound never refuses a stored table.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Self

import msgspec

MAX_AMOUNT = 10**12


class Shape(msgspec.Struct, frozen=True, omit_defaults=True):
    """A value that is sent or stored. Defaults are not encoded, so in a reply the only default is None."""


class Options(msgspec.Struct, frozen=True):
    """Rules or settings. Every field has a default, which is UNSET where it may be absent."""

    def check(self) -> None:
        """Refuses a combination that makes no sense."""

    def changed(self, changes: Mapping[str, Any] | None) -> Self:
        """Merges `changes` in. None means the default, for one option or for all."""
        defaults = type(self)()
        if changes is None:
            return defaults
        values = {name: getattr(defaults, name) if new is None else new for name, new in changes.items()}
        merged = msgspec.structs.replace(self, **values)
        merged.check()
        return merged


@dataclass(frozen=True)
class Between:
    """Bounds on a number, or on the length of a text or a list."""

    least: int
    most: int


@dataclass(frozen=True)
class Reads:
    """Turns text as people type it into its canonical form, or raises ValueError saying why not."""

    read: Callable[[str], str]
    numbers_too: bool = False


@dataclass(frozen=True)
class Known:
    """The values of an open string. A function, because registering a game can add to them."""

    values: Callable[[], Iterable[str]]


@dataclass(frozen=True)
class Envelope:
    """A mapping with one optional property for each game, holding that game's `part`."""

    name: str
    part: str


@dataclass(frozen=True)
class Changes:
    """A mapping that holds some of the fields of `options`."""

    options: type[Options]


@dataclass(frozen=True)
class Like:
    """A mapping that has the fields of a struct, which is made only once every game is registered."""

    shape: Callable[[], type[msgspec.Struct]]


AMOUNT = Between(0, MAX_AMOUNT)
