"""A whole fourth game, and a server that has it: each player draws, and the lowest card drinks."""

from typing import Annotated

from croupier.cli import main
from croupier_engine import (
    Action,
    Between,
    Dealer,
    Detail,
    Game,
    Move,
    Options,
    Shape,
    hand_of,
    register,
    replace,
    suit_of,
    value_of,
)


class Rules(Options, frozen=True):
    """House rules for High Card."""

    penalty: Annotated[int, "What the lowest card drinks.", Between(1, 9)] = 2


class State(Shape, frozen=True):
    deck: tuple[str, ...]
    to_draw: tuple[int, ...]
    drawn: tuple[tuple[str, int], ...] = ()


class View(Shape, frozen=True):
    """A round of High Card."""

    drawn: Annotated[list[str], "The cards drawn so far."]


class DrawCard(Move, frozen=True):
    """Draw a card

    For the seat whose turn it is.
    """

    action = "draw"


class CameLast(Detail, frozen=True):
    """The lowest card was found."""

    seat: Annotated[int, "Who drew it."]


def draw(play, state, offer, move):
    card = state.deck[0]
    play.move("deck", hand_of(offer.seat), f"{play.names[offer.seat]} draws {card}.", up=[card])
    return settle(play, State(state.deck[1:], state.to_draw[1:], (*state.drawn, (card, offer.seat))))


def leave(play, state, seat):
    return settle(play, replace(state, to_draw=tuple(other for other in state.to_draw if other != seat)))


def settle(play, state):
    if not state.to_draw:
        for _, seat in sorted(state.drawn, key=lambda drawn: (value_of(drawn[0]), suit_of(drawn[0])))[:1]:
            play.say(CameLast(seat), f"{play.names[seat]} is lowest.")
            play.drink(seat, play.rules.penalty)
        play.end("all_drawn", "everyone has drawn")
    return state


HIGH_CARD = Game(
    id="high_card",
    title="High Card",
    store_title="High Card",
    summary="Each player draws a card, and the lowest drinks.",
    rules_type=Rules,
    state_type=State,
    view_type=View,
    moves=(DrawCard,),
    events=(CameLast,),
    endings={"all_drawn": "everyone has drawn"},
    dealer=Dealer.MOVES_LEFT,
    player_counts=lambda rules: range(2, 21),
    start=lambda play, players: State(play.shuffle(), tuple(players)),
    offers=lambda rules, state: [Action(action="draw", seat=state.to_draw[0], prompt="Draw a card")],
    apply=draw,
    leave=leave,
    view=lambda rules, state, playing: View([card for card, _ in state.drawn]),
    bot=lambda sight: DrawCard(),
)

if __name__ == "__main__":
    register(HIGH_CARD)
    main()
