"""Checks that every action in a caller's view is accepted, and that nothing else is."""

from collections import Counter
from contextlib import suppress
from random import Random

from msgspec.structs import replace

from croupier_conformance.answers import random_move
from croupier_conformance.checks.secrets import Secrets
from croupier_conformance.drawing import random_fields, wrong_values
from croupier_conformance.mentions import cards_in
from croupier_conformance.party import Party, Step
from croupier_conformance.promises import BrokenPromise, Promise, refused
from croupier_engine.bounds import built
from croupier_engine.moves import Action, Button, Move
from croupier_engine.refusal import Refusal
from croupier_engine.table.state import saving
from croupier_engine.table.state.callers import HOST, SPECTATOR, Caller
from croupier_engine.table.state.model import game_of
from croupier_engine.table.state.requests import AbandonRound, Say, StartRound, Undo, move_called, move_types
from croupier_engine.table.state.translation import translator_for
from croupier_engine.table.turns.say import meaning_of

_MOST_BUTTONS, _MOST_BYTES, _LONGEST_TURN = 25, 40, 16
_ALWAYS, _SHARE = 3, 0.25


class ListedActions:
    def __init__(self, party: Party, secrets: Secrets) -> None:
        self._party, self._secrets, self._rng = party, secrets, party.rng
        self._pressed: set[str] = set()
        self._met = Counter[frozenset[str]]()
        self._own: list[Move] = []
        self._foreign: list[Move] = []
        ours: tuple[type[Move], ...] = (StartRound, Undo, *game_of(party.table).moves)
        for move in move_types():
            with suppress(Refusal):
                if move in ours or move.action not in (AbandonRound.action, *(it.action for it in ours)):
                    sample = built(move, random_fields(Random(0), move, share=0))
                    (self._own if move in ours else self._foreign).append(sample)

    def after(self, step: Step) -> None:
        """To save time, a set of offers that has come up several times is only checked at random."""
        mix = frozenset(offer.action for offer in step.after.offers)
        self._met[mix] += 1
        if self._met[mix] <= _ALWAYS or self._rng.random() < _SHARE:
            self._check_one_caller(step)

    def _check_one_caller(self, step: Step) -> None:
        views, saved = step.after.views, saving.save(step.after.table)
        callers = [caller for caller in views if caller != SPECTATOR]
        able = [caller for caller in callers if views[caller].actions]
        caller = self._rng.choice(able if able and self._rng.random() < 0.6 else callers)
        actions = views[caller].actions
        # The host of a full table may have a move for every seat.
        for action in actions if len(actions) < 5 else self._rng.sample(actions, 4):
            self._check_listed(caller, action)
            self._check_buttons(caller, action)
        self._check_unlisted(step, caller)
        if saving.save(step.after.table) != saved:
            raise BrokenPromise(Promise.SAVING, "Trying a move changed the state that it started from.")

    def _check_listed(self, caller: Caller, action: Action) -> None:
        if not 0 < len(action.turn) <= _LONGEST_TURN:
            raise BrokenPromise(Promise.TURN, f"The turn of `{action.action}` is {action.turn!r}.")
        table = self._party.table
        move, ruled_out = random_move(self._rng, table, action)
        try:
            events = self._party.attempt(
                caller, replace(move, if_turn=self._rng.choice([None, action.turn]))
            ).events
        except Refusal as refusal:
            raise refused(Promise.LISTED, str(move), refusal) from refusal
        if not events:
            raise BrokenPromise(Promise.LISTED, f"`{action.action}` caused no event, so it would be lost.")
        if ruled_out:
            self._refusal(caller, ruled_out)
        for it in action.inputs:
            for wrong in wrong_values(it, action.seat, table.pack.cards):
                code = self._refusal(caller, replace(move, **{it.field: wrong})).code
                if code != "illegal_move":
                    raise BrokenPromise(Promise.REFUSED, f"{it.field} {wrong!r} is refused as {code}.")

    def _check_buttons(self, caller: Caller, action: Action) -> None:
        """Presses each button the first time that its text appears, and later ones at random."""
        game = game_of(self._party.table)
        kind = move_called(game, action.action)
        if not action.buttons and game.bot and kind and kind.check is not Move.check:
            return  # its own check may allow only answers that no button gives, such as an even split
        if not 0 < len(action.buttons) <= _MOST_BUTTONS:
            raise BrokenPromise(Promise.BUTTONS, f"`{action.action}` has {len(action.buttons)} buttons.")
        again, meant = self._rng.choice(action.buttons), set()
        for button in action.buttons:
            if len(button.text.encode()) > _MOST_BYTES or not button.label:
                raise BrokenPromise(Promise.BUTTONS, f"{button} is too long, or has no label.")
            if button is again or button.text not in self._pressed:
                self._pressed.add(button.text)
                move = self._press(caller, action, button)
                if move.action != action.action or repr(move) in meant:
                    raise BrokenPromise(
                        Promise.BUTTONS, f"{button} of `{action.action}` is taken for {move}."
                    )
                meant.add(repr(move))

    def _press(self, caller: Caller, action: Action, button: Button) -> Move:
        said, table = Say(button.text, seat=action.seat), self._party.table
        try:
            with translator_for(table):
                move = meaning_of(table, caller, said)
            self._party.attempt(caller, move)
        except Refusal as refusal:
            raise refused(Promise.BUTTONS, str(button), refusal) from refusal
        return move

    def _check_unlisted(self, step: Step, caller: Caller) -> None:
        views = step.after.views
        listed = {action.action for action in views[caller].actions}
        if caller == HOST:  # the host sees a hosted seat's private actions only in that seat's view
            hosted = {seat.number for seat in step.after.table.present if seat.hosted}
            theirs = (action for it in views if it.seat in hosted for action in views[it].actions)
            listed |= {action.action for action in theirs if action.private}
        # This uses no random number, so a seed plays the same way whichever other games are installed.
        foreign = [self._foreign[step.after.table.version % len(self._foreign)]] if self._foreign else []
        for move in (*self._own, *foreign):
            if move.action not in listed:
                refusal = self._refusal(caller, move)
                if refusal.code in ("illegal_move", "invalid_request") or cards_in(refusal.detail):
                    evidence = f"`{move.action}` is not listed, and its refusal says too much: {refusal}"
                    raise BrokenPromise(Promise.REFUSED, evidence)

    def _refusal(self, caller: Caller, move: Move) -> Refusal:
        try:
            self._party.attempt(caller, move)
        except Refusal as refusal:
            told = [refusal.detail, refusal.text, refusal.errors]
            self._secrets.check_public(told, f"A refusal of `{move.action}`", apart_from=move)
            return refusal
        raise BrokenPromise(Promise.REFUSED, f"{move} was accepted from {caller}.")
