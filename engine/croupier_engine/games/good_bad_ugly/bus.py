"""Phase 3: whoever holds the most cards guesses along a row, starting again at each miss."""

from typing import Annotated

from msgspec.structs import replace

from croupier_engine.cards.places import hand_of
from croupier_engine.cards.standard import value_of
from croupier_engine.events import Detail
from croupier_engine.games.good_bad_ugly import piles
from croupier_engine.games.good_bad_ugly.questions import HIGHER_OR_LOWER, judge, truth
from croupier_engine.games.good_bad_ugly.state import Holding, Ride, Rules, State
from croupier_engine.language.translator import tr, trn
from croupier_engine.language.words import face
from croupier_engine.play import Play


class BusBoarded(Detail, frozen=True):
    """The rider of the bus was decided."""

    seat: Annotated[int, "Who rides."]
    cards_held: Annotated[int, "How many cards that seat ended the piles with."]


def board(play: Play[Rules], state: State) -> State:
    most = max(len(hand.cards) for hand in state.hands)
    tied = [hand.seat for hand in state.hands if len(hand.cards) == most]
    _gather(play, state)
    rider, draws = _draw_off(play, tied)
    name = play.names[rider]
    if draws:
        names = [play.names[seat] for seat in tied]
        text = tr(
            "{names} tied for the most cards. {name} drew highest, and rides the bus.", names=names, name=name
        )
    else:
        text = trn(
            "{name} rides the bus, with {count} card.",
            "{name} rides the bus, with {count} cards.",
            most,
            name=name,
        )
    play.say(BusBoarded(rider, most), text, "key")

    deck, length = play.shuffle(), play.rules.bus_length
    play.move("deck", "bus", tr("The bus starts at {card}.", card=face(deck[0])), up=deck[:1])
    text = trn("It has {count} card face down.", "It has {count} cards face down.", length)
    play.move("deck", "bus", text, down=length)
    return State(
        hands=tuple(Holding(hand.seat, ()) for hand in state.hands),
        deck=deck[1 + length :],
        phase="bus",
        ride=Ride(rider, up=deck[:1], down=deck[1 : 1 + length], draws=draws),
    )


def _gather(play: Play[Rules], state: State) -> None:
    for hand in state.hands:
        if hand.cards:
            text = trn(
                "{name} hands in {count} card.",
                "{name} hands in {count} cards.",
                len(hand.cards),
                name=play.names[hand.seat],
            )
            play.move(hand_of(hand.seat), "deck", text, up=hand.cards, level="minor")
    for pile in piles.PILES:
        text = tr(piles.TEXTS[pile].gathered)
        play.move(f"{pile}_pile", "deck", text, up=piles.turned(state, pile), level="minor")
    if state.discards:
        text = tr("The cards that were out of play come back.")
        play.move("discards", "deck", text, up=state.discards, level="minor")


def _draw_off(play: Play[Rules], tied: list[int]) -> tuple[int, tuple[tuple[Holding, ...], ...]]:
    draws = []
    while len(tied) > 1:
        drawn = dict(zip(tied, play.shuffle(), strict=False))
        for seat, card in drawn.items():
            text = tr("{name} draws {card}.", name=play.names[seat], card=face(card))
            play.move("deck", ("draw_off", seat), text, up=[card])
        draws.append(tuple(Holding(seat, (card,)) for seat, card in drawn.items()))
        best = max(value_of(card, play.rules.ace) for card in drawn.values())
        tied = [seat for seat, card in drawn.items() if value_of(card, play.rules.ace) == best]
        names = [play.names[seat] for seat in tied]
        result = tr("{names} tie.", names=names) if tied[1:] else tr("{name} is highest.", name=names[0])
        play.move("draw_off", "deck", result, up=list(drawn.values()))
    return tied[0], tuple(draws)


def guess(play: Play[Rules], state: State, ride: Ride, said: str) -> State:
    card = ride.down[0]
    times = judge(play, ride.rider, said, truth(play.rules, HIGHER_OR_LOWER.topic, ride.up[-1:], card))
    play.move("bus", "bus", tr("The card is {card}.", card=face(card)), up=[card], level="key")
    ride = replace(ride, up=(*ride.up, card), down=ride.down[1:])
    if not times:
        if not ride.down:
            play.end("bus_finished", tr("{name} is off the bus", name=play.names[ride.rider]))
        return replace(state, ride=ride)

    flipped = ride.up[1:]
    count = len(flipped)
    play.drink(ride.rider, times * count)
    if len(state.deck) < count:
        play.end("stock_ran_out", tr("the deck has run out"))
        return replace(state, ride=ride)
    text = trn("The bus loses {count} card.", "The bus loses {count} cards.", count)
    play.move("bus", "discards", text, up=flipped, level="minor")
    play.move(
        "deck", "bus", tr("It is refilled, and starts again at {card}.", card=face(ride.up[0])), down=count
    )
    ride = replace(ride, up=ride.up[:1], down=state.deck[:count] + ride.down)
    return replace(state, ride=ride, deck=state.deck[count:], discards=state.discards + flipped)
