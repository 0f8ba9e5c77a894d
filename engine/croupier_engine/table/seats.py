"""Arriving, changing and leaving."""

from msgspec import UNSET
from msgspec.structs import replace

from croupier_engine.refusal import Refusal, invalid
from croupier_engine.table import rounds
from croupier_engine.table.callers import HOST, Caller, forbidden, require_control, require_host
from croupier_engine.table.events import SeatAdded, SeatChanged, SeatLeft, TokenReplaced
from croupier_engine.table.log import Log
from croupier_engine.table.model import Seat, SeatStatus, Table
from croupier_engine.table.requests import MOST_EVER, MOST_PRESENT, JoinRequest, NewSeat, SeatChanges
from croupier_engine.table.views import private_cards
from croupier_engine.words import counted


def add(log: Log, table: Table, caller: Caller, entry: NewSeat) -> Table:
    require_host(caller, "add a seat")
    return _seated(log, table, entry, hosted=not entry.bot)


def join(log: Log, table: Table, request: JoinRequest) -> Table:
    if table.settings.locked:
        raise Refusal("table_locked", "This table is locked. Ask its host to unlock it.")
    return _seated(log, table, NewSeat(request.name, request.external_id), hosted=False)


def _seated(log: Log, table: Table, entry: NewSeat, hosted: bool) -> Table:
    if entry.external_id and any(seat.external_id == entry.external_id for seat in table.present):
        raise Refusal(
            "already_seated", "That external_id is at this table. The host can issue it a new token."
        )
    if len(table.present) >= MOST_PRESENT:
        raise Refusal("table_full", f"A table holds {MOST_PRESENT} seats at once. Someone must leave first.")
    if len(table.seats) >= MOST_EVER:
        raise Refusal("table_full", f"This table has given out all {MOST_EVER} seats. Create a new table.")
    chips = table.settings.starting_chips if entry.chips is None else entry.chips
    seat = Seat(
        len(table.seats), entry.name, chips, hosted=hosted, bot=entry.bot, external_id=entry.external_id
    )
    who = f"{seat.name}, a bot," if seat.bot else seat.name
    text = f"{who} sits down for the next round." if table.playing else f"{who} sits down."
    log.say(SeatAdded(seat.number, seat.name, hosted, seat.bot, chips), text)
    return replace(table, seats=(*table.seats, seat))


def change(log: Log, table: Table, caller: Caller, number: int, changes: SeatChanges) -> Table:
    if caller != HOST and caller.seat != number:
        raise forbidden(f"Only the host and seat {number} itself may change that seat.")
    seat = table.seat(number)
    place = table.seats.index(seat)
    name = changes.name or seat.name
    sitting_out = seat.status == "sitting_out" if changes.sitting_out is UNSET else changes.sitting_out
    status: SeatStatus = "sitting_out" if sitting_out else "in"
    chips = seat.chips if changes.chips is UNSET else changes.chips
    chips = table.settings.starting_chips if chips is None else chips
    position = place if changes.position is None else changes.position

    if chips != seat.chips or position != place:
        require_host(caller, "change chips or position")
        if table.playing:
            raise Refusal("action_not_available", "Chips and position change only between rounds.")
    if position >= len(table.seats):
        raise invalid("position", f"The last position at this table is {len(table.seats) - 1}.")

    if name != seat.name:
        log.say(SeatChanged(number, name=name), f"{seat.name} is now called {name}.")
    if status != seat.status:
        plan = "sits out from" if sitting_out else "is in for"
        log.say(SeatChanged(number, status=status), f"{name} {plan} the next round.")
    if chips != seat.chips:
        log.say(SeatChanged(number, chips=chips), f"{name} now has {counted(chips, 'chips')}.")
    if position != place:
        log.say(SeatChanged(number, position=position), f"{name} changes places.")
    others = [other for other in table.seats if other is not seat]
    others.insert(position, replace(seat, name=name, status=status, chips=chips))
    return replace(table, seats=tuple(others))


def remove(log: Log, table: Table, caller: Caller, number: int) -> Table:
    kicked = caller.seat != number
    if kicked:
        require_control(table, caller, "remove another seat")
    seat = table.seat(number)
    log.say(SeatLeft(number, kicked), f"{seat.name} {'is removed from' if kicked else 'leaves'} the table.")
    table = table.having(replace(seat, status="left"))
    current = table.playing
    return rounds.leave(log, table, current, number) if current and current.includes(number) else table


def take_over(log: Log, table: Table, caller: Caller, number: int) -> Table:
    """The host will know the seat's new token, so the seat becomes hosted, and everyone is told."""
    require_host(caller, "issue a new token")
    seat = table.seat(number)
    if seat.bot:
        raise Refusal("action_not_available", "A bot has no token.")
    if not seat.hosted and private_cards(table, number):
        raise Refusal("action_not_available", "That seat holds private cards. Try again when it has none.")
    log.say(TokenReplaced(number), f"{seat.name} has a new token. The host can see and play that seat.")
    return table.having(replace(seat, hosted=True))
