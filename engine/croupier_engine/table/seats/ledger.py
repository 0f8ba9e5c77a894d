"""The ledger has a line for every seat, past or present, with its drinks, chips and points.

Only the end of a round changes a seat's `net`. So any other change to its chips is a purchase or a sale, and
the nets add up whatever is done to the table.
"""

from typing import get_args

from msgspec.structs import replace

from croupier_engine.bounds import bounded
from croupier_engine.game import Score
from croupier_engine.language.translator import tr, trn
from croupier_engine.refusal import Refusal, invalid
from croupier_engine.table.rounds import blinds, matches
from croupier_engine.table.rounds.scores import announce_totals
from croupier_engine.table.state.callers import Caller, require_organiser
from croupier_engine.table.state.events import LedgerReset, SeatChanged
from croupier_engine.table.state.log import Log
from croupier_engine.table.state.model import Seat, Table
from croupier_engine.table.state.requests import MOST_LINES, NewSeat, RematchRequest


def with_new_line(log: Log, table: Table, seat: Seat) -> Table:
    if len(table.seats) >= MOST_LINES:
        table = _with_a_line_fewer(log, table)
    return replace(table, seats=(*table.seats, seat), seats_given=table.seats_given + 1)


def _with_a_line_fewer(log: Log, table: Table) -> Table:
    """Forgets a leaver who is level or, if none is, merges two, so that the nets still add up.

    Seats that were in the latest round are kept, because its state still refers to them.
    """
    last = table.round
    gone = [it for it in table.seats if it.status == "left" and not (last and last.began_with(it.number))]
    gone = [it for it in gone if it.number != table.big_blind]
    first, second, *_ = sorted(gone, key=lambda it: (it.net != 0, not (it.merged and it.net), it.left_after))
    forgotten = second if first.net else first
    if first.net:
        table = table.having(_merged(log, first, second))
    seats = tuple(it for it in table.seats if it is not forgotten)
    dealers = {game: dealer for game, dealer in table.dealers.items() if dealer != forgotten.number}
    return replace(table, seats=seats, dealers=dealers)


def _merged(log: Log, kept: Seat, forgotten: Seat) -> Seat:
    if not kept.merged:
        kept = replace(kept, name=tr("Earlier group"), alias=None, external_id=None, bot=False, merged=True)
        text = tr("The list of scores is full, so its oldest lines are added together.")
        log.say(SeatChanged(kept.number, name=kept.name, merged=True), text, "minor")
    sums = {name: getattr(kept, name) + getattr(forgotten, name) for name in (*get_args(Score), "net")}
    announce_totals(log, kept, merged := replace(kept, **sums), "minor")
    return merged


def line_of_leaver(table: Table, entry: NewSeat, number: int | None) -> Seat | None:
    """The old seat of someone who comes back: that `number`, or with `keep_seats` their `external_id`'s."""
    own = [
        seat
        for seat in table.seats
        if seat.status == "left"
        and not seat.merged
        and (seat.external_id, seat.bot) == (entry.external_id, entry.bot)
    ]
    if number is not None and (named := next((seat for seat in own if seat.number == number), None)):
        return named
    if table.settings.keep_seats and entry.external_id:
        return max(own, key=lambda seat: seat.left_after, default=None)
    return None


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
    for seat in table.seats:  # leavers too, or they would bring their old score back
        seats.append(
            replace(
                seat,
                drinks=0 if request.drinks else seat.drinks,
                chips=chips if request.chips else seat.chips,
                net=0 if request.chips else seat.net,
                points=0 if request.points else seat.points,
            )
        )
        announce_totals(log, seat, seats[-1], "minor")
    rematched = tuple(it for it in get_args(Score) if getattr(request, it) or it in table.rematched)
    table = replace(
        matches.dropped(table) if request.points else table, seats=tuple(seats), rematched=rematched
    )
    return blinds.forgiven(log, table) if request.chips else table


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
