"""The moves that a game offers, and the `turn` ids that identify each offer for as long as it stands."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from croupier_engine.language.translator import current_translator, tr
from croupier_engine.moves import Action, Move
from croupier_engine.table.state.model import Round, Table, game_of
from croupier_engine.table.state.requests import CORE_MOVES, Undo

_CORE = {move.action: move for move in CORE_MOVES}
_CACHE: dict[str, tuple[Round, object, object, Sequence[Action]]] = {}  # by table
_MOST_CACHED = 256


def offered(table: Table) -> Sequence[Action]:
    """Every offer to every seat. Moves that the table waits for come first, then optional ones."""
    current = table.playing
    if not current:
        return ()
    # A move, its views and the next move all ask about the same round, so a table's latest answer is cached.
    traits = current_translator().traits
    known_round, known_seats, known_traits, offers = _CACHE.get(table.id) or (None, None, None, ())
    if not (known_round is current and known_seats is table.seats and known_traits == traits):
        if len(_CACHE) >= _MOST_CACHED:
            _CACHE.clear()
        offers = _compute_offers(table, current)
        _CACHE[table.id] = current, table.seats, traits, offers
    return offers


def _compute_offers(table: Table, current: Round) -> Sequence[Action]:
    offers = game_of(current).offers(current.rules, current.state)
    if back := current.takeback:
        offers = [*offers, Action(action=Undo.action, seat=back.seat, prompt=tr("Undo"), optional=True)]
    for offer in offers:
        if offer.optional is not None or offer.interrupts is not None:
            offers = list(map(_with_plain_flags, offers))
            return [*awaited(offers), *_optional_by_seat(table, current, offers)]
    return offers


def _with_plain_flags(offer: Action) -> Action:
    """False is never sent, and a move that interrupts is optional."""
    if offer.optional and offer.interrupts is not False:
        return offer
    return replace(
        offer, optional=offer.optional or offer.interrupts or None, interrupts=offer.interrupts or None
    )


def move_of(table: Table, offer: Action) -> type[Move]:
    return _CORE.get(offer.action) or game_of(table).move_called(offer.action)


def awaited(offers: Iterable[Action]) -> list[Action]:
    """The offers that the table waits for, as opposed to optional ones."""
    return [offer for offer in offers if not offer.optional]


def _optional_by_seat(table: Table, current: Round, offers: Iterable[Action]) -> Iterator[Action]:
    """The optional offers. One that names no seat is copied for every player in the round."""
    players = [seat.number for seat in table.present if current.includes(seat.number)]
    for offer in offers:
        if offer.optional:
            yield from (replace(offer, seat=seat) for seat in players if offer.seat in (None, seat))


def key_of(offer: Action) -> str:
    return f"{offer.seat} {offer.action}"


def turn_of(current: Round, offer: Action) -> str:
    """Builds an offer's `turn` id from the event after which it was first made, its seat and its move."""
    if offer.action == Undo.action:
        return f"{current.changed_after:x}.u"
    since = current.standing.get(key_of(offer), current.changed_after)
    game = game_of(current)
    seat = "" if offer.seat is None else offer.seat
    return f"{since:x}.{seat}.{game.moves.index(game.move_called(offer.action))}"


def still_standing(current: Round, before: Sequence[Action], answered: Action | None) -> dict[str, int]:
    """The offers that keep their `turn` id after a move, if the game makes them again."""
    keys = [key_of(offer) for offer in before if not (answered and is_ended_by(offer, answered))]
    return {key: current.standing.get(key, current.changed_after) for key in keys}


def is_ended_by(offer: Action, answered: Action) -> bool:
    """An awaited move ends the awaited offers of its seat, and every challenge, which was to the move before.

    A challenge ends all offers, and any other optional move ends only its own.
    """
    if answered.interrupts:
        return True
    if answered.optional:
        return (offer.seat, offer.action) == (answered.seat, answered.action)
    return bool(offer.interrupts) if offer.optional else offer.seat == answered.seat
