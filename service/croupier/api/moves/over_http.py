"""Answers a move over HTTP as plain WSGI, since Flask's dispatch would add a quarter to its cost."""

import re
from collections.abc import Iterable, Mapping, Sequence
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from werkzeug.wsgi import get_path_info

from croupier.api.http import bodies, problems
from croupier.api.http.credentials import Credentials, idempotency_key
from croupier.api.http.languages import language_at
from croupier.api.moves.sent import MoveForm, SentMove
from croupier.greenlets import keep_in_step
from croupier.monitoring.served import SERVED, Served
from croupier.referee.referee import Referee
from croupier.referee.splicing import spliced

ROUTE = "POST /v1/tables/<table_id>/{}"
_PATH = re.compile(r"/+v1/tables/([^/]+)/(.+?)/?")  # with the stray slashes that Flask allows


class HttpMoves:
    """Takes each POST to a move's path, and passes every other request on to `rest`.

    `by_path` has each action under its own name, with every game's form, and some under `ACTION/GAME` too.
    """

    def __init__(
        self,
        rest: WSGIApplication,
        by_path: Mapping[str, Sequence[MoveForm]],
        referee: Referee,
        credentials: Credentials,
    ) -> None:
        self._rest, self._by_path = rest, by_path
        self._referee, self._credentials = referee, credentials

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        served: Served = environ[SERVED]
        path = _PATH.fullmatch(get_path_info(environ)) if served.method == "POST" else None
        if not (path and path[2] in self._by_path):
            return self._rest(environ, start_response)
        table_id, form = path[1], self._by_path[path[2]][0]
        served.table_id, served.operation = table_id, form.operation_id
        try:
            json = self._make(environ, table_id, form.move.action)
        except Exception as error:
            refusal = problems.as_refusal(error, served.request_id)
            reply = problems.response(refusal, served, lambda: language_at(self._referee, table_id, refusal))
            return reply(environ, start_response)
        keep_in_step()
        start_response("200 OK", [("Content-Type", "application/json"), ("Content-Length", str(len(json)))])
        return [json]

    def _make(self, environ: WSGIEnvironment, table_id: str, action: str) -> bytes:
        move = SentMove(self._by_path[action], bodies.json_of(environ))
        bodies.refuse_query(environ, takes_body=True)
        credential = self._credentials.bearer_of(environ)
        address = self._credentials.address_of(environ, credential)
        done = move.make(self._referee, table_id, credential, address, idempotency_key(environ))
        return spliced(done.page, done.caller).json
