"""Events of the table itself, and the list of every event there is."""

from typing import Annotated

from croupier_engine.events import (
    CardsMoved,
    DealerChanged,
    Detail,
    Drank,
    Guessed,
    HouseSettled,
    PointsScored,
    Shuffled,
)
from croupier_engine.game import GAMES
from croupier_engine.shapes import Registered, Shape
from croupier_engine.table.state.model import SeatStatus
from croupier_engine.table.state.requests import GameId

STATUSES = "`in`, `sitting_out` of the coming rounds, or `left` the table."
STANDING = "Its place in this round, if the game gives one: 1 is first, and partners or ties share one."
HOUSE_CHIPS = "The chips that the house won, or as a negative number lost, if there were any."
PENDING_CHIPS = "The chips that it has bought during this round, and gets when the round ends."
MERGED = "True if this line is no longer one person's, but adds up leavers that a full ledger has forgotten."
CORE_ENDINGS = {"abandoned": "it was abandoned", "not_enough_players": "too few players were left"}


class TableCreated(Detail, frozen=True):
    """The table was opened."""

    game: Annotated[GameId, "Its first game."]
    next_commitment: Annotated[str, "The SHA-256 of the first round's seed, in hex."]


class GameChanged(Detail, frozen=True):
    """The table moved to another game."""

    game: Annotated[GameId, "The new game."]


class RulesChanged(Detail, frozen=True):
    """House rules changed."""

    game: Annotated[GameId, "Whose rules they are."]
    changed: Annotated[tuple[str, ...], "The options that have new values."]


class SettingsChanged(Detail, frozen=True):
    """Settings changed."""

    changed: Annotated[tuple[str, ...], "The settings that have new values."]


class SeatAdded(Detail, frozen=True):
    """Someone sat down."""

    seat: Annotated[int, "The new seat."]
    name: Annotated[str, "Its name."]
    hosted: Annotated[bool, "Whether the host may see and play it."]
    bot: Annotated[bool, "Whether the server plays it."]
    chips: Annotated[int, "Its chips."]
    label: Annotated[str | None, "What texts call it, if its name was taken."] = None
    drinks: Annotated[int | None, "Its drinks so far, if an old seat was given back."] = None
    points: Annotated[int | None, "Its points so far, if an old seat that has some was given back."] = None


class SeatChanged(Detail, frozen=True):
    """Something about a seat changed. Only that field is present, with any that goes with it."""

    seat: Annotated[int, "Which seat."]
    name: Annotated[str | None, "Its new name."] = None
    status: Annotated[SeatStatus | None, f"Its new status: {STATUSES}"] = None
    chips: Annotated[int | None, "Its new total of chips."] = None
    position: Annotated[int | None, "Its new place in `seats`."] = None
    label: Annotated[str | None, "With `name`, what texts call it if that name was taken."] = None
    drinks: Annotated[int | None, "Its new total of drinks."] = None
    waiting: Annotated[bool | None, "With `status`: it begins to wait for a place in the game, or stops."] = (
        None
    )
    points: Annotated[int | None, "Its new total of points."] = None
    added: Annotated[int | None, "With `chips`: how many of them a rebuy has just added."] = None
    pending_chips: Annotated[int | None, PENDING_CHIPS] = None
    owes_blind: Annotated[
        bool | None,
        "True when it misses a blind, and for each hand that it waits out. False once it is clear.",
    ] = None
    wait_for_blind: Annotated[bool | None, "Whether it now waits for the big blind when it owes one."] = None
    merged: Annotated[bool | None, f"With `name`. {MERGED}"] = None


class SeatLeft(Detail, frozen=True):
    """Someone left the table."""

    seat: Annotated[int, "Who did."]
    kicked: Annotated[bool, "Whether someone else removed them."]
    banned: Annotated[
        bool | None, "True if their `external_id` is refused from now on or, with none, the join code is new."
    ] = None
    idle: Annotated[bool | None, "True if `free_idle_seats` removed them."] = None


class SeatResumed(Detail, frozen=True):
    """A seat passed to another token, and the one that held it has stopped working."""

    seat: Annotated[int, "Which seat."]
    cards_withheld: Annotated[
        bool | None, "True if it was taken back while it held hidden cards, which its new token is not shown."
    ] = None


class SeatClaimed(Detail, frozen=True):
    """Someone asked to carry on in a seat from another device. The claim is in the table's `claims`."""

    seat: Annotated[int, "Which seat."]
    mark: Annotated[str, "What the claimant's screen shows."]


class ClaimAnswered(Detail, frozen=True):
    """A claim was allowed or refused. A `seat_resumed` says when one that was allowed takes effect."""

    seat: Annotated[int, "The seat that was claimed."]
    mark: Annotated[str, "The claim's."]
    allow: Annotated[bool, "The answer."]
    by_seat: Annotated[int | None, "Who gave it. Absent when the host did."] = None


class ClaimLapsed(Detail, frozen=True):
    """A claim came to nothing: nobody answered in time, or its seat was settled in another way."""

    seat: Annotated[int, "The seat that was claimed."]
    mark: Annotated[str, "The claim's."]


class JoinCodeChanged(Detail, frozen=True):
    """The table has a new join code, which the host and the seats find in `join_code`."""

    seat: Annotated[int | None, "Who changed it. Absent when the host did."] = None


class DetailsChanged(Detail, frozen=True):
    """The table's `external_id` or `metadata` changed. Only the host and the app see them."""

    changed: Annotated[tuple[str, ...], "Which of the two did."]


