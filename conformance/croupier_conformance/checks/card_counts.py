"""Counts the cards in each place from the events, and compares that with where the game says they are."""

from collections import Counter
from collections.abc import Sequence

from croupier_conformance.party import Step
from croupier_conformance.promises import BrokenPromise, Promise
from croupier_engine.cards.card_state import CardState
from croupier_engine.cards.places import Lying, Spot
from croupier_engine.events import CardsMoved
from croupier_engine.table.state.events import RoundStarted
from croupier_engine.table.state.model import Table, game_of


class CardCounts:
    def __init__(self) -> None:
        self._counts = Counter[Spot]()
        self._one_per_seat = {"hand"}  # the places of which each seat has its own

    def after(self, step: Step) -> None:
        lying, pack = whereabouts(step.after.table), step.after.table.pack
        self._one_per_seat |= {it.place[0] for it in lying or () if isinstance(it.place, tuple)}
        if issubclass((game := game_of(step.after.table)).state_type, CardState):
            self._one_per_seat |= game.all_places.keys()  # its events give a seat only for a seat's place
        for event in step.events:
            if isinstance(event.detail, RoundStarted) and not event.detail.cards_kept:
                self._counts = Counter({"deck": len(pack.cards)})
            elif isinstance(event.detail, CardsMoved):
                self._follow(event.detail)
        if lying is not None:
            self._compare([it for it in lying if it.place is not None], Counter(pack.cards))

    def _follow(self, moved: CardsMoved) -> None:
        origin, target = (
            self._spot(moved.from_place, moved.from_seat),
            self._spot(moved.to_place, moved.to_seat),
        )
        if not 0 < moved.count <= self._counts[origin]:
            evidence = f"An event moves {moved.count} from {origin}, which holds {self._counts[origin]}."
            raise BrokenPromise(Promise.CARDS, evidence)
        self._counts[origin] -= moved.count
        self._counts[target] += moved.count

    def _compare(self, lying: Sequence[Lying], pack: Counter[str]) -> None:
        found = Counter(card for it in lying for card in it.cards)
        if found.items() != pack.items():
            lost, extra = list(pack - found), list(found - pack)
            raise BrokenPromise(Promise.CARDS, f"Lost: {lost}. Once too often: {extra}.")
        counts = Counter[Spot]()
        for it in lying:
            counts[it.place or ""] += len(it.cards)
        for place in [*counts, *self._counts]:
            if counts[place] != self._counts[place]:
                evidence = f"{place} holds {counts[place]}, and the events put {self._counts[place]} there."
                raise BrokenPromise(Promise.CARDS, evidence)

    def _spot(self, place: str, seat: int | None) -> Spot:
        return (place, seat) if seat is not None and place in self._one_per_seat else place


def whereabouts(table: Table) -> list[Lying] | None:
    """Where the cards are, according to the stored state. None if the game does not say."""
    lying = game_of(table).lying(table.round.state, table.round.dealer) if table.round else None
    return None if lying is None else list(lying)
