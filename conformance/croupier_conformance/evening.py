"""Plays a few rounds at random at one table, or a whole match."""

import msgspec

from croupier_conformance.answers import random_move
from croupier_conformance.checks import Check
from croupier_conformance.checks.bots import decisions_for
from croupier_conformance.drawing import random_action
from croupier_conformance.happenings import interrupt
from croupier_conformance.party import Party, Step
from croupier_conformance.promises import BrokenPromise, Promise, refused
from croupier_engine.game import Dealer
from croupier_engine.moves import Action, Move
from croupier_engine.refusal import Refusal
from croupier_engine.table.state.callers import HOST, Caller, player
from croupier_engine.table.state.events import MatchEnded
from croupier_engine.table.state.model import game_of
from croupier_engine.table.state.requests import StartRound
from croupier_engine.table.state.translation import translator_for

MOST_ROUNDS = 3
_LONG_ENOUGH = 100  # steps, after which no further round is begun, except to finish a match
_AIMLESS_FOR = 120  # steps of a round, after which players try to win, since chance alone may never end it


class Evening:
    """Makes the moves, and has every check look at each step.

    `patience` is the most steps of a round, where an optional move counts as a tenth.
    """

    def __init__(self, party: Party, checks: list[Check], lively: bool, patience: int) -> None:
        self._party, self._checks, self._lively, self._patience = party, checks, lively, patience
        self._unrest = party.rng.choice([0.03, 0.1]) if lively else 0
        self._length = 0.0
        self.steps = self.matches = 0

    def play(self, whole_match: bool) -> None:
        """A whole match is played for as long as patience lasts, and is followed by a round of the next."""
        self._party.open(self._watch)
        for _ in range(MOST_ROUNDS):
            self._play_round()
            if self.steps > _LONG_ENOUGH:
                break
        while whole_match and self.steps < self._patience:
            was_over, rounds = self.matches, self._party.table.rounds
            self._play_round()
            if was_over or self._party.table.rounds == rounds:
                return

    def _play_round(self) -> None:
        if not self._party.table.playing:
            self._start()
        self._finish_round()
        if self._lively:
            interrupt(self._party)

    def _watch(self, step: Step) -> None:
        self.steps += 1
        self.matches += sum(isinstance(event.detail, MatchEnded) for event in step.events)
        self._length += 0.1 if step.is_aside else 1
        with translator_for(step.after.table):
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
            if self._length > self._patience:
                raise BrokenPromise(
                    Promise.ENDS,
                    f"The round is still going after {self._patience} moves, most of them the bot's."
                    " Give it a bot that ends the round, or raise --patience.",
                )
            self._go_on()

    def _go_on(self) -> None:
        party, rng = self._party, self._party.rng
        # Optional moves are ignored half of the time, or they would crowd out the awaited move.
        eager = rng.random() < (0.5 if self._length < _AIMLESS_FOR else 0.02)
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
        action = actions[sent.index(random_action(party.rng, sent))]
        if move := self._bots_move(action):
            caller = player(action.seat or 0)
            action = next(it for it in party.moment.views[caller].actions if it.action == move.action)
        else:
            move, _ = random_move(party.rng, party.table, action)
        party.dawdle()
        try:
            party.act(caller, move, action)
        except Refusal as refusal:
            raise refused(Promise.LISTED, f"{move}, or a bot's move after it,", refusal) from refusal

    def _bots_move(self, action: Action) -> Move | None:
        """In a long round, what the bot would do in the place of that action's seat."""
        party, seat, current = self._party, action.seat, self._party.table.playing
        own = [it for it in party.moment.offers if it.seat == seat and not it.optional]
        if self._length < _AIMLESS_FOR or action.optional or seat is None or not (own and current):
            return None
        with translator_for(party.table):
            _, move, _ = next(decisions_for(current, seat, own, party.rng.random()))
        return (
            move if any(it.action == move.action for it in party.moment.views[player(seat)].actions) else None
        )
