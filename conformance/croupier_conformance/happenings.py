"""The interruptions that happen besides moves, such as joins and leaves. List a new one in `HAPPENINGS`."""

from collections.abc import Callable
from contextlib import suppress

from croupier_conformance.party import Party
from croupier_engine.refusal import Refusal
from croupier_engine.table import changes
from croupier_engine.table.state.callers import HOST, player
from croupier_engine.table.state.requests import (
    AbandonRound,
    ClaimAnswer,
    JoinRequest,
    Leaving,
    NewSeat,
    RematchRequest,
    SeatChanges,
)

Happening = Callable[[Party, int], None]  # takes the party and the number of a present seat


def _leaves(party: Party, seat: int) -> None:
    party.change(changes.remove_seat, HOST, seat)


def _someone_joins(party: Party, seat: int) -> None:
    party.change(changes.join, JoinRequest(party.table.join_code, "Latecomer"))


def _leaves_and_comes_back(party: Party, seat: int) -> None:
    was = party.table.seat(seat)
    party.change(changes.remove_seat, HOST, seat, Leaving(ban=party.rng.random() < 0.2), "FEDCBA")
    party.change(changes.join, JoinRequest(party.table.join_code, was.name, was.external_id))


def _is_claimed(party: Party, seat: int) -> None:
    party.change(changes.join, JoinRequest(party.table.join_code, party.table.seat(seat).label, resume=True))
    answerer = party.rng.choice(party.table.present).number
    party.change(changes.answer_claim, player(answerer), seat, ClaimAnswer(True, party.table.claims[-1].mark))


def _has_its_drinks_put_right(party: Party, seat: int) -> None:
    party.change(changes.change_seat, HOST, seat, SeatChanges(drinks=party.rng.randint(0, 9)))


def _a_rematch_begins(party: Party, seat: int) -> None:
    party.change(
        changes.rematch,
        HOST,
        RematchRequest(drinks=True, chips=party.rng.random() < 0.5, points=party.rng.random() < 0.5),
    )


def _a_bot_is_added(party: Party, seat: int) -> None:
    party.change(changes.add_seat, HOST, NewSeat("Robot", bot=True))


def _sits_out_or_in(party: Party, seat: int) -> None:
    party.change(changes.change_seat, HOST, seat, SeatChanges(sitting_out=party.rng.random() < 0.5))


def _is_renamed(party: Party, seat: int) -> None:
    party.change(changes.change_seat, HOST, seat, SeatChanges(name="Renamed"))


def _tops_up_and_changes_places(party: Party, seat: int) -> None:
    party.change(changes.change_seat, HOST, seat, SeatChanges(chips=50, position=0))


def _is_taken_over(party: Party, seat: int) -> None:
    party.change(changes.take_over_seat, HOST, seat)


def _the_round_is_abandoned(party: Party, seat: int) -> None:
    party.act(HOST, AbandonRound())


HAPPENINGS: dict[Happening, int] = {  # each with its relative frequency
    _leaves: 3,
    _someone_joins: 1,
    _leaves_and_comes_back: 1,
    _is_claimed: 1,
    _has_its_drinks_put_right: 1,
    _a_rematch_begins: 1,
    _a_bot_is_added: 1,
    _sits_out_or_in: 1,
    _is_renamed: 1,
    _tops_up_and_changes_places: 1,
    _is_taken_over: 1,
    _the_round_is_abandoned: 1,
}


def interrupt(party: Party) -> None:
    """Makes a random interruption. It may be refused, but any other error is a failure."""
    if present := party.table.present:
        (happening,) = party.rng.choices(list(HAPPENINGS), list(HAPPENINGS.values()))
        with suppress(Refusal):
            happening(party, party.rng.choice(present).number)
