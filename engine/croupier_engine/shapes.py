"""Base classes and marks, from which the engine's bounds, the API's validation and its spec are derived.

A field is `Annotated` with its description, a plain string, and any of the marks below.
Marks bind requests only: msgspec ignores them, so a narrowed bound never refuses a stored table.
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
        """Merges `changes` in. None means the default, for one option or for all."""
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
    outgrown: bool = False  # whether play can pass `most`, which then binds only what is sent over HTTP


@dataclass(frozen=True)
class Label:
    """What players are told of an option: its name as in mid-sentence, and one plain sentence of help."""

    name: str
    help: str


@dataclass(frozen=True)
class ValueLabel:
    """What players are told of one of an option's values."""

    value: str | int
    name: str
    help: str


@dataclass(frozen=True)
class Reads:
    """Turns text as people type it into its canonical form, or raises ValueError saying why not."""

    read: Callable[[str], str]
    numbers_too: bool = False


class Bound(IntEnum):
    MOST = -1  # stands for whatever the action's `max` turns out to be


@dataclass(frozen=True)
class OrMost:
    """Words that a move's number may be sent as, meaning the most that its action allows."""

    spellings: tuple[str, ...]


@dataclass(frozen=True)
class Known:
    """The values of an open string. A function, because registering a game can add to them."""

    values: Callable[[], Iterable[str]]


@dataclass(frozen=True)
class Registered:
    """The values of an open string that the core and every registered game add to."""

    kind: Literal["move", "place", "ending"]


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
