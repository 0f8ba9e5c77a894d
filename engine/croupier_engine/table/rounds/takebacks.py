"""The `takebacks` setting: the last move can be undone if it revealed nothing and nothing has followed it."""

from msgspec.structs import replace

from croupier_engine.language.translator import tr
from croupier_engine.table.rounds import reactions
from croupier_engine.table.state.events import MoveUndone, Totals, UndoLapsed
from croupier_engine.table.state.hidden import dealt_to
from croupier_engine.table.state.log import Log
from croupier_engine.table.state.model import Opening, Round, Table, Takeback
from croupier_engine.table.state.offers import offered, still_standing


def record_move(log: Log, before: Table, after: Table, mover: int | None, action: str) -> Table:
    """Keeps the state from before a move, if the move may be undone. `log` must hold only its events."""
    was, current = before.playing, after.playing
    if not (before.settings.takebacks and was and current) or mover is None:
        return after
    if any(event.detail.reveals for event in log.events) or dealt_to(before, mover) != dealt_to(after, mover):
        return after
    changed = [
        old for old, new in zip(before.seats, after.seats, strict=True) if Opening.of(old) != Opening.of(new)
    ]
    takeback = Takeback(
        seat=mover,
        action=action,
        text=log.events[0].text,
        first_seq=before.version + 1,
        last_seq=log.last_seq(before),
        round=replace(was, takeback=None),
        totals=tuple(map(Opening.of, changed)),
    )
    return replace(after, round=replace(current, takeback=takeback))


def drop_if_stale(log: Log, table: Table) -> Table:
    """Withdraws the undo once any other event has followed the move."""
    current = table.round
    if current and current.takeback and current.takeback.last_seq != log.last_seq(table):
        return replace(table, round=replace(current, takeback=None))
    return table


def lapses_at(table: Table, current: Round) -> int | None:
    """The undo expires when the mover's turn would have, so that undoing never buys more time."""
    seconds = table.settings.turn_seconds
    return current.takeback.round.asked_at + 1000 * seconds if current.takeback and seconds else None


def lapse(log: Log, table: Table, current: Round) -> Table:
    assert current.takeback is not None
    seat = table.seat(current.takeback.seat)
    log.say(UndoLapsed(seat.number), tr("{name}'s move now stands.", name=seat.in_text), "minor")
    return replace(table, round=replace(current, takeback=None))


def undo(log: Log, table: Table, current: Round) -> Table:
    """Restores the round and the ledger. The old clocks come back too, as if they had never stopped."""
    back = current.takeback
    assert back is not None
    others = [offer for offer in offered(table) if offer.seat != back.seat]
    totals = tuple(Totals(it.seat, it.drinks, it.chips, it.points) for it in back.totals)
    text = tr("{name} takes this back: {move}", name=table.seat(back.seat).in_text, move=back.text)
    log.say(MoveUndone(back.seat, back.action, back.first_seq, back.last_seq, totals), text, "key")

    by_seat = {it.seat: it for it in back.totals}
    seats = tuple(
        replace(seat, drinks=it.drinks, chips=it.chips, points=it.points)
        if (it := by_seat.get(seat.number))
        else seat
        for seat in table.seats
    )
    restored = replace(
        back.round, changed_after=table.version + 1, standing=still_standing(current, others, None)
    )
    return reactions.update_plans(log.now, replace(table, seats=seats, round=restored))
