"""`Play`, through which a game's hooks shuffle, announce events, give drinks and end the round."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from croupier_engine.cards.shuffle import Shuffler
from croupier_engine.cards.standard import PACK, without
from croupier_engine.events import CardsMoved, DealerChanged, Detail, Drank, Event, Level, Shuffled
from croupier_engine.language.translator import tr, trn
from croupier_engine.language.units import drinks, has_usual_unit

R = TypeVar("R")

Spot = str | tuple[str, int]  # a place's name, with a seat if each seat has its own


def hand_of(seat: int) -> Spot:
    """That seat's hand, as the origin or the target of `Play.move`."""
    return "hand", seat


def from_left_of(seats: Sequence[int], seat: int) -> tuple[int, ...]:
    """Everyone in playing order, starting on the left of `seat` and ending with it."""
    after = seats.index(seat) + 1
    return (*seats[after:], *seats[:after])


@dataclass(slots=True)
class Play(Generic[R]):
    """Collects the effects of one move. The table makes a new one for each call, so hooks stay pure.

    A game reads `rules`, `names` and `dealer`, and calls the methods. The other fields are the table's.
    """

    rules: R
    names: Mapping[int, str]
    dealer: int | None
    shuffler: Shuffler
    shuffles: int
    max_drinks: int | None
    events: list[Event]
    now: int
    timer_ends_at: int | None
    poured: dict[int, int] = field(default_factory=dict)
    ending: tuple[str, str] | None = None

    def say(self, detail: Detail, text: str, level: Level = "normal") -> None:
        """Adds an event. `key` is for who drinks or wins and why, and `minor` for what a chat can skip."""
        self.events.append(Event(detail, text, level))

    def shuffle(self, pack: Iterable[str] = PACK) -> tuple[str, ...]:
        """Shuffles those cards with the round's committed seed, and returns them top card first."""
        deck = self.shuffler.order(self.shuffles, pack)
        text = trn("{count} card is shuffled.", "{count} cards are shuffled.", len(deck))
        self.say(Shuffled(self.shuffles, without(PACK, deck)), text, "minor")
        self.shuffles += 1
        return deck

    def move(
        self,
        origin: Spot,
        target: Spot,
        text: str,
        *,
        up: Sequence[str] = (),
        down: int = 0,
        level: Level | None = None,
    ) -> None:
        """Announces a movement of cards. Face-down cards are given only as a count, so they cannot leak."""
        from_place, from_seat = (origin, None) if isinstance(origin, str) else origin
        to_place, to_seat = (target, None) if isinstance(target, str) else target
        moved = CardsMoved(from_place, to_place, len(up) + down, tuple(up), from_seat, to_seat)
        self.say(moved, text, level or ("normal" if up else "minor"))

    def drink(self, seat: int, owed: int, given_by: int | None = None) -> None:
        """Puts drinks on the ledger, up to the table's `max_drinks`."""
        amount = min(owed, self.max_drinks or owed)
        if amount <= 0:
            return
        self.poured[seat] = self.poured.get(seat, 0) + amount
        uncapped = owed if amount < owed else None
        giver = None if given_by is None else self.names[given_by]
        self.say(
            Drank(seat, amount, uncapped, given_by), _drank(self.names[seat], amount, uncapped, giver), "key"
        )

    def pass_deck(self, dealer: int | None) -> None:
        """Makes that seat the dealer. With None, the house deals."""
        self.dealer = dealer
        if dealer is None:
            self.say(DealerChanged(), tr("The house deals."))
        else:
            self.say(DealerChanged(dealer), tr("The deck passes to {name}.", name=self.names[dealer]))

    def set_timer(self, seconds: float) -> None:
        """Calls the game's `time_up` after that long. A round has one timer, which this replaces."""
        self.timer_ends_at = self.now + max(round(1000 * seconds), 1)

    def cancel_timer(self) -> None:
        """Stops the timer, if it is running."""
        self.timer_ends_at = None

    def end(self, reason: str, why: str) -> None:
        """Ends the round. `reason` is one of the game's `endings`, and `why` follows "Round 1 is over:"."""
        self.ending = reason, why

    def end_short_handed(self) -> None:
        """Ends the round because too few players are left."""
        self.end("not_enough_players", tr("too few players are left"))


AnyPlay = Play[Any]


def _drank(name: str, amount: int, uncapped: int | None, giver: str | None) -> str:
    values = {"name": name, "amount": amount, "drinks": drinks(amount), "owed": uncapped, "giver": giver}
    if giver is not None and uncapped:
        return tr("{giver} gives {name} {drinks} (capped from {owed}).", **values)
    if giver is not None:
        return tr("{giver} gives {name} {drinks}.", **values)
    if has_usual_unit() and uncapped:
        return tr("{name} drinks {amount} (capped from {owed}).", **values)
    if has_usual_unit():
        return tr("{name} drinks {amount}.", **values)
    if uncapped:
        return tr("{name} takes {drinks} (capped from {owed}).", **values)
    return tr("{name} takes {drinks}.", **values)
