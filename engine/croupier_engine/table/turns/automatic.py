"""The moves that the server makes: for bots, `auto_deal`, a game's timer and players who run out of time."""

from collections.abc import Sequence
from operator import attrgetter
from typing import Literal, NamedTuple

from croupier_engine.language.translator import tr
from croupier_engine.moves import Action, Move
from croupier_engine.table.rounds import reactions, runner, takebacks
from croupier_engine.table.seats import claims, idle_players
from croupier_engine.table.state.events import TimedOut
from croupier_engine.table.state.hidden import sight_of
from croupier_engine.table.state.log import Log
from croupier_engine.table.state.model import Round, Table, game_of
from croupier_engine.table.state.offers import awaited, offered

MOST_MOVES = 100  # in one change, so that a table of bots never holds a worker for long
# Only `tick` acts on these, so a person's move that is committed first counts even if it is a little late.
_BY_THE_CLOCK = ("late", "timer", "reaction", "lapse")
_TIME = attrgetter("at")


class Due(NamedTuple):
    """Something that the server will do at a given time."""

    at: int
    cause: Literal["pause", "late", "timer", "reaction", "lapse"]
    seat: int | None = None  # None for the dealer's move, or the timer
    since: int | None = None  # when the wait began, if a person could lose by missing it


def pending(table: Table, offers: Sequence[Action]) -> list[Due]:
    """What the server will do if nobody else moves, soonest first."""
    current, settings = table.playing, table.settings
    if not current:
        return []
    race_began = current.timer_set_at or current.moved_at
    due = [Due(plan.at, "reaction", plan.seat, race_began) for plan in current.plans]
    if current.timer_ends_at is not None:
        due.append(Due(current.timer_ends_at, "timer", None, current.timer_set_at))
    for seat in dict.fromkeys([offer.seat for offer in offers if not offer.optional]):
        if _is_automatic(table, current, seat):
            due.append(Due(current.moved_at + settings.pause_ms, "pause", seat))
        elif settings.turn_seconds:
            due.append(Due(current.asked_at + 1000 * settings.turn_seconds, "late", seat, current.asked_at))
    if (lapses_at := takebacks.lapses_at(table, current)) is not None:
        due.append(Due(lapses_at, "lapse"))
    return sorted(due, key=_TIME)


def deadline(table: Table, offers: Sequence[Action]) -> int | None:
    """The deadline that views show: when time runs out or, failing that, when the server next moves.

    Bots' planned reactions are left out, so that players cannot see them coming.
    """
    if not table.playing:
        return table.starts_at
    waiting = [due for due in pending(table, offers) if due.cause not in ("reaction", "lapse")]
    return next((due for due in waiting if due.cause != "pause"), waiting[0]).at if waiting else None


def next_due(table: Table) -> int | None:
    return soonest(Log(0), table, next((due.at for due in pending(table, runner.offers(table))), None))


def soonest(log: Log, table: Table, next_move: int | None) -> int | None:
    """When `tick` is next needed: for `next_move`, an automatic start, or a claim or seat that expires."""
    lapses = [*map(claims.lapses_at, table.claims)]
    if table.settings.free_idle_seats:
        lapses += map(idle_players.removal_time, table.seats)
    times = [next_move, table.starts_at, *(log.with_grace(at) for at in lapses if at is not None)]
    return min([at for at in times if at is not None], default=None)


def _is_automatic(table: Table, current: Round, seat: int | None) -> bool:
    if seat is not None:
        return table.seat(seat).bot
    if table.settings.auto_deal:
        return True
    if current.dealer is not None:
        return table.seat(current.dealer).bot
    return all(seat.bot for seat in table.present if current.includes(seat.number))


def advance(log: Log, table: Table, *, timeouts: bool) -> tuple[Table, int | None]:
    """Makes the moves that are due, and returns the table and when the next one is due."""
    moves = 0
    while current := table.playing:
        offers = offered(table)
        if not (waiting := pending(table, offers)):
            break
        if log.resumed_at:
            waiting = sorted([_with_grace(log, due) for due in waiting], key=_TIME)
        ready = (due for due in waiting if due.at <= log.now and (timeouts or due.cause not in _BY_THE_CLOCK))
        due = next(ready, None)
        if due is None or moves == MOST_MOVES:
            return table, waiting[0].at
        table = claims.apply_allowed(log, _carry_out(log, table, current, due, offers))
        moves += 1
    return table, None


def _with_grace(log: Log, due: Due) -> Due:
    return due if due.since is None else due._replace(at=log.with_grace(due.at, due.since))


def _carry_out(log: Log, table: Table, current: Round, due: Due, offers: Sequence[Action]) -> Table:
    if due.cause == "timer":
        return runner.time_up(log, table, current)
    if due.cause == "lapse":
        return takebacks.lapse(log, table, current)
    if due.cause == "reaction":
        return _react(log, table, current, due.seat, offers)
    if due.cause == "pause":
        return _move(log, table, current, due, offers)
    late = current.dealer if due.seat is None else due.seat
    text = tr("Time is up.") if late is None else tr("{name} is out of time.", name=table.seat(late).in_text)
    log.say(TimedOut(late), text)
    return idle_players.after_timeout(log, _move(log, table, current, due, offers), late)


def _move(log: Log, table: Table, current: Round, due: Due, offers: Sequence[Action]) -> Table:
    own = [offer for offer in awaited(offers) if offer.seat == due.seat]
    move = _choice(current, due, own)
    offer = next(offer for offer in own if offer.action == move.action)
    return runner.make_move(log, table, current, offers, offer, move)


def _choice(current: Round, due: Due, own: Sequence[Action]) -> Move:
    game = game_of(current)
    if due.seat is None and not own[0].inputs:
        return game.move_called(own[0].action)()
    # A dealer's move that has inputs is decided as the dealer, or the first player, would decide it.
    seat = next(it for it in (due.seat, current.dealer, current.openings[0].seat) if it is not None)
    choose = game.late if due.cause == "late" and game.late else game.bot
    return choose(sight_of(current, seat, own, current.shuffler.luck(current.moves)))


def _react(log: Log, table: Table, current: Round, seat: int | None, offers: Sequence[Action]) -> Table:
    (plan,) = (plan for plan in current.plans if plan.seat == seat)
    chosen = reactions.planned_move(current, plan, offers)
    assert chosen is not None  # otherwise `update_plans` would have dropped the plan
    offer, reaction = chosen
    return runner.make_move(log, table, current, offers, offer, reaction.move)