class LedgerReset(Detail, frozen=True):
    """A rematch began. A `seat_changed` follows for each total that this changes."""

    drinks: Annotated[bool, "Whether drinks went back to 0."]
    chips: Annotated[bool, "Whether chips went back to `starting_chips`, and nets to 0."]
    points: Annotated[
        bool | None, "True if points went back to 0, so that the next round begins a match."
    ] = None


class TableRested(Detail, frozen=True):
    """Rounds have stopped starting by themselves, until a person does something."""

    rounds: Annotated[int, "How many went by with no person's move."]


class Totals(Shape, frozen=True):
    """A seat's line in the ledger."""

    seat: Annotated[int, "Which seat."]
    drinks: Annotated[int, "Its drinks over all rounds."]
    chips: Annotated[int, "Its chips that are not wagered."]
    points: Annotated[int | None, "Its points in this match. Absent from events of earlier releases."] = None


class MoveUndone(Detail, frozen=True):
    """A move was taken back. Its events stay in the log, and count for nothing."""

    seat: Annotated[int, "Whose move it was."]
    action: Annotated[str, "Which move it was."]
    first_seq: Annotated[int, "The `seq` of its first event."]
    last_seq: Annotated[int, "The `seq` of its last."]
    totals: Annotated[tuple[Totals, ...], "Each line of the ledger that it had changed, as it is again."]


class UndoLapsed(Detail, frozen=True):
    """A move can no longer be taken back, since the time that its seat had for it has run out."""

    seat: Annotated[int, "Whose move it was."]


class TokenReplaced(Detail, frozen=True):
    """The host issued a new token for a seat, which is hosted from now on."""

    seat: Annotated[int, "Which seat."]


class RoundStarted(Detail, frozen=True):
    """A round began."""

    round: Annotated[int, "Its number, from 1."]
    game: Annotated[GameId, "Its game."]
    players: Annotated[tuple[int, ...], "Who plays, from the dealer's left."]
    commitment: Annotated[str, "The SHA-256 of its seed, in hex."]
    cut: Annotated[str, "The text that was mixed into its shuffles."]
    stacked: Annotated[bool, "Whether a `stack` moved cards to the top."]
    reveal_seed: Annotated[bool, "Whether its seed will be published, whatever the setting becomes."]
    next_commitment: Annotated[str, "The SHA-256 of the next round's seed, in hex."]
    dealer: Annotated[int | None, "Who deals. Absent when the house does."] = None
    cards_kept: Annotated[bool | None, "True if its cards begin where the last round left them."] = None


class Result(Shape, frozen=True):
    """How a round went for one seat."""

    seat: Annotated[int, "Which seat."]
    drinks: Annotated[int, "Its drinks in this round."]
    chips: Annotated[int, "The chips that it won, or as a negative number lost, in this round."]
    points: Annotated[int | None, "Its points in this round. Absent from events of earlier releases."] = None
    standing: Annotated[int | None, STANDING] = None


class RoundEnded(Detail, frozen=True):
    """A round ended."""

    round: Annotated[int, "Its number."]
    reason: Annotated[str, "Why.", Registered("ending")]
    results: Annotated[tuple[Result, ...], "A line for each seat that was in it."]
    commitment: Annotated[str, "The SHA-256 of its seed, in hex."]
    cut: Annotated[str, "The text that was mixed into its shuffles."]
    seed: Annotated[
        str | None, "Its seed in hex, if `reveal_seed` allows and no card of it is still to be dealt."
    ] = None
    game: Annotated[GameId | None, "Its game. Absent from events that release 1.0 stored."] = None
    house_chips: Annotated[int | None, HOUSE_CHIPS] = None


class MatchStarted(Detail, frozen=True):
    """A match begins, in a game that keeps points. A `seat_changed` follows for each seat that had some."""

    game: Annotated[GameId, "Its game."]


class MatchEnded(Detail, frozen=True):
    """The round that has just ended was the last of its match. The next `start` begins a new one."""

    game: Annotated[GameId, "Its game."]
    winners: Annotated[tuple[int, ...], "The seats that won it."]
    rounds: Annotated[int, "How many rounds it took."]


class SeedRevealed(Detail, frozen=True):
    """An earlier round's seed is published, now that none of its cards can be dealt."""

    round: Annotated[int, "That round's number."]
    seed: Annotated[str, "Its seed in hex."]


class TimedOut(Detail, frozen=True):
    """Time ran out. If it was the turn clock's, the house's move follows."""

    seat: Annotated[int | None, "Who was late. Absent when it was no one seat's move."] = None


class MoveMade(Detail, frozen=True):
    """A move was made, of which its game tells nothing more."""

    seat: Annotated[int | None, "Whose it was, if it was a seat's."] = None


CORE_EVENTS: tuple[type[Detail], ...] = (
    *(TableCreated, GameChanged, RulesChanged, SettingsChanged),
    *(SeatAdded, SeatChanged, SeatLeft, TokenReplaced),
    *(RoundStarted, RoundEnded, TimedOut, Shuffled, CardsMoved, DealerChanged, Guessed, Drank, MoveMade),
    *(SeatResumed, JoinCodeChanged, DetailsChanged, LedgerReset, TableRested, MoveUndone, UndoLapsed),
    *(SeatClaimed, ClaimAnswered, ClaimLapsed),
    *(PointsScored, HouseSettled, MatchStarted, MatchEnded, SeedRevealed),
)


def event_types() -> list[type[Detail]]:
    return list(dict.fromkeys([*CORE_EVENTS, *(event for game in GAMES.values() for event in game.events)]))
