"""Derives marshmallow schemas from structs. flask-smorest validates with them, and apispec documents them.

A request schema is closed and bounded. A reply schema is open, and is used only for the spec.
"""

from collections.abc import Callable, Mapping
from dataclasses import replace
from datetime import datetime
from functools import partial
from itertools import islice
from typing import Any

from marshmallow import INCLUDE, RAISE, Schema, ValidationError, fields, validate
from msgspec import NODEFAULT, UNSET

from croupier.api.http.fields import MOST_ERRORS, Entries, Flag, Text, Whole, one_of
from croupier.api.openapi.schema_names import SchemaNames, Wanted, is_a_games_own, is_a_packages, settle
from croupier_engine import registry
from croupier_engine.bounds import out_of_range
from croupier_engine.declarations import Declared, Struct, fields_of, fields_of_any, prose
from croupier_engine.game import GAMES
from croupier_engine.language.typed import read_choice, spelled
from croupier_engine.language.words import listed
from croupier_engine.moves import Move
from croupier_engine.shapes import (
    Between,
    Changes,
    Envelope,
    Known,
    Like,
    Options,
    OrElse,
    OrMost,
    Reads,
    Registered,
)

Field = fields.Field[Any]
Nested = Callable[[Declared], type[Schema]]
_MESSAGES = {"required": "This field is required.", "null": "This cannot be null."}
_LONGEST_NAME = 80


class RequestSchema(Schema):
    """Loads a struct, or a dict of the fields that were given. A null counts as absent, except in
    `keeps_null`."""

    build: Callable[..., Any]
    keeps_null: frozenset[str]
    absent_if_empty: tuple[str, ...] = ()
    respell: bool

    def load(self, data: Any, **options: Any) -> Any:
        if not isinstance(data, Mapping):
            raise ValidationError("Send a JSON object, in braces.")
        for name in self.absent_if_empty:
            if data.get(name) == []:
                data = {other: value for other, value in data.items() if other != name}
        if (sound := self._load_if_sound(data)) is not None:
            return self.build(**sound)
        # Any more than these are unknown, and would only be more errors than a refusal lists.
        names = list(islice(data, len(self.fields) + MOST_ERRORS))
        given = {spelled(name[:_LONGEST_NAME]) if self.respell else name: data[name] for name in names}
        if len(given) < len(names):
            raise ValidationError("The same game is named twice.")
        nulls = [name for name, value in given.items() if value is None and name in self.fields]
        for name in nulls:
            del given[name]
        loaded = super().load(given, unknown=RAISE)
        return self.build(**loaded, **{name: None for name in nulls if name in self.keeps_null})

    def _load_if_sound(self, data: Mapping[str, Any]) -> dict[str, Any] | None:
        """A quick path for a valid body, which reads only the fields given. marshmallow visits every field,
        which is needed only to word a refusal."""
        known = self.fields
        if self.keeps_null or not data.keys() <= known.keys():
            return None
        try:
            return {
                name: field.deserialize(data.get(name))
                for name, field in known.items()
                if field.required or data.get(name) is not None
            }
        except ValidationError:
            return None


