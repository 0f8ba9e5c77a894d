"""The ledger has a line for every seat, past or present, with its drinks, chips and points."""

from msgspec.structs import replace

from croupier_engine.bounds import bounded
from croupier_engine.language.translator import tr, trn
from croupier_engine.refusal import Refusal, invalid
from croupier_engine.table.rounds import matches
from croupier_engine.table.rounds.scores import announce_totals
from croupier_engine.table.state.callers import Caller, require_organiser
from croupier_engine.table.state.events import LedgerReset
from croupier_engine.table.state.log import Log
from croupier_engine.table.state.model import Seat, Table
from croupier_engine.table.state.requests import MOST_LINES, NewSeat, RematchRequest


def with_new_line(table: Table, seat: Seat) -> Table:
    """Adds a seat. If the ledger is full, the seat that left longest ago is dropped."""
    seats, dealers = table.seats, table.dealers
    if len(seats) >= MOST_LINES:
        # Seats that were in the latest round are kept, because its state still refers to them.
        gone = (
            it
            for it in seats
            if it.status == "left" and not (table.round and table.round.began_with(it.number))
        )
        forgotten = min(gone, key=lambda it: it.left_after)
        seats = tuple(it for it in seats if it is not forgotten)
        dealers = {game: dealer for game, dealer in dealers.items() if dealer != forgotten.number}
    return replace(table, seats=(*seats, seat), dealers=dealers, seats_given=table.seats_given + 1)


def line_kept_for(table: Table, entry: NewSeat) -> Seat | None:
    """With `keep_seats`, finds the old seat of someone who comes back with the same `external_id`."""
    if not (table.settings.keep_seats and entry.external_id):
        return None
    own = [seat for seat in table.seats if (seat.external_id, seat.bot) == (entry.external_id, entry.bot)]
    return max(own, key=lambda seat: seat.left_after, default=None)


def with_line_back(table: Table, seat: Seat) -> Table:
    """Gives an old seat back. It stays out of the round that it left, and sees none of its cards."""
    if (current := table.playing) and current.includes(seat.number):
        table = replace(table, round=replace(current, left=(*current.left, seat.number)))
    return table.having(seat)


def corrected(table: Table, old: Seat, new: Seat) -> Table:
    """Corrects a seat's drinks and points, without the correction counting in the current round's results."""
    if current := table.playing:
        drinks, points = new.drinks - old.drinks, new.points - old.points
        openings = tuple(
            replace(it, drinks=it.drinks + drinks, points=it.points + points) if it.seat == old.number else it
            for it in current.openings
        )
        table = replace(table, round=replace(current, openings=openings))
    return table.having(new)


def only_between_rounds(detail: str) -> Refusal:
    return Refusal("action_not_available", detail, text=tr("That can be done only between rounds."))


def rematch(log: Log, table: Table, caller: Caller, request: RematchRequest) -> Table:
    request = bounded(request)
    require_organiser(table, caller, "start the score afresh")
    if not (request.drinks or request.chips or request.points):
        raise invalid("drinks", "Say what starts afresh: send any of `drinks`, `chips` and `points` as true.")
    if table.playing:
        raise only_between_rounds("A rematch begins only between rounds.")
    chips = table.settings.starting_chips
    log.say(LedgerReset(request.drinks, request.chips, request.points or None), _rematch_text(request, chips))
    seats = []
    for seat in table.seats:  # leavers too, or `keep_seats` would bring their old score back
        seats.append(
            replace(
                seat,
                drinks=0 if request.drinks else seat.drinks,
                chips=chips if request.chips else seat.chips,
                points=0 if request.points else seat.points,
            )
        )
        announce_totals(log, seat, seats[-1], "minor")
    return replace(matches.dropped(table) if request.points else table, seats=tuple(seats))


def _rematch_text(request: RematchRequest, chips: int) -> str:
    if not request.chips:
        return tr("Rematch: the count starts again from nothing.")
    if not (request.drinks or request.points):
        return trn("Rematch: everyone has {count} chip.", "Rematch: everyone has {count} chips.", chips)
    return trn(
        "Rematch: the count starts again, and everyone has {count} chip.",
        "Rematch: the count starts again, and everyone has {count} chips.",
        chips,
    )
