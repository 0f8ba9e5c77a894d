from collections.abc import Mapping


class Refusal(Exception):
    """A request that changes nothing. `code` is stable; `detail` says what to do instead."""

    def __init__(self, code: str, detail: str, errors: Mapping[str, str] | None = None) -> None:
        super().__init__(detail)
        self.code = code
        self.detail = detail
        self.errors = errors or {}


def invalid(field: str, detail: str) -> Refusal:
    return Refusal("invalid_request", detail, {field: detail})


def illegal(field: str, detail: str) -> Refusal:
    return Refusal("illegal_move", detail, {field: detail})
