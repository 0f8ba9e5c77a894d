"""Starts a round, on request or when the countdown of `auto_start_seconds` ends."""

from msgspec import UNSET
from msgspec.structs import replace

from croupier_engine.language.translator import tr
from croupier_engine.refusal import Refusal
from croupier_engine.table.rounds import runner
from croupier_engine.table.rounds.participants import participants_for
from croupier_engine.table.seats import fill_bots, waiting_list
from croupier_engine.table.state.events import TableRested
from croupier_engine.table.state.log import Log
from croupier_engine.table.state.model import Seat, Table
from croupier_engine.table.state.requests import StartRound
from croupier_engine.table.state.translation import translator_for

MOST_UNATTENDED_ROUNDS = 3


def start(log: Log, table: Table, request: StartRound, fresh_seed: bytes) -> Table:
    table = _prepare_seats(log, replace(table, starts_at=None), request)
    with translator_for(table):
        return runner.start(log, table, request, fresh_seed)


def _prepare_seats(log: Log, table: Table, request: StartRound) -> Table:
    return fill_bots.add_needed(log, waiting_list.assign_places(log, table, request), request)


def _would_play(table: Table) -> list[Seat]:
    """The seats that a plain `start` would deal in now. Raises the refusal that it would get."""
    table = _prepare_seats(Log(0), table, StartRound())
    return [table.seat(seat) for seat in participants_for(table, StartRound()).players]


def _has_a_person_to_deal_in(table: Table) -> bool:
    try:
        return not all(seat.bot for seat in _would_play(table))
    except Refusal:
        return False


def obstacle(table: Table) -> str | None:
    """Why a round could not start now, as a refused `start` would tell a player."""
    if table.playing:
        return None
    try:
        _would_play(table)
    except Refusal as refusal:
        return refusal.text
    return None


def schedule_auto_start(log: Log, table: Table) -> Table:
    """Starts, keeps or cancels the countdown to the next round. It runs after changes between rounds."""
    wait = table.settings.auto_start_seconds
    if wait is UNSET or not _has_a_person_to_deal_in(table):
        return table if table.starts_at is None else replace(table, starts_at=None)
    if table.rounds - table.attended_round >= MOST_UNATTENDED_ROUNDS:
        if log.finished:
            log.say(
                TableRested(MOST_UNATTENDED_ROUNDS),
                tr("Nobody is playing, so the table rests until someone starts a round."),
            )
        return table
    return replace(table, starts_at=log.now + 1000 * wait) if table.starts_at is None else table
