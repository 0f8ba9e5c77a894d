"""What everyone sees of Hearts, besides the places."""

from typing import Annotated

from croupier_engine import CardView
from croupier_engine.games.hearts.state import Direction, Rules, State, penalty


class View(CardView, frozen=True):
    """A round of Hearts, as everyone sees it."""

    order: Annotated[tuple[int, ...], "The seats in the order in which they play to this trick."]
    penalties: Annotated[list[int], "For each of `order`, the points in the tricks that it has taken."]
    last_trick: Annotated[tuple[str, ...], "The trick before this one, in the order played."]
    hearts_broken: Annotated[bool, "Whether a heart or the queen of spades has been played."]
    passing: Annotated[Direction | None, "While cards are being passed: `left`, `right` or `across`."] = None


def view(rules: Rules, state: State, playing: bool) -> View:
    penalties = [penalty(state.taken_by(seat)) for seat in state.order]
    return View(state.order, penalties, state.last_trick, state.hearts_broken, state.passing)
