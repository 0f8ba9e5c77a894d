"""The events that poker games share."""

from typing import Annotated, Literal

from croupier_engine.events import Detail
from croupier_engine.shapes import Shape

Out = Literal["folded", "killed", "left", "mucked"]
Wager = Literal["ante", "bring_in", "small_blind", "big_blind", "bet", "raise", "call"]


class StandIn(Shape, frozen=True):
    """What a wild card plays as."""

    rank: Annotated[str, "The rank."]
    suit: Annotated[str | None, "The suit's name, such as `hearts`, if the hand is a flush."] = None


class PlayedCard(Shape, frozen=True):
    """One card of a best five."""

    card: Annotated[str, "The card as printed."]
    stands_for: Annotated[StandIn | None, "Present if the card is wild."] = None


class PokerHand(Shape, frozen=True):
    """A hand at the showdown."""

    name: Annotated[str, "The hand in words, such as `a queen-high straight`."]
    best_five: Annotated[
        list[PlayedCard], "The cards that count, most telling first. Discards can leave four."
    ]


class BettingOpened(Detail, frozen=True):
    """A betting round began."""

    reveals = False

    number: Annotated[int, "Which betting round of the hand, from 1."]
    seat: Annotated[int, "Who is first, to act or to post the bring-in."]


class Wagered(Detail, frozen=True):
    """A seat put chips in."""

    reveals = False

    seat: Annotated[int, "Who did."]
    kind: Annotated[
        Wager,
        "A forced `ante`, `bring_in`, `small_blind` or `big_blind`, or a `bet`, `raise` or `call`. A seat"
        " that owed a blind posts a `big_blind` too.",
    ]
    amount: Annotated[int, "The seat's total for this betting round, or its ante."]
    cost: Annotated[int, "The chips that left its stack."]
    all_in: Annotated[bool, "Whether they were its last."]


class Checked(Detail, frozen=True):
    """A seat checked."""

    reveals = False

    seat: Annotated[int, "Who did."]


class Folded(Detail, frozen=True):
    """A seat is out of the hand."""

    seat: Annotated[int, "Who is."]
    why: Annotated[
        Out, "It `folded`, was `killed` by a rule of its game, `left` the table, or `mucked` a beaten hand."
    ]


class ChipsReturned(Detail, frozen=True):
    """Chips went back to a seat, because nobody called them or the round was abandoned."""

    reveals = False

    seat: Annotated[int, "Whose they are."]
    amount: Annotated[int, "How many."]


class HandShown(Detail, frozen=True):
    """A live hand was shown down."""

    seat: Annotated[int, "Whose it is."]
    hand: Annotated[PokerHand, "What it makes."]


class PotWon(Detail, frozen=True):
    """A seat took a pot, or a share of one."""

    seat: Annotated[int, "Who did."]
    amount: Annotated[int, "The chips that it took."]
    pot: Annotated[int, "0 for the main pot, then 1 for the first side pot and so on."]


EVENTS = (BettingOpened, Wagered, Checked, Folded, ChipsReturned, HandShown, PotWon)
