"""A table for tests that read like a story: `table.play("Bo guesses 7", "Ann deals")`."""

import hashlib
import re

import msgspec
import pytest
from msgspec.structs import replace

from croupier_engine import GAMES
from croupier_engine.events import event_type
from croupier_engine.games.good_bad_ugly.debts import PassCard
from croupier_engine.inputs import Gift
from croupier_engine.language.typed import read_guess
from croupier_engine.moves import Deal, Flip, GiveDrinks, Guess
from croupier_engine.poker.bets import Bet, Call, Check, Fold, RaiseBet
from croupier_engine.refusal import Refusal
from croupier_engine.table import changes
from croupier_engine.table.state import saving
from croupier_engine.table.state.callers import HOST, SPECTATOR, player
from croupier_engine.table.state.requests import (
    AbandonRound,
    NewSeat,
    NewTable,
    Rebuy,
    Say,
    SeatChanges,
    StartRound,
    TableChanges,
)
from croupier_engine.table.views.layout import layout
from croupier_engine.table.views.table_view import Views

DEALER, DRINKING, STUD = "fuck_the_dealer", "good_bad_ugly", "good_bad_ugly_stud"
GRACE_MS = 15_000  # which the service gives the engine

PLAIN_MOVES = {
    "deals": Deal,
    "flips": Flip,
    "checks": Check,
    "calls": Call,
    "folds": Fold,
    "bets": Bet,
    "raises": RaiseBet,
    "starts": StartRound,
    "abandons": AbandonRound,
}


def seed(*parts):
    return hashlib.sha256(repr(parts).encode()).digest()


