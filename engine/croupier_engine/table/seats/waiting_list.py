"""Seats past the game's maximum sit out, and wait for the next free place."""

from msgspec.structs import replace

from croupier_engine.game import Dealer, title_of
from croupier_engine.language.translator import tr
from croupier_engine.table.rounds.participants import is_broke
from croupier_engine.table.state.events import SeatChanged
from croupier_engine.table.state.log import Log
from croupier_engine.table.state.model import Seat, Table, game_of
from croupier_engine.table.state.requests import StartRound

_PLAIN_START = StartRound()


def assign_places(log: Log, table: Table, start: StartRound = _PLAIN_START) -> Table:
    """Decides who plays and who waits.

    Seats with chips come first, then those that already have a place, then the rest in the order of asking.
    """
    game = game_of(table)
    counts, dealer = game.player_counts(table.rules_of(game)), _dealer_who_does_not_play(table, start)
    wanting = [seat for seat in table.seats if (seat.status == "in" or seat.waiting) and not seat.filler]
    if len(wanting) in counts and not any(seat.waiting for seat in wanting):
        return table
    players = sorted(
        (seat for seat in wanting if seat.number != dealer),
        key=lambda seat: (is_broke(table, seat), seat.waiting, seat.queued_at, seat.number),
    )
    left_over = players[_places(counts, sum(not is_broke(table, seat) for seat in players)) :]
    for seat in wanting:
        if seat.waiting != (seat in left_over):
            table = table.having(
                _stop_waiting(log, seat) if seat.waiting else _start_waiting(log, table, seat)
            )
    return table


def _dealer_who_does_not_play(table: Table, start: StartRound) -> int | None:
    if game_of(table).dealer is not Dealer.HOUSE or start.house_deals:
        return None
    return table.dealers.get(table.game) if start.dealer is None else start.dealer


def _places(counts: range, players: int) -> int:
    """How many may play. A game for 2, 4 or 6 has only four places for five players."""
    is_between_counts = counts[0] < players < counts[-1] and players not in counts
    return max(count for count in counts if count < players) if is_between_counts else counts[-1]


def _start_waiting(log: Log, table: Table, seat: Seat) -> Seat:
    values = {"name": seat.in_text, "game": title_of(game_of(table))}
    text = tr("{game} has no room for more players, so {name} waits for a place.", **values)
    log.say(SeatChanged(seat.number, status="sitting_out", waiting=True), text)
    return replace(seat, status="sitting_out", waiting=True)


def _stop_waiting(log: Log, seat: Seat) -> Seat:
    text = tr("A place is free, so {name} is in for the next round.", name=seat.in_text)
    log.say(SeatChanged(seat.number, status="in", waiting=False), text)
    return replace(seat, status="in", waiting=False)
