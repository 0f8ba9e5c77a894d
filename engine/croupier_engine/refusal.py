"""The exception for a request that is refused, and helpers that make the common ones."""

from collections.abc import Mapping


class Refusal(Exception):
    """A request that changes nothing.

    `code` is stable, `detail` tells a developer what to do instead, and `errors` does so field by field.
    `text`, where there is one, is a sentence for the player, in the table's language.
    """

    def __init__(
        self, code: str, detail: str, errors: Mapping[str, str] | None = None, text: str | None = None
    ) -> None:
        super().__init__(detail)
        self.code = code
        self.detail = detail
        self.errors = errors or {}
        self.text = text


class TryLater(Refusal):
    """A refusal of a request that may succeed after `seconds`."""

    def __init__(self, code: str, detail: str, seconds: int, text: str | None = None) -> None:
        super().__init__(code, detail, text=text)
        self.seconds = seconds


def invalid(field: str, detail: str, text: str | None = None) -> Refusal:
    """Refuses a value that is never valid, whatever the state of the round."""
    return Refusal("invalid_request", detail, {field: detail}, text)


def illegal(field: str, detail: str, text: str | None = None) -> Refusal:
    """Refuses a field that the rules do not allow now."""
    return Refusal("illegal_move", detail, {field: detail}, text)


def ambiguous(detail: str, text: str) -> Refusal:
    """Refuses a message that could mean more than one thing."""
    return Refusal("ambiguous_move", detail, {"text": detail}, text)


def inside(path: str, refusal: Refusal) -> Refusal:
    """Copies a refusal, with `path` put before each of its field names. `path` ends with a dot."""
    errors = {path + field: detail for field, detail in refusal.errors.items()}
    return Refusal(refusal.code, refusal.detail, errors, refusal.text)
