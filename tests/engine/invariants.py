"""What must be true of any table of any game after every change."""

import re
from collections import Counter

import msgspec
import pytest

from croupier_engine.cards import PACK
from croupier_engine.events import event_type
from croupier_engine.refusal import Refusal
from croupier_engine.table import changes
from croupier_engine.table.callers import HOST, SPECTATOR, player
from croupier_engine.table.views import Views
from tests.support.chance import MOVES, as_move, random_body
from tests.support.story import DEALER, DRINKING, STUD, as_sent

CARD = re.compile(r"\b(10|[2-9AJQK])([CDHS]\b|[♣♦♥♠])")
SOME_BODY = {"guess": {"guess": "7"}, "give": {"drinks": []}, "pass": {"card": "AS", "to": 0}}


def cards_in(value):
    text = msgspec.json.encode(value).decode()
    return {rank + suit.translate(str.maketrans("♣♦♥♠", "CDHS")) for rank, suit in CARD.findall(text)}


def whereabouts(current):
    """Each card by place, read from the stored state and not through any view."""
    state = current.state
    places = {("deck", None): state.deck}
    if current.game == DEALER:
        return places | {("row", None): state.row, ("hand", current.dealer): [state.card] * bool(state.card)}
    places |= {("hand", hand.seat): hand.cards for hand in state.hands} | {("discards", None): state.discards}
    if current.game == STUD:
        return places | {("table_cards", None): state.table_cards, ("muck", None): state.muck}
    for number, pile in enumerate(["good_pile", "bad_pile", "ugly_pile"]):
        places[pile, None] = state.piles[number : state.flips : 3]
    bus = state.ride.up + state.ride.down if state.ride else ()
    return places | {("piles", None): state.piles[state.flips :], ("bus", None): bus}


def secrets(current, turned_up):
    """Each face-down card, with the seat that may look at it."""
    state = current.state
    hidden = dict.fromkeys(state.deck)
    if current.game == DEALER:
        return hidden | ({state.card: current.dealer} if state.card else {})
    if current.game == DRINKING:
        return hidden | dict.fromkeys(state.piles[state.flips :] + (state.ride.down if state.ride else ()))
    fatal = {card for hand in state.hands for card in hand.killed_by}
    hidden |= dict.fromkeys(state.table_cards[state.flips :])
    hidden |= dict.fromkeys(set(state.muck) - turned_up - fatal)
    return hidden | {card: hand.seat for hand in state.hands for card in hand.down if not state.shown}


