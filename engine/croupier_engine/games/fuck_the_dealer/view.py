"""What everyone sees of Fuck the Dealer, and the card that only the dealer sees."""

from collections.abc import Iterator
from typing import Annotated

from croupier_engine.cards.standard import PACK, SUITS, VALUES, rank_of
from croupier_engine.games.fuck_the_dealer.state import Hint, Rules, State, hint, stumps_needed
from croupier_engine.language.translator import tr, trn
from croupier_engine.shapes import Shape

_RANK_OF = {card: rank_of(card) for card in PACK}


class RowRank(Shape, frozen=True):
    """One place in the row."""

    rank: Annotated[str, "The rank that belongs here."]
    cards: Annotated[list[str], "The cards of that rank that are face up, oldest first."]


class View(Shape, frozen=True):
    """A round of Fuck the Dealer, as everyone sees it."""

    players: Annotated[tuple[int, ...], "The seats in the rotation, the dealer included, in playing order."]
    row: Annotated[list[RowRank], "The thirteen ranks, lowest first."]
    cards_left: Annotated[int, "The cards in the deck, apart from one that the dealer holds."]
    dealer_has_card: Annotated[bool, "Whether the dealer holds a card that is yet to be shown."]
    stumps: Annotated[int, "The dealer's stumps so far."]
    stumps_needed: Annotated[int, "The stumps at which the deck passes."]
    guesser: Annotated[int | None, "Who guesses this card, or the next. Absent after the round."] = None
    first_guess: Annotated[str | None, "The wrong first guess at this card."] = None
    hint: Annotated[Hint | None, "Whether the card is `higher` or `lower` than `first_guess`."] = None
    last_card: Annotated[str | None, "The card most recently shown and placed."] = None


def view(rules: Rules, state: State, playing: bool) -> View:
    row: dict[str, list[str]] = {rank: [] for rank in VALUES[rules.ace]}
    for card in state.row:
        row[_RANK_OF[card]].append(card)
    laid_out = len(row) if rules.row == "from_deck" else 0
    return View(
        players=state.players,
        row=[RowRank(rank, cards) for rank, cards in row.items()],
        cards_left=len(state.deck),
        dealer_has_card=state.card is not None,
        stumps=state.stumps,
        stumps_needed=stumps_needed(rules, state),
        guesser=state.guesser if playing else None,
        first_guess=state.first_guess,
        hint=hint(rules, state),
        last_card=state.row[-1] if len(state.row) > laid_out else None,
    )


def describe(rules: Rules, view: View) -> Iterator[str]:
    yield trn(
        "{count} card is left, and the dealer has {stumps} of {needed} stumps.",
        "{count} cards are left, and the dealer has {stumps} of {needed} stumps.",
        view.cards_left,
        stumps=view.stumps,
        needed=view.stumps_needed,
    )
    if gone := [place.rank for place in view.row if len(place.cards) == len(SUITS)]:
        yield tr("All gone: {ranks}.", ranks=gone)
