"""Plays a few rounds at random at one table."""

import msgspec

from croupier_conformance.checks import Check
from croupier_conformance.drawing import random_action, random_body
from croupier_conformance.happenings import interrupt
from croupier_conformance.party import Party, Step, move_from
from croupier_conformance.promises import BrokenPromise, Promise, refused
from croupier_engine.game import Dealer
from croupier_engine.moves import Action
from croupier_engine.refusal import Refusal
from croupier_engine.table.state.callers import HOST, Caller
from croupier_engine.table.state.model import game_of
from croupier_engine.table.state.requests import StartRound

MOST_ROUNDS = 3
LONGEST_ROUND = 1000  # in steps, where an optional move counts as a tenth
_LONG_ENOUGH = 100  # steps, after which no further round is begun


class Evening:
    """Makes the moves, and has every check look at each step."""

    def __init__(self, party: Party, checks: list[Check], lively: bool) -> None:
        self._party, self._checks, self._lively = party, checks, lively
        self._unrest = party.rng.choice([0.03, 0.1]) if lively else 0
        self._length = 0.0
        self.steps = 0

    def play(self) -> None:
        party = self._party
        party.open(self._watch)
        for _ in range(MOST_ROUNDS):
            if not party.table.playing:
                self._start()
            self._finish_round()
            if self._lively:
                interrupt(party)
            if self.steps > _LONG_ENOUGH:
                return

    def _watch(self, step: Step) -> None:
        self.steps += 1
        self._length += 0.1 if step.is_aside else 1
        for check in self._checks:
            check.after(step)

    def _start(self) -> None:
        party, rng = self._party, self._party.rng
        if party.moment.due is not None and rng.random() < 0.5:
            party.wait_for_deadline()
            return
        present, odds = party.table.present, 0.5 if game_of(party.table).dealer is Dealer.HOUSE else 0.2
        dealer = rng.choice(present).number if self._lively and present and rng.random() < odds else None
        try:
            party.act(HOST, StartRound(dealer=dealer))
        except Refusal as refusal:
            if not (self._lively or party.table.rounds):
                raise refused(Promise.ENDS, "The first round", refusal) from refusal

    def _finish_round(self) -> None:
        party, number = self._party, self._party.table.rounds
        self._length = 0
        while party.table.playing and party.table.rounds == number:
            if self._length > LONGEST_ROUND:
                raise BrokenPromise(Promise.ENDS, f"The round is still going after {LONGEST_ROUND} moves.")
            self._go_on()

    def _go_on(self) -> None:
        party, rng = self._party, self._party.rng
        # Optional moves are ignored half of the time, or they would crowd out the awaited move.
        eager = rng.random() < 0.5
        choices = {
            caller: actions
            for caller, view in party.moment.views.items()
            if (actions := [action for action in view.actions if eager or not action.optional])
        }
        if rng.random() < self._unrest:
            interrupt(party)
        elif party.moment.due is not None and rng.random() < 0.2:
            party.wait_for_deadline()
        elif choices:
            self._move(*rng.choice(list(choices.items())))

    def _move(self, caller: Caller, actions: list[Action]) -> None:
        party, sent = self._party, msgspec.to_builtins(actions)
        action = random_action(party.rng, sent)
        body = random_body(party.rng, action)
        party.dawdle()
        try:
            party.act(caller, move_from(action["action"], body), actions[sent.index(action)])
        except Refusal as refusal:
            what = f"`{action['action']}` with {body}, or a bot's move after it,"
            raise refused(Promise.LISTED, what, refusal) from refusal
