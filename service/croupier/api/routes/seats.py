from msgspec.structs import replace

from croupier.api.http import endpoints
from croupier.api.http.credentials import Credentials
from croupier.api.openapi.conventions import Access
from croupier.api.openapi.operations import Accepted, Routes
from croupier.api.openapi.schemas import Schemas
from croupier.referee.referee import Referee
from croupier.referee.replies import Seated, Update
from croupier.referee.splicing import Spliced
from croupier.referee.tokens import JOINERS
from croupier_engine.table.state.requests import (
    ClaimAnswer,
    JoinRequest,
    Leaving,
    NewSeat,
    Rebuy,
    SeatChanges,
)

_SEAT = "/v1/tables/<table_id>/seats/<int(signed=True):seat>"


def routes(schemas: Schemas, referee: Referee, credentials: Credentials) -> Routes:
    api = Routes("Seats", "People and bots come and go at any time.", schemas)

    @api.operation(
        "POST /v1/join",
        "joinTable",
        access=Access.APP_OR_NONE,
        body=JoinRequest,
        reply=Seated,
        status=201,
        accepted="A claim on the seat, with its `mark`. The `table` is a spectator's.",
        refusals=[
            "too_many_claims",
            "code_not_found",
            "table_not_found",
            "table_full",
            "table_locked",
            "already_seated",
            "forbidden",
            "banned",
            "name_taken",
            "seat_not_found",
        ],
    )
    def join(body: JoinRequest) -> Seated | Accepted:
        """Join a table by its code

        The host can neither see nor play this seat. Whoever arrives in mid-round plays from the next.
        An app may send its key, to seat one of its users, and at its table nobody else may send an
        `external_id`. A `resume` is answered at once if it comes with the app's key and an `external_id`,
        or with a token that holds the seat or was displaced from it. Any other makes a claim, which someone
        must allow. A leaver who sends their old token, and no `resume`, gets their old seat and scores.
        """
        app = credentials.app_or_nobody()
        requester = replace(
            credentials.newcomer(endpoints.JOIN_TABLE, app, JOINERS, body), shown=credentials.table_token()
        )
        seated = referee.join(requester, credentials.source(app), body)
        return Accepted(seated) if seated.mark else seated

    @api.operation(
        f"POST {_SEAT}/claim",
        "answerClaim",
        access=Access.TOKEN,
        body=ClaimAnswer,
        reply=Update,
        refusals=["action_not_available"],
    )
    def answer_claim(body: ClaimAnswer, table_id: str, seat: int) -> Spliced:
        """Allow or refuse a claim on a seat

        The seat's own token, or the host's for a hosted seat, hands it over at once, cards and all. When
        anyone else allows a claim, it takes effect as soon as the seat holds no hidden cards. The token that
        it displaces can take the seat back at any time, by sending `allow` as false.
        """
        return referee.answer_claim(table_id, credentials.requester(endpoints.ANSWER_CLAIM, body), seat, body)

    @api.operation(
        "POST /v1/tables/<table_id>/seats",
        "addSeat",
        access=Access.TOKEN,
        body=NewSeat,
        reply=Seated,
        status=201,
        refusals=["table_full", "already_seated", "banned"],
    )
    def add(body: NewSeat, table_id: str) -> Seated:
        """Add a hosted seat or a bot

        For the host; among `friends`, any seat may add a bot. Whoever arrives
        in mid-round plays from the next.
        """
        return referee.add_seat(table_id, credentials.requester(endpoints.ADD_SEAT, body), body)

    @api.operation(
        f"PATCH {_SEAT}",
        "changeSeat",
        access=Access.TOKEN,
        body=SeatChanges,
        reply=Update,
        refusals=["action_not_available"],
    )
    def change(body: SeatChanges, table_id: str, seat: int) -> Spliced:
        """Rename, sit out, correct or move a seat

        For the host or that seat. Only the host changes `drinks`, and `chips` and `position` between
        rounds. Among `friends`, any seat may do what the host does here.
        """
        return referee.change_seat(table_id, credentials.requester(endpoints.CHANGE_SEAT, body), seat, body)

    @api.operation(
        f"POST {_SEAT}/chips",
        "addChips",
        access=Access.TOKEN,
        body=Rebuy,
        reply=Update,
        refusals=["stale_version"],
    )
    def add_chips(body: Rebuy, table_id: str, seat: int) -> Spliced:
        """Buy more chips for a seat

        At any time. For the host, or any seat among `friends`. During a round they are the seat's
        `pending_chips`, and join its `chips` and `bought` when the round ends.
        """
        return referee.add_chips(table_id, credentials.requester(endpoints.ADD_CHIPS, body), seat, body)

    @api.operation(f"DELETE {_SEAT}", "removeSeat", access=Access.TOKEN, query=Leaving, reply=Update)
    def remove(query: Leaving, table_id: str, seat: int) -> Spliced:
        """Leave, or kick a seat

        At any time: for that seat, the host, or any seat at a table with `shared_control`. The round goes
        on by its game's rules for a leaver. The seat's token dies, and the ledger keeps its line.
        """
        return referee.remove_seat(table_id, credentials.requester(endpoints.REMOVE_SEAT), seat, query)

    @api.operation(
        f"POST {_SEAT}/token",
        "replaceSeatToken",
        access=Access.TOKEN,
        reply=Seated,
        status=201,
        refusals=["action_not_available"],
    )
    def replace_token(table_id: str, seat: int) -> Seated:
        """Issue a new token for a lost phone

        For the host. The old token dies and the seat becomes hosted, which everyone is told. Refused for a
        bot, and while a seat that is not hosted holds private cards. At an app's table, a seat with an
        `external_id` needs the app's key.
        """
        return referee.replace_token(table_id, credentials.requester(endpoints.REPLACE_SEAT_TOKEN), seat)

    return api
