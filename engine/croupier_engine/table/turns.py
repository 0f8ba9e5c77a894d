"""Who may do what now. Listing a move and accepting it both go through `actions`."""

from collections.abc import Sequence

from msgspec.structs import replace

from croupier_engine.moves import DEALING, Action, Move
from croupier_engine.refusal import Refusal, invalid
from croupier_engine.table import rounds
from croupier_engine.table.callers import HOST, Caller, as_seat, in_control, require_control, require_host
from croupier_engine.table.lineup import can_start
from croupier_engine.table.log import Log
from croupier_engine.table.model import Round, Table
from croupier_engine.table.requests import AbandonRound, StartRound
from croupier_engine.words import listed


def actions(table: Table, caller: Caller, offers: Sequence[Action]) -> list[Action]:
    current = table.playing
    if not current:
        startable = in_control(table, caller) and can_start(table)
        return [Action(action="start", seat=caller.seat, prompt="Start a round")] if startable else []
    if caller == HOST:
        return [offer for offer in offers if offer.seat is None or table.seat(offer.seat).hosted]
    if caller.seat is None:
        return []
    return [
        replace(offer, seat=caller.seat) if offer.seat is None else offer
        for offer in offers
        if offer.seat == caller.seat or (offer.seat is None and _may_deal(table, current, caller.seat))
    ]


def _may_deal(table: Table, current: Round, seat: int) -> bool:
    by_right = current.includes(seat) if current.dealer is None else seat == current.dealer
    return by_right or table.settings.shared_control


def waiting_for(table: Table, offers: Sequence[Action]) -> list[int]:
    dealer = table.round.dealer if table.round else None
    seats = dict.fromkeys(dealer if offer.seat is None else offer.seat for offer in offers)
    return [seat for seat in seats if seat is not None]


def act(log: Log, table: Table, caller: Caller, move: Move, fresh_seed: bytes) -> Table:
    actor = as_seat(table, caller, move.seat)
    if isinstance(move, StartRound | AbandonRound):
        require_control(table, caller, f"{move.action} a round")
    if isinstance(move, StartRound) and (
        move.dealer is not None or move.house_deals or move.stack is not None
    ):
        require_host(caller, "send dealer, house_deals or stack")
        if move.stack is not None and not table.settings.test:
            raise invalid("stack", "A stack needs a table that was created with the setting `test`.")
    if move.if_version not in (None, table.version):
        raise Refusal(
            "stale_version", f"The table is now at version {table.version}. Read it and decide again."
        )

    current = table.playing
    if isinstance(move, StartRound):
        if current:
            raise Refusal("action_not_available", "A round is being played. Finish it or abandon it first.")
        return rounds.start(log, table, move, fresh_seed)
    if not current:
        raise Refusal("action_not_available", "No round is being played. Start one first.")
    if isinstance(move, AbandonRound):
        return rounds.abandon(log, table, current)
    offers = rounds.offers(table)
    return rounds.make_move(log, table, current, offers, _offer_for(table, actor, move, offers), move)


def _offer_for(table: Table, actor: Caller, move: Move, offers: Sequence[Action]) -> Action:
    matching = [offer for offer in offers if offer.action == move.action]
    if not matching:
        raise Refusal("action_not_available", f"Nobody can {move.action} now. {_awaited(table, offers)}")
    mine = actions(table, actor, matching)
    if not mine:
        whose = "no hosted seat's" if actor == HOST else "not this seat's"
        raise Refusal("not_your_turn", f"It is {whose} turn to {move.action}. {_awaited(table, offers)}")
    if len(mine) > 1:
        seats = listed(offer.seat for offer in mine)
        raise invalid("seat", f"Seats {seats} can each {move.action} now. Say which with `seat`.")
    return matching[0] if move.action in DEALING else mine[0]


def _awaited(table: Table, offers: Sequence[Action]) -> str:
    seats = [f"seat {seat}" for seat in waiting_for(table, offers)] or ["any player"]
    return f"The table waits for {listed(seats)} to {listed(dict.fromkeys(o.action for o in offers), 'or')}."
