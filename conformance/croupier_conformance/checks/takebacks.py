"""Replays a move with `takebacks` on and undoes it, to check that nobody learns anything by that."""

from msgspec.structs import replace

from croupier_conformance.mentions import cards_in
from croupier_conformance.party import Moment, Party, Step
from croupier_conformance.promises import BrokenPromise, Promise
from croupier_conformance.swapping import with_hidden_cards_swapped
from croupier_engine.table import changes
from croupier_engine.table.changes import Outcome
from croupier_engine.table.state.callers import player
from croupier_engine.table.state.hidden import secrets_of
from croupier_engine.table.state.model import Opening, Table
from croupier_engine.table.state.requests import Undo

_SHARE = 0.3


class Takebacks:
    def __init__(self, party: Party) -> None:
        self._rng = party.rng

    def after(self, step: Step) -> None:
        if not (step.made and step.before.table.playing) or self._rng.random() > _SHARE:
            return
        if any(event.detail.reveals for event in step.events[:1]):
            return
        caller, move = step.made
        table = step.before.table
        table = replace(table, settings=replace(table.settings, takebacks=True, pause_ms=60_000))

        def made_at(table: Table) -> Outcome:
            return changes.act(step.now, table, caller, move, b"")

        moved = made_at(table)
        if moved.table.playing and (back := moved.table.playing.takeback):
            _check_nothing_shown(Moment(table, None), Moment(moved.table, None))
            if moved.events != made_at(with_hidden_cards_swapped(self._rng, table, back.seat)).events:
                evidence = f"`{move.action}` can be undone, yet what it says depends on hidden cards."
                raise BrokenPromise(Promise.TAKEBACK, evidence)
            undone = changes.act(step.now, moved.table, player(back.seat), Undo(), b"")
            _check_put_back(table, undone)


def _check_nothing_shown(before: Moment, after: Moment) -> None:
    for caller, view in after.views.items():
        learnt = set(cards_in(view)) - set(cards_in(before.views[caller]))
        seat = caller.seat
        if learnt or (seat is not None and secrets_of(after.table, seat) != secrets_of(before.table, seat)):
            raise BrokenPromise(Promise.TAKEBACK, f"A move that can be undone shows {caller} something new.")


def _check_put_back(table: Table, undone: Outcome) -> None:
    was, now = table.playing, undone.table.playing
    if len(undone.events) > 1:
        return  # its time had run out, and the house has moved
    assert was is not None
    ledgers = [[*map(Opening.of, it.seats)] for it in (table, undone.table)]
    if not now or (now.state, now.asked_at, now.timer_ends_at) != (
        was.state,
        was.asked_at,
        was.timer_ends_at,
    ):
        raise BrokenPromise(Promise.TAKEBACK, "An undo did not put back the state and the clocks.")
    if ledgers[0] != ledgers[1]:
        raise BrokenPromise(Promise.TAKEBACK, "An undo did not put back the scores.")
