"""`Play`, through which a game's hooks shuffle, announce events, keep the score and end the round."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from croupier_engine.cards.places import Place, Spot, name_and_seat
from croupier_engine.cards.shuffle import Shuffler
from croupier_engine.cards.standard import PACK, taken_from
from croupier_engine.events import (
    CardsMoved,
    DealerChanged,
    Detail,
    Drank,
    Event,
    HouseSettled,
    Level,
    PointsScored,
    Shuffled,
)
from croupier_engine.hooks import Blinds
from croupier_engine.language.translator import tr, trn
from croupier_engine.language.units import drinks, has_usual_unit

R = TypeVar("R")


def from_left_of(seats: Sequence[int], seat: int) -> tuple[int, ...]:
    """Everyone in playing order, starting on the left of `seat` and ending with it."""
    after = seats.index(seat) + 1
    return (*seats[after:], *seats[:after])


def ranked(scores: Mapping[int, Any], *, lowest_first: bool = False) -> list[tuple[int, ...]]:
    """Orders the seats by their scores, in groups that tie, as `Play.end` takes them."""
    seats = sorted(scores, key=scores.__getitem__, reverse=not lowest_first)
    return [tuple(tied) for _, tied in groupby(seats, scores.__getitem__)]


class TableFacts(Protocol):
    """What a `Play` asks of its table, as it was before the hook. Most moves need none of it."""

    @property
    def pack(self) -> tuple[str, ...]: ...
    @property
    def places(self) -> Mapping[str, Place]: ...
    @property
    def hand_order(self) -> Callable[[str], Any] | None: ...
    @property
    def keeps_cards(self) -> bool: ...
    @property
    def kept_state(self) -> object: ...
    @property
    def match_round(self) -> int: ...
    def previous(self) -> object: ...
    def players(self) -> list[int]: ...
    def points(self, seat: int) -> int: ...
    def chips(self, seat: int) -> int: ...
    def face_down(self) -> list[str]: ...


class Ending(NamedTuple):
    reason: str
    why: str
    standings: Mapping[int, int]


@dataclass(slots=True)
class Play(Generic[R]):
    """Collects the effects of one move. The table makes a new one for each call, so hooks stay pure.

    A game reads `rules`, `names`, `dealer`, `automatic` and the properties, and calls the methods. The other
    fields are the table's.
    """

    rules: R
    names: Mapping[int, str]
    dealer: int | None
    table: TableFacts
    shuffler: Shuffler
    shuffles: int
    max_drinks: int | None
    events: list[Event]
    now: int
    timer_ends_at: int | None
    automatic: bool = False  # the server chose it, for a bot or a late player
    blinds: Blinds | None = None  # in the `start` of a poker game that has them
    window_ms: int | None = None
    poured: dict[int, int] = field(default_factory=dict)
    scored: dict[int, int] = field(default_factory=dict)
    paid: dict[int, int] = field(default_factory=dict)
    decks: list[tuple[str, ...]] = field(default_factory=list)  # what this hook has shuffled
    shown: list[str] = field(default_factory=list)  # what it has named, and not shuffled since
    ending: Ending | None = None
    match_winners: tuple[int, ...] | None = None

    @property
    def pack(self) -> tuple[str, ...]:
        """Every card of the game's pack, under this round's rules."""
        return self.table.pack

    @property
    def points(self) -> dict[int, int]:
        """The points in this match, up to now, of each player who is still in the round."""
        return {seat: self.table.points(seat) + self.scored.get(seat, 0) for seat in self.table.players()}

    @property
    def match_round(self) -> int:
        """Which round of its match this is, from 1. Abandoned and short-handed rounds do not count."""
        return self.table.match_round

    @property
    def previous(self) -> Any:
        """In `start`: the state in which the match's last round ended, or None in a match's first."""
        return self.table.previous()

    def say(self, detail: Detail, text: str, level: Level = "normal") -> None:
        """Adds an event. `key` is for who drinks or wins and why, and `minor` for what a chat can skip."""
        self.events.append(Event(detail, text, level))

    def shuffle(self, pack: Iterable[str] | None = None) -> tuple[str, ...]:
        """Shuffles the game's pack, or those cards, and gives them top card first."""
        whole = self.pack
        cards = whole if pack is None else tuple(pack)
        try:
            left_out = () if pack is None else taken_from(whole, cards)
            is_secret = bool(left_out) and not self._face_down().isdisjoint(left_out)
        except ValueError:
            # The game has a pack that it does not declare, which is known by its first shuffle.
            if self.table.keeps_cards:
                raise ValueError("A game with `keeps_cards` may shuffle only cards of its `pack`.") from None
            is_secret = self.shuffles > 0
            whole, left_out = whole if is_secret else cards, ()
        shuffled = Shuffled(
            self.shuffles,
            () if is_secret else left_out,
            len(left_out) if is_secret else None,
            None if whole == PACK else tuple(sorted(whole)),  # sorted, as the order given could be a secret
        )
        self.say(
            shuffled, trn("{count} card is shuffled.", "{count} cards are shuffled.", len(cards)), "minor"
        )
        self.decks.append(self.shuffler.order(self.shuffles, cards))
        self.shown = [card for card in self.shown if card not in cards]
        self.shuffles += 1
        return self.decks[-1]

    def _face_down(self) -> set[str]:
        hidden = Counter(self.table.face_down())
        for deck in self.decks:
            hidden |= Counter(deck)
        return set(hidden - Counter(self.shown))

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
        (from_place, from_seat), (to_place, to_seat) = name_and_seat(origin), name_and_seat(target)
        self.shown += up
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

    def score(self, seat: int, points: int, text: str = "") -> None:
        """Adds to a seat's points, or takes from them if the number is negative."""
        if not points:
            return
        self.scored[seat] = self.scored.get(seat, 0) + points
        name = self.names[seat]
        if points > 0:
            usual = trn("{name} gets {count} point.", "{name} gets {count} points.", points, name=name)
        else:
            usual = trn("{name} loses {count} point.", "{name} loses {count} points.", -points, name=name)
        self.say(PointsScored(seat, points), text or usual, "key")

    def chips(self, seat: int) -> int:
        """What a seat has left, after all that the house has taken and paid."""
        return self.table.chips(seat) + self.paid.get(seat, 0)

    def take(self, seat: int, chips: int, text: str = "") -> int:
        """The house takes chips from a seat, or all that it has if that is fewer. Gives the number taken."""
        chips, name = max(min(chips, self.chips(seat)), 0), self.names[seat]
        usual = trn("{name} puts in {count} chip.", "{name} puts in {count} chips.", chips, name=name)
        self._settle(seat, -chips, text or usual, "normal")
        return chips

    def pay(self, seat: int, chips: int, text: str = "") -> None:
        """The house pays a seat. It never runs out."""
        chips, name = max(chips, 0), self.names[seat]
        usual = trn(
            "The house pays {name} {count} chip.", "The house pays {name} {count} chips.", chips, name=name
        )
        self._settle(seat, chips, text or usual, "key")

    def _settle(self, seat: int, chips: int, text: str, level: Level) -> None:
        if chips:
            self.paid[seat] = self.paid.get(seat, 0) + chips
            self.say(HouseSettled(seat, chips), text, level)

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

    def wait_for_challenges(self, seconds: float) -> None:
        """Gives people that long for a move that `interrupts`, before a bot or the house moves on.

        If no move is awaited, `time_up` is called when the wait ends. It takes no time if only bots may
        interrupt, and the next awaited move or interruption ends it.
        """
        self.window_ms = max(round(1000 * seconds), 0)

    def end(self, reason: str, why: str, standings: Iterable[int | Iterable[int]] = ()) -> None:
        """Ends the round. `reason` is one of the game's `endings`, and `why` follows "Round 1 is over:".

        `standings` lists the seats from first to last, with partners or ties together in a tuple.
        """
        by_seat: dict[int, int] = {}
        for group in standings:
            by_seat |= dict.fromkeys([group] if isinstance(group, int) else group, len(by_seat) + 1)
        self.ending = Ending(reason, why, by_seat)

    def end_match(self, winners: Iterable[int]) -> None:
        """Makes this round the last of its match. Call `end` in the same hook."""
        self.match_winners = tuple(winners)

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
