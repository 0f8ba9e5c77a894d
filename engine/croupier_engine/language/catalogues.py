"""Loads gettext catalogues. A `locale` folder has a file such as `es.po` for each language, uncompiled."""

from functools import cache
from gettext import GNUTranslations, NullTranslations
from importlib.resources import files
from importlib.resources.abc import Traversable
from io import BytesIO
from string import Formatter
from typing import Literal, get_args

from babel.messages import Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

Language = Literal["en", "es", "de", "fr", "pt"]
LANGUAGES: tuple[Language, ...] = get_args(Language)
_CORE = "croupier_engine"


def folder_of(package: str) -> Traversable:
    return files(package) / "locale"


@cache
def catalogue(language: str, package: str | None = None) -> NullTranslations:
    """The translations of a game's package, falling back to the core's and then to English."""
    own = _read(folder_of(package or _CORE) / f"{language}.po")
    if package:
        own.add_fallback(catalogue(language))
    return own


def is_translated(message: Message) -> bool:
    """False if a placeholder is missing or mistyped, so that the mistake gives English and not an error."""
    english = [message.id] if isinstance(message.id, str) else message.id
    forms = [message.string] if isinstance(message.string, str) else message.string or [""]
    try:
        wanted = [placeholders(text) for text in english]
        return not message.fuzzy and all(form and placeholders(form) in wanted for form in forms)
    except ValueError:
        return False


def placeholders(text: str) -> set[str]:
    return {name for _, name, _, _ in Formatter().parse(text) if name is not None}


def _read(file: Traversable) -> NullTranslations:
    if not file.is_file():
        return NullTranslations()
    compiled, messages = BytesIO(), read_po(BytesIO(file.read_bytes()))
    for message in list(messages):
        if message.id and not is_translated(message):
            messages.delete(message.id, message.context)
    write_mo(compiled, messages)
    return GNUTranslations(BytesIO(compiled.getvalue()))
