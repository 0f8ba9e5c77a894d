"""Reads the annotations of a struct's fields: their types, descriptions, marks and defaults."""

import builtins
import inspect
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin

import msgspec
from msgspec import NODEFAULT, UnsetType

from croupier_engine.shapes import Known

M = TypeVar("M")
Struct = type[msgspec.Struct]


@dataclass(frozen=True)
class Declared:
    """One field's annotation, with `Annotated`, `| None` and `Literal` unwrapped."""

    type: Any
    marks: tuple[object, ...] = ()
    keeps_null: bool = False  # whether sending null differs from leaving the field out
    default: Any = NODEFAULT

    def mark(self, kind: builtins.type[M]) -> M | None:
        found: M | None = self._marks.get(kind)
        return found

    @cached_property
    def _marks(self) -> dict[builtins.type, Any]:
        return {type(mark): mark for mark in reversed(self.marks)}

    @property
    def description(self) -> str:
        return self.mark(str) or ""

    @property
    def choices(self) -> list[Any] | None:
        known = self.mark(Known)
        return list(known.values()) if known else None

    @cached_property
    def item(self) -> "Declared | None":
        """The type of the items, if this is a list."""
        return declared(get_args(self.type)[0]) if get_origin(self.type) in (list, tuple, Sequence) else None

    @property
    def innermost(self) -> "Declared":
        return self.item.innermost if self.item else self

    @cached_property
    def struct(self) -> Struct | None:
        is_struct = isinstance(self.type, builtins.type) and issubclass(self.type, msgspec.Struct)
        return self.type if is_struct else None


def declared(hint: Any, marks: tuple[object, ...] = ()) -> Declared:
    origin, args = get_origin(hint), get_args(hint)
    if origin is Annotated:
        return declared(args[0], marks + args[1:])
    if origin in (Union, UnionType):
        inner, *others = (arg for arg in args if arg not in (NoneType, UnsetType))
        if others:
            raise TypeError(f"{hint} has several types, and a field that is sent may have only one")
        return replace(declared(inner, marks), keeps_null=UnsetType in args)
    if origin is Literal:
        return Declared(type(args[0]), (*marks, Known(lambda: args)))
    return Declared(hint, marks)


@cache
def fields_of(struct: Struct) -> Mapping[str, Declared]:
    return {
        field.name: replace(
            declared(field.type),
            default=field.default if field.default_factory is NODEFAULT else field.default_factory(),
        )
        for field in msgspec.structs.fields(struct)
    }


def fields_of_any(structs: Sequence[Struct]) -> Mapping[str, Declared]:
    """The fields of a value that may be any of those structs. Those that differ in type are left out."""
    if len(structs) == 1:
        return fields_of(structs[0])
    merged = {}
    for name in dict.fromkeys(name for struct in structs for name in fields_of(struct)):
        first, *others = found = [fields_of(it)[name] for it in structs if name in fields_of(it)]
        if all(_plain_type(it) == _plain_type(first) for it in others):
            is_required = len(found) == len(structs) and all(it.default is NODEFAULT for it in found)
            marks = tuple(
                mark
                for mark in first.marks
                if isinstance(mark, str) or all(mark in it.marks for it in others)
            )
            merged[name] = replace(first, marks=marks, default=NODEFAULT if is_required else None)
    return merged


def _plain_type(it: Declared) -> object:
    return [_plain_type(it.item)] if it.item else it.type


def reachable(*roots: Struct) -> list[Struct]:
    """The given structs, and every struct that is nested in their fields."""
    found = list(dict.fromkeys(roots))
    for struct in found:
        for it in fields_of(struct).values():
            if (inner := it.innermost.struct) and inner not in found:
                found.append(inner)
    return found


def prose(documented: object) -> tuple[str, str]:
    """Splits a docstring into its first paragraph and the rest, and unwraps their lines."""
    first, *rest = (
        " ".join(part.split()) for part in inspect.cleandoc(documented.__doc__ or "").split("\n\n")
    )
    return first, "\n\n".join(rest)
