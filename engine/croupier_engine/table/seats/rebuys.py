"""Adds chips to a seat. A stack is fixed for the length of a round, so chips bought during one wait."""

from msgspec.structs import replace

from croupier_engine.bounds import bounded
from croupier_engine.language.translator import tr, trn
from croupier_engine.refusal import invalid
from croupier_engine.shapes import MAX_AMOUNT
from croupier_engine.table.state.callers import Caller, require_organiser
from croupier_engine.table.state.events import SeatChanged
from croupier_engine.table.state.log import Log
from croupier_engine.table.state.model import Seat, Table
from croupier_engine.table.state.requests import Rebuy


def buy(log: Log, table: Table, caller: Caller, number: int, request: Rebuy) -> Table:
    request = bounded(request)
    require_organiser(table, caller, "add chips")
    table.check_version(request.if_version)
    seat, added = table.seat(number), request.add
    if added > (room := max(MAX_AMOUNT - seat.chips - seat.pending_chips, 0)):
        detail = f"A rebuy may bring a seat to {MAX_AMOUNT} chips, so add at most {room}."
        raise invalid("add", detail, tr("That is more chips than a seat may buy."))
    if not table.playing:
        text = trn(
            "{name} buys {count} chip, and now has {total}.",
            "{name} buys {count} chips, and now has {total}.",
            added,
            name=seat.in_text,
            total=seat.chips + added,
        )
        return _add(log, table, seat, added, text)
    seat = replace(seat, pending_chips=seat.pending_chips + added)
    text = trn(
        "{name} buys {count} chip for the next round.",
        "{name} buys {count} chips for the next round.",
        added,
        name=seat.in_text,
    )
    log.say(SeatChanged(number, pending_chips=seat.pending_chips), text)
    return table.having(seat)


def deliver(log: Log, table: Table) -> Table:
    """Hands out the chips that were bought during the round that has just ended."""
    for seat in table.seats:
        if added := seat.pending_chips:
            text = trn(
                "{name} gets the {count} chip that they bought, and now has {total}.",
                "{name} gets the {count} chips that they bought, and now has {total}.",
                added,
                name=seat.in_text,
                total=seat.chips + added,
            )
            table = _add(log, table, replace(seat, pending_chips=0), added, text)
    return table


def _add(log: Log, table: Table, seat: Seat, added: int, text: str) -> Table:
    log.say(SeatChanged(seat.number, chips=seat.chips + added, added=added), text)
    return table.having(replace(seat, chips=seat.chips + added))
