"""A table for tests that read like a story: `table.play("Bo guesses 7", "Ann deals")`."""

import hashlib
import re

import msgspec
import pytest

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
from croupier_engine.table.state.requests import AbandonRound, NewSeat, NewTable, StartRound, TableChanges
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

    def outage(self, milliseconds):
        self.resumed_at = self.now + milliseconds
        return self.wait(milliseconds)

    def wait(self, milliseconds):
        self.now += milliseconds
        return self.change(changes.tick, b"", self.resumed_at, GRACE_MS)

    def play(self, *lines):
        """Takes "Bo guesses 7", "Bo gives Ann 2 Cy 1", "Bo passes 7H to Cy", "Bo raises to 9",
        "Bo leaves", "Host deals" and the like."""
        for line in lines:
            name, verb, *words = re.sub(r" to\b", "", line).split()
            if verb == "leaves":
                self.change(changes.remove_seat, self.caller(name), self.seat(name))
            else:
                self.act(self.caller(name), self._move(verb, words))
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


def dealt(names, game=DEALER, *, deck="", **table):
    return Story(names, game, **table).start(deck)
