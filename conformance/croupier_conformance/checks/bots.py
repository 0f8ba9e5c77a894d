"""Asks the bot what it would do in a seat's place, and tries that move."""

from collections.abc import Iterator

from msgspec.structs import replace

from croupier_conformance.party import Party, Step
from croupier_conformance.promises import BrokenPromise, Promise, refused
from croupier_engine.moves import Action, Move
from croupier_engine.refusal import Refusal
from croupier_engine.table.state.callers import player
from croupier_engine.table.state.hidden import sight_of
from croupier_engine.table.state.model import Round, game_of
from croupier_engine.table.state.offers import awaited
from croupier_engine.table.state.requests import Undo
from croupier_engine.table.state.translation import translator_for
from croupier_engine.table.turns.automatic import any_button

_SHARE = 0.25  # the share of steps to check, since bots are slow and lively tables already have some


class BotMoves:
    def __init__(self, party: Party) -> None:
        self._party = party

    def after(self, step: Step) -> None:
        table, rng = step.after.table, self._party.rng
        seats = [offer.seat for offer in step.after.offers if offer.seat is not None]
        if not (table.playing and seats and rng.random() < _SHARE):
            return
        seat = rng.choice(seats)
        own = [offer for offer in step.after.offers if offer.seat == seat and offer.action != Undo.action]
        with translator_for(table):
            decisions = list(decisions_for(table.playing, seat, own, rng.random()))
        for hook, move, offers in decisions:
            if move.action not in [offer.action for offer in offers]:
                raise BrokenPromise(Promise.BOTS, f"`{hook}` chose {move}, which its sight does not list.")
            try:
                self._party.attempt(player(seat), replace(move, seat=seat))
            except Refusal as refusal:
                raise refused(Promise.BOTS, f"{move}, which `{hook}` chose,", refusal) from refusal


def decisions_for(
    current: Round, seat: int, own: list[Action], luck: float
) -> Iterator[tuple[str, Move, list[Action]]]:
    game, optional = game_of(current), [offer for offer in own if offer.optional]
    if needed := awaited(own):
        sight = sight_of(current, seat, needed, luck)
        yield "bot", game.bot(sight) if game.bot else any_button(game, needed, luck), needed
        if game.late:
            yield "late", game.late(sight), needed
    if optional and game.react and (reaction := game.react(sight_of(current, seat, optional, luck))):
        yield "react", reaction.move, optional
