"""What a seat alone knows: its two cards, and what they make with the board."""

from collections.abc import Sequence
from typing import Annotated, Literal, get_args

from croupier_engine.cards.standard import suit_of
from croupier_engine.games.texas_holdem.state import State
from croupier_engine.poker.hands import FLUSH, STRAIGHT, name_of, ranks_to_a_straight, strength
from croupier_engine.shapes import Shape

Category = Literal[
    "high_card",
    "pair",
    "two_pair",
    "three_of_a_kind",
    "straight",
    "flush",
    "full_house",
    "four_of_a_kind",
    "straight_flush",
]
_CATEGORIES: tuple[Category, ...] = get_args(Category)


class Holding(Shape, frozen=True):
    """What a seat's cards make with the board so far."""

    category: Annotated[
        Category,
        "The kind of its best hand. From worst to best: `high_card`, `pair`, `two_pair`, `three_of_a_kind`,"
        " `straight`, `flush`, `full_house`, `four_of_a_kind` and `straight_flush`.",
    ]
    flush_draw: Annotated[bool, "Whether the next card could give it a flush, with a card of its own."]
    straight_draws: Annotated[
        int, "How many ranks would give it a straight that the board would lack: 2 for an open-ended draw."
    ]


def holding(cards: Sequence[str], board: Sequence[str]) -> Holding:
    everything = (*cards, *board)
    category, to_come = strength(everything)[0], len(board) < 5
    suits = [suit_of(card) for card in everything]
    four_suited = any(suits.count(suit_of(card)) == 4 for card in cards)
    ranks = ranks_to_a_straight(everything) - ranks_to_a_straight(board)
    return Holding(
        category=_CATEGORIES[category],
        flush_draw=to_come and category < FLUSH and four_suited,
        straight_draws=len(ranks) if to_come and category < STRAIGHT else 0,
    )


def private_view(state: State, seat: int) -> Holding | None:
    hand = state.hand_of(seat)
    return holding(hand.cards, state.board) if hand else None


def hand_name(state: State, seat: int) -> str | None:
    hand = state.hand_of(seat)
    return name_of(strength(hand.cards + state.board)) if hand else None
