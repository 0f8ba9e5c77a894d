"""The ways to get a seat: being added by the host, joining with the code, or coming back."""

from msgspec.structs import replace

from croupier_engine.bounds import bounded
from croupier_engine.language.names import folded
from croupier_engine.language.translator import tr
from croupier_engine.refusal import Refusal, invalid
from croupier_engine.table.seats import bans, claims, ledger
from croupier_engine.table.seats.seating import with_name
from croupier_engine.table.state.callers import (
    HOST,
    SPECTATOR,
    Caller,
    forbidden,
    require_app,
    require_host,
    require_organiser,
)
from croupier_engine.table.state.events import SeatAdded
from croupier_engine.table.state.log import Log
from croupier_engine.table.state.model import Seat, Table
from croupier_engine.table.state.requests import JoinRequest, NewSeat
from croupier_engine.table.state.settings import MOST_PRESENT


def add(log: Log, table: Table, caller: Caller, entry: NewSeat) -> Table:
    entry = bounded(entry)
    if entry.bot:
        require_organiser(table, caller, "add a bot")
    else:
        require_host(caller, "add a hosted seat")
    if entry.external_id:
        require_host(caller, "give a seat an external_id")
    bans.check(table, entry.external_id)
    former = ledger.line_of_leaver(table, entry, entry.seat)
    if entry.seat is not None and not (former and former.number == entry.seat and former.hosted):
        detail = "Name a hosted seat that has left, and send the `external_id` that it had, if any."
        raise invalid("seat", detail, tr("That seat cannot be given back."))
    return _admit(log, table, entry, former, hosted=not entry.bot)


def join(
    log: Log, table: Table, request: JoinRequest, by_app: bool = False, caller: Caller = SPECTATOR
) -> Table:
    """Seats someone who has the join code. `caller` is the owner of the request's token, if it had one."""
    request, settings = bounded(request), table.settings
    if request.code != table.join_code:
        raise code_not_found()
    if settings.app_only and not by_app:
        raise forbidden("Only this table's app may seat people.", tr("Join this table through its app."))
    if request.external_id:
        require_app(table, by_app, "send an external_id")
    bans.check(table, request.external_id)
    if request.resume and request.external_id and by_app:
        return _resume_by_app(log, table, request.external_id)
    if request.resume:
        seat = _seat_to_claim(table, request.name)
        return claims.resume(log, table, caller, seat, hosted=caller == HOST and not by_app)
    # This comes before the lock, so that a player who lost their device is told about `resume`.
    if settings.friends and (namesake := _find_by_name(table, request.name)):
        advice = (
            "Send another." if namesake.bot else "If it is the same person, send `resume`; if not, another."
        )
        detail = f"That name is at this table. {advice}"
        raise Refusal(
            "name_taken", detail, text=tr("{name} is already at this table.", name=namesake.in_text)
        )
    if settings.locked:
        raise Refusal("table_locked", "This table is locked. Ask its host to unlock it.")
    entry = NewSeat(request.name, request.external_id)
    return _admit(log, table, entry, ledger.line_of_leaver(table, entry, caller.left), hosted=False)


def code_not_found() -> Refusal:
    return Refusal("code_not_found", "No table has that join code. Check it with the host.")


def has_room(table: Table) -> bool:
    """Whether another seat fits. Bots from `fill_with_bots` do not count, since they leave for people."""
    present = table.present
    return len(present) < MOST_PRESENT and sum(not seat.filler for seat in present) < table.settings.max_seats


def _admit(log: Log, table: Table, entry: NewSeat, former: Seat | None, hosted: bool) -> Table:
    _check_not_seated(table, entry.external_id)
    if not has_room(table):
        raise Refusal(
            "table_full", f"This table holds {table.settings.max_seats} seats. Someone must leave first."
        )
    chips = table.settings.starting_chips if entry.chips is None else entry.chips
    seat = Seat(
        table.seats_given, entry.name, chips, hosted=hosted, bot=entry.bot, external_id=entry.external_id
    )
    if former:
        chips = former.chips if entry.chips is None else entry.chips
        if chips != former.chips and table.playing and table.playing.began_with(former.number):
            raise ledger.only_between_rounds(
                "That seat was in this round, so its chips change only after it."
            )
        seat = replace(
            former, name=entry.name, chips=chips, status="in", hosted=hosted, timeouts=0, left_after=0
        )
    log.seated = seat.number
    return sit_down(log, table, seat)


def sit_down(log: Log, table: Table, seat: Seat) -> Table:
    seat, is_back = with_name(table, seat, seat.name), seat.number < table.seats_given
    added = SeatAdded(
        seat.number,
        seat.name,
        seat.hosted,
        seat.bot,
        seat.chips,
        seat.alias,
        seat.drinks if is_back else None,
        seat.points or None,
    )
    log.say(added, _greeting(table, seat))
    seat = replace(seat, queued_at=log.last_seq(table))
    return ledger.with_line_back(table, seat) if is_back else ledger.with_new_line(log, table, seat)


def _greeting(table: Table, seat: Seat) -> str:
    if seat.bot and table.playing:
        return tr("{name}, a bot, sits down for the next round.", name=seat.in_text)
    if seat.bot:
        return tr("{name}, a bot, sits down.", name=seat.in_text)
    if table.playing:
        return tr("{name} sits down for the next round.", name=seat.in_text)
    return tr("{name} sits down.", name=seat.in_text)


def _resume_by_app(log: Log, table: Table, external_id: str) -> Table:
    seat = next((it for it in table.present if it.external_id == external_id and not it.bot), None)
    if not seat:
        detail = "No person at this table has that external_id. Join without `resume`."
        raise Refusal("seat_not_found", detail, text=tr("You need a seat at this table first."))
    log.seated = seat.number
    return claims.hand_over(log, table, seat, hosted=False)


def _seat_to_claim(table: Table, name: str) -> Seat:
    if not table.settings.friends:
        detail = "Only a table that was created with `friends` lets a seat be claimed by name."
        raise forbidden(detail, tr("Seats cannot be taken back at this table."))
    seat = _find_by_name(table, name)
    if not seat or seat.bot:
        detail = "No person at this table has that name or label. Join without `resume`."
        raise Refusal("seat_not_found", detail, text=tr("No person at this table has that name."))
    if table.has_app and seat.external_id:
        detail = "That seat is one of the app's users. It moves only by the app's key and its external_id."
        raise forbidden(detail, tr("Join this table through its app."))
    return seat


def _find_by_name(table: Table, name: str) -> Seat | None:
    """Finds a present seat by label, or else by name. A leaver's label never matches a namesake."""
    wanted = folded(name)
    labelled = [seat for seat in table.seats if folded(seat.label) == wanted]
    seats = labelled or [seat for seat in table.seats if folded(seat.name) == wanted]
    return next((seat for seat in seats if seat.status != "left"), None)


def _check_not_seated(table: Table, external_id: str | None) -> None:
    if external_id and any(seat.external_id == external_id for seat in table.present):
        way = "Send `resume` with the app's key for" if table.has_app else "The host can issue it"
        raise Refusal("already_seated", f"That external_id is at this table. {way} a new token.")
