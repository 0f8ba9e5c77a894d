"""Bans. A seat's `external_id` is refused from then on or, if it has none, the join code is changed."""

import hashlib

from msgspec.structs import replace

from croupier_engine.language.translator import tr
from croupier_engine.refusal import Refusal
from croupier_engine.table.seats import claims
from croupier_engine.table.state.callers import Caller, require_organiser
from croupier_engine.table.state.events import JoinCodeChanged, SeatLeft
from croupier_engine.table.state.log import Log
from croupier_engine.table.state.model import Seat, Table

MOST_BANS = 1000


def ban(log: Log, table: Table, caller: Caller, seat: Seat, kicked: bool, fresh_code: str) -> Table:
    log.say(
        SeatLeft(seat.number, kicked, banned=True), tr("{name} is banned from the table.", name=seat.in_text)
    )
    table = replace(table, banned=(*table.banned, _digest_of(seat))[-MOST_BANS:])
    return table if seat.external_id else change_code(log, table, caller, fresh_code)


def change_code(log: Log, table: Table, caller: Caller, code: str) -> Table:
    assert code
    require_organiser(table, caller, "change the join code")
    log.say(JoinCodeChanged(caller.seat), tr("The table has a new code, and the old one no longer works."))
    return claims.reset_for_new_code(log, replace(table, join_code=code))


def is_needed_for(table: Table, leaver: Seat) -> bool:
    """Whether a seat that has left can still be banned. If its owner is back, ban the new seat instead."""
    is_back = leaver.external_id and any(seat.external_id == leaver.external_id for seat in table.present)
    return not is_back and _digest_of(leaver) not in table.banned


def check(table: Table, external_id: str | None) -> None:
    if external_id and _digest(external_id) in table.banned:
        raise Refusal("banned", "That external_id was banned from this table.")


def _digest_of(seat: Seat) -> bytes:
    """A seat with no id is recorded by its number, so that a retried ban changes the code only once.

    The tab keeps these apart from real ids, which cannot contain one.
    """
    return _digest(seat.external_id or f"\t{seat.number}")


def _digest(external_id: str) -> bytes:
    """Only eight bytes are kept, because all the bans are stored again with every move."""
    return hashlib.sha256(external_id.encode()).digest()[:8]
