"""marshmallow fields that take values as people type them, and refuse what is ambiguous."""

import re
from collections.abc import Callable, Collection
from typing import Any

from marshmallow import ValidationError, fields

from croupier_engine.shapes import Reads
from croupier_engine.typed import spelled
from croupier_engine.words import listed

_WHOLE = re.compile(r"([+-]?\d{1,40})(\.0*)?")
_THOUSANDS = re.compile(r"[+-]?\d{1,3}([.,'\s]\d{3})+")
_SURROGATE = re.compile("[\ud800-\udfff]")
_TRUTH = dict.fromkeys(("true", "yes", "on"), True) | dict.fromkeys(("false", "no", "off"), False)


def _whole(value: object) -> int | None:
    if type(value) is int:
        return value
    return int(value) if type(value) is float and value.is_integer() else None


class Whole(fields.Integer):
    def _deserialize(self, value: Any, *_: Any, **__: Any) -> int:
        if isinstance(value, str):
            if _THOUSANDS.fullmatch(value.strip()):
                raise ValidationError("A separator could mean thousands or decimals. Write digits only.")
            match = _WHOLE.fullmatch(value.strip())
            value = match and int(match[1])
        if (number := _whole(value)) is None:
            raise ValidationError("Send a whole number.")
        return number


class Flag(fields.Boolean):
    def _deserialize(self, value: Any, *_: Any, **__: Any) -> bool:
        truth = _TRUTH.get(spelled(value)) if isinstance(value, str) else value
        if not isinstance(truth, bool):
            raise ValidationError("Send true or false.")
        return truth


class Text(fields.String):
    def __init__(self, reads: Reads | None, **options: Any) -> None:
        super().__init__(**options)
        self._reads = reads or Reads(str)

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> str:
        if self._reads.numbers_too and (number := _whole(value)) is not None:
            value = str(number)
        if not isinstance(value, str):
            raise ValidationError("Send text or a whole number." if self._reads.numbers_too else "Send text.")
        if _SURROGATE.search(value):
            raise ValidationError("The text has a lone surrogate: half of a character, often a cut emoji.")
        try:
            return self._reads.read(value)
        except ValueError as error:
            raise ValidationError(str(error)) from None


def one_of(choices: Collection[object]) -> Callable[[object], None]:
    """Not marshmallow's OneOf, which would put a closed `enum` in the spec."""

    def check(value: object) -> None:
        if value not in choices:
            raise ValidationError(f"Choose {listed(choices, 'or')}.")

    return check
