"""A table in memory, for scripts and tests."""

import hashlib
from collections.abc import Iterable, Mapping
from typing import Any

from croupier_engine.bounds import built
from croupier_engine.events import Event
from croupier_engine.game import AnyGame
from croupier_engine.layout.shapes import Layout
from croupier_engine.refusal import Refusal, invalid
from croupier_engine.registry import register, register_installed
from croupier_engine.table import changes
from croupier_engine.table.changes import Outcome
from croupier_engine.table.state import saving
from croupier_engine.table.state.callers import HOST, player
from croupier_engine.table.state.model import game_of
from croupier_engine.table.state.requests import NewTable, move_called
from croupier_engine.table.views.layout import layout
from croupier_engine.table.views.table_view import TableView, Views


class LocalTable:
    """A table with no server, under the same rules and with the same refusals.

    You are its host, and every human seat is hosted. Nothing is random and no time passes by itself:
    the shuffles follow from `seed`, and the clock moves only in `wait`.

    Args:
        game: A `Game`, or the id of one that is built in or installed.
        players: Names, or mappings as in the API, such as `{"name": "Robo", "bot": True}`.
        seed: Any text. For real play, make it secret and random, as with `secrets.token_hex()`.
        rules: The game's house rules, by name.
        settings: The table's settings, by name.

    Attributes:
        log: Every event so far. Each has a `detail`, a `text` and a `level`.
    """

    def __init__(
        self,
        game: AnyGame | str,
        players: Iterable[str | Mapping[str, Any]],
        *,
        seed: str,
        rules: Mapping[str, Any] | None = None,
        settings: Mapping[str, Any] | None = None,
    ) -> None:
        if isinstance(game, str):
            register_installed()
        else:
            register(game)
            game = game.id
        if isinstance(players, str):
            raise invalid("players", "Send a list of names, not one text.")
        seats = [{"name": entry} if isinstance(entry, str) else entry for entry in players]
        request = built(
            NewTable, {"game": game, "players": seats, "rules": {game: rules}, "settings": settings}
        )
        self._seed, self._now = seed, 0
        self.log: list[Event] = []
        self._store(changes.create_table(self._now, request, "local", "LOCAL2", self._seed_of_round(1)))

    def act(self, action: str, /, **body: Any) -> list[Event]:
        """Makes a move, as `POST /v1/tables/{id}/{action}` does, and gives the events that it caused.

        Raises:
            Refusal: The move is not allowed, and nothing has changed.
        """
        if not (kind := move_called(game_of(self._table), action)):
            raise Refusal("action_not_available", f"No game has a move called {action}.")
        move, seed = built(kind, body), self._seed_of_round(self._table.rounds + 2)
        return self._finish_change(changes.act(self._now, self._table, HOST, move, seed))

    def leave(self, seat: int) -> list[Event]:
        """Has a seat leave the table, and gives the events that this caused."""
        return self._finish_change(changes.remove_seat(self._now, self._table, player(seat), seat))

    def wait(self, seconds: float) -> list[Event]:
        """Lets time pass, and gives the events of the bots, timers and timeouts that fell due."""
        if not seconds >= 0:
            raise invalid("seconds", "Time only goes forwards.")
        until, said = self._now + round(1000 * seconds), len(self.log)
        while self._due is not None and self._due <= until:
            self._now = max(self._now, self._due)
            self._store(changes.tick(self._now, self._table, self._seed_of_round(self._table.rounds + 2)))
        self._now = until
        return self.log[said:]

    def view(self, seat: int | None = None) -> TableView:
        """The table as that seat sees it, or as the host does. Its fields are those of the API's `Table`."""
        caller = HOST if seat is None else player(self._table.seat(seat).number)
        return Views(self._table, expires_at=0).seen_by(caller)

    def layout(self, seat: int | None = None) -> Layout:
        """What lies on the table as that seat sees it, or as everyone does. It is the API's `Layout`."""
        shared = Views(self._table, expires_at=0).shared
        return layout(self._table, shared, None if seat is None else self._table.seat(seat).number)

    def _seed_of_round(self, number: int) -> bytes:
        return hashlib.sha256(f"{number}:{self._seed}".encode()).digest()

    def _finish_change(self, outcome: Outcome) -> list[Event]:
        """Stores a change, then makes the bots' moves that did not fit in it, as a server would."""
        self._store(outcome)
        return outcome.events + self.wait(0)

    def _store(self, outcome: Outcome) -> None:
        # The table is saved and loaded, so that a state which a server could not store fails here too.
        self._table, self._due = saving.load(saving.save(outcome.table)), outcome.due
        self.log += outcome.events
