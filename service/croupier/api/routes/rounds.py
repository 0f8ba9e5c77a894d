from typing import Annotated

from flask import Response

from croupier.api.http.credentials import Credentials
from croupier.api.openapi import examples
from croupier.api.openapi.conventions import Access
from croupier.api.openapi.operations import Routes
from croupier.api.openapi.schemas import Schemas
from croupier.referee.past_rounds import PastRounds, RoundList
from croupier.referee.tokens import Viewpoint
from croupier_engine.shapes import Between, Reads, Shape

_PLAIN_TEXT = "text/plain; charset=utf-8"
_HAND = {
    "description": "The hand in the PHH format, which is TOML.",
    "content": {_PLAIN_TEXT: {"schema": {"type": "string"}, "example": examples.reply("getHandHistory")}},
}


def _read_cursor(text: str) -> str:
    if not (text.isascii() and text.isdecimal()):
        raise ValueError("Send the last page's `next_cursor` as it came.")
    return text


class Paging(Shape, frozen=True):
    cursor: Annotated[str | None, "The last page's `next_cursor`.", Reads(_read_cursor), Between(1, 15)] = (
        None
    )
    limit: Annotated[int, "The most rounds to send. Default: 20.", Between(1, 100)] = 20


def routes(schemas: Schemas, past_rounds: PastRounds, credentials: Credentials) -> Routes:
    api = Routes("Rounds", "A table's latest 1,000 finished rounds.", schemas)

    @api.operation(
        "GET /v1/tables/<table_id>/rounds",
        "listRounds",
        access=Access.ANY_TOKEN_OR_NONE,
        query=Paging,
        reply=RoundList,
    )
    def list_rounds(query: Paging, table_id: str) -> RoundList:
        """List the finished rounds

        Newest first, each with its results and its place in the log. A token adds the `external_id`s that
        its holder may see.
        """
        newest = None if query.cursor is None else int(query.cursor)
        return past_rounds.page(table_id, Viewpoint(credentials.bearer()), newest, query.limit)

    @api.operation(
        "GET /v1/tables/<table_id>/rounds/<int(signed=True):round>/phh",
        "getHandHistory",
        access=Access.ANY_TOKEN_OR_NONE,
        refusals=["round_not_found", "not_exportable"],
        success=_HAND,
    )
    def hand_history(table_id: str, round: int) -> Response:
        """Export a hand of poker

        A finished hand in the open PHH format, if that format has its game and betting. Cards that were
        never shown are unknown in it, whoever asks.
        """
        text = past_rounds.hand_history(table_id, Viewpoint(credentials.bearer()), round)
        return Response(text, content_type=_PLAIN_TEXT)

    return api
