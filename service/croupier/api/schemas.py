"""Derives marshmallow schemas from structs. flask-smorest validates with them and documents them.

A request schema is closed and bounded. A reply schema is open, and is used only for the spec.
"""

from collections.abc import Callable, Mapping
from datetime import datetime
from typing import Any, get_args, get_origin

import msgspec
from marshmallow import INCLUDE, RAISE, Schema, ValidationError, fields, validate
from msgspec import NODEFAULT, UNSET

from croupier.api.annotations import Declared, declared, fields_of, prose
from croupier.api.fields import Flag, Text, Whole, one_of
from croupier_engine.games import GAMES
from croupier_engine.moves import Action, Move
from croupier_engine.shapes import Between, Changes, Envelope, Known, Like, Options, Reads
from croupier_engine.table.requests import move_types
from croupier_engine.typed import spelled
from croupier_engine.words import listed

Field = fields.Field[Any]
Struct = type[msgspec.Struct]
_MESSAGES = {"required": "This field is required.", "null": "This cannot be null."}


class RequestSchema(Schema):
    """Loads a struct, or a mapping of what was given. A null is the same as absence, or stays a None."""

    build: Callable[..., Any]
    keeps_null: frozenset[str]
    respell: bool

    def load(self, data: Any, **options: Any) -> Any:
        if not isinstance(data, Mapping):
            raise ValidationError("Send a JSON object, in braces.")
        given = {spelled(name) if self.respell else name: data[name] for name in data}
        if len(given) < len(data):
            raise ValidationError("The same game is named twice.")
        nulls = [name for name, value in given.items() if value is None and name in self.fields]
        for name in nulls:
            del given[name]
        loaded = super().load(given, unknown=RAISE)
        return self.build(**loaded, **{name: None for name in nulls if name in self.keeps_null})


class Schemas:
    """Each schema is made once, under the name that users see in the spec."""

    def __init__(self) -> None:
        self._made: dict[str, tuple[object, type[Schema]]] = {}

    def reply(self, struct: Struct, name: str = "") -> type[Schema]:
        def members() -> dict[str, Field]:
            declarations = fields_of(struct)
            if struct is Action:  # the engine's module cannot see the registry
                action = declarations["action"]
                names = Known(lambda: {move.action: prose(move)[0].lower() for move in move_types()})
                declarations["action"] = Declared(str, (*action.marks, names))
            return {
                field: self._field(it, self._nested_reply, required=it.default not in (None, UNSET))
                for field, it in declarations.items()
            }

        return self._once(name or struct.__name__.removesuffix("View"), struct, members, prose(struct)[0])

    def request(self, struct: Struct, name: str = "") -> type[Schema]:
        """For rules and settings, a mapping of changes; for anything else, the struct itself."""
        is_options = issubclass(struct, Options)
        declarations = fields_of(struct)

        def members() -> dict[str, Field]:
            return {
                field: self._field(
                    _with_default(it) if is_options else it,
                    self._nested_request,
                    required=it.default is NODEFAULT,
                    allow_none=is_options,
                    checked=True,
                )
                for field, it in declarations.items()
            }

        about = f"The body of `{struct.action}`." if issubclass(struct, Move) else prose(struct)[0]
        return self._once(
            name or _request_name(struct),
            struct,
            members,
            about + (" What is left out stays as it is, and null restores a default." if is_options else ""),
            build=dict if is_options else struct,
            keeps_null=frozenset(field for field, it in declarations.items() if is_options or it.keeps_null),
            respell=False,
        )

    def _nested_reply(self, it: Declared) -> type[Schema]:
        if envelope := it.mark(Envelope):
            return self._envelope(envelope, self.reply, "")
        like = it.mark(Like)
        return self.reply(like.shape() if like else it.type)

    def _nested_request(self, it: Declared) -> type[Schema]:
        if envelope := it.mark(Envelope):
            loading = {"build": dict, "keeps_null": frozenset(GAMES), "respell": True}
            return self._envelope(envelope, self.request, "Changes", **loading)
        changes = it.mark(Changes)
        return self.request(changes.options if changes else it.type)

    def _envelope(
        self,
        envelope: Envelope,
        schema_of: Callable[[Struct, str], type[Schema]],
        suffix: str,
        **loading: Any,
    ) -> type[Schema]:
        def members() -> dict[str, Field]:
            return {
                game.id: fields.Nested(
                    schema_of(
                        getattr(game, envelope.part),
                        game.id.title().replace("_", "") + envelope.name + suffix,
                    ),
                    metadata={"description": f"For {game.title}."},
                )
                for game in GAMES.values()
            }

        about = "One optional property for each game, named by its id. More games may be added."
        return self._once(envelope.name + suffix, envelope, members, about, **loading)

    def _once(
        self, name: str, source: object, members: Callable[[], dict[str, Field]], about: str, **loading: Any
    ) -> type[Schema]:
        if name not in self._made:
            made = members()
            meta = type(
                "Meta",
                (),
                {"unknown": RAISE if loading else INCLUDE, "description": about, "register": False},
            )
            hint = f"The fields here are {listed(made)}." if made else "Send no fields here."
            attributes = {
                **made,
                **loading,
                "Meta": meta,
                "error_messages": {"unknown": f"Unknown field. {hint}"},
            }
            self._made[name] = source, type(name, (RequestSchema if loading else Schema,), attributes)
        if self._made[name][0] != source:
            raise TypeError(f"Two shapes are both called {name}.")
        return self._made[name][1]

    def _field(
        self, it: Declared, nested: Callable[[Declared], type[Schema]], checked: bool = False, **options: Any
    ) -> Field:
        metadata = _documentation(it)
        options |= {
            "metadata": metadata,
            "validate": _checks(it) if checked else [],
            "error_messages": _MESSAGES,
        }
        if get_origin(it.type) in (list, tuple):
            item = self._field(declared(get_args(it.type)[0]), nested, checked)
            return fields.List(item, **options) if get_origin(it.type) is list else _Tuple(item, **options)
        if it.type is str:
            return Text(it.mark(Reads) or (Reads(spelled) if it.choices else None), **options)
        scalar = {int: Whole, bool: Flag, float: fields.Float, datetime: fields.AwareDateTime}.get(it.type)
        return scalar(**options) if scalar else fields.Nested(nested(it), **options)


