from flask import request

from croupier.api.conventions import Access
from croupier.api.operations import Routes
from croupier.api.parsing import bearer, client_address, sender
from croupier.api.schemas import Schemas
from croupier.config import Config
from croupier.referee.replies import Seated, Update
from croupier.referee.tables import Referee
from croupier_engine.table.requests import JoinRequest, NewSeat, SeatChanges

_SEAT = "/v1/tables/<table_id>/seats/<int(signed=True):seat>"


def routes(schemas: Schemas, referee: Referee, config: Config) -> Routes:
    api = Routes("Seats", "People and bots come and go at any time.", schemas)

    @api.operation(
        "POST /v1/join",
        "joinTable",
        access=Access.ANYONE,
        body=JoinRequest,
        reply=Seated,
        status=201,
        refusals=["code_not_found", "table_not_found", "table_full", "table_locked", "already_seated"],
    )
    def join(body: JoinRequest) -> Seated:
        """Join a table by its code

        The host can neither see nor play this seat. Whoever arrives in mid-round plays from the next.
        """
        who = sender(request, None, body, key_is_secret=True)
        return referee.join(who, client_address(request, config.trusted_proxies), body)

    @api.operation(
        "POST /v1/tables/<table_id>/seats",
        "addSeat",
        access=Access.TOKEN,
        body=NewSeat,
        reply=Seated,
        status=201,
        refusals=["table_full", "already_seated"],
    )
    def add(body: NewSeat, table_id: str) -> Seated:
        """Add a hosted seat or a bot

        For the host. Whoever arrives in mid-round plays from the next.
        """
        return referee.add_seat(table_id, sender(request, bearer(request), body), body)

    @api.operation(
        f"PATCH {_SEAT}",
        "changeSeat",
        access=Access.TOKEN,
        body=SeatChanges,
        reply=Update,
        refusals=["action_not_available"],
    )
    def change(body: SeatChanges, table_id: str, seat: int) -> Update:
        """Rename, sit out, top up or move a seat

        For the host or that seat. Only the host changes `chips` and `position`, and only between rounds.
        """
        return referee.change_seat(table_id, sender(request, bearer(request), body), seat, body)

    @api.operation(f"DELETE {_SEAT}", "removeSeat", access=Access.TOKEN, reply=Update)
    def remove(table_id: str, seat: int) -> Update:
        """Leave, or kick a seat

        At any time: for that seat, the host, or any seat at a table with `shared_control`. The round goes
        on by its game's rules for a leaver. The seat's token dies, and the ledger keeps its line.
        """
        return referee.remove_seat(table_id, sender(request, bearer(request), None), seat)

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
        bot, and while a seat that is not hosted holds private cards.
        """
        return referee.replace_token(table_id, sender(request, bearer(request), None), seat)

    return api
