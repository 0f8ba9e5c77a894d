"""Checks that the log holds only what the game declared, and that its texts are finished sentences."""

import re
from collections.abc import Container
from functools import reduce

from croupier_conformance.party import Step
from croupier_conformance.promises import BrokenPromise, Promise
from croupier_engine.cards.places import PLACES
from croupier_engine.events import CardsMoved, Detail, Drank, HouseSettled, PointsScored
from croupier_engine.game import AnyGame
from croupier_engine.language.translator import current_translator
from croupier_engine.language.words import face
from croupier_engine.table.state.events import CORE_ENDINGS, CORE_EVENTS, RoundEnded
from croupier_engine.table.state.model import game_of
from croupier_engine.table.state.settings import Settings

_UNFILLED = re.compile(r"\bNone\b|\{[a-z_]+\}")
_WRONG_PLURAL = re.compile(r"\b1 (chips|cards|drinks|sips|points)\b")


class Story:
    def __init__(self) -> None:
        self._events = 0

    def after(self, step: Step) -> None:
        table = step.after.table
        game = game_of(table)
        self._events += len(step.events)
        if table.version != self._events:
            evidence = f"The table is at version {table.version} after {self._events} events."
            raise BrokenPromise(Promise.LEDGER, evidence)
        for event in step.events:
            _check_declared(game, event.detail)
            _check_text(event.text, table.settings)
        if table.playing:
            actions = {move.action for move in game.moves}
            for offer in game.offers(table.playing.rules, table.playing.state):
                _require_among(actions, offer.action, "moves")


def _check_declared(game: AnyGame, detail: Detail) -> None:
    if type(detail) not in CORE_EVENTS and type(detail) not in game.events:
        raise BrokenPromise(Promise.DECLARED, f"{type(detail).__name__} is not among the game's `events`.")
    if isinstance(detail, CardsMoved):
        for place in (detail.from_place, detail.to_place):
            _require_among({*PLACES, *game.places}, place, "places")
    elif isinstance(detail, PointsScored):
        _require_among(game.kept_scores, "points", "scores")
    elif isinstance(detail, HouseSettled):
        _require_among(game.kept_scores, "chips", "scores")
    elif isinstance(detail, Drank) and game.scores is not None:
        _require_among(game.scores, "drinks", "scores")
    elif isinstance(detail, RoundEnded):
        _require_among({*CORE_ENDINGS, *game.endings}, detail.reason, "endings")


def _require_among(declared: Container[str], name: str, kind: str) -> None:
    if name not in declared:
        raise BrokenPromise(Promise.DECLARED, f"`{name}` is not among the game's `{kind}`.")


def _check_text(text: str, settings: Settings) -> None:
    guesses_plurals = settings.language == "en" and not settings.unit_one
    own_words = reduce(lambda rest, card: rest.replace(face(card), "it"), current_translator().faces, text)
    if not text.rstrip("”").endswith((".", "!", "?")):
        raise BrokenPromise(Promise.TEXTS, f"{text!r} has no full stop.")
    if mistake := _UNFILLED.search(own_words) or (guesses_plurals and _WRONG_PLURAL.search(own_words)):
        raise BrokenPromise(Promise.TEXTS, f"{text!r} says {mistake[0]!r}.")
