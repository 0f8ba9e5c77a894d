"""Finished rounds. The engine returns each one as it ends, and the service stores them."""

from collections.abc import Sequence
from datetime import datetime
from typing import Annotated

from msgspec.structs import replace

from croupier_engine.game import GAMES, PokerGame, Score
from croupier_engine.refusal import Refusal
from croupier_engine.shapes import Registered, Shape
from croupier_engine.table.state.callers import HOST, Caller
from croupier_engine.table.state.events import HOUSE_CHIPS, STANDING
from croupier_engine.table.state.log import Finished
from croupier_engine.table.state.model import PastRound, Table
from croupier_engine.table.state.requests import GameId
from croupier_engine.table.views.table_view import as_time


class RoundResultView(Shape, frozen=True):
    """How a round went for one seat."""

    seat: Annotated[int, "Which seat."]
    name: Annotated[str, "Its name when the round ended."]
    drinks: Annotated[int, "Its drinks in this round."]
    chips: Annotated[int, "The chips that it won, or as a negative number lost, in this round."]
    points: Annotated[int, "Its points in this round."]
    standing: Annotated[int | None, STANDING] = None
    external_id: Annotated[str | None, "Your app's id for this person, for the host and that seat only."] = (
        None
    )


class PastRoundView(Shape, frozen=True):
    """A round that is over."""

    round: Annotated[int, "Its number, from 1."]
    game: Annotated[GameId, "Its game."]
    started_at: Annotated[datetime, "When it began."]
    ended_at: Annotated[datetime, "When it ended."]
    reason: Annotated[str, "Why it ended.", Registered("ending")]
    first_seq: Annotated[int, "The `seq` of its `round_started` event."]
    last_seq: Annotated[int, "The `seq` of its `round_ended` event."]
    results: Annotated[list[RoundResultView], "A line for each seat that was in it."]
    match_winners: Annotated[tuple[int, ...] | None, "If it ended a match: the seats that won that."] = None
    house_chips: Annotated[int | None, HOUSE_CHIPS] = None
    rematch: Annotated[
        tuple[Score, ...] | None,
        "If a rematch followed it: which of `drinks`, `chips` and `points` began afresh.",
    ] = None


def seen_by(rounds: Sequence[PastRound], table: Table, caller: Caller) -> list[PastRoundView]:
    """A rematch is stored with the round after it, so the newest round's is known only if it is the last."""
    rematches = {past.number - 1: past.rematched for past in rounds}
    rematches.setdefault(table.rounds - bool(table.playing), table.rematched)
    return [_round(past, rematches.get(past.number), caller) for past in rounds]


def _round(past: PastRound, rematch: tuple[Score, ...] | None, caller: Caller) -> PastRoundView:
    results = [
        RoundResultView(
            it.seat,
            it.name,
            it.drinks,
            it.chips,
            it.points,
            it.standing,
            it.external_id if caller == HOST or caller.seat == it.seat else None,
        )
        for it in past.results
    ]
    times = as_time(past.started_at), as_time(past.ended_at)
    return PastRoundView(
        past.number,
        past.game,
        *times,
        past.reason,
        past.first_seq,
        past.last_seq,
        results,
        past.match_winners,
        past.house_chips,
        rematch or None,
    )


def with_hand_history(finished: Finished) -> PastRound:
    """Adds the hand history for storing. It is slow to write, so only callers that store it ask."""
    past, last = finished
    write = game.hand_history if isinstance(game := GAMES[past.game], PokerGame) else None
    try:
        return replace(past, hand_history=write(last.rules, last.state)) if write else past
    except Refusal as refusal:
        return replace(past, why_no_history=refusal.detail)


def hand_history(past: PastRound) -> str:
    if past.hand_history is None:
        why = (
            past.why_no_history
            or f"Round {past.number} was {past.game}, which the PHH format does not cover."
        )
        raise Refusal("not_exportable", why)
    return past.hand_history
