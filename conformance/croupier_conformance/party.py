"""A table under test, and what each change to it looked like."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import Any

from croupier_conformance.promises import BrokenPromise, Promise, refused
from croupier_engine.bounds import built
from croupier_engine.events import Event
from croupier_engine.moves import Action, Move
from croupier_engine.refusal import Refusal
from croupier_engine.table import changes
from croupier_engine.table.changes import Outcome
from croupier_engine.table.rounds import runner
from croupier_engine.table.state import saving
from croupier_engine.table.state.callers import HOST, SPECTATOR, Caller, player
from croupier_engine.table.state.model import Table, game_of
from croupier_engine.table.state.requests import NewTable, move_called
from croupier_engine.table.turns import automatic
from croupier_engine.table.views.table_view import TableView, Views

JOIN_CODE = "ABCDEF"


@dataclass(frozen=True)
class Moment:
    """The table between two changes."""

    table: Table
    due: int | None

    @cached_property
    def offers(self) -> Sequence[Action]:
        return runner.offers(self.table)

    @cached_property
    def pending(self) -> list[automatic.Due]:
        return automatic.pending(self.table, self.offers)

    @cached_property
    def views(self) -> dict[Caller, TableView]:
        views = Views(self.table, expires_at=0)
        callers = [SPECTATOR, HOST, *(player(seat.number) for seat in self.table.present)]
        return {caller: views.seen_by(caller) for caller in callers}


@dataclass(frozen=True)
class Step:
    """One change, with whatever the server did in the same commit."""

    before: Moment
    after: Moment
    events: Sequence[Event]
    now: int
    answered: Action | None = None  # the listed action, if the change was a move
    by_the_clock: bool = False
    made: tuple[Caller, Move] | None = None

    @cached_property
    def moves(self) -> int | None:
        """How many moves it held, if one round was being played both before and after."""
        before, after = self.before.table, self.after.table
        if not (before.playing and after.playing and before.rounds == after.rounds):
            return None
        return after.playing.moves - before.playing.moves

    @cached_property
    def is_aside(self) -> bool:
        """Whether the step held only optional moves or the game's timer, and no awaited move or challenge."""
        if self.moves is None:
            return False
        if not self.by_the_clock:
            return bool(
                self.answered and self.answered.optional and not self.answered.interrupts and self.moves == 1
            )
        causes = [due.cause for due in self.before.pending if due.at <= self.now]
        return set(causes) <= {"timer", "reaction"} and self.moves <= causes.count("reaction")


class Party:
    """Holds the table as a server does, and shows each step to `watch`."""

    def __init__(self, rng: Random, request: NewTable) -> None:
        self.rng, self.now = rng, 1_000_000
        self.log: list[Event] = []
        self.watch: Callable[[Step], None] = lambda step: None
        opened = changes.create_table(self.now, request, "table", JOIN_CODE, rng.randbytes(32))
        self.moment = Moment(opened.table, opened.due)
        self._opened = opened

    @property
    def table(self) -> Table:
        return self.moment.table

    def open(self, watch: Callable[[Step], None]) -> None:
        """Shows `watch` the table's creation, and every step from then on."""
        self.watch = watch
        self._take(self._opened)

    def attempt(self, caller: Caller, move: Move) -> Outcome:
        """What the move would do. The table stays as it is."""
        return changes.act(self.now, self.table, caller, move, bytes(32))

    def act(self, caller: Caller, move: Move, answered: Action | None = None) -> None:
        self._take(
            changes.act(self.now, self.table, caller, move, self.rng.randbytes(32)),
            answered,
            made=(caller, move),
        )

    def change(self, change: Callable[..., Outcome], *arguments: object) -> None:
        self._take(change(self.now, self.table, *arguments))

    def dawdle(self) -> None:
        """Lets a little time pass, so that a restarted clock can be told from one that kept running."""
        due, later = self.moment.due, self.now + self.rng.randint(1, 300)
        self.now = later if due is None else max(self.now, min(later, due - 1))

    def wait_for_deadline(self) -> None:
        self.now = max(self.now, self.moment.due or 0)
        try:
            outcome = changes.tick(self.now, self.table, self.rng.randbytes(32))
        except Refusal as refusal:
            raise refused(Promise.BOTS, "The server's own move", refusal) from refusal
        if not outcome.events:
            raise BrokenPromise(Promise.DEADLINE, f"Nothing came of {self.moment.pending[:1]}.")
        self._take(outcome, by_the_clock=True)

    def _take(
        self,
        outcome: Outcome,
        answered: Action | None = None,
        by_the_clock: bool = False,
        made: tuple[Caller, Move] | None = None,
    ) -> None:
        self.log += outcome.events
        before, self.moment = self.moment, Moment(_saved_and_loaded(outcome.table), outcome.due)
        try:
            self.watch(Step(before, self.moment, outcome.events, self.now, answered, by_the_clock, made))
        except Refusal as refusal:  # otherwise it would look like a refusal of the change itself
            raise refused(Promise.NO_ERRORS, "Reading the table", refusal) from refusal


def _saved_and_loaded(table: Table) -> Table:
    try:
        loaded = saving.load(saving.save(table))
    except (TypeError, ValueError) as error:
        raise BrokenPromise(Promise.SAVING, f"The table cannot be saved and loaded: {error}") from error
    if (loaded.round, loaded.rules, loaded.seats) != (table.round, table.rules, table.seats):
        saved, back = (it.round.state if it.round else None for it in (table, loaded))
        raise BrokenPromise(Promise.SAVING, f"It was saved as {saved}\nand came back as {back}.")
    return loaded


def move_from(table: Table, action: str, body: Mapping[str, Any]) -> Move:
    kind = move_called(game_of(table), action)
    assert kind is not None
    return built(kind, body)
