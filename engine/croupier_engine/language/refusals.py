"""The default sentences that players are shown for refusals that have no text of their own."""

from croupier_engine.language.translator import tr, tr_later
from croupier_engine.refusal import Refusal

_BY_CODE = {
    "unauthorized": tr_later("You are not at this table any more."),
    "forbidden": tr_later("You are not allowed to do that at this table."),
    "table_not_found": tr_later("That table has closed."),
    "seat_not_found": tr_later("That player is not at this table."),
    "code_not_found": tr_later("No table has that code."),
    "stale_version": tr_later("The table has moved on, so look again."),
    "stale_turn": tr_later("That turn has passed."),
    "action_not_available": tr_later("That cannot be done just now."),
    "table_full": tr_later("This table is full."),
    "table_locked": tr_later("This table is locked."),
    "banned": tr_later("You are banned from this table."),
    "already_seated": tr_later("You already have a seat at this table."),
    "table_corrupt": tr_later("This table is damaged, so open a new one."),
    "too_large": tr_later("That is too long."),
    "invalid_request": tr_later("That was not understood."),
    "illegal_move": tr_later("The rules do not allow that."),
    "not_a_move": tr_later("That is not a move."),
    "rate_limited": tr_later("That is too much at once, so wait a minute."),
    "too_many_streams": tr_later("Too many screens are following this table."),
    "store_unavailable": tr_later("The table cannot be reached just now, so try again."),
}
_BY_FIELD = {
    "name": tr_later("A name needs 1 to 40 characters that can be seen, on one line."),
    "amount": tr_later("An amount must be a whole number, in plain digits."),
    "card": tr_later("A card is a rank and a suit, such as 7♥."),
    "code": tr_later("A table's code has six letters and digits."),
}


def has_usual_text(refusal: Refusal) -> bool:
    return refusal.code in _BY_CODE


def with_text(refusal: Refusal) -> Refusal:
    """Adds the default text in the current language, unless the refusal has one or its code has none."""
    if refusal.text is None:
        field = next(iter(refusal.errors), "").rpartition(".")[2]
        message = (refusal.code == "invalid_request" and _BY_FIELD.get(field)) or _BY_CODE.get(refusal.code)
        refusal.text = message and tr(message)
    return refusal
