"""Checks that no card comes off a deck whose seed has been published."""

from croupier_conformance.party import Step
from croupier_conformance.promises import BrokenPromise, Promise
from croupier_engine.events import CardsMoved, Shuffled
from croupier_engine.table.state.events import RoundEnded, RoundStarted, SeedRevealed
from croupier_engine.table.state.model import game_of


class Seeds:
    def __init__(self) -> None:
        self._round = 0
        self._shuffled_in: int | None = None  # the round whose seed ordered the deck
        self._published: set[int] = set()

    def after(self, step: Step) -> None:
        for event in step.events:
            match event.detail:
                case RoundStarted(round=number, cards_kept=kept):
                    self._round, self._shuffled_in = number, self._shuffled_in if kept else None
                case Shuffled():
                    self._shuffled_in = self._round
                case RoundEnded(round=number, seed=str()) | SeedRevealed(round=number):
                    self._published.add(number)
                case CardsMoved(from_place="deck") if self._shuffled_in in self._published:
                    title = game_of(step.after.table).title
                    evidence = (
                        f"{title} deals from the deck of round {self._shuffled_in}, whose seed is known."
                    )
                    raise BrokenPromise(Promise.SEED, evidence)
