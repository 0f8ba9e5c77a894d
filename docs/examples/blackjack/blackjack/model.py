"""The house rules, the state and the events."""

from typing import Annotated, Self

from croupier_engine import Between, CardState, Detail, Label, Options, Shape, invalid, replace

BET = Between(1, 1_000_000)


class Rules(Options, frozen=True):
    """House rules for Blackjack."""

    packs: Annotated[
        int, "The packs in the shoe.", Between(1, 8), Label("packs", "How many packs are in the shoe.")
    ] = 6
    min_bet: Annotated[
        int, "A seat with less bets all it has.", BET, Label("minimum bet", "The least you may bet.")
    ] = 10
    max_bet: Annotated[
        int, "A double or a split may pass it.", BET, Label("maximum bet", "The most you may bet.")
    ] = 500
    hits_soft_17: Annotated[
        bool, "Otherwise it stands on any 17.", Label("hit soft 17", "The house draws to a soft 17.")
    ] = False

    def check(self) -> None:
        if self.max_bet < self.min_bet:
            raise invalid("max_bet", "must be at least min_bet")


class Hand(Shape, frozen=True):
    """One bet, and the cards that it rides on."""

    seat: Annotated[int, "Whose it is."]
    place: Annotated[str, "Where its cards lie: `hand` or `split`."]
    bet: Annotated[int, "The chips on it, or 0 until the seat has bet."]
    total: Annotated[int, "What its cards are worth. Over 21 is bust."]
    done: Annotated[bool, "Whether it takes no more cards."]
    won: Annotated[int | None, "Once it is settled: the chips won beyond its bet, or below 0 for a loss."] = (
        None
    )

    @property
    def at(self) -> tuple[str, int]:
        return self.place, self.seat


class State(CardState, frozen=True):
    hands: tuple[Hand, ...]  # in playing order
    chips: dict[int, int]  # what each seat has left to bet, since `offers` has no `play` to ask

    @property
    def to_bet(self) -> list[int]:
        return [hand.seat for hand in self.hands if not hand.bet]

    @property
    def to_play(self) -> list[Hand]:
        return [hand for hand in self.hands if not hand.done]

    def has_split(self, seat: int) -> bool:
        return any(hand.at == ("split", seat) for hand in self.hands)

    def with_hand(self, hand: Hand) -> Self:
        return replace(self, hands=tuple(hand if old.at == hand.at else old for old in self.hands))


class Stood(Detail, frozen=True):
    """A seat stood."""

    seat: Annotated[int, "Who did."]
    total: Annotated[int, "On what."]


class Settled(Detail, frozen=True):
    """A hand won, lost or pushed."""

    hand: Annotated[Hand, "Which did."]
