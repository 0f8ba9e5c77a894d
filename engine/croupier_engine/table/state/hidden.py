"""What one seat knows that the others do not."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from croupier_engine.cards.places import Lying, hand_of
from croupier_engine.game import PokerGame
from croupier_engine.hooks import Sight
from croupier_engine.moves import Action
from croupier_engine.shapes import Shape
from croupier_engine.table.state.model import Round, Table, game_of
from croupier_engine.table.state.offers import offered


class Secrets(Struct, frozen=True):
    cards: tuple[str, ...] = ()
    view: Shape | None = None
    hand_name: str | None = None


def secrets_of(table: Table, seat: int) -> Secrets:
    """The secrets that the seat's current holder may see. There are none while its cards are withheld."""
    return dealt_to(table, seat) if may_look(table, seat) else Secrets()


def may_look(table: Table, seat: int) -> bool:
    """Whether the seat's current holder is shown the cards that lie where only that seat sees them."""
    current = table.playing
    return current is not None and seat not in current.left and not is_withheld(table, seat)


def is_withheld(table: Table, seat: int | None) -> bool:
    return table.playing is not None and seat in table.playing.withheld


def dealt_to(table: Table, seat: int) -> Secrets:
    """The seat's secrets, whether or not they are withheld from its current holder."""
    current = table.playing
    if not current or seat in current.left:
        return Secrets()
    game, state = game_of(current), current.state
    return Secrets(
        game.cards_of(state, current.dealer, seat),
        game.private_view(state, seat),
        game.hand_name(state, seat) if isinstance(game, PokerGame) else None,
    )


def has_secrets(table: Table, seat: int) -> bool:
    secrets = dealt_to(table, seat)
    has_private_offer = any(offer.private and offer.seat == seat for offer in offered(table))
    return bool(secrets.cards) or secrets.view is not None or has_private_offer


def is_private(current: Round, offer: Action) -> bool:
    """Whether an offer is secret. One that lists the seat's private cards is, even if not marked so."""
    choices = [choice for it in offer.inputs for choice in it.choices or ()]
    if offer.private or offer.seat is None or not choices:
        return bool(offer.private)
    cards = game_of(current).cards_of(current.state, current.dealer, offer.seat)
    return not set(cards).isdisjoint(choices)


def lying_in(current: Round) -> list[Lying]:
    """Where the cards are. Of a game that does not say, only the seats' private cards are known."""
    game, state, dealer = game_of(current), current.state, current.dealer
    if (lying := game.lying(state, dealer)) is not None:
        return list(lying)
    return [
        Lying(hand_of(it.seat), game.cards_of(state, dealer, it.seat), it.seat) for it in current.openings
    ]


def face_down_in(current: Round) -> list[str]:
    return [card for it in lying_in(current) if it.seen_by != "everyone" for card in it.cards]


def sight_of(current: Round, seat: int, offers: Sequence[Action], luck: float) -> Sight[Any, Any]:
    """Collects what a bot in that seat may know."""
    game = game_of(current)
    return Sight(
        rules=current.rules,
        view=game.public_view(current.rules, current.state, True),
        seat=seat,
        cards=game.cards_of(current.state, current.dealer, seat),
        actions=offers,
        luck=luck,
        private_view=game.private_view(current.state, seat),
    )
