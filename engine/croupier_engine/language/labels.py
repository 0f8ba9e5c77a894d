"""The translated names and help that players see for options and their values."""

from msgspec import UNSET

from croupier_engine.declarations import Declared, fields_of
from croupier_engine.language.names import isolated
from croupier_engine.language.translator import tr
from croupier_engine.shapes import Label, Options, ValueLabel


def label_of(name: str, it: Declared) -> Label:
    """An option's translated label. Without a `Label`, its field name and description are used."""
    if label := it.mark(Label):
        return Label(tr(label.name), tr(label.help))
    plain_name, plain_help = name.replace("_", " "), it.description.replace("`", "")
    return Label(plain_name, plain_help)


def label_of_value(value: object, it: Declared) -> Label:
    for mark in it.marks:
        if isinstance(mark, ValueLabel) and mark.value == value:
            return Label(tr(mark.name), tr(mark.help))
    plain_name, no_help = str(value).replace("_", " "), ""
    return Label(plain_name, no_help)


def changes_in_words(old: Options, new: Options) -> dict[str, str]:
    """Describes each option that changed, keyed by the option's name."""
    return {
        name: _in_words(label_of(name, it).name, getattr(new, name), it)
        for name, it in fields_of(type(new)).items()
        if getattr(new, name) != getattr(old, name)
    }


def _in_words(option: str, value: object, it: Declared) -> str:
    if isinstance(value, bool):
        return tr("{option} on", option=option) if value else tr("{option} off", option=option)
    if value is UNSET:
        return tr("{option} unset", option=option)
    if it.item or it.struct:
        return tr("{option} changed", option=option)
    shown = label_of_value(value, it).name if it.choices else isolated(str(value))
    return tr("{option} set to {value}", option=option, value=shown)
