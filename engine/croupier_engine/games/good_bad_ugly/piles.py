"""Phase 2: the rest of the deck is turned, good, bad, ugly and round again."""

from typing import Literal

from msgspec.structs import replace

from croupier_engine.cards import of_rank, rank_of
from croupier_engine.games.good_bad_ugly.debts import owe
from croupier_engine.games.good_bad_ugly.state import Debt, Rules, State
from croupier_engine.play import Play
from croupier_engine.words import face

PileName = Literal["good", "bad", "ugly"]
PILES: tuple[PileName, ...] = ("good", "bad", "ugly")


def next_pile(state: State) -> PileName | None:
    return PILES[state.flips % len(PILES)] if state.flips < len(state.piles) else None


def turned(state: State, pile: PileName) -> tuple[str, ...]:
    return state.piles[PILES.index(pile) : state.flips : len(PILES)]


def face_down(state: State, pile: PileName) -> int:
    return len(state.piles[PILES.index(pile) :: len(PILES)]) - len(turned(state, pile))


def deal(play: Play[Rules], state: State) -> State:
    cards = play.shuffle(state.deck)
    play.move("deck", "piles", "They are dealt into the good, bad and ugly piles.", down=len(cards))
    return replace(state, phase="piles", piles=cards, deck=())


def flip(play: Play[Rules], state: State) -> State:
    pile, card = next_pile(state), state.piles[state.flips]
    play.move("piles", f"{pile}_pile", f"The {pile} card is {face(card)}.", up=[card])
    state = replace(state, flips=state.flips + 1)
    for hand in state.hands:
        matching = of_rank(hand.cards, rank_of(card))
        if not matching:
            continue
        sips = len(matching) if play.rules.sips == "per_card" else 1
        if pile == "good":
            state = owe(play, state, Debt(hand.seat, drinks=sips))
        elif pile == "bad":
            play.drink(hand.seat, sips)
        else:
            state = owe(play, state, Debt(hand.seat, cards=matching))
    return state
