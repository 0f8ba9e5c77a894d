"""Who is making a request, which seats they may act for, and what they are permitted to do."""

from typing import Literal

from msgspec import Struct

from croupier_engine.language.translator import tr
from croupier_engine.refusal import Refusal, invalid
from croupier_engine.table.state.model import Table
from croupier_engine.table.state.translation import translator_for

Role = Literal["host", "player", "spectator"]


class Caller(Struct, frozen=True):
    role: Role
    seat: int | None = None
    displaced: int | None = None  # set for a displaced token, which may take its seat back
    left: int | None = None  # set for a leaver's token: the seat that it had


HOST = Caller("host")
SPECTATOR = Caller("spectator")


def player(seat: int) -> Caller:
    return Caller("player", seat)


def as_seat(table: Table, caller: Caller, seat: int | None, external_id: str | None = None) -> Caller:
    """Resolves the seat that a request names. A player may name only their own, and the host a hosted one."""
    if external_id is not None:
        seat = _seat_with(table, caller, external_id, seat)
    if seat is None or seat == caller.seat:
        return caller
    if caller != HOST:
        raise forbidden(f"This token is not seat {seat}'s. Leave `seat` out, or use that seat's token.")
    if not table.seat(seat).hosted:
        raise forbidden(f"Seat {seat} is not hosted, so the host can neither see nor play it.")
    return player(seat)


def _seat_with(table: Table, caller: Caller, external_id: str, seat: int | None) -> int:
    found = next((it.number for it in table.present if it.external_id == external_id), None)
    # The same refusal whether or not the id is here, so that ids cannot be probed.
    if caller != HOST and found != caller.seat:
        raise forbidden("That external_id is not this token's. Leave it out.")
    if found is None:
        detail = "No seat here has that external_id."
        with translator_for(table):  # read requests have not set a translator yet
            raise Refusal("seat_not_found", detail, text=tr("You need a seat at this table first."))
    if seat not in (None, found):
        raise invalid("external_id", f"That external_id is not seat {seat}'s. Send one or the other.")
    return found


def in_control(table: Table, caller: Caller) -> bool:
    return caller == HOST or (caller.role == "player" and table.settings.shared_control)


def require_host(caller: Caller, what: str) -> None:
    if caller != HOST:
        raise forbidden(f"Only the host may {what}. Send the host token.", tr("Only the host can do that."))


def require_organiser(table: Table, caller: Caller, what: str) -> None:
    if caller != HOST and not (caller.role == "player" and table.settings.friends):
        detail = f"Only the host may {what}, unless the table is among `friends`."
        raise forbidden(detail, tr("Only the host can do that."))


def require_control(table: Table, caller: Caller, what: str) -> None:
    if not in_control(table, caller):
        detail = f"Only the host may {what}, unless the table has `shared_control`."
        raise forbidden(detail, tr("Only the host can do that."))


def require_app(table: Table, by_app: bool, what: str) -> None:
    """At an app's table an `external_id` identifies one of the app's users, so only the app may use one."""
    if table.has_app and not by_app:
        raise forbidden(
            f"Only this table's app may {what}. Send its key.", tr("Join this table through its app.")
        )


def forbidden(detail: str, text: str | None = None) -> Refusal:
    return Refusal("forbidden", detail, text=text)
