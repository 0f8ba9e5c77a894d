"""A seat's line in the ledger, as callers see it."""

from functools import lru_cache
from typing import Annotated

from croupier_engine.shapes import Shape
from croupier_engine.table.state.events import MERGED, PENDING_CHIPS, STATUSES
from croupier_engine.table.state.model import Opening, Seat, SeatStatus


class SeatView(Shape, frozen=True):
    """A seat and its line in the ledger."""

    seat: Annotated[int, "Its number: from 0 in order of arrival, and never given to anyone else."]
    name: Annotated[str, "Its name, which is plain text."]
    label: Annotated[str, "What texts and `say` call it: its name, with a number if that name was taken."]
    status: Annotated[SeatStatus, f"Whether it is {STATUSES}"]
    hosted: Annotated[bool, "Whether the host may see its cards and act for it."]
    bot: Annotated[bool, "Whether the server plays it."]
    drinks: Annotated[int, "Its drinks over all rounds and games."]
    chips: Annotated[int, "Its chips that are not wagered."]
    points: Annotated[int, "Its points in the current or last match."]
    bought: Annotated[int, "All the chips that it was given, less any that it cashed out."]
    net: Annotated[int, "The chips that it has won in finished rounds, or as a negative number lost."]
    external_id: Annotated[str | None, "Your app's id for this person, for the host and that seat only."] = (
        None
    )
    waiting: Annotated[
        bool | None,
        "True if it sits out only because the game is full, and will get the next free place in turn.",
    ] = None
    pending_chips: Annotated[int | None, PENDING_CHIPS] = None
    owes_blind: Annotated[
        bool | None, "True if it missed a blind, and must post a big blind or wait for it to play again."
    ] = None
    wait_for_blind: Annotated[bool | None, "True if it has chosen to wait when it owes a blind."] = None
    merged: Annotated[bool | None, MERGED] = None
    connected: Annotated[
        bool | None,
        "For a person: whether its own token has a socket, a stream or a long poll open. It changes with no"
        " event and no new `version`, so the feed and webhooks leave it out.",
    ] = None


@lru_cache(maxsize=256)
def public_seats(
    seats: tuple[Seat, ...], openings: tuple[Opening, ...], connected: frozenset[int] | None
) -> tuple[SeatView, ...]:
    """The seats without their `external_id`. `openings` are those of a round that is being played.

    It is cached, as seats seldom change.
    """
    stacks = {it.seat: it.chips for it in openings}
    return tuple([_seat(seat, stacks.get(seat.number, seat.chips), connected) for seat in seats])


def _seat(seat: Seat, chips_before_round: int, connected: frozenset[int] | None) -> SeatView:
    return SeatView(
        seat.number,
        seat.name,
        seat.label,
        seat.status,
        seat.hosted,
        seat.bot,
        seat.drinks,
        seat.chips,
        seat.points,
        bought=chips_before_round - seat.net,
        net=seat.net,
        waiting=seat.waiting or None,
        pending_chips=seat.pending_chips or None,
        owes_blind=(seat.owes_blind and seat.status != "left") or None,
        wait_for_blind=seat.wait_for_blind or None,
        merged=seat.merged or None,
        connected=None
        if connected is None or seat.bot
        else seat.number in connected and seat.status != "left",
    )
