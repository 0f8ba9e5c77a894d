"""Phase 2: the rest of the deck is turned, good, bad, ugly and round again."""

from typing import Literal, NamedTuple

from msgspec.structs import replace

from croupier_engine.cards.standard import of_rank, rank_of
from croupier_engine.games.good_bad_ugly.debts import owe
from croupier_engine.games.good_bad_ugly.state import Debt, Rules, State
from croupier_engine.language.translator import tr, tr_later
from croupier_engine.language.words import face
from croupier_engine.play import Play

PileName = Literal["good", "bad", "ugly"]
PILES: tuple[PileName, ...] = ("good", "bad", "ugly")


class Texts(NamedTuple):
    prompt: str
    turned: str
    gathered: str


TEXTS: dict[PileName, Texts] = {
    "good": Texts(
        tr_later("Turn the next good card"),
        tr_later("The good card is {card}."),
        tr_later("The good pile is gathered."),
    ),
    "bad": Texts(
        tr_later("Turn the next bad card"),
        tr_later("The bad card is {card}."),
        tr_later("The bad pile is gathered."),
    ),
    "ugly": Texts(
        tr_later("Turn the next ugly card"),
        tr_later("The ugly card is {card}."),
        tr_later("The ugly pile is gathered."),
    ),
}


def next_pile(state: State) -> PileName | None:
    return PILES[state.flips % len(PILES)] if state.flips < len(state.piles) else None


def turned(state: State, pile: PileName) -> tuple[str, ...]:
    return state.piles[PILES.index(pile) : state.flips : len(PILES)]


def face_down(state: State, pile: PileName) -> int:
    return len(state.piles[PILES.index(pile) :: len(PILES)]) - len(turned(state, pile))


def deal(play: Play[Rules], state: State) -> State:
    cards = play.shuffle(state.deck)
    play.move("deck", "piles", tr("They are dealt into the good, bad and ugly piles."), down=len(cards))
    return replace(state, phase="piles", piles=cards, deck=())


def flip(play: Play[Rules], state: State) -> State:
    pile, card = PILES[state.flips % len(PILES)], state.piles[state.flips]
    is_held = any(of_rank(hand.cards, rank_of(card)) for hand in state.hands)
    text = tr(TEXTS[pile].turned, card=face(card))
    play.move("piles", f"{pile}_pile", text, up=[card], level="key" if is_held else "normal")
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
