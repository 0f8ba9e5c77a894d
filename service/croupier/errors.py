"""Refusals that the service adds to the engine's."""

from collections.abc import Sequence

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


class RefusedMove(Refusal):
    """Carries what the caller could have sent instead."""

    def __init__(self, refusal: Refusal, actions: Sequence[Action]) -> None:
        super().__init__(refusal.code, refusal.detail, refusal.errors)
        self.actions = actions


def rate_limited(what: str, milliseconds: int) -> TryLater:
    seconds = max(-(-milliseconds // 1000), 1)
    return TryLater("rate_limited", f"Too many {what} in a minute. Try again in {seconds} s.", seconds)


def table_not_found() -> Refusal:
    return Refusal(
        "table_not_found", "There is no such table. Check the id; it may have expired or been deleted."
    )
