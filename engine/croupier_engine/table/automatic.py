"""Moves that the server makes: bots, `auto_deal`, and the house's for whoever is late."""

from collections.abc import Sequence
from typing import NamedTuple

from croupier_engine.game import Sight
from croupier_engine.moves import DEALING, Action, Move
from croupier_engine.table import rounds
from croupier_engine.table.events import TimedOut
from croupier_engine.table.log import Log
from croupier_engine.table.model import Round, Table, game_of

MOST_MOVES = 100  # in one change, so that a table of bots never holds a worker for long


class Due(NamedTuple):
    at: int
    seat: int | None  # None for a deal or a flip
    late: bool


def pending(table: Table, offers: Sequence[Action]) -> list[Due]:
    """What the server will do if nobody else moves, soonest first."""
    current, settings, due = table.playing, table.settings, []
    if not current:
        return []
    for seat in dict.fromkeys(offer.seat for offer in offers):
        if _is_automatic(table, current, seat):
            due.append(Due(current.moved_at + settings.pause_ms, seat, late=False))
        elif settings.turn_seconds:
            due.append(Due(current.asked_at + 1000 * settings.turn_seconds, seat, late=True))
    return sorted(due, key=lambda move: move.at)


def _is_automatic(table: Table, current: Round, seat: int | None) -> bool:
    if seat is not None:
        return table.seat(seat).bot
    if table.settings.auto_deal:
        return True
    if current.dealer is not None:
        return table.seat(current.dealer).bot
    return all(seat.bot for seat in table.present if current.includes(seat.number))


def advance(log: Log, table: Table, *, timeouts: bool) -> tuple[Table, int | None]:
    """Makes the moves that are due, and says when the next one is."""
    moves = 0
    while current := table.playing:
        offers = rounds.offers(table)
        waiting = pending(table, offers)
        due = next((move for move in waiting if move.at <= log.now and (timeouts or not move.late)), None)
        if due is None or moves == MOST_MOVES:
            return table, waiting[0].at if waiting else None
        table = _move(log, table, current, due, offers)
        moves += 1
    return table, None


def _move(log: Log, table: Table, current: Round, due: Due, offers: Sequence[Action]) -> Table:
    if due.late:
        late = current.dealer if due.seat is None else due.seat
        text = "Time is up." if late is None else f"{table.seat(late).name} is out of time."
        log.say(TimedOut(late), text)
    own = [offer for offer in offers if offer.seat == due.seat]
    move = DEALING[own[0].action] if due.seat is None else _choice(current, due.seat, own, due.late)
    offer = next(offer for offer in own if offer.action == move.action)
    return rounds.make_move(log, table, current, offers, offer, move)


def _choice(current: Round, seat: int, offers: Sequence[Action], late: bool) -> Move:
    game = game_of(current)
    sight = Sight(
        rules=current.rules,
        state=game.view(current.rules, current.state, True),
        seat=seat,
        cards=game.private_cards(current.state, current.dealer, seat),
        actions=offers,
        luck=current.shuffler.luck(current.moves),
    )
    return (game.late if late and game.late else game.bot)(sight)
