"""Who may do what now. Listing a move and accepting it both go through `open_to`."""

from collections.abc import Sequence

from msgspec.structs import replace

from croupier_engine.language.translator import joined, player_name, tr, trn
from croupier_engine.language.words import listed
from croupier_engine.moves import Action, Move
from croupier_engine.refusal import Refusal, invalid
from croupier_engine.table.rounds import runner, takebacks
from croupier_engine.table.rounds.values import check_stack
from croupier_engine.table.seats import idle_players
from croupier_engine.table.state.callers import (
    HOST,
    Caller,
    as_seat,
    forbidden,
    require_control,
    require_host,
    require_organiser,
)
from croupier_engine.table.state.hidden import is_private
from croupier_engine.table.state.log import Log
from croupier_engine.table.state.model import Round, Table
from croupier_engine.table.state.offers import awaited, offered, turn_of
from croupier_engine.table.state.requests import AbandonRound, StartRound, Undo
from croupier_engine.table.turns import starting


def open_to(table: Table, caller: Caller, offers: Sequence[Action]) -> list[Action]:
    """Filters a round's offers down to those that the caller may answer."""
    current, seat = table.playing, caller.seat
    if current and current.withheld:
        offers = [it for it in offers if not (it.seat in current.withheld and is_private(current, it))]
    if caller == HOST:
        return [offer for offer in offers if offer.seat is None or table.seat(offer.seat).hosted]
    if not current or seat is None:
        return []
    return [it for it in offers if it.seat == seat or (it.seat is None and _may_deal(table, current, seat))]


def _may_deal(table: Table, current: Round, seat: int) -> bool:
    by_right = current.includes(seat) if current.dealer is None else seat == current.dealer
    return by_right or table.settings.shared_control


def start_offer(table: Table) -> Action:
    return Action(action=StartRound.action, prompt=tr("Start a round"), turn=f"r{table.rounds + 1}")


def waiting_for(table: Table, offers: Sequence[Action]) -> list[int]:
    dealer = table.round.dealer if table.round else None
    seats = [dealer if offer.seat is None else offer.seat for offer in offers if not offer.optional]
    return [seat for seat in dict.fromkeys(seats) if seat is not None]


def act(log: Log, table: Table, caller: Caller, move: Move, fresh_seed: bytes) -> Table:
    actor = as_seat(table, caller, move.seat, move.external_id)
    if isinstance(move, StartRound | AbandonRound):
        _check_control(table, caller, move)
    current, offers = table.playing, offered(table)
    # No refusal may tell whether another seat has a private offer.
    known = [offer for offer in offers if not offer.private or open_to(table, actor, [offer])]
    fresh = fresh_offers(table, move, known)

    if isinstance(move, StartRound):
        if current:
            detail = "A round is being played. Finish it or abandon it first."
            raise Refusal("action_not_available", detail, text=tr("A round is already being played."))
        return starting.start(log, table, move, fresh_seed)
    if not current:
        raise _not_offered(table, actor, move.action, offers)
    if isinstance(move, AbandonRound):
        _check_no_wager(table, current, actor)
        return runner.abandon(log, table, current)
    if not any(offer.action == move.action for offer in fresh):
        raise unavailable(table, actor, move.action, known, offers)
    offer = _offer_for(table, actor, move, fresh)
    if isinstance(move, Undo):
        return takebacks.undo(log, table, current)
    mover = actor.seat if offer.seat is None else offer.seat
    moved = runner.make_move(log, idle_players.after_move(table, mover), current, offers, offer, move)
    return takebacks.record_move(log, table, moved, mover, move.action)


def _check_control(table: Table, caller: Caller, move: StartRound | AbandonRound) -> None:
    require_control(table, caller, f"{move.action} a round")
    if isinstance(move, StartRound) and (move.dealer is not None or move.house_deals):
        require_organiser(table, caller, "send dealer or house_deals")
    if isinstance(move, StartRound) and move.stack is not None:
        require_host(caller, "send a stack")
        if not table.settings.test:
            raise invalid("stack", "A stack needs a table that was created with the setting `test`.")
        check_stack(table, move.stack)


def _check_no_wager(table: Table, current: Round, actor: Caller) -> None:
    """Abandoning returns wagers, so a seat that has one must not use it to escape a losing hand."""
    if actor.seat is None or not table.wagering:
        return
    if actor.seat in table.wagering:
        detail = "A seat with a wager in this round may not abandon it. The host may, naming no seat."
        raise forbidden(detail, tr("You have chips in this round, so you cannot abandon it."))
    if table.seat(actor.seat).queued_at > current.first_seq:  # it may be a player's second seat
        raise forbidden("A seat that sat down during this round may not abandon it while it has wagers.")


