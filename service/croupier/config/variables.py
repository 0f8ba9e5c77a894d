"""Reading the value of one setting. A reader raises ValueError with the words that follow "must be"."""

from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")
PREFIX = "CROUPIER_"


class CannotStart(Exception):
    """Its message is the one line that the operator sees."""


def read_variable(name: str, text: str, read: Callable[[str], T]) -> T:
    try:
        return read(text.strip())
    except ValueError as wanted:
        raise CannotStart(f"{name} must be {wanted}.") from None


def between(least: int, most: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if not (text.isdecimal() and least <= int(text) <= most):
            raise ValueError(f"a whole number from {least} to {most}")
        return int(text)

    return read


def items(text: str) -> tuple[str, ...]:
    if found := tuple(text.replace(",", " ").split()):
        return found
    raise ValueError("one or more values, separated by commas")


read_count = between(1, 10**9)
