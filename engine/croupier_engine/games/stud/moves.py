from typing import Annotated

from croupier_engine.moves import Action, Move
from croupier_engine.refusal import illegal
from croupier_engine.shapes import AMOUNT


class Check(Move, frozen=True):
    """Check to the next player

    Stay in without betting. For the seat to act in stud, when it has nothing to call.
    """

    action = "check"


class Call(Move, frozen=True):
    """Call the bet

    Match the bet, or go all-in for less. For the seat to act in stud.
    """

    action = "call"


class Fold(Move, frozen=True):
    """Fold the hand

    Give up the hand. For the seat to act in stud, even with nothing to call.
    """

    action = "fold"


class Bet(Move, frozen=True):
    """Open the betting

    Make the first bet of a betting round. For the seat to act in stud.
    """

    action = "bet"

    amount: Annotated[
        int | None,
        "The seat's total for this betting round, from the action's `min` to its `max`. When absent, `min`.",
        AMOUNT,
    ] = None

    def check(self, offer: Action) -> None:
        least, most = offer.min or 0, offer.max or 0
        if self.amount is not None and not least <= self.amount <= most:
            allowed = least if least == most else f"from {least} to {most}"
            raise illegal("amount", f"The amount, as the seat's total for this round, must be {allowed}.")


class RaiseBet(Bet, frozen=True):
    """Raise the bet

    Raise a bet, or complete a bring-in. For the seat to act in stud.
    """

    action = "raise"
