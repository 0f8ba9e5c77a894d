"""People who may not come back, known by their `external_id`."""

import hashlib

from msgspec.structs import replace

from croupier_engine.language.voice import tr
from croupier_engine.refusal import Refusal
from croupier_engine.table.events import SeatLeft
from croupier_engine.table.log import Log
from croupier_engine.table.model import Seat, Table

MOST_BANS = 1000


def banned(log: Log, table: Table, seat: Seat, kicked: bool) -> Table:
    assert seat.external_id
    log.say(
        SeatLeft(seat.number, kicked, banned=True), tr("{name} is banned from the table.", name=seat.in_text)
    )
    return replace(table, banned=(*table.banned, _digest(seat.external_id))[-MOST_BANS:])


def is_needed_for(table: Table, leaver: Seat) -> bool:
    """Not for someone who is back, and must be banned from the seat that they have now."""
    is_back = any(seat.external_id == leaver.external_id for seat in table.present)
    return bool(leaver.external_id and not is_back and _digest(leaver.external_id) not in table.banned)


def check(table: Table, external_id: str | None) -> None:
    if external_id and _digest(external_id) in table.banned:
        raise Refusal("banned", "That external_id was banned from this table.")


def _digest(external_id: str) -> bytes:
    """Short, since every ban is stored again with every move."""
    return hashlib.sha256(external_id.encode()).digest()[:8]
