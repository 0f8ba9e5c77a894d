"""House rules and settings, described well enough to draw a form for them."""

from typing import Annotated, Any, Literal

import msgspec
from msgspec import NODEFAULT, UNSET

from croupier_engine.declarations import Declared, fields_of
from croupier_engine.language.labels import label_of, label_of_value
from croupier_engine.language.words import capitalised
from croupier_engine.shapes import MAX_AMOUNT, Between, Label, Options, Shape

_DEFAULT = "The default. If absent, so is the option, as its description says."


class IntegerOption(Shape, frozen=True):
    """The range and default of an option that is a whole number."""

    min: Annotated[int, "The least value."]
    max: Annotated[int, "The greatest value."]
    choices: Annotated[list[int] | None, "The only values, if not all between are allowed."] = None
    default: Annotated[int | None, _DEFAULT] = None


class BooleanOption(Shape, frozen=True):
    """The default of an option that is true or false."""

    default: Annotated[bool | None, _DEFAULT] = None


class StringOption(Shape, frozen=True):
    """The choices and default of an option that is text."""

    default: Annotated[str, "The default, which is empty if there is none."]
    choices: Annotated[list[str] | None, "The values allowed, unless it is free text."] = None
    max_length: Annotated[int | None, "For free text, the most characters."] = None


class OptionValue(Shape, frozen=True):
    """One of an option's choices, as players are told of it."""

    value: Annotated[str, "The value. A number is written in digits."]
    label: Annotated[str, "A short name for it. Plain text."]
    help: Annotated[str, "What it means, in a plain sentence. It may be empty."]


class Option(Shape, frozen=True, kw_only=True):
    """A house rule or a setting, with what it takes to draw a form for it."""

    name: Annotated[str, "Its field in `rules` or `settings`, or in the option that holds it."]
    description: Annotated[str, "What it does, for developers. Names and values are in backticks."]
    label: Annotated[str, "A short name for players. Plain text."]
    help: Annotated[str, "What it does, in a plain sentence for players."]
    type: Annotated[
        Literal["integer", "boolean", "string", "array", "object"],
        "Its JSON type, `integer`, `boolean`, `string`, `array` or `object`, which is also the property with"
        " its details.",
    ]
    required: Annotated[bool | None, "True if the option that holds it must have it."] = None
    values: Annotated[list[OptionValue] | None, "Its choices, if it has some."] = None
    integer: Annotated[IntegerOption | None, "Present for a whole number."] = None
    boolean: Annotated[BooleanOption | None, "Present for true or false."] = None
    string: Annotated[StringOption | None, "Present for text."] = None
    array: Annotated["ArrayOption | None", "Present for a list."] = None
    object: Annotated["ObjectOption | None", "Present for a group of fields."] = None


class ArrayOption(Shape, frozen=True):
    """An option that is a list. A change replaces it whole."""

    item: Annotated[Option, "What each entry is."]
    min_items: Annotated[int | None, "The fewest entries."] = None
    max_items: Annotated[int | None, "The most entries."] = None
    default_json: Annotated[str | None, "The default, written as JSON. If absent, so is the option."] = None


class ObjectOption(Shape, frozen=True):
    """An option that is a group of fields."""

    options: Annotated[list[Option], "The fields."]


def options_of(defaults: Options) -> list[Option]:
    return [_option(name, it, getattr(defaults, name)) for name, it in fields_of(type(defaults)).items()]


def _option(name: str, it: Declared, default: Any, label: Label | None = None) -> Option:
    label = label or label_of(name, it)
    kind, details = _details(name, it, None if default in (UNSET, NODEFAULT) else default)
    labels = {str(value): label_of_value(value, it) for value in it.choices or ()}
    return Option(
        name=name,
        description=it.description,
        label=capitalised(label.name),
        help=label.help,
        type=kind,
        required=it.default is NODEFAULT or None,
        values=[OptionValue(value, capitalised(told.name), told.help) for value, told in labels.items()]
        or None,
        **{kind: details},
    )


def _details(name: str, it: Declared, default: Any) -> tuple[Any, Any]:
    bounds, choices = it.mark(Between), it.choices
    if it.item:
        written = None if default is None else msgspec.json.encode(default).decode()
        least, most = (bounds.least, bounds.most) if bounds else (None, None)
        item = _option(name, it.item, NODEFAULT, label_of(name, it.item if it.item.mark(Label) else it))
        return "array", ArrayOption(item, least, most, written)
    if it.struct:
        fields = fields_of(it.struct).items()
        return "object", ObjectOption(
            [_option(n, inner, getattr(default, n, inner.default)) for n, inner in fields]
        )
    if it.type is bool:
        return "boolean", BooleanOption(default)
    if it.type is str:
        return "string", StringOption(default or "", choices, bounds.most if bounds else None)
    extremes = [bounds.least, bounds.most] if bounds else choices or [-MAX_AMOUNT, MAX_AMOUNT]
    return "integer", IntegerOption(min(extremes), max(extremes), choices, default)
