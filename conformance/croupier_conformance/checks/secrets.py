"""Looks for face-down cards in everything that anyone is shown.

A card that has lain face up since the latest shuffle that held it is no secret, and nor is it a secret from
a seat that has held it since then.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from random import Random

import msgspec
from msgspec.structs import replace

from croupier_conformance.checks.card_counts import whereabouts
from croupier_conformance.mentions import cards_in
from croupier_conformance.party import Moment, Step
from croupier_conformance.promises import BrokenPromise, Promise
from croupier_conformance.swapping import with_hidden_cards_swapped
from croupier_engine.cards.card_state import CardState
from croupier_engine.cards.places import Lying
from croupier_engine.events import CardsMoved, Detail, Event, Shuffled
from croupier_engine.language.words import listed
from croupier_engine.table.state.callers import SPECTATOR, Caller
from croupier_engine.table.state.events import RoundStarted
from croupier_engine.table.state.hidden import lying_in
from croupier_engine.table.state.offers import offered
from croupier_engine.table.views.summary import summary
from croupier_engine.table.views.table_view import TableView

_SAME_FOR_ALL = [
    it for it in TableView.__struct_fields__ if it not in ("join_code", "seats", "you", "actions", "faces")
]


class Secrets:
    def __init__(self, rng: Random) -> None:
        self._rng = rng
        self._seen: defaultdict[str | int, set[str]] = defaultdict(set)  # by `everyone`, or by one seat
        self._hidden: set[str] = set()
        self._spoken: set[str] = set()  # cards that a player may name in a guess or a claim
        self._recalled = Counter[str]()  # cards that the view shows from before the latest shuffle

    def after(self, step: Step) -> None:
        table = step.after.table
        if not table.round:
            return
        declared = whereabouts(table)
        lying = declared if declared is not None else lying_in(table.round) if table.playing else []
        told, turned_up = self._follow(step.events, lying)
        # A `CardState` names a hidden card only if its game says `show`.
        self._remember(lying, turned_up, declared is None, isinstance(table.round.state, CardState))
        self._note_guesses(step.after)
        for event, cards in told:
            self._keep_from(None, cards, f"The event {event.text!r}")
        self._check_shared(step.after, lying)
        for caller, view in step.after.views.items():
            self._check_own(caller, view, step.after.views[SPECTATOR])
            if caller.seat is not None and declared is not None and caller.seat not in table.round.left:
                _check_hand(view, [card for it in lying if it.seen_by == caller.seat for card in it.cards])

    def check_public(self, shown: object, where: str, apart_from: object = None) -> None:
        """Checks something that may reach a shared screen. Cards that the caller sent may be repeated."""
        if cards := cards_in(shown):
            self._keep_from(None, set(cards) - set(cards_in(apart_from)), where)

    def check_shown(self, caller: Caller, shown: object, what: str) -> None:
        """Checks something that only that caller gets, and that may recall cards as the view does."""
        self._keep_from(
            caller.seat, set(cards_in(shown)) - self._recalled.keys(), f"{what} of {_who(caller)}"
        )

    def _follow(
        self, events: Sequence[Event], lying: Sequence[Lying]
    ) -> tuple[list[tuple[Event, set[str]]], dict[str, CardsMoved]]:
        """Returns the cards that each event names, and the event that first turned up each card.

        A card that is shuffled back in is dropped from both, since it becomes secret again.
        """
        told: list[tuple[Event, set[str]]] = []
        turned_up: dict[str, CardsMoved] = {}
        for event in events:
            detail = event.detail
            if isinstance(detail, Shuffled):
                event = replace(event, detail=replace(detail, pack=None))
            if (kept := _not_shuffled(detail, lying, self._seen)) is not None:
                for cards in (*self._seen.values(), *(cards for _, cards in told)):
                    cards &= kept
                turned_up = {card: moved for card, moved in turned_up.items() if card in kept}
            elif isinstance(detail, CardsMoved):
                turned_up = dict.fromkeys(detail.cards, detail) | turned_up
            told.append((event, set(cards_in(event))))
        return told, turned_up

    def _remember(
        self, lying: Sequence[Lying], turned_up: dict[str, CardsMoved], trust_events: bool, may_show: bool
    ) -> None:
        places = {card: it.place for it in lying if it.place is not None for card in it.cards}
        for it in lying:
            if it.place is not None:
                self._seen[it.seen_by].update(it.cards)
        # A card that was put down face up, and has moved on within this step, was seen on its way.
        for card, moved in turned_up.items():
            is_shown = may_show and (moved.from_place, moved.from_seat) == (moved.to_place, moved.to_seat)
            if (
                trust_events
                or is_shown
                or places.get(card) not in (moved.to_place, (moved.to_place, moved.to_seat))
            ):
                self._seen["everyone"].add(card)
        face_down = {card for it in lying if it.seen_by != "everyone" for card in it.cards}
        self._hidden = face_down - self._seen["everyone"] - self._spoken

    def _note_guesses(self, moment: Moment) -> None:
        """A choice among hidden cards is a guess, and no leak, if it is the same wherever those cards are."""
        for offer in moment.offers:
            for it in offer.inputs:
                named = self._hidden.intersection(it.choices or ()) if it.kind == "choice" else set()
                if named - (set() if offer.seat is None else self._seen[offer.seat]):
                    swapped = with_hidden_cards_swapped(self._rng, moment.table, offer.seat)
                    if (
                        any(it in other.inputs for other in offered(swapped))
                        and len(named) > len(self._hidden) / 2
                    ):
                        self._spoken.update(it.choices or ())
        self._hidden -= self._spoken

    def _check_shared(self, moment: Moment, lying: Sequence[Lying]) -> None:
        table, public = moment.table, moment.views[SPECTATOR]
        self._recalled = recalled = Counter(card for it in lying if it.place is None for card in it.cards)
        shown = Counter(cards_in(msgspec.structs.replace(public, rules={})))
        self._keep_from(None, shown - recalled, "The view that everyone gets")

        caller, view = self._rng.choice(list(moment.views.items()))
        told = summary(table, view)
        self._keep_from(None, set(cards_in(told.text)) - recalled.keys(), "The summary")
        self._keep_from(caller.seat, cards_in(told.private_text), f"The private summary of {_who(caller)}")

        if last := table.round:
            is_shown = last.shuffler.seed.hex().encode() in msgspec.json.encode([public, view])
            if is_shown != (last.over and last.reveal_seed and not last.seed_withheld):
                raise BrokenPromise(Promise.SEED, f"It is {'shown' if is_shown else 'missing'}.")

    def _check_own(self, caller: Caller, view: TableView, public: TableView) -> None:
        if differing := [name for name in _SAME_FOR_ALL if getattr(view, name) is not getattr(public, name)]:
            self._keep_from(None, cards_in([getattr(view, it) for it in differing]), f"`{differing[0]}`")
        self._keep_from(caller.seat, [it.card for it in view.faces or ()], f"`faces` for {_who(caller)}")
        if view.you.cards or view.you.hand or view.you.state:
            self._keep_from(caller.seat, cards_in(view.you), f"`you` in the view of {_who(caller)}")
        for action in view.actions:
            reader = caller.seat if action.private else None
            self._keep_from(reader, cards_in(action), f"The action `{action.action}` of {_who(caller)}")

    def _keep_from(self, seat: int | None, cards: Iterable[str], where: str) -> None:
        leaked = self._hidden.intersection(cards) - (set() if seat is None else self._seen[seat])
        if leaked:
            raise BrokenPromise(Promise.SECRETS, f"{where} gives away {listed(sorted(leaked))}.")


def _not_shuffled(
    detail: Detail, lying: Sequence[Lying], seen: Mapping[str | int, set[str]]
) -> set[str] | None:
    """The cards that stay known, if this event makes the others secret again."""
    if isinstance(detail, Shuffled):
        if detail.unnamed is None:
            return set(detail.left_out)
        return set().union(*seen.values()) - {card for it in lying if it.place == "deck" for card in it.cards}
    return set() if isinstance(detail, RoundStarted) and not detail.cards_kept else None


def _check_hand(view: TableView, own: list[str]) -> None:
    you, own = view.you, own if view.status == "playing" else []
    if sorted(you.cards) != sorted(own) and (you.cards or not set(own) <= set(cards_in(you.state))):
        evidence = f"`whereabouts` lets seat {you.seat} see {own}, and `you.cards` is {list(you.cards)}."
        raise BrokenPromise(Promise.OWN_CARDS, evidence)


def _who(caller: Caller) -> str:
    return f"the {caller.role}" if caller.seat is None else f"seat {caller.seat}"
