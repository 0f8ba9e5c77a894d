import re
from typing import Annotated

import msgspec
from flask import request

from croupier.api.http import endpoints
from croupier.api.http.credentials import Credentials
from croupier.api.openapi.conventions import Access
from croupier.api.openapi.operations import Routes
from croupier.api.openapi.schemas import Schemas
from croupier.apps.feed import FeedPage, Feeds
from croupier.apps.listing import FILTERS, Listing, TableList
from croupier.apps.quick_match import MatchRequest, QuickMatch
from croupier.referee.replies import Seated
from croupier.referee.tokens import JOINERS, Viewpoint
from croupier_engine.language.names import ExternalId
from croupier_engine.refusal import invalid
from croupier_engine.shapes import Between, Reads, Shape
from croupier_engine.table.state.model import Status
from croupier_engine.table.state.requests import GameId


def _read_cursor(text: str) -> str:
    if not re.fullmatch(r"[0-9a-f]{12}[2-9a-z]{26}", text):
        raise ValueError("Send the last page's `next_cursor` as it came.")
    return text


class Search(Shape, frozen=True):
    external_id: Annotated[ExternalId | None, "Only tables with this `external_id`."] = None
    player: Annotated[ExternalId | None, "Only tables at which a present seat has this `external_id`."] = None
    pool: Annotated[ExternalId | None, "Only tables that a quick match opened in this pool."] = None
    game: Annotated[GameId | None, "Only tables at this game."] = None
    status: Annotated[Status | None, "Only tables that are `waiting`, `playing` or `finished`."] = None
    cursor: Annotated[str | None, "The last page's `next_cursor`.", Reads(_read_cursor)] = None
    limit: Annotated[int, "The most tables to send. Default: 50.", Between(1, 200)] = 50


class FeedQuery(Shape, frozen=True):
    cursor: Annotated[
        str | None, "The last `next_cursor`. Without it, the feed starts from now.", Between(1, 500)
    ] = None
    wait: Annotated[
        float, "The seconds to wait for a change if there is none yet. Default: 0.", Between(0, 30)
    ] = 0


def routes(
    schemas: Schemas, listing: Listing, feeds: Feeds, quick_match: QuickMatch, credentials: Credentials
) -> Routes:
    api = Routes("Apps", "For a back end that owns its tables. The operator gives it a key.", schemas)

    @api.operation("GET /v1/tables", "listTables", access=Access.APP, query=Search, reply=TableList)
    def list_tables(query: Search) -> TableList:
        """List the app's tables

        Newest first. Filters combine. Go on while there is a `next_cursor`, even after a short page.
        """
        if empty := next((name for name in FILTERS if request.args.get(name) == ""), None):
            # As from an unset variable, and "my tables" must not then be everybody's.
            raise invalid(empty, f"The filter {empty} is empty. Give it a value, or leave it out.")
        given = msgspec.structs.asdict(query)
        filters = {name: given[name] for name in FILTERS if given[name] is not None}
        return listing.page(credentials.app(), filters, query.cursor, query.limit)

    @api.operation(
        "GET /v1/feed",
        "readFeed",
        access=Access.APP,
        query=FeedQuery,
        reply=FeedPage,
        refusals=["too_many_streams"],
    )
    def read_feed(query: FeedQuery) -> FeedPage:
        """Read the changes to all the app's tables

        Following `next_cursor` gives each event once, in order within its table. With `wait` this is a long
        poll, which returns at the next change.
        """
        app = credentials.app()
        return feeds.poll(app, credentials.viewer("", Viewpoint(app)), query.cursor, query.wait)

    @api.operation(
        "POST /v1/match",
        "quickMatch",
        access=Access.APP,
        body=MatchRequest,
        reply=Seated,
        status=201,
        refusals=["already_seated", "table_full", "table_locked", "name_taken"],
    )
    def match(body: MatchRequest) -> Seated:
        """Seat someone with strangers

        At the pool's oldest table that has room and is not locked, or else at a new one. The reply is a
        join's. Someone who already sits in the pool gets `already_seated`, with that `table_id`.
        """
        app = credentials.app()
        return quick_match.match(app, credentials.newcomer(endpoints.QUICK_MATCH, app, JOINERS, body), body)

    return api