class Schemas:
    """Each schema is made once. They get their names together, in `settle_names`."""

    def __init__(self) -> None:
        self._names = SchemaNames()
        self._made: dict[object, tuple[Wanted, type[Schema]]] = {}
        self._making: set[Struct] = set()
        self._in_package = False  # whether the schema being made is a package's, or lies inside one

    def settle_names(self) -> None:
        settle(self._made.values())

    def reply(self, struct: Struct, name: str = "", others: tuple[Struct, ...] = ()) -> type[Schema]:
        """With `others`, the schema also describes those, which other games send under the same name."""

        def members() -> dict[str, Field]:
            self._making.add(struct)
            made = {
                field: self._field(it, self._nested_reply, required=_is_required(struct, it))
                for field, it in fields_of_any([struct, *others]).items()
                if not _is_empty_envelope(it)
            }
            self._making.remove(struct)
            return made

        wanted = Wanted(name) if name else self._names.wanted(struct, is_request=False)
        return self._once((struct, name, others), (struct, *others), wanted, members, prose(struct)[0])

    def request(self, struct: Struct, name: str = "", others: tuple[Struct, ...] = ()) -> type[Schema]:
        """The schema that loads a request. Rules and settings load as a dict of changes, and all else as the
        struct. With `others`, it is only for the spec, and also describes those."""
        is_options = issubclass(struct, Options)
        declarations = fields_of_any([struct, *others])
        if others:  # a closed schema must list every field, so the first game's type stands for the rest
            everyones = {field: it for other in (*others, struct) for field, it in fields_of(other).items()}
            declarations = {
                field: declarations.get(field) or replace(it, default=None) for field, it in everyones.items()
            }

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
            (struct, name, others, "request"),
            (struct, *others),
            Wanted(name) if name else self._names.wanted(struct, is_request=True),
            members,
            about + (" What is left out stays as it is, and null restores a default." if is_options else ""),
            build=dict if is_options else struct,
            keeps_null=frozenset(field for field, it in declarations.items() if is_options or it.keeps_null),
            absent_if_empty=tuple(field for field, it in declarations.items() if _is_absent_if_empty(it)),
            respell=False,
        )

    def _nested_reply(self, it: Declared) -> type[Schema]:
        if envelope := it.mark(Envelope):
            return self._envelope(envelope, self.reply, "")
        like, or_else = it.mark(Like), it.mark(OrElse)
        return self.reply(like.shape() if like else it.type, others=or_else.shapes if or_else else ())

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
                    schema_of(part, registry.camel_case(game) + envelope.name + suffix),
                    metadata={"description": f"For {game.title}."},
                )
                for game in GAMES.values()
                if (part := getattr(game, envelope.part))
            }

        about = "One optional property for each game, named by its id. More games may be added."
        return self._once((envelope, suffix), (), Wanted(envelope.name + suffix), members, about, **loading)

    def _once(
        self,
        key: object,
        structs: tuple[Struct, ...],
        wanted: Wanted,
        members: Callable[[], dict[str, Field]],
        about: str,
        **loading: Any,
    ) -> type[Schema]:
        in_package = self._in_package or any(map(is_a_packages, structs))
        known = self._made.get(key)
        # When the core uses what a package used first, its members are visited again to mark them too.
        if not known or (known[0].only_in_packages and not in_package):
            outer, self._in_package = self._in_package, in_package
            made = members()
            self._in_package = outer
            schema = known[1] if known else _schema_class(wanted.name, made, about, loading)
            self._made[key] = wanted._replace(only_in_packages=in_package), schema
        return self._made[key][1]

    def _field(self, it: Declared, nested: Nested, checked: bool = False, **options: Any) -> Field:
        options |= {
            "metadata": _documentation(it),
            "validate": _checks(it) if checked else [],
            "error_messages": _MESSAGES,
        }
        if it.item:
            return Entries(self._field(it.item, nested, checked), it.mark(Between), **options)
        if it.type is str:
            return Text(
                it.mark(Reads) or (Reads(partial(read_choice, it.choices)) if it.choices else None),
                it.mark(Between),
                **options,
            )
        if it.type is int:
            return Whole(it.mark(OrMost), **options)
        if scalar := {bool: Flag, float: fields.Float, datetime: fields.AwareDateTime}.get(it.type):
            made: Field = scalar(**options)
            return made
        # A shape that holds itself is looked up later.
        return fields.Nested((lambda: nested(it)()) if it.type in self._making else nested(it), **options)


def _schema_class(name: str, members: dict[str, Field], about: str, loading: dict[str, Any]) -> type[Schema]:
    meta = type(
        "Meta", (), {"unknown": RAISE if loading else INCLUDE, "description": about, "register": False}
    )
    hint = f"The fields here are {listed(members)}." if members else "Send no fields here."
    attributes = {**members, **loading, "Meta": meta, "error_messages": {"unknown": f"Unknown field. {hint}"}}
    return type(name, (RequestSchema if loading else Schema,), attributes)


def _is_required(struct: Struct, it: Declared) -> bool:
    """Whether a reply always has this field. A `Shape` omits a field at its default. The core always sets its
    own such fields, but a game might not."""
    if is_a_games_own(struct) and struct.__struct_config__.omit_defaults:
        return it.default is NODEFAULT
    return it.default not in (None, UNSET)


def _is_absent_if_empty(it: Declared) -> bool:
    """Whether [] means that the field was left out, as it does from generated clients that send every list.

    It does not if the default has entries, because there would be no other way to empty that list.
    """
    return it.item is not None and it.default in (None, UNSET, (), [])


def _is_empty_envelope(it: Declared) -> bool:
    envelope = it.mark(Envelope)
    return bool(envelope and not any(getattr(game, envelope.part) for game in GAMES.values()))


def _documentation(it: Declared) -> dict[str, Any]:
    known, registered = it.mark(Known), it.mark(Registered)
    values = known.values() if known else registry.described(registered.kind) if registered else ()
    meanings = (
        [f"`{value}`: {text}." for value, text in values.items()] if isinstance(values, Mapping) else []
    )
    described = {
        "description": " ".join([it.description, *meanings]),
        "x-extensible-enum": list(values),
        "format": "int64" if it.type is int else None,
    }
    return {keyword: value for keyword, value in described.items() if value}


def _checks(it: Declared) -> list[Any]:
    checks: list[Any] = [one_of(it.choices)] if it.choices else []
    if bounds := it.mark(Between):
        if it.type in (int, float):
            checks.append(validate.Range(bounds.least, bounds.most, error=out_of_range(bounds)))
        else:
            error = out_of_range(bounds, "characters" if it.type is str else "entries")
            checks.append(validate.Length(bounds.least, bounds.most, error=error))
    return checks


def _with_default(it: Declared) -> Declared:
    """Adds the default to the description. Some generated clients would send a `default` keyword with every
    PATCH."""
    is_shown = it.default not in (UNSET, "") and not (it.item or it.struct)
    default = f" Default: `{str(it.default).lower()}`." if is_shown else ""
    return Declared(it.type, (it.description + default, *it.marks), default=it.default)