def fresh_offers(table: Table, move: Move, offers: Sequence[Action]) -> Sequence[Action]:
    """Refuses a stale `if_version` or `if_turn`, and returns the offers that the move could answer.

    An `if_turn` narrows them to the seat that has that turn.
    """
    table.check_version(move.if_version)
    if move.if_turn is None:
        return offers
    if not (current := table.playing):
        if move.if_turn == start_offer(table).turn:
            return offers
    elif named := next((offer for offer in offers if turn_of(current, offer) == move.if_turn), None):
        return [offer for offer in offers if offer.seat == named.seat]
    raise Refusal("stale_turn", "That offer has gone. Read the table and decide again.")


def _offer_for(table: Table, actor: Caller, move: Move, offers: Sequence[Action]) -> Action:
    mine = open_to(table, actor, [offer for offer in offers if offer.action == move.action])
    if not mine:
        raise out_of_turn(table, actor, move.action, offers)
    if len(mine) > 1:
        seats = listed(offer.seat for offer in mine)
        raise invalid("seat", f"Seats {seats} can each {move.action} now. Say which with `seat`.")
    return mine[0]


def for_caller(offer: Action, caller: Caller) -> Action:
    """The dealer's move is listed under the seat that is looking, so that the host can send it back."""
    return replace(offer, seat=caller.seat) if offer.seat is None else offer


def unavailable(
    table: Table, actor: Caller, action: str, known: Sequence[Action], everyones: Sequence[Action]
) -> Refusal:
    """Refuses a move that is not among the `known` offers, without revealing others' private offers."""
    if len(awaited(known)) < len(awaited(everyones)) and not awaited(open_to(table, actor, known)):
        return out_of_turn(table, actor, action, known)
    return _not_offered(table, actor, action, known)


def _not_offered(table: Table, actor: Caller, action: str, offers: Sequence[Action]) -> Refusal:
    if not (current := table.playing):
        detail = "No round is being played. Start one first."
        return Refusal("action_not_available", detail, text=tr("No round is being played."))
    detail = f"Nobody can {action} now. {_waiting_detail(table, offers)}".strip()
    return Refusal("action_not_available", detail, text=_what_is_possible(table, current, actor, offers))


def _what_is_possible(table: Table, current: Round, actor: Caller, offers: Sequence[Action]) -> str:
    """Tells a player what they can do, or who is awaited. It may be public, so it omits private offers."""
    if helps := [
        it.help for it in awaited(offers) if it.help and it.seat is not None and it.seat == actor.seat
    ]:
        return helps[0]
    public = [offer for offer in offers if not is_private(current, offer)]
    mine = open_to(table, actor, public)
    names = [player_name(seat) for seat in waiting_for(table, public) if seat != actor.seat]
    if names and (actor == HOST or not awaited(mine)):
        return tr("That cannot be done now, as the table is waiting for {names}.", names=names)
    if instead := awaited(mine) or ([] if awaited(offers) else mine):
        prompts = dict.fromkeys(tr("“{prompt}”", prompt=offer.prompt) for offer in instead)
        return tr("That cannot be done now, but you can choose {moves}.", moves=joined(prompts, "or"))
    if (current.timer_ends_at is not None or current.window) and not awaited(offers):
        return tr("That cannot be done now, as the table is waiting for its timer.")
    return tr("That cannot be done just now.")


def out_of_turn(table: Table, actor: Caller, action: str, offers: Sequence[Action]) -> Refusal:
    whose = "no hosted seat's" if actor == HOST else "not this seat's"
    names = [player_name(seat) for seat in waiting_for(table, offers) if seat != actor.seat]
    text = tr("It is not your turn.")
    if names:
        text = trn("It is {names}'s turn.", "The table is waiting for {names}.", len(names), names=names)
    detail = f"It is {whose} turn to {action}. {_waiting_detail(table, offers)}".strip()
    hosted = (table.seat(seat).hosted for seat in waiting_for(table, offered(table)))
    if actor == HOST and not awaited(offers) and any(hosted):
        detail = "The table waits for a private move. To say one, name its seat with `seat` or `external_id`."
    return Refusal("not_your_turn", detail, text=text)


def _waiting_detail(table: Table, offers: Sequence[Action]) -> str:
    if not (actions := dict.fromkeys(offer.action for offer in awaited(offers))):
        return ""
    seats = [f"seat {seat}" for seat in waiting_for(table, offers)] or ["any player"]
    return f"The table waits for {listed(seats)} to {listed(actions, 'or')}."
