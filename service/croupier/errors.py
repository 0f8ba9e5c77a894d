"""Refusals that the service adds to the engine's."""

from collections.abc import Callable, Sequence

from croupier.config import MAX_BODY_BYTES
from croupier_engine.language.refusals import with_text
from croupier_engine.language.voice import Voice
from croupier_engine.moves import Action
from croupier_engine.refusal import Refusal


class TryLater(Refusal):
    def __init__(self, code: str, detail: str, seconds: int) -> None:
        super().__init__(code, detail)
        self.seconds = seconds


class Unavailable(TryLater):
    def __init__(self, cause: str) -> None:
        advice = "A change may still have happened, so retry with the same Idempotency-Key."
        super().__init__("store_unavailable", f"{cause} {advice}", seconds=1)


class Declined(Unavailable):
    """The store answered with an error. One that is full or read-only can still be read."""


class Corrupt(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "table_corrupt", "This table's stored data is damaged. Its host can delete it and open another."
        )


class RefusedMove(Refusal):
    """Can work out what the caller could have sent instead."""

    def __init__(self, refusal: Refusal, actions: Callable[[], Sequence[Action]]) -> None:
        super().__init__(refusal.code, refusal.detail, refusal.errors, refusal.text)
        self.actions = actions


class AlreadySeated(Refusal):
    def __init__(self, table_id: str, language: str) -> None:
        super().__init__(
            "already_seated", "That external_id has a seat in this pool, at the table `table_id`."
        )
        self.table_id = table_id
        with Voice(language):
            with_text(self)


def rate_limited(what: str, milliseconds: int) -> TryLater:
    seconds = max(-(-milliseconds // 1000), 1)
    return TryLater("rate_limited", f"Too many {what} in a minute. Try again in {seconds} s.", seconds)


def body_too_large() -> Refusal:
    return Refusal("too_large", f"A body is at most {MAX_BODY_BYTES} bytes.")


def table_not_found() -> Refusal:
    return Refusal(
        "table_not_found", "There is no such table. Check the id; it may have expired or been deleted."
    )


def is_gone_or_corrupt(refusal: Refusal) -> bool:
    """Unlike an outage, neither will pass."""
    return refusal.code in ("table_not_found", "table_corrupt")
