from typing import Annotated

from flask import Response

from croupier.api.http import endpoints
from croupier.api.http.credentials import Credentials
from croupier.api.openapi.conventions import Access
from croupier.api.openapi.operations import Routes
from croupier.api.openapi.schemas import Schemas
from croupier.referee.referee import Referee
from croupier.referee.replies import CreatedTable, Update
from croupier.referee.splicing import Spliced
from croupier.referee.tokens import CREATOR, Viewpoint
from croupier_engine.language.names import ExternalId
from croupier_engine.language.typed import SeatNumber
from croupier_engine.layout.shapes import Layout
from croupier_engine.shapes import Shape
from croupier_engine.table.state.requests import NewTable, RematchRequest, TableChanges
from croupier_engine.table.views.help import Help
from croupier_engine.table.views.settlement import Settlement
from croupier_engine.table.views.summary import Summary
from croupier_engine.table.views.table_view import TableView


class Look(Shape, frozen=True, kw_only=True):
    seat: Annotated[
        SeatNumber | None, "For the host: see the table as this hosted seat does, cards and all."
    ] = None
    external_id: Annotated[ExternalId | None, "In place of `seat`: the seat that has this id."] = None

    def viewpoint(self, credentials: Credentials) -> Viewpoint:
        return Viewpoint(credentials.bearer(), self.seat, self.external_id)


def routes(schemas: Schemas, referee: Referee, credentials: Credentials) -> Routes:
    api = Routes("Tables", "A table holds seats, a ledger and one game at a time.", schemas)

    @api.operation(
        "POST /v1/tables",
        "createTable",
        access=Access.API_KEY,
        body=NewTable,
        reply=CreatedTable,
        status=201,
        refusals=["already_seated", "table_full"],
    )
    def create(body: NewTable) -> CreatedTable:
        """Create a table

        Seats given in `players` are hosted: the host token may see and play them. Others can join later
        with the table's `join_code`. A server that has API keys needs one here, or an app's key as the
        bearer, which also makes the table that app's.
        """
        credential = credentials.app_or_nobody() or credentials.api_key()
        return referee.create(
            credentials.newcomer(endpoints.CREATE_TABLE, credential, CREATOR, body),
            credentials.source(credential),
            body,
        )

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
        return referee.look(table_id, query.viewpoint(credentials))

    @api.operation(
        "GET /v1/tables/<table_id>/summary",
        "getSummary",
        access=Access.ANY_TOKEN_OR_NONE,
        query=Look,
        reply=Summary,
        refusals=["seat_not_found"],
    )
    def summarise(query: Look, table_id: str) -> Summary:
        """Read a table in words

        A few short lines for a chat. A seat, or the host looking as one, also gets that seat's cards.
        """
        return referee.summarise(table_id, query.viewpoint(credentials))

    @api.operation(
        "GET /v1/tables/<table_id>/layout",
        "getLayout",
        access=Access.ANY_TOKEN_OR_NONE,
        query=Look,
        reply=Layout,
        refusals=["seat_not_found"],
    )
    def lay_out(query: Look, table_id: str) -> Layout:
        """Read what lies on a table

        Enough to draw any game. A seat, or the host looking as one, also gets that seat's cards. A stream,
        a socket or a poll can ask for it with each update.
        """
        return referee.layout(table_id, query.viewpoint(credentials))

    @api.operation("GET /v1/tables/<table_id>/help", "getHelp", access=Access.ANY_TOKEN_OR_NONE, reply=Help)
    def explain(table_id: str) -> Help:
        """Read how to play

        The table's game in a few lines, by its own house rules.
        """
        return referee.help(table_id, Viewpoint(credentials.bearer()))

    @api.operation(
        "GET /v1/tables/<table_id>/settlement",
        "getSettlement",
        access=Access.ANY_TOKEN_OR_NONE,
        reply=Settlement,
    )
    def settle(table_id: str) -> Settlement:
        """Work out who pays whom

        A few transfers that would bring every seat's `net` to 0, with leavers and bots. It changes nothing:
        chips are only counters.
        """
        return referee.settlement(table_id, Viewpoint(credentials.bearer()))

    @api.operation(
        "PATCH /v1/tables/<table_id>",
        "changeTable",
        access=Access.TOKEN,
        body=TableChanges,
        reply=Update,
        refusals=["action_not_available"],
    )
    def change(body: TableChanges, table_id: str) -> Spliced:
        """Change the game, rules or settings

        For the host, or any seat among `friends`. What is left out stays, and what `reset` names goes back
        to its default. The game and its rules change only between rounds, and the ledger and chips carry
        over. A table remembers its rules for each game.
        """
        return referee.change_table(table_id, credentials.requester(endpoints.CHANGE_TABLE, body), body)

    @api.operation(
        "POST /v1/tables/<table_id>/rematch",
        "rematch",
        access=Access.TOKEN,
        body=RematchRequest,
        reply=Update,
        refusals=["action_not_available"],
    )
    def rematch(body: RematchRequest, table_id: str) -> Spliced:
        """Start the drinks or the chips afresh

        Between rounds. For the host, or any seat among `friends`. The log and the past rounds stay.
        """
        return referee.rematch(table_id, credentials.requester(endpoints.REMATCH, body), body)

    @api.operation(
        "POST /v1/tables/<table_id>/join_code", "replaceJoinCode", access=Access.TOKEN, reply=Update
    )
    def replace_code(table_id: str) -> Spliced:
        """Give the table a new join code

        The old one stops working at once. For the host, or any seat among `friends`.
        """
        return referee.change_code(table_id, credentials.requester(endpoints.REPLACE_JOIN_CODE))

    @api.operation("DELETE /v1/tables/<table_id>", "deleteTable", access=Access.TOKEN, status=204)
    def delete(table_id: str) -> Response:
        """Delete a table

        For the host. Removes everything about it and ends its streams.
        """
        referee.delete(table_id, credentials.bearer())
        response = Response(status=204)
        del response.headers["Content-Type"]
        return response

    return api
