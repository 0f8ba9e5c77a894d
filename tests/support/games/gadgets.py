"""A game that uses every part of the kit, and names its shapes as awkwardly as it can.

Players show their two cards, one at a time and in turn. At any time anyone may hum, which does nothing, make
a wish, or knock. After a knock anyone may ring, until the timer runs out.
"""

import dataclasses
from typing import Annotated, Literal

from croupier_engine import (
    Action,
    Between,
    Card,
    Dealer,
    Detail,
    Game,
    Input,
    Lying,
    Move,
    Options,
    Reaction,
    Shape,
    Upgrade,
    hand_of,
    invalid,
    replace,
)


class Question(Shape, frozen=True):
    """Named like a shape of a released game."""

    words: Annotated[str, "What is asked.", Between(1, 20)]
    tone: Annotated[Literal["kind", "rude"], "How."] = "kind"


class Limits(Options, frozen=True):
    """Options inside options."""

    low: Annotated[int, "The least wish.", Between(1, 9)] = 1
    high: Annotated[int, "The greatest wish.", Between(1, 9)] = 5

    def check(self):
        if self.low > self.high:
            raise invalid("low", "`low` must not be above `high`.")


class Rules(Options, frozen=True):
    """House rules for Gadgets."""

    bell_seconds: Annotated[int, "How long the bell may be rung.", Between(1, 60)] = 3
    lucky: Annotated[tuple[Annotated[int, Between(1, 13)], ...], "A list.", Between(0, 3)] = (7,)
    opener: Annotated[Question, "A struct."] = Question("Why?")
    questions: Annotated[tuple[Question, ...], "A list of structs.", Between(0, 4)] = ()
    limits: Annotated[Limits, "Inner options."] = Limits()


class State(Shape, frozen=True):
    deck: tuple[str, ...]
    hands: dict[int, tuple[str, ...]]
    queue: tuple[int, ...]
    pins: dict[int, int]
    shown: tuple[str, ...] = ()
    hums: int = 0
    rung: tuple[int, ...] | None = None  # None while the bell is away


class View(Shape, frozen=True):
    """A round of Gadgets."""

    shown: Annotated[tuple[str, ...], "The cards on the shelf."]
    hums: Annotated[int, "How often anyone has hummed."]
    rung: Annotated[tuple[int, ...] | None, "Who has rung, while the bell is out."] = None


class Pin(Shape, frozen=True):
    """A secret that is no card."""

    pin: Annotated[int, "The seat's own number."]


class ShowCard(Move, frozen=True):
    """Show a card"""

    action = "show_card"
    card: Annotated[Card, "Which."]


class GetTable(Move, frozen=True):
    """Hum, under the name of one of the core's operations"""

    action = "hum"


class Knock(Move, frozen=True):
    """Knock"""

    action = "knock"


class Ring(Move, frozen=True):
    """Ring"""

    action = "ring"


class Wish(Move, frozen=True):
    """Wish"""

    action = "wish"
    to: Annotated[int, "For whom."]
    times: Annotated[int, "How often."]
    what: Annotated[str, "What."]


class Problem(Detail, frozen=True):
    """A wish, under the name of one of the core's schemas."""

    what: Annotated[str, "What was wished."]


def start(play, chips):
    deck, hands = play.shuffle(), {}
    for seat in chips:
        hands[seat], deck = deck[:2], deck[2:]
        play.move("deck", hand_of(seat), "Two cards are dealt.", down=2)
    return State(deck, hands, tuple(chips) * 2, {seat: 987_650 + seat for seat in chips})


def offers(rules, state):
    seat, everyone = state.queue[0], dict.fromkeys(state.queue)
    wish = [
        Input.seat("to", everyone),
        Input.number("times", rules.limits.low, rules.limits.high),
        Input.text("what", 12, ["Luck"]),
    ]
    bell = [Action(action="knock", prompt="Knock", optional=True)]
    if state.rung is not None:
        waiting = (other for other in everyone if other not in state.rung)
        bell = [Action(action="ring", seat=other, prompt="Ring", optional=True) for other in waiting]
    return [
        Action(action="hum", prompt="Hum", optional=True),
        Action(action="wish", prompt="Wish", inputs=wish, optional=True),
        *bell,
        # Not marked private, which the table must see for itself.
        Action(
            action="show_card", seat=seat, prompt="Show", inputs=[Input.choice("card", state.hands[seat])]
        ),
    ]


def apply(play, state, offer, move):
    match move:
        case GetTable():
            return replace(state, hums=state.hums + 1)
        case Wish():
            play.say(Problem(move.what), "A wish is made.")
            return state
        case Knock():
            play.set_timer(play.rules.bell_seconds)
            return replace(state, rung=())
        case Ring():
            return replace(state, rung=(*state.rung, offer.seat))
    play.move(hand_of(offer.seat), "shelf", "A card is shown.", up=[move.card])
    kept = tuple(card for card in state.hands[offer.seat] if card != move.card)
    state = replace(state, hands=state.hands | {offer.seat: kept}, shown=(*state.shown, move.card))
    return going_on(play, state, state.queue[1:])


def going_on(play, state, queue):
    if not queue:
        play.end("shelf_full", "every card is shown")
    return replace(state, queue=queue)


def whereabouts(state, dealer):
    hands = [Lying(hand_of(seat), cards, seat) for seat, cards in state.hands.items()]
    return [Lying("deck", state.deck, "nobody"), Lying("shelf", state.shown), *hands]


def react(sight):
    return Reaction(Ring(), 1 + sight.luck) if any(it.action == "ring" for it in sight.actions) else None


GADGETS = Game(
    id="gadgets",
    title="Gadgets",
    store_title="Gadgets",
    summary="Every part of the kit.",
    schema_prefix="",  # as if copied from a released game
    rules_type=Rules,
    state_type=State,
    view_type=View,
    private_type=Pin,
    moves=(ShowCard, GetTable, Knock, Ring, Wish),
    events=(Problem,),
    endings={"shelf_full": "every card is on the shelf"},
    places={"shelf": "where shown cards go"},
    dealer=Dealer.MOVES_LEFT,
    player_counts=lambda rules: range(2, 5),
    start=start,
    offers=offers,
    apply=apply,
    leave=lambda play, state, seat: going_on(play, state, tuple(it for it in state.queue if it != seat)),
    time_up=lambda play, state: replace(state, rung=None),
    view=lambda rules, state, playing: View(state.shown, state.hums, state.rung),
    private_cards=lambda state, dealer, seat: state.hands.get(seat, ()),
    private_view=lambda state, seat: Pin(state.pins[seat]) if seat in state.pins else None,
    whereabouts=whereabouts,
    bot=lambda sight: ShowCard(sight.cards[0]),
    react=react,
)


def changed(**parts):
    return dataclasses.replace(GADGETS, **parts)


# Its next version counts in hundreds, so that an upgrade which ran twice, or never, would show.
IN_HUNDREDS = Upgrade(
    rules=lambda rules: rules | {"bell_seconds": rules["bell_seconds"] + 10},
    state=lambda state: state | {"hums": 100 * state.get("hums", 0)},
)
NEXT_VERSION = changed(upgrades=[IN_HUNDREDS])


class Begin(Move, frozen=True):
    action = "start"


SECOND_START = changed(id="widgets", moves=(Begin,))
NO_ENDINGS = changed(endings={})
