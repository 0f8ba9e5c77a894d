"""Prints to a terminal, so that no text that a user wrote can act as a control sequence."""

from collections.abc import Sequence


def escaped(value: object) -> str:
    """The value as text, with each control or invisible character escaped."""
    text = "-" if value is None else str(value)
    return "".join(char if char.isprintable() else char.encode("unicode_escape").decode() for char in text)


def print_columns(rows: Sequence[Sequence[object]]) -> None:
    cells = [list(map(escaped, row)) for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        print("  ".join(map(str.ljust, row, widths)).rstrip())
