"""A game that `say` has never heard of, with no catalogues, and with an input of every kind.

The first player bids. Anyone may toast, point or pour. The second holds two secret cards, and may shed
one, or claim them if they are a pair. With `secret_turn`, the table waits for that instead of the bid.
"""

from typing import Annotated

from msgspec.structs import replace

from croupier_engine import (
    Action,
    Card,
    Dealer,
    Game,
    Gift,
    Input,
    Move,
    Options,
    Shape,
    Words,
    rank_of,
)

PARLOUR = "parlour"
DARES = ("yes", "no", "fold", "sing_a_song", "Ça va?", "A dare that is far too long to fit on any button")


class Rules(Options, frozen=True):
    """House rules for Parlour."""

    secret_turn: Annotated[bool, "Whether the second player must move."] = False
    dare: Annotated[bool, "Whether the first player picks a dare, and does not bid."] = False


class State(Shape, frozen=True):
    players: tuple[int, ...]
    cards: tuple[str, ...]
    made: str = ""


class View(Shape, frozen=True):
    """A round of Parlour."""

    made: Annotated[str, "The latest move, and its values."]


class Bid(Move, frozen=True):
    """Bid"""

    action = "bid"
    tricks: Annotated[int, "How many."]


class Dare(Move, frozen=True):
    """Pick a dare"""

    action = "take_dare"
    dare: Annotated[str, "Which."]


class Toast(Move, frozen=True):
    """Make a toast"""

    action = "toast"
    words = Words("propose")
    line: Annotated[str, "The toast."]


class Finger(Move, frozen=True):
    """Point at someone"""

    action = "finger"
    at: Annotated[int, "Whom."]


class Pour(Move, frozen=True):
    """Pour for others"""

    action = "pour"
    glasses: Annotated[tuple[Gift, ...], "For whom."]


class Shed(Move, frozen=True):
    """Shed a card"""

    action = "shed"
    card: Annotated[Card, "Which."]


class Twins(Move, frozen=True):
    """Claim a pair"""

    action = "twins"


def offers(rules, state):
    first, second = state.players[:2]
    bid = Action(action="bid", seat=first, prompt="Bid", inputs=[Input.number("tricks", -3, 500)])
    dare = Action(action="take_dare", seat=first, prompt="Dare?", inputs=[Input.choice("dare", DARES)])
    secret = {"seat": second, "optional": not rules.secret_turn or None, "private": True}
    shed = Action(action="shed", prompt="Shed", inputs=[Input.choice("card", state.cards)], **secret)
    is_pair = len(set(map(rank_of, state.cards))) == 1
    return [
        *([] if rules.secret_turn else [dare if rules.dare else bid]),
        *([shed, Action(action="twins", prompt="Twins", **secret)] if is_pair else [shed]),
        Action(action="toast", prompt="Toast", optional=True, inputs=[Input.text("line", 60)]),
        Action(action="finger", prompt="Point", optional=True, inputs=[Input.seat("at", state.players)]),
        Action(
            action="pour", prompt="Pour", optional=True, inputs=[Input.split("glasses", state.players, 20)]
        ),
    ]


def apply(play, state, offer, move):
    return replace(
        state, made=" ".join([move.action, *(str(getattr(move, it.field)) for it in offer.inputs)])
    )


GAME = Game(
    id=PARLOUR,
    title="Parlour",
    store_title="Parlour",
    summary="Nothing comes of any move.",
    rules_type=Rules,
    state_type=State,
    view_type=View,
    moves=(Bid, Dare, Toast, Finger, Pour, Shed, Twins),
    endings={},
    dealer=Dealer.HOUSE,
    player_counts=lambda rules: range(2, 21),
    start=lambda play, players: State(tuple(players), play.shuffle()[:2]),
    offers=offers,
    apply=apply,
    leave=lambda play, state, seat: state,
    view=lambda rules, state, playing: View(state.made),
    private_cards=lambda state, dealer, seat: state.cards if seat == state.players[1] else (),
    bot=lambda sight: Bid(0),
)
