"""What everyone sees of Cheat, besides the places."""

from collections.abc import Iterator
from typing import Annotated

from croupier_engine import CardView, Rank, player_name, tr
from croupier_engine.games.cheat.claims import in_words
from croupier_engine.games.cheat.state import Claim, Rules, State, claimable


class View(CardView, frozen=True):
    """A round of Cheat, as everyone sees it."""

    order: Annotated[tuple[int, ...], "The players, from the one who plays next."]
    next_ranks: Annotated[list[str], "The ranks that the next claim may have."]
    claim: Annotated[Claim | None, "The last claim, while it can be challenged."] = None


def view(rules: Rules, state: State, playing: bool) -> View:
    return View(state.order, claimable(rules, state.last_rank), state.claim if playing else None)


def describe(rules: Rules, view: View) -> Iterator[str]:
    if view.claim:
        yield in_words(view.claim, player_name(view.claim.seat))
    if len(view.next_ranks) == 1:
        yield tr("Next come {rank:plural}.", rank=Rank(view.next_ranks[0]))
