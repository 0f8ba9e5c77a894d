"""Reads a struct's fields: their types, descriptions, marks and defaults."""

import builtins
import inspect
from dataclasses import dataclass
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin

import msgspec
from msgspec import NODEFAULT, UnsetType

from croupier_engine.shapes import Known

M = TypeVar("M")


@dataclass(frozen=True)
class Declared:
    """A type with `Annotated`, `| None` and `Literal` unwrapped."""

    type: Any
    marks: tuple[object, ...] = ()
    keeps_null: bool = False  # whether null must be told from absence
    default: Any = NODEFAULT

    def mark(self, kind: builtins.type[M]) -> M | None:
        return next((mark for mark in self.marks if isinstance(mark, kind)), None)

    @property
    def description(self) -> str:
        return self.mark(str) or ""

    @property
    def choices(self) -> list[Any] | None:
        known = self.mark(Known)
        return list(known.values()) if known else None


def declared(
    hint: Any, marks: tuple[object, ...] = (), keeps_null: bool = False, default: Any = NODEFAULT
) -> Declared:
    origin, args = get_origin(hint), get_args(hint)
    if origin is Annotated:
        return declared(args[0], marks + args[1:], keeps_null, default)
    if origin in (Union, UnionType):
        (inner,) = (arg for arg in args if arg not in (NoneType, UnsetType))
        return declared(inner, marks, UnsetType in args, default)
    if origin is Literal:
        return Declared(type(args[0]), (*marks, Known(lambda: args)), keeps_null, default)
    return Declared(hint, marks, keeps_null, default)


def fields_of(struct: type[msgspec.Struct]) -> dict[str, Declared]:
    return {
        field.name: declared(field.type, default=field.default) for field in msgspec.structs.fields(struct)
    }


def prose(documented: object) -> tuple[str, str]:
    """A docstring's first paragraph and the rest, with their lines joined."""
    first, *rest = (
        " ".join(part.split()) for part in inspect.cleandoc(documented.__doc__ or "").split("\n\n")
    )
    return first, "\n\n".join(rest)
