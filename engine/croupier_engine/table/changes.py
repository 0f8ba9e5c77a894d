"""Every change that can be made to a table. Each one includes the automatic moves that it triggers."""

import hashlib
from collections.abc import Callable, Sequence
from typing import Concatenate, ParamSpec

from msgspec import Struct
from msgspec.structs import replace

from croupier_engine.bounds import bounded
from croupier_engine.events import Event
from croupier_engine.language.refusals import with_text
from croupier_engine.moves import Move
from croupier_engine.refusal import Refusal
from croupier_engine.table import setup
from croupier_engine.table.rounds import takebacks
from croupier_engine.table.seats import (
    arrivals,
    bans,
    claims,
    fill_bots,
    idle_players,
    ledger,
    rebuys,
    seating,
    waiting_list,
)
from croupier_engine.table.state.callers import Caller
from croupier_engine.table.state.events import MoveUndone, SeatAdded, SeatChanged, SeatLeft, SettingsChanged
from croupier_engine.table.state.log import Finished, Handover, Log
from croupier_engine.table.state.model import Table
from croupier_engine.table.state.requests import CORE_MOVES, NewTable, Say, StartRound
from croupier_engine.table.state.translation import translator_for
from croupier_engine.table.turns import automatic, legality, starting
from croupier_engine.table.turns.say import meaning_of

P = ParamSpec("P")
# During a round, only these events can change who is waiting or out of play. Most moves have none.
_SEATING_EVENTS = {SeatAdded, SeatChanged, SeatLeft, SettingsChanged}


class Outcome(Struct, frozen=True):
    """The result of a change: the new table, its events, and what the service must act on."""

    table: Table
    events: list[Event]  # none if nothing changed
    due: int | None  # when to call `tick`
    finished: Sequence[Finished] = ()  # the rounds that ended
    seated: int | None = None  # the seat that was given to someone, or claimed
    claimed: int | None = None  # the number of that claim
    handovers: Sequence[Handover] = ()

    def then(self, later: "Outcome") -> "Outcome":
        """Combines this change and a later one into a single outcome."""
        return replace(later, events=self.events + later.events, finished=[*self.finished, *later.finished])


def _change(
    step: Callable[Concatenate[Log, Table, P], Table],
) -> Callable[Concatenate[int, Table, P], Outcome]:
    """Wraps a step that edits a table into a whole change, with its own log, language and follow-up."""

    def change(now: int, table: Table, /, *args: P.args, **kwargs: P.kwargs) -> Outcome:
        log = Log(now)
        with translator_for(table):
            try:
                changed = step(log, table, *args, **kwargs)
            except Refusal as refusal:
                raise with_text(refusal) from None
        if not log.events:
            return Outcome(table, [], automatic.next_due(table))
        # If an undo arrives after the turn has expired, apply it and then time the player out.
        timeouts = isinstance(log.events[0].detail, MoveUndone)
        return _finish_change(log, replace(changed, attended_round=table.rounds), timeouts)

    return change


def _finish_change(log: Log, table: Table, timeouts: bool) -> Outcome:
    """Does what follows every change: claims, automatic moves, the waiting list and the next deadline."""
    with translator_for(table):  # the step may have changed the names, settings or game
        table = takebacks.drop_if_stale(log, claims.apply_allowed(log, table))
        table, due = automatic.advance(log, table, timeouts=timeouts)
        if not table.playing:
            table = rebuys.deliver(log, table)
        if not table.playing or _SEATING_EVENTS & {type(event.detail) for event in log.events}:
            table = idle_players.note_who_is_out(log.now, waiting_list.assign_places(log, table))
        if not table.playing:
            table = starting.schedule_auto_start(log, fill_bots.remove_unneeded(log, table))
    table = replace(table, version=log.last_seq(table))
    return Outcome(
        table,
        log.events,
        automatic.soonest(log, table, due),
        log.finished,
        log.seated,
        log.claimed,
        log.handovers,
    )


def create_table(
    now: int, request: NewTable, table_id: str, join_code: str, seed: bytes, has_app: bool = False
) -> Outcome:
    log = Log(now)
    table = replace(setup.create(log, request, table_id, join_code, seed), has_app=has_app)
    return _finish_change(log, table, timeouts=False)


@_change
def act(log: Log, table: Table, caller: Caller, move: Move, fresh_seed: bytes) -> Table:
    """Makes a move. If the move starts a round, `fresh_seed` becomes the seed of the round after it."""
    move = _bounded_move(move)
    move = meaning_of(table, caller, move) if isinstance(move, Say) else move
    return legality.act(log, table, caller, move, fresh_seed)


def _bounded_move(move: Move) -> Move:
    """Validates a move. A game's own field that is out of bounds is reported as `illegal_move`."""
    try:
        return bounded(move)
    except Refusal as refusal:
        if type(move) in CORE_MOVES or refusal.errors.keys() & Move.__struct_fields__:
            raise
        raise Refusal("illegal_move", refusal.detail, refusal.errors) from None


def tick(now: int, table: Table, fresh_seed: bytes = b"", resumed_at: int = 0, grace_ms: int = 0) -> Outcome:
    """Does whatever has fallen due. `resumed_at` is when the service last recovered from an outage, and
    `grace_ms` is how long players get after that.

    `fresh_seed` is as in `act`. Without it the next seed is derived from the last, which suits only tests.
    """
    log = Log(now, resumed_at, grace_ms)
    with translator_for(table):
        table = idle_players.remove_long_absent(log, claims.drop_lapsed(log, table))
        if table.starts_at is not None and table.starts_at <= now:
            seed = fresh_seed or hashlib.sha512(table.next_seed).digest()[:32]
            table = starting.start(log, table, StartRound(), seed)
    return _finish_change(log, table, timeouts=True)


change_table = _change(setup.change)
add_seat = _change(arrivals.add)
join = _change(arrivals.join)
answer_claim = _change(claims.answer)
change_code = _change(bans.change_code)
change_seat = _change(seating.change)
remove_seat = _change(seating.remove)
take_over_seat = _change(seating.take_over)
rematch = _change(ledger.rematch)
add_chips = _change(rebuys.buy)
