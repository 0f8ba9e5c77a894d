"""Who is asking, and whom they may speak for."""

from typing import Literal, NamedTuple

from croupier_engine.refusal import Refusal
from croupier_engine.table.model import Table

Role = Literal["host", "player", "spectator"]


class Caller(NamedTuple):
    role: Role
    seat: int | None = None


HOST = Caller("host")
SPECTATOR = Caller("spectator")


def player(seat: int) -> Caller:
    return Caller("player", seat)


def as_seat(table: Table, caller: Caller, seat: int | None) -> Caller:
    """The caller acting or looking as `seat`: itself, or for the host a hosted seat."""
    if seat is None or seat == caller.seat:
        return caller
    if caller != HOST:
        raise forbidden(f"This token is not seat {seat}'s. Leave `seat` out, or use that seat's token.")
    if not table.seat(seat).hosted:
        raise forbidden(f"Seat {seat} is not hosted, so the host can neither see nor play it.")
    return player(seat)


def in_control(table: Table, caller: Caller) -> bool:
    return caller == HOST or (caller.role == "player" and table.settings.shared_control)


def require_host(caller: Caller, deed: str) -> None:
    if caller != HOST:
        raise forbidden(f"Only the host may {deed}. Send the host token.")


def require_control(table: Table, caller: Caller, deed: str) -> None:
    if not in_control(table, caller):
        raise forbidden(f"Only the host may {deed}, unless the table has `shared_control`.")


def forbidden(detail: str) -> Refusal:
    return Refusal("forbidden", detail)
