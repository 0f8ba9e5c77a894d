"""Changing a seat, and leaving it."""

from msgspec import UNSET
from msgspec.structs import replace

from croupier_engine.bounds import bounded
from croupier_engine.language.names import free_label
from croupier_engine.language.translator import tr
from croupier_engine.refusal import Refusal, invalid
from croupier_engine.table.rounds import blinds, runner, scores
from croupier_engine.table.seats import bans, claims, ledger
from croupier_engine.table.state.callers import (
    Caller,
    as_seat,
    require_app,
    require_control,
    require_host,
    require_organiser,
)
from croupier_engine.table.state.events import SeatChanged, SeatLeft, TokenReplaced
from croupier_engine.table.state.hidden import has_secrets
from croupier_engine.table.state.log import Log
from croupier_engine.table.state.model import Opening, Seat, Table
from croupier_engine.table.state.requests import Leaving, SeatChanges


def with_name(table: Table, seat: Seat, name: str) -> Seat:
    """Names a seat, with a numbered label if the name is taken.

    A leaver's label stays taken until the round ends, because the round's texts may still use it.
    """
    current = table.playing
    others = (it for it in table.seats if it.status != "left" or (current and current.began_with(it.number)))
    label = free_label(name, (it.label for it in others if it.number != seat.number))
    return replace(seat, name=name, alias=None if label == name else label)


def change(log: Log, table: Table, caller: Caller, number: int, changes: SeatChanges) -> Table:
    changes = bounded(changes)
    if caller.seat != number:
        require_organiser(table, caller, "change another seat")
    old = table.seat(number)
    new, place = _changed(table, old, changes), table.seats.index(old)
    position = place if changes.position is None else changes.position

    if (Opening.of(new), position) != (Opening.of(old), place):
        require_organiser(table, caller, "change chips, drinks, points or position")
    if table.playing and (new.chips, position) != (old.chips, place):
        raise ledger.only_between_rounds("Chips and position change only between rounds.")
    if position >= len(table.seats):
        raise invalid("position", f"The last position at this table is {len(table.seats) - 1}.")

    _announce(log, old, new)
    if position != place:
        log.say(SeatChanged(number, position=position), tr("{name} changes places.", name=new.in_text))
    others = [other for other in table.seats if other is not old]
    others.insert(position, new)
    changed = replace(ledger.corrected(table, old, new), seats=tuple(others))
    return blinds.after_changing_places(log, table, changed, number) if caller.seat == number else changed


def _changed(table: Table, seat: Seat, changes: SeatChanges) -> Seat:
    if changes.name and changes.name != seat.name:
        seat = with_name(table, seat, changes.name)
    if changes.sitting_out is True:
        seat = replace(seat, status="sitting_out", waiting=False)
    elif changes.sitting_out is not UNSET and seat.status == "sitting_out" and not seat.waiting:
        seat = replace(seat, status="in", timeouts=0, queued_at=table.version + 1)
    if changes.chips is not UNSET:
        seat = replace(seat, chips=table.settings.starting_chips if changes.chips is None else changes.chips)
    if changes.wait_for_blind is not UNSET:
        seat = replace(seat, wait_for_blind=bool(changes.wait_for_blind))
    if changes.points is not UNSET:
        seat = replace(seat, points=changes.points or 0)
    return seat if changes.drinks is UNSET else replace(seat, drinks=changes.drinks or 0)


def _announce(log: Log, old: Seat, new: Seat) -> None:
    if new.name != old.name:
        text = tr("{old} is now called {name}.", old=old.in_text, name=new.in_text)
        log.say(SeatChanged(new.number, name=new.name, label=new.alias), text)
    if (new.status, new.waiting) != (old.status, old.waiting):
        if new.status != "in":
            text = tr("{name} sits out from the next round.", name=new.in_text)
        elif new.owes_blind:
            text = tr("{name} is back, and owes a big blind.", name=new.in_text)
        else:
            text = tr("{name} is in for the next round.", name=new.in_text)
        log.say(SeatChanged(new.number, status=new.status, waiting=False if old.waiting else None), text)
    if new.wait_for_blind != old.wait_for_blind:
        text = (
            tr("After a missed blind, {name} will wait for the big blind.", name=new.in_text)
            if new.wait_for_blind
            else tr("After a missed blind, {name} will post a big blind.", name=new.in_text)
        )
        log.say(SeatChanged(new.number, wait_for_blind=new.wait_for_blind), text)
    scores.announce_totals(log, old, new)


def remove(
    log: Log, table: Table, caller: Caller, number: int, how: Leaving | None = None, fresh_code: str = ""
) -> Table:
    """Removes a seat. A ban needs `fresh_code`, the new join code if the seat has no `external_id`."""
    how = bounded(how or Leaving())
    kicked = (caller if how.kicked else as_seat(table, caller, number)).seat != number
    if kicked:
        require_control(table, caller, "remove another seat")
    if how.ban:
        require_organiser(table, caller, "ban someone")
        line = next((seat for seat in table.seats if seat.number == number), None)
        # A seat that has already left can still be banned.
        if line and line.status == "left" and bans.is_needed_for(table, line):
            return bans.ban(log, table, caller, line, kicked, fresh_code)
    seat = table.seat(number)
    if how.ban:
        table = bans.ban(log, table, caller, seat, kicked, fresh_code)
    elif kicked:
        log.say(SeatLeft(number, kicked), tr("{name} is removed from the table.", name=seat.in_text))
    else:
        log.say(SeatLeft(number, kicked), tr("{name} leaves the table.", name=seat.in_text))
    return vacate(log, table, seat)


def vacate(log: Log, table: Table, seat: Seat) -> Table:
    table = table.having(
        replace(seat, status="left", waiting=False, queued_at=0, left_after=log.last_seq(table))
    )
    table, current = claims.forget_seat(log, table, seat.number), table.playing
    return (
        runner.leave(log, table, current, seat.number) if current and current.includes(seat.number) else table
    )


def take_over(log: Log, table: Table, caller: Caller, number: int, by_app: bool = False) -> Table:
    """Lets the host issue a new token for a seat. The host knows that token, so the seat becomes hosted."""
    require_host(caller, "issue a new token")
    seat = table.seat(number)
    if seat.bot:
        raise Refusal("action_not_available", "A bot has no token.")
    if seat.external_id:
        require_app(table, by_app, "move a seat that has an external_id")
    if not seat.hosted and has_secrets(table, number):
        raise Refusal("action_not_available", "That seat holds private cards. Try again when it has none.")
    text = tr("{name} has a new key to their seat. The host can see and play that seat.", name=seat.in_text)
    log.say(TokenReplaced(number), text)
    log.seated = number
    return table.having(replace(seat, hosted=True))