class _Tuple(fields.List[Any]):
    default_error_messages = {"invalid": "Send a list, in square brackets."}  # noqa: RUF012

    def _deserialize(self, *args: Any, **options: Any) -> Any:
        return tuple(super()._deserialize(*args, **options))


def _request_name(struct: Struct) -> str:
    name = struct.__name__
    if issubclass(struct, Options):
        return f"{name}Changes"
    # In a Go client, NewTable is the constructor of Table.
    if issubclass(struct, Move) or name.startswith("New"):
        return f"{name.removeprefix('New')}Request"
    return name


def _documentation(it: Declared) -> dict[str, Any]:
    known = it.mark(Known)
    values = known.values() if known else ()
    meanings = (
        [f"`{value}`: {text}." for value, text in values.items()] if isinstance(values, Mapping) else []
    )
    described = {
        "description": " ".join([it.description, *meanings]),
        "x-extensible-enum": it.choices,
        "format": "int64" if it.type is int else None,
    }
    return {keyword: value for keyword, value in described.items() if value}


def _checks(it: Declared) -> list[Any]:
    checks: list[Any] = [one_of(it.choices)] if it.choices else []
    if bounds := it.mark(Between):
        if it.type in (int, float):
            checks.append(
                validate.Range(bounds.least, bounds.most, error="Send a number from {min} to {max}.")
            )
        else:
            unit = "characters" if it.type is str else "entries"
            checks.append(
                validate.Length(bounds.least, bounds.most, error=f"Send {{min}} to {{max}} {unit}.")
            )
    return checks


def _with_default(it: Declared) -> Declared:
    """In words, since some generated clients would send a `default` keyword's value with every PATCH."""
    default = "" if it.default is UNSET else f" Default: `{str(it.default).lower()}`."
    return Declared(it.type, (it.description + default, *it.marks), default=it.default)
