"""Validates a request against its declared types and marks, whether a client, a script or a bot made it."""

from collections.abc import Mapping
from typing import Any, TypeVar

import msgspec
from msgspec import NODEFAULT, UNSET

from croupier_engine.declarations import Declared, Struct, fields_of
from croupier_engine.language.typed import spelled
from croupier_engine.language.words import listed
from croupier_engine.refusal import Refusal, inside
from croupier_engine.shapes import Between, Bound, Options, OrMost, Reads

T = TypeVar("T", bound=msgspec.Struct)
_WANTED = {int: "a whole number", bool: "true or false", str: "text", float: "a number"}


def bounded(request: T, path: str = "") -> T:
    """Validates a request and returns it with its texts normalised. A refusal names the wrong field."""
    changed = {}
    for name, it in fields_of(type(request)).items():
        value = getattr(request, name)
        if value is it.default or (value is None and it.keeps_null):
            continue
        if (read := _check_value(value, it, path + name)) is not value:
            changed[name] = read
    return msgspec.structs.replace(request, **changed) if changed else request


def built(struct: type[T], given: Mapping[str, Any], path: str = "") -> T:
    """Builds and validates a request from plain data, such as a JSON body."""
    fields = _fields_for(struct, given, path)
    values = {
        name: _check_value(it, fields[name], path + name) for name, it in given.items() if it is not None
    }
    for name, it in fields.items():
        if it.default is NODEFAULT and name not in values:
            raise _refusal(path + name, "This field is required.")
    return struct(**values)


def bounded_changes(struct: Struct, changes: Mapping[str, Any], path: str) -> dict[str, Any]:
    """Validates a partial update of a struct. None is allowed for any field, and means its default."""
    fields = _fields_for(struct, changes, path)
    return {
        name: None if value is None else _change(value, fields[name], path + name)
        for name, value in changes.items()
    }


def _fields_for(struct: Struct, given: Mapping[str, Any], path: str) -> Mapping[str, Declared]:
    fields = fields_of(struct)
    if not isinstance(given, Mapping):
        raise _refusal(path.rstrip("."), "Send a mapping.")
    if unknown := [name for name in given if name not in fields]:
        hint = f"The fields here are {listed(fields)}." if fields else "Send no fields here."
        raise _refusal(f"{path}{unknown[0]}", f"Unknown field. {hint}")
    return fields


def _change(value: Any, it: Declared, path: str) -> Any:
    """Validates one changed field. Nested options stay a mapping, so that they can be merged later."""
    if it.struct and issubclass(it.struct, Options):
        given = msgspec.structs.asdict(value) if isinstance(value, it.struct) else value
        return bounded_changes(it.struct, _without_unset(given), path + ".")
    return _check_value(value, it, path)


def _check_value(value: Any, it: Declared, path: str) -> Any:
    """Validates and normalises a complete value, as opposed to a partial update."""
    if it.item:
        if not isinstance(value, list | tuple):
            raise _refusal(path, "Send a list.")
        _check_range(len(value), it, path, "entries")
        return tuple(_check_value(item, it.item, f"{path}[{place}]") for place, item in enumerate(value))
    if it.struct:
        return _struct(value, it.struct, path + ".")
    return _scalar(value, it, path) if it.type in _WANTED else value


def _struct(value: Any, struct: Struct, path: str) -> Any:
    made = bounded(value, path) if isinstance(value, struct) else built(struct, value, path)
    if isinstance(made, Options):
        try:
            made.check()
        except Refusal as refusal:
            raise inside(path, refusal) from None
    return made


def _scalar(value: Any, it: Declared, path: str) -> Any:
    if (most := it.mark(OrMost)) and (value is Bound.MOST or spelled(str(value)) in most.spellings):
        return Bound.MOST
    reads = it.mark(Reads)
    if type(value) is int and (it.type is float or (reads and reads.numbers_too)):
        value = it.type(value)
    if type(value) is not it.type:
        raise _refusal(path, f"Send {_WANTED[it.type]}.")
    if reads:
        try:
            value = reads.read(value)
        except ValueError as error:
            raise _refusal(path, str(error)) from None
    if (choices := it.choices) and value not in choices:
        raise _refusal(path, f"Choose {listed(choices, 'or')}.")
    if it.type is str:
        _check_range(len(value), it, path, "characters")
    else:
        _check_range(value, it, path)
    return value


def out_of_range(bounds: Between, unit: str = "") -> str:
    if unit:
        return f"Send {bounds.least} to {bounds.most} {unit}."
    return f"Send a number from {bounds.least} to {bounds.most}."


def _check_range(size: float, it: Declared, path: str, unit: str = "") -> None:
    bounds = it.mark(Between)
    if bounds and not (bounds.least <= size and (size <= bounds.most or bounds.outgrown)):
        raise _refusal(path, out_of_range(bounds, unit))


def _without_unset(given: Any) -> Any:
    if not isinstance(given, Mapping):
        return given
    return {name: None if value is UNSET else value for name, value in given.items()}


def _refusal(path: str, advice: str) -> Refusal:
    return Refusal("invalid_request", f"{path}: {advice}", {path: advice})
