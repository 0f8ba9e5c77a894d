"""High Card, with its move named like the route for a table's picture."""

from dataclasses import replace

from croupier_engine import Action, Move
from tests.support.games.high_card import HIGH_CARD


class Picture(Move, frozen=True):
    """Picture a card

    For the seat whose turn it is.
    """

    action = "picture"


SNAPSHOTS = replace(
    HIGH_CARD,
    id="snapshots",
    moves=(Picture,),
    offers=lambda rules, state: [Action(action="picture", seat=state.to_draw[0], prompt="Picture a card")],
    bot=lambda sight: Picture(),
)
