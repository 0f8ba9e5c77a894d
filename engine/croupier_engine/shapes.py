"""Base classes and marks, from which the engine's bounds, the API's validation and its spec are derived.

A field is `Annotated` with its description, a plain string, and any of the marks below.
Marks apply only to requests. msgspec ignores them, so narrowing a bound never breaks a stored table.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from enum import IntEnum
from typing import Any, Literal, Self

import msgspec

from croupier_engine.refusal import Refusal, inside

MAX_AMOUNT = 10**12


class Shape(msgspec.Struct, frozen=True, omit_defaults=True):
    """A value that is sent or stored, such as a game's state or its view. Subclass it with `frozen=True`.

    Defaults are not encoded, so in a reply the only default is None.
    """


class Options(msgspec.Struct, frozen=True):
    """House rules or settings. Every field has a default, which is UNSET where it may be absent.

    A field is a whole number, a flag, a text, a tuple, a `Shape` or other `Options`. A change to inner
    `Options` is merged field by field, and any other value is replaced whole.
    """

    def check(self) -> None:
        """Raises a `Refusal` for a combination that makes no sense."""

    def changed(self, changes: Mapping[str, Any] | None, defaults: Self | None = None) -> Self:
        """Returns a copy with `changes` merged in. None restores the default, of one option or of all."""
        defaults = defaults or type(self)()
        if changes is None:
            return defaults
        values = {}
        for name, new in changes.items():
            old, default = getattr(self, name), getattr(defaults, name)
            if isinstance(old, Options):
                try:
                    values[name] = old.changed(new, default)
                except Refusal as refusal:
                    raise inside(f"{name}.", refusal) from None
            else:
                values[name] = default if new is None else new
        merged = msgspec.structs.replace(self, **values)
        merged.check()
        return merged


@dataclass(frozen=True)
class Between:
    """Bounds on a number, or on the length of a text or a list."""

    least: int
    most: int
    outgrown: bool = False  # if true, `most` limits only HTTP requests, because play can exceed it


@dataclass(frozen=True)
class Label:
    """An option's name and one sentence of help, for players. The name is written as in mid-sentence."""

    name: str
    help: str


@dataclass(frozen=True)
class ValueLabel:
    """The name and help that players see for one of an option's values."""

    value: str | int
    name: str
    help: str


@dataclass(frozen=True)
class Reads:
    """Names a function that normalises typed text, or raises ValueError with the reason."""

    read: Callable[[str], str]
    numbers_too: bool = False


class Bound(IntEnum):
    MOST = -1  # stands for the input's `max`, until the offer is known


@dataclass(frozen=True)
class OrMost:
    """Words that may be sent in place of a move's number, to mean the most that its input allows."""

    spellings: tuple[str, ...]


@dataclass(frozen=True)
class Known:
    """Lists the values of a string that may gain more. It takes a function, because games can add some."""

    values: Callable[[], Iterable[str]]


@dataclass(frozen=True)
class Registered:
    """Marks a string whose values are the moves, places or endings of the core and all registered games."""

    kind: Literal["move", "place", "ending"]


@dataclass(frozen=True)
class Envelope:
    """Marks a mapping with an optional key for each game. `part` names the `Game` field that has its type."""

    name: str
    part: str


@dataclass(frozen=True)
class Changes:
    """Marks a mapping that holds some of the fields of `options`."""

    options: type[Options]


@dataclass(frozen=True)
class Like:
    """Marks a mapping with a struct's fields. `shape` builds that struct once all games are registered."""

    shape: Callable[[], type[msgspec.Struct]]


@dataclass(frozen=True)
class OrElse:
    """Marks a struct in whose place one of these may be sent, since another game uses the same name."""

    shapes: tuple[type[msgspec.Struct], ...]


AMOUNT = Between(0, MAX_AMOUNT)
