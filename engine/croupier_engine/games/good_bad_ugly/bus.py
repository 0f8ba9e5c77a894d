"""Phase 3: whoever holds the most cards guesses along a row, starting again at each miss."""

from typing import Annotated

from msgspec.structs import replace

from croupier_engine.cards import value_of
from croupier_engine.events import Detail
from croupier_engine.games.good_bad_ugly import piles
from croupier_engine.games.good_bad_ugly.questions import HIGHER_OR_LOWER, judge, truth
from croupier_engine.games.good_bad_ugly.state import Holding, Ride, Rules, State
from croupier_engine.play import Play, hand_of
from croupier_engine.words import counted, face, listed


class BusBoarded(Detail, frozen=True):
    """The rider of the bus was decided."""

    seat: Annotated[int, "Who rides."]
    cards_held: Annotated[int, "How many cards that seat ended the piles with."]


def board(play: Play[Rules], state: State) -> State:
    most = max(len(hand.cards) for hand in state.hands)
    tied = [hand.seat for hand in state.hands if len(hand.cards) == most]
    _gather(play, state)
    rider, draws = _draw_off(play, tied)
    play.say(BusBoarded(rider, most), f"{play.names[rider]} rides the bus, with {counted(most, 'cards')}.")

    deck, length = play.shuffle(), play.rules.bus_length
    play.move("deck", "bus", f"The bus starts at {face(deck[0])}.", up=deck[:1])
    play.move("deck", "bus", f"It has {counted(length, 'cards')} face down.", down=length)
    return State(
        hands=tuple(Holding(hand.seat, ()) for hand in state.hands),
        deck=deck[1 + length :],
        phase="bus",
        ride=Ride(rider, up=deck[:1], down=deck[1 : 1 + length], draws=draws),
    )


def _gather(play: Play[Rules], state: State) -> None:
    for hand in state.hands:
        if hand.cards:
            text = f"{play.names[hand.seat]} hands in {counted(len(hand.cards), 'cards')}."
            play.move(hand_of(hand.seat), "deck", text, up=hand.cards)
    for pile in piles.PILES:
        play.move(f"{pile}_pile", "deck", f"The {pile} pile is gathered.", up=piles.turned(state, pile))
    if state.discards:
        play.move("discards", "deck", "The cards that were out of play come back.", up=state.discards)


def _draw_off(play: Play[Rules], tied: list[int]) -> tuple[int, tuple[tuple[Holding, ...], ...]]:
    draws = []
    while len(tied) > 1:
        drawn = dict(zip(tied, play.shuffle(), strict=False))
        for seat, card in drawn.items():
            play.move("deck", ("draw_off", seat), f"{play.names[seat]} draws {face(card)}.", up=[card])
        draws.append(tuple(Holding(seat, (card,)) for seat, card in drawn.items()))
        best = max(value_of(card, play.rules.ace) for card in drawn.values())
        tied = [seat for seat, card in drawn.items() if value_of(card, play.rules.ace) == best]
        result = f"{listed(play.names[seat] for seat in tied)} {'tie' if tied[1:] else 'is highest'}."
        play.move("draw_off", "deck", result, up=list(drawn.values()))
    return tied[0], tuple(draws)


def guess(play: Play[Rules], state: State, ride: Ride, said: str) -> State:
    card = ride.down[0]
    times = judge(play, ride.rider, said, truth(play.rules, HIGHER_OR_LOWER.topic, ride.up[-1:], card))
    play.move("bus", "bus", f"The card is {face(card)}.", up=[card])
    ride = replace(ride, up=(*ride.up, card), down=ride.down[1:])
    if not times:
        if not ride.down:
            play.end("bus_finished", f"{play.names[ride.rider]} is off the bus")
        return replace(state, ride=ride)

    flipped = ride.up[1:]
    count = len(flipped)
    play.drink(ride.rider, times * count)
    if len(state.deck) < count:
        play.end("stock_ran_out", "the deck has run out")
        return replace(state, ride=ride)
    play.move("bus", "discards", f"The bus loses {counted(count, 'cards')}.", up=flipped)
    play.move("deck", "bus", f"It is refilled, and starts again at {face(ride.up[0])}.", down=count)
    ride = replace(ride, up=ride.up[:1], down=state.deck[:count] + ride.down)
    return replace(state, ride=ride, deck=state.deck[count:], discards=state.discards + flipped)