class Story:
    """Saves and loads the table at every step, as the service does. A name ending in * is a bot."""

    resumed_at = 0

    def __init__(self, names, game=DEALER, *, chips=None, settings=None, luck=0, **rules):
        self.now, self.luck, self.log = 1_000_000, luck, []
        names = names.split()
        players = [
            NewSeat(name.rstrip("*"), bot=name.endswith("*"), chips=stack)
            for name, stack in zip(names, chips or [None] * len(names), strict=True)
        ]
        request = NewTable(game, tuple(players), {game: rules}, {"test": True, **(settings or {})})
        self.take(changes.create_table(self.now, request, "table", "ABCDEF", seed(luck, 0)))

    def take(self, outcome):
        self.table, self.events, self.due = (
            saving.load(saving.save(outcome.table)),
            outcome.events,
            outcome.due,
        )
        self.log += outcome.events
        return self

    def change(self, change, *args):
        return self.take(change(self.now, self.table, *args))

    def act(self, caller, move):
        return self.change(changes.act, caller, move, seed(self.luck, self.table.rounds + 1))

    def start(self, *decks, dealer=None, **more):
        """Each deck is the top of one shuffle, such as "6H 9C 3D"."""
        stack = tuple(tuple(deck.split()) for deck in decks) or None
        return self.act(HOST, StartRound(stack=stack, dealer=dealer and self.seat(dealer), **more))

    def patch(self, **fields):
        return self.change(changes.change_table, HOST, TableChanges(**fields))

    def set(self, name, **fields):
        return self.change(changes.change_seat, HOST, self.seat(name), SeatChanges(**fields))

    def seats(self, name, **fields):
        return self.change(
            changes.add_seat, HOST, NewSeat(name.rstrip("*"), bot=name.endswith("*"), **fields)
        )

    def rebuys(self, name, chips):
        return self.change(changes.add_chips, HOST, self.seat(name), Rebuy(chips))

    def outage(self, milliseconds):
        self.resumed_at = self.now + milliseconds
        return self.wait(milliseconds)

    def wait(self, milliseconds):
        self.now += milliseconds
        return self.change(changes.tick, b"", self.resumed_at, GRACE_MS)

    def play(self, *lines):
        """Takes "Bo guesses 7", "Bo gives Ann 2 Cy 1", "Bo passes 7H to Cy", "Bo raises to 9",
        "Bo leaves", "Host deals" and the like. After a colon comes what a player types, as in "Bo: 7h 7s"."""
        for line in lines:
            if ": " in line:
                name, _, text = line.partition(": ")
                self.act(self.caller(name), Say(text))
                continue
            name, verb, *words = re.sub(r" to\b", "", line).split()
            if verb == "leaves":
                self.change(changes.remove_seat, self.caller(name), self.seat(name))
            else:
                self.act(self.caller(name), self._move(verb, words))
        return self

    def holding(self, **hands):
        """In a game with a `CardState`, swaps the players' hands for these, such as `Bo="7H 7S"`."""
        current = self.table.round
        places = {key: cards for key, cards in current.state.places.items() if not key.startswith("hand")}
        places |= {f"hand {self.seat(name)}": tuple(cards.split()) for name, cards in hands.items()}
        self.table = replace(self.table, round=replace(current, state=replace(current.state, places=places)))
        return self

    def hand(self, name):
        return " ".join(self.view(name)["you"]["cards"])

    def choices(self, name):
        """The cards or values that the seat's first action offers."""
        return " ".join(self.view(name)["actions"][0]["inputs"][0]["choices"])

    def press(self, rounds=1):
        """Starts and plays that many rounds, with whoever is awaited pressing their first button."""
        for _ in range(rounds):
            if not self.table.playing:
                self.start()
            while self.table.playing:
                if not (people := [it for it in self.waiting_for if not self.table.seat(self.seat(it)).bot]):
                    self.wait(self.due - self.now)
                    continue
                self.play(f"{people[0]}: {self.view(people[0])['actions'][0]['buttons'][0]['text']}")
        return self

    def refusal(self, line):
        """The code with which a line of `play` is refused."""
        with pytest.raises(Refusal) as refused:
            self.play(line)
        return refused.value.code

    def _move(self, verb, words):
        if verb == "guesses":
            return Guess(read_guess(words[0]))
        if verb == "gives":
            pairs = zip(words[::2], words[1::2], strict=True)
            return GiveDrinks(tuple(Gift(self.seat(name), int(amount)) for name, amount in pairs))
        if verb == "passes":
            return PassCard(words[0], self.seat(words[1]))
        return PLAIN_MOVES[verb](*map(int, words))

    def seat(self, name):
        return next(seat.number for seat in self.table.seats if seat.name == name)

    def name(self, number):
        return next((seat.name for seat in self.table.seats if seat.number == number), None)

    def caller(self, name):
        return {"Host": HOST, None: SPECTATOR}.get(name) or player(self.seat(name))

    def view(self, name=None):
        """What `name` sees, as it would be sent. Without a name, what a spectator sees."""
        return as_sent(Views(self.table, expires_at=0).seen_by(self.caller(name)))

    def layout(self, name=None):
        return as_sent(layout(self.table, Views(self.table, expires_at=0).shared, self.caller(name).seat))

    def line(self, name):
        return next(seat for seat in self.view()["seats"] if seat["seat"] == self.seat(name))

    def actions(self, name):
        return {action["action"]: action for action in self.view(name)["actions"]}

    def happened(self, kind):
        """The payload of each event of that type so far."""
        return [as_sent(event.detail) for event in self.log if event_type(type(event.detail)) == kind]

    @property
    def state(self):
        return self.view()["state"][self.table.game]

    @property
    def status(self):
        return self.view()["status"]

    @property
    def dealer(self):
        return self.name(self.view().get("dealer"))

    @property
    def waiting_for(self):
        return [self.name(seat) for seat in self.view()["waiting_for"]]

    @property
    def drinks(self):
        return {seat.name: seat.drinks for seat in self.table.seats if seat.drinks}

    @property
    def points(self):
        return {seat.name: seat.points for seat in self.table.seats if seat.points}

    @property
    def standings(self):
        """Of the latest round."""
        return {
            self.name(it["seat"]): it.get("standing") for it in self.happened("round_ended")[-1]["results"]
        }

    @property
    def chips(self):
        return [seat.chips for seat in self.table.seats]

    @property
    def ending(self):
        """Why the latest round ended."""
        return self.happened("round_ended")[-1]["reason"]

    @property
    def texts(self):
        """Of the latest change."""
        return [event.text for event in self.events]


def as_sent(value):
    return msgspec.json.decode(msgspec.json.encode(value))


def enough_for(game):
    """Three names, or more if the game needs them."""
    fewest = GAMES[game].player_counts(GAMES[game].rules_type())[0]
    return " ".join(["Ann", "Bo", "Cy", "Di"][: max(fewest, 3)])


def dealt(names, game=DEALER, *, deck="", **table):
    return Story(names, game, **table).start(deck)
