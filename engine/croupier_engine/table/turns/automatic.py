"""The moves that the server makes: for bots, `auto_deal`, a game's timer and players who run out of time."""

from collections.abc import Sequence
from operator import attrgetter
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from croupier_engine.cards.shuffle import picked
from croupier_engine.chat.buttons import button_moves
from croupier_engine.game import AnyGame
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


class Due(Struct, frozen=True):
    """Something that the server will do at a given time."""

    at: int
    cause: Literal["pause", "late", "timer", "reaction", "lapse", "challenge", "window"]
    seat: int | None = None  # None for the dealer's move, or the timer
    since: int | None = None  # when the wait began, if a person could lose by missing it


def pending(table: Table, offers: Sequence[Action]) -> list[Due]:
    """What the server will do if nobody else moves, soonest first."""
    current, settings = table.playing, table.settings
    if not current:
        return []
    race_began = current.timer_set_at or current.moved_at
    due = [Due(plan.at, "reaction", plan.seat, race_began) for plan in current.plans if not plan.interrupts]
    if current.timer_ends_at is not None:
        due.append(Due(current.timer_ends_at, "timer", None, current.timer_set_at))
    waited_for = dict.fromkeys([offer.seat for offer in offers if not offer.optional])
    moves_on_at, since = _when_the_server_moves_on(table, current, offers)
    for seat in waited_for:
        if _is_automatic(table, current, seat):
            due.append(Due(moves_on_at, "pause", seat, since))
        elif settings.turn_seconds:
            due.append(Due(current.asked_at + 1000 * settings.turn_seconds, "late", seat, current.asked_at))
    if current.window and not waited_for:
        due.append(Due(moves_on_at, "window", None, since))
    if (lapses_at := takebacks.lapses_at(table, current)) is not None:
        due.append(Due(lapses_at, "lapse"))
    return sorted(_challenges(current, due) + due if current.plans else due, key=_TIME)


def _when_the_server_moves_on(
    table: Table, current: Round, offers: Sequence[Action]
) -> tuple[int, int | None]:
    """That time, and when the wait for it began if a person may challenge meanwhile."""
    at, window = current.moved_at + table.settings.pause_ms, current.window
    if window and any(it.interrupts and it.seat is not None and not table.seat(it.seat).bot for it in offers):
        return max(at, window.ends_at), window.opened_at
    return at, None


def _challenges(current: Round, others: Sequence[Due]) -> list[Due]:
    """Bots' challenges, the quickest first. Each comes before the server would move on and end it."""
    last_chance = [due.at for due in others if due.cause in ("pause", "window", "timer")]
    plans = sorted((plan for plan in current.plans if plan.interrupts), key=_TIME)
    return [Due(min([plan.at, *last_chance]), "challenge", plan.seat) for plan in plans]


def deadline(table: Table, offers: Sequence[Action]) -> int | None:
    """The deadline that views show: when time runs out or, failing that, when the server next moves.

    Bots' planned reactions are left out, so that players cannot see them coming.
    """
    if not table.playing:
        return table.starts_at
    waiting = [due for due in pending(table, offers) if due.cause not in ("reaction", "challenge", "lapse")]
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
    return due if due.since is None else replace(due, at=log.with_grace(due.at, due.since))


def _carry_out(log: Log, table: Table, current: Round, due: Due, offers: Sequence[Action]) -> Table:
    if due.cause in ("timer", "window"):
        return runner.time_up(log, table, current, of_window=due.cause == "window")
    if due.cause == "lapse":
        return takebacks.lapse(log, table, current)
    if due.cause in ("reaction", "challenge"):
        return _react(log, table, current, due.seat, offers)
    if due.cause == "pause":
        return _move(log, table, current, due, offers)
    late = current.dealer if due.seat is None else due.seat
    if late is None:
        log.say(TimedOut(), tr("Time is up."))
    else:
        text = tr("{name} is out of time, so the house moves for them.", name=table.seat(late).in_text)
        log.say(TimedOut(late), text, "key")
    return idle_players.after_timeout(log, _move(log, table, current, due, offers), late)


def _move(log: Log, table: Table, current: Round, due: Due, offers: Sequence[Action]) -> Table:
    own = [offer for offer in awaited(offers) if offer.seat == due.seat]
    move = _choice(current, due, own)
    offer = next(offer for offer in own if offer.action == move.action)
    return runner.make_move(log, table, current, offers, offer, move, automatic=True)


def _choice(current: Round, due: Due, own: Sequence[Action]) -> Move:
    game = game_of(current)
    if due.seat is None and not own[0].inputs:
        return game.move_called(own[0].action)()
    # A dealer's move that has inputs is decided as the dealer, or the first player, would decide it.
    seat = next(it for it in (due.seat, current.dealer, current.openings[0].seat) if it is not None)
    choose = game.late if due.cause == "late" and game.late else game.bot
    luck = current.shuffler.luck(current.moves)
    return choose(sight_of(current, seat, own, luck)) if choose else any_button(game, own, luck)


def any_button(game: AnyGame, offers: Sequence[Action], luck: float) -> Move:
    """The move of a game that has no bot."""
    return picked([move for it in offers for move in button_moves(it, game.move_called(it.action))], luck)


def _react(log: Log, table: Table, current: Round, seat: int | None, offers: Sequence[Action]) -> Table:
    (plan,) = (plan for plan in current.plans if plan.seat == seat)
    chosen = reactions.planned_move(current, plan, offers)
    assert chosen is not None  # otherwise `update_plans` would have dropped the plan
    offer, reaction = chosen
    return runner.make_move(log, table, current, offers, offer, reaction.move, automatic=True)