class Watcher:
    """Follows a story's events as a client would, and checks the table against them."""

    def __init__(self, story, rng):
        self.story, self.rng, self.read = story, rng, 0
        self.drinks, self.chips, self.bought = Counter(), Counter(), 0
        self.places, self.dealt_up, self.since_shuffle = Counter(), set(), []

    def check(self):
        for event in self.story.log[self.read :]:
            self.follow(event_type(type(event.detail)), event)
        self.read = len(self.story.log)
        table = self.story.table
        assert table.version == self.read
        assert {s.number: (s.drinks, s.chips) for s in table.seats} == {
            s.number: (self.drinks[s.number], self.chips[s.number]) for s in table.seats
        }
        assert min(self.chips.values()) >= 0
        views = Views(table, expires_at=0)
        callers = [SPECTATOR, HOST, *(player(seat.number) for seat in table.present)]
        seen = {caller: as_sent(views.seen_by(caller)) for caller in callers}
        self.check_chips(seen[SPECTATOR])
        if table.round:
            self.check_cards(table.round, seen)
        if table.playing:
            assert seen[HOST]["waiting_for"] or seen[HOST]["actions"], "a round waits for nobody"
        caller = self.rng.choice(callers[1:])
        self.check_actions(caller, seen[caller]["actions"])
        return seen

    def follow(self, kind, event):
        detail = event.detail
        assert event.text.endswith(".")
        assert not re.search(r"\b1 (chips|cards|drinks|sips)\b|\bNone\b", event.text)
        self.since_shuffle = [event] if kind == "shuffled" else [*self.since_shuffle, event]
        if kind == "drank":
            assert detail.amount > 0
            self.drinks[detail.seat] += detail.amount
        elif kind in ("seat_added", "seat_changed") and detail.chips is not None:
            self.bought += detail.chips - self.chips[detail.seat]
            self.chips[detail.seat] = detail.chips
        elif kind == "wagered":
            self.chips[detail.seat] -= detail.cost
        elif kind in ("chips_returned", "pot_won"):
            self.chips[detail.seat] += detail.amount
        elif kind == "round_started":
            self.places, self.dealt_up = Counter({("deck", None): 52}), set()
            self.opening = Counter(self.drinks), Counter(self.chips)
        elif kind == "round_ended":
            drinks, chips = self.opening
            assert sum(result.chips for result in detail.results) == 0
            assert sum(result.drinks for result in detail.results) == (self.drinks - drinks).total()
            assert all(r.chips == self.chips[r.seat] - chips[r.seat] for r in detail.results)
        elif kind == "cards_moved":
            self.move(detail)

    def move(self, moved):
        origin = moved.from_place, moved.from_seat if moved.from_place == "hand" else None
        target = moved.to_place, moved.to_seat if moved.to_place == "hand" else None
        assert self.places[origin] >= moved.count > 0
        self.places[origin] -= moved.count
        self.places[target] += moved.count
        if moved.from_place == "deck":
            self.dealt_up |= set(moved.cards)

    def check_chips(self, view):
        stud = view["state"].get(STUD, {"pots": [], "players": []})
        in_pots = sum(pot["amount"] for pot in stud["pots"] if "winners" not in pot)
        in_bets = sum(seat["bet"] for seat in stud["players"])
        assert sum(seat["chips"] for seat in view["seats"]) + in_pots + in_bets == self.bought

    def check_cards(self, current, seen):
        places = whereabouts(current)
        assert sorted(card for cards in places.values() for card in cards) == sorted(PACK)
        assert +self.places == {place: len(cards) for place, cards in places.items() if cards}

        hidden = secrets(current, self.dealt_up)
        assert not cards_in(self.since_shuffle) & hidden.keys()
        self.since_shuffle = []
        for caller, view in seen.items():
            own = [card for card, seat in hidden.items() if seat == caller.seat and seat is not None]
            assert view["you"]["cards"] == ([] if current.over else own)
            public = view | {"you": view["you"] | {"cards": []}}
            # A draw-off's cards come from an earlier shuffle than the bus's.
            view["state"].get(DRINKING, {}).get("bus", {}).pop("draw_offs", None)
            assert not cards_in(public) & hidden.keys()
            assert (current.shuffler.seed.hex() in str(view)) == (current.over and current.reveal_seed)

    def check_actions(self, caller, listed):
        """Whatever is listed is accepted, and nothing else is."""
        for action in listed:
            body = random_body(self.rng, action)
            assert self.attempt(caller, action["action"], body).events
            for wrong in wrong_values(action, body):
                with pytest.raises(Refusal) as refused:
                    self.attempt(caller, action["action"], body | wrong)
                assert refused.value.code == "illegal_move"
        for name in MOVES.keys() - {action["action"] for action in listed} - {"abandon"}:
            with pytest.raises(Refusal) as refused:
                self.attempt(caller, name, SOME_BODY.get(name, {}))
            assert refused.value.code not in ("illegal_move", "invalid_request")
            assert not cards_in(refused.value.detail)

    def attempt(self, caller, name, body):
        return changes.act(self.story.now, self.story.table, caller, as_move(name, body), bytes(32))


def wrong_values(action, body):
    if "choices" in action:
        yield {"guess": "red" if "red" not in action["choices"] else "7"}
    if "cards" in action:
        yield {"card": next(card for card in PACK if card not in action["cards"])}
        yield {"to": action["seat"]}
    elif "targets" in action:
        yield {"drinks": body["drinks"][1:]}
        yield {"drinks": [{"to": action["seat"], "amount": action["amount"]}]}
    if "min" in action:
        yield {"amount": action["min"] - 1}
        yield {"amount": action["max"] + 1}
