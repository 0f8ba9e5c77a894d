"""Two packs and two jokers, played for the house's chips, under names that other games have too.

Each player bets, and then may `draw`, `pass` any cards to the pile, or lay a run. When the deck is
empty, the pile is shuffled in while the hands stay hidden.
"""

from typing import Annotated, Literal

from croupier_engine import (
    JOKER,
    PACK,
    Action,
    Cards,
    CardState,
    CardView,
    Detail,
    Game,
    Input,
    Move,
    Options,
    Place,
    hand_of,
    illegal,
    replace,
    value_of,
)


class State(CardState, frozen=True):
    queue: tuple[int, ...]
    have_bet: tuple[int, ...] = ()


class Stake(Move, frozen=True):
    """Bet against the house"""

    action = "bet"
    amount: Annotated[Literal["one chip", "two chips"], "How much."]


class DrawCard(Move, frozen=True):
    """Draw some cards"""

    action = "draw"
    count: Annotated[int, "How many."]


class PassCard(Move, frozen=True):
    """Throw cards away"""

    action = "pass"
    cards: Annotated[Cards, "Which, if any."]


class Run(Move, frozen=True):
    """Lay two cards whose values are one apart"""

    action = "play"
    cards: Annotated[Cards, "Which."]

    def check(self, offer):
        if not is_run(*self.cards):
            raise illegal("cards", "Send two cards whose values are one apart.", "That is no run.")


class Folded(Detail, frozen=True):
    """Cards were thrown away."""

    seat: Annotated[int, "By whom."]
    count: Annotated[int, "How many."]
    why: Annotated[int | None, "Never sent. In poker it is a text."] = None


def is_run(first, second):
    return JOKER in (first, second) or abs(value_of(first) - value_of(second)) == 1


def start(play, chips):
    return State(tuple(chips) * 4).deal(play, chips, 5).move(play, "deck", "pile", 80)


def offers(rules, state):
    seat = state.queue[0]
    hand, own = state.hand(seat), {"seat": seat, "private": True}
    if seat not in state.have_bet:
        return [
            Action(
                action="bet",
                seat=seat,
                prompt="Bet",
                inputs=[Input.choice("amount", ["one chip", "two chips"])],
            )
        ]
    has_run = any(is_run(card, other) for at, card in enumerate(hand) for other in hand[:at])
    return [
        Action(action="draw", prompt="Draw", inputs=[Input.number("count", 1, 6)], **own),
        Action(action="pass", prompt="Throw away", inputs=[Input.cards("cards", hand, 0, 3)], **own),
        *[Action(action="play", prompt="Lay a run", inputs=[Input.cards("cards", hand, 2)], **own)][:has_run],
    ]


def apply(play, state, offer, move):
    seat = offer.seat
    match move:
        case Stake():
            play.take(seat, 1 + (move.amount == "two chips"))
            return replace(state, have_bet=(*state.have_bet, seat))
        case DrawCard():
            if len(state.cards("deck")) < move.count:
                state = state.reshuffle(play, "pile")
            state = state.deal(play, [seat], move.count)
        case PassCard():
            play.say(Folded(seat, len(move.cards)), "Cards are thrown away.")
            state = state.move(play, hand_of(seat), "pile", move.cards)
        case Run():
            play.pay(seat, 3)
            state = state.move(play, hand_of(seat), "pile", move.cards)
    if len(state.queue) == 1:
        play.end("showdown", "all have had four turns")
    return replace(state, queue=state.queue[1:])


RUNS = Game(
    id="runs",
    title="Runs",
    summary="The house pays for each run.",
    rules_type=Options,
    state_type=State,
    view_type=CardView,
    moves=(Stake, DrawCard, PassCard, Run),
    events=(Folded,),
    endings={"showdown": "all have had four turns"},
    places={"pile": Place("Pile")},
    player_counts=lambda rules: range(1, 5),
    pack=lambda rules: (*PACK * 2, JOKER, JOKER),
    needs_chips=True,
    start=start,
    offers=offers,
    apply=apply,
)
