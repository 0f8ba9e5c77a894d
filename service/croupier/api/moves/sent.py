"""Reads a move and hands it to the referee. HTTP and sockets both come through `SentMove`.

Games may share an action's name, and then the table's game says what its body means.
"""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from marshmallow import Schema

from croupier.api.http import bodies, endpoints
from croupier.api.http.credentials import requester_of
from croupier.greenlets import keep_in_step
from croupier.referee.commits import Done
from croupier.referee.referee import Referee
from croupier.referee.tokens import Credential, holder_of
from croupier_engine.moves import Move
from croupier_engine.refusal import Refusal
from croupier_engine.table.state.model import Table, game_of


class MoveForm(NamedTuple):
    """One game's way to read an action's body."""

    move: type[Move]
    operation_id: str
    schema: Schema


class SentMove:
    """Its receipt is made from the first form that can read it, and not from that of the table's game.

    So a retry is recognised even if the table has since changed its game.
    """

    def __init__(self, forms: Sequence[MoveForm], body: object) -> None:
        self._forms, self._body = forms, body
        self._form, self._first_reading = self._read_first()

    def make(
        self, referee: Referee, table_id: str, credential: Credential, address: str | None, key: str
    ) -> Done:
        endpoint, path = endpoints.of_move(self._form.operation_id), {"table_id": table_id}
        requester = requester_of(
            credential, address, holder_of(credential), key, endpoint, path, self._first_reading
        )
        keep_in_step()
        return referee.act(table_id, requester, self._at)

    def _at(self, table: Table) -> Move:
        """The move that it is at that table."""
        own = game_of(table).moves if len(self._forms) > 1 else ()
        form = next((it for it in self._forms if it.move in own), self._form)
        if form is self._form and self._first_reading is not None:
            return self._first_reading
        move: Move = bodies.load(form.schema, self._body)
        return move

    def _read_first(self) -> tuple[MoveForm, Move | None]:
        first, body = self._forms[0], self._body
        if len(self._forms) == 1:
            return first, bodies.load(first.schema, body)
        for form in self._forms:
            if isinstance(body, dict) and body.keys() <= form.schema.fields.keys():
                with suppress(Refusal):
                    return form, bodies.load(form.schema, body)
        return first, None  # only the table's game can say what is wrong with it
