"""A state that keeps its own cards, so that one step both moves them and tells of it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Self

from msgspec import field
from msgspec.structs import replace

from croupier_engine.cards.places import Lying, Place, Spot, hand_of, name_and_seat
from croupier_engine.cards.standard import taken_from
from croupier_engine.events import Level
from croupier_engine.language.translator import tr, trn
from croupier_engine.language.words import faces
from croupier_engine.play import AnyPlay
from croupier_engine.shapes import Shape

_FEW = 4  # more cards than this are counted, when a seat takes them from a face-up place


class CardState(Shape, frozen=True, kw_only=True):
    """A base for a game's state. Each method that takes `play` announces what it does, and gives a new state.

    A new state has no cards. Its first such step does `set_up`.
    """

    # By `_key`. A place's first card is its oldest, or the top of the deck.
    places: dict[str, tuple[str, ...]] = field(default_factory=dict)

    def cards(self, spot: Spot) -> tuple[str, ...]:
        """The cards in a place, such as `"deck"` or `("tricks", seat)`, in the order in which they came."""
        return self.places.get(_key(spot), ())

    def hand(self, seat: int) -> tuple[str, ...]:
        """The cards in that seat's hand."""
        return self.cards(hand_of(seat))

    def set_up(self, play: AnyPlay) -> Self:
        """Shuffles the pack into the deck or, with `Game.keeps_cards`, takes over the last round's cards."""
        if self.places:
            return self
        if not (isinstance(last := play.table.kept_state, CardState) and last.places):
            return replace(self, places={"deck": play.shuffle()})
        state, players = replace(self, places=last.places), play.points
        for spot in map(_spot, last.places):
            if isinstance(spot, tuple) and spot[1] not in players:
                state = state.move(play, spot, "deck")
                state = replace(
                    state, places={key: it for key, it in state.places.items() if key != _key(spot)}
                )
        return state

    def deal(self, play: AnyPlay, seats: Iterable[int], count: int | None = None) -> Self:
        """Deals `count` cards to each seat's hand, in one packet each, or else the whole deck."""
        state, seats = self.set_up(play), list(seats)
        each, spare = divmod(len(state.cards("deck")), len(seats) or 1) if count is None else (count, 0)
        for place, seat in enumerate(seats):
            state = state.move(play, "deck", hand_of(seat), each + (place < spare))
        return state

    def move(
        self,
        play: AnyPlay,
        origin: Spot,
        target: Spot,
        cards: Iterable[str] | int | None = None,
        text: str = "",
        *,
        show: bool = False,
        level: Level | None = None,
    ) -> Self:
        """Moves the named cards, or at most that many from the front of `origin`, or else all that it has.

        All of a place that each seat has, such as `"hand"`, means every seat's.

        The event names them if everyone sees either place. `show` turns them up first, even if they then stay
        where they are. There is a plain sentence unless you give a `text`, and no event if no card moves.
        """
        state = self.set_up(play)
        if isinstance(origin, str) and cards is None and (seats := state._seats_with(origin)):
            for seat in seats:
                state = state.move(play, (origin, seat), target, None, text, show=show, level=level)
            return state.move(play, origin, target, state.cards(origin)) if origin in state.places else state
        source, goal = _place(play, origin), _place(play, target)
        there = state.cards(origin)
        moved = there[:cards] if cards is None or isinstance(cards, int) else tuple(cards)
        if not moved:
            return state
        if goal.seen_by == "owner" and isinstance(target, str):
            raise ValueError(f"Each seat has its own `{target}`, so write ({target!r}, seat).")
        try:
            places = state.places | {_key(origin): taken_from(there, moved)}
        except ValueError:
            raise ValueError(f"Not all of those cards are in {origin}.") from None
        arrived = places.get(_key(target), ()) + moved
        order = play.table.hand_order if name_and_seat(target)[0] == "hand" else None
        places[_key(target)] = tuple(sorted(arrived, key=order)) if order else arrived

        was_public, is_public = source.seen_by == "everyone", goal.seen_by == "everyone"
        if show and not (was_public or is_public):
            shown = text or tr("Turned up: {cards}.", cards=faces(moved))
            play.move(origin, origin, shown, up=moved, level=level)
            if origin == target:
                return state
            was_public, text, level = True, "", None
        up = moved if was_public or is_public else ()
        is_taken = isinstance(target, tuple) and isinstance(origin, str) and len(moved) <= _FEW
        is_news = (is_public and not was_public) or (was_public and is_taken)
        level = level or ("normal" if text or is_news else "minor")
        text = text or _usual_text(play.names, origin, target, goal, moved, is_news)
        play.move(origin, target, text, up=up, down=len(moved) - len(up), level=level)
        return replace(state, places=places)

    def reshuffle(self, play: AnyPlay, *places: str, into: str = "deck") -> Self:
        """Returns the cards of those places to the deck, or to a second one, and shuffles it."""
        state = self.set_up(play)
        for place in places:
            state = state.move(play, place, into)
        return replace(state, places=state.places | {into: play.shuffle(state.cards(into))})

    def _seats_with(self, place: str) -> list[int]:
        return [spot[1] for spot in map(_spot, self.places) if isinstance(spot, tuple) and spot[0] == place]


def whereabouts(state: CardState, places: Mapping[str, Place]) -> Iterator[Lying]:
    for key, cards in state.places.items():
        name, seat = name_and_seat(spot := _spot(key))
        seen_by = places[name].seen_by
        yield Lying(spot, cards, seen_by if seen_by != "owner" else "nobody" if seat is None else seat)


def own_cards(state: CardState, places: Mapping[str, Place], seat: int) -> tuple[str, ...]:
    """The cards that only this seat sees. This is quicker than `whereabouts`, and every view needs it."""
    return sum((state.cards((name, seat)) for name, it in places.items() if it.seen_by == "owner"), ())


def _key(spot: Spot) -> str:
    return spot if isinstance(spot, str) else f"{spot[0]} {spot[1]}"


@lru_cache(maxsize=1024)
def _spot(key: str) -> Spot:
    name, _, seat = key.partition(" ")
    return (name, int(seat)) if seat else name


def _place(play: AnyPlay, spot: Spot) -> Place:
    name, _ = name_and_seat(spot)
    if not (place := play.table.places.get(name)):
        raise LookupError(f"`{name}` is not declared as a `Place` in the game's `places`.")
    return place


def _usual_text(
    names: Mapping[int, str], origin: Spot, target: Spot, goal: Place, cards: Sequence[str], is_news: bool
) -> str:
    count, shown = len(cards), faces(cards) if is_news else ""
    if isinstance(target, tuple) and (isinstance(origin, str) or origin[1] != target[1]):
        name = names[target[1]]
        if is_news:
            return tr("{name} gets {cards}.", name=name, cards=shown)
        return trn("{name} gets {count} card.", "{name} gets {count} cards.", count, name=name)
    if target == "deck" and not is_news:
        return trn("{count} card goes back into the deck.", "{count} cards go back into the deck.", count)
    if isinstance(origin, tuple):
        name = names[origin[1]]
        if is_news and target == "discards":
            return tr("{name} discards {cards}.", name=name, cards=shown)
        if is_news:
            return tr("{name} plays {cards}.", name=name, cards=shown)
        return trn("{name} puts down {count} card.", "{name} puts down {count} cards.", count, name=name)
    if is_news:
        return tr("{place}: {cards}.", place=tr(goal.label), cards=shown)
    return trn("{place}: {count} more card.", "{place}: {count} more cards.", count, place=tr(goal.label))
