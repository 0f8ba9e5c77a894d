import hmac
from typing import Annotated

from flask import Response, request

from croupier.api.conventions import Access
from croupier.api.operations import Routes
from croupier.api.parsing import bearer, client_address, sender
from croupier.api.schemas import Schemas
from croupier.config import Config
from croupier.referee.replies import CreatedTable, Update
from croupier.referee.tables import Referee
from croupier.referee.tokens import digest
from croupier_engine.refusal import Refusal
from croupier_engine.shapes import Shape
from croupier_engine.table.requests import NewTable, TableChanges
from croupier_engine.table.views import TableView
from croupier_engine.typed import SeatNumber


class Look(Shape, frozen=True, kw_only=True):
    seat: Annotated[
        SeatNumber | None, "For the host: see the table as this hosted seat does, cards and all."
    ] = None


def routes(schemas: Schemas, referee: Referee, config: Config) -> Routes:
    api = Routes("Tables", "A table holds seats, a ledger and one game at a time.", schemas)

    @api.operation(
        "POST /v1/tables",
        "createTable",
        access=Access.API_KEY,
        body=NewTable,
        reply=CreatedTable,
        status=201,
        refusals=["already_seated"],
    )
    def create(body: NewTable) -> CreatedTable:
        """Create a table

        Seats given in `players` are hosted: the host token may see and play them. Others can join later
        with the table's `join_code`. A server that has API keys needs one here.
        """
        who = sender(request, _api_key(config), body, key_is_secret=True)
        return referee.create(who, client_address(request, config.trusted_proxies), body)

    @api.operation(
        "GET /v1/tables/<table_id>",
        "getTable",
        access=Access.ANY_TOKEN_OR_NONE,
        query=Look,
        reply=TableView,
        refusals=["seat_not_found"],
    )
    def get(query: Look, table_id: str) -> TableView:
        """Read a table

        As the token's holder may see it, or without a token as a spectator.
        """
        return referee.look(table_id, bearer(request), query.seat)

    @api.operation(
        "PATCH /v1/tables/<table_id>",
        "changeTable",
        access=Access.TOKEN,
        body=TableChanges,
        reply=Update,
        refusals=["action_not_available"],
    )
    def change(body: TableChanges, table_id: str) -> Update:
        """Change the game, rules or settings

        For the host. What is left out stays. The game and its rules change only between rounds, and the
        ledger and chips carry over. A table remembers its rules for each game.
        """
        return referee.change_table(table_id, sender(request, bearer(request), body), body)

    @api.operation("DELETE /v1/tables/<table_id>", "deleteTable", access=Access.TOKEN, status=204)
    def delete(table_id: str) -> Response:
        """Delete a table

        For the host. Removes everything about it and ends its streams.
        """
        referee.delete(table_id, bearer(request))
        response = Response(status=204)
        del response.headers["Content-Type"]
        return response

    return api


def _api_key(config: Config) -> str | None:
    if not config.api_keys:
        return None
    given = request.headers.get("X-API-Key", "").strip()
    if not sum(hmac.compare_digest(digest(given), digest(key)) for key in config.api_keys):
        raise Refusal("unauthorized", "Creating a table here needs one of this server's keys as `X-API-Key`.")
    return given
