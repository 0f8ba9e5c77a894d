"""Events of the table itself, and the list of every event there is."""

from typing import Annotated

from croupier_engine.events import CardsMoved, DealerChanged, Detail, Drank, Guessed, Shuffled
from croupier_engine.games import GAMES
from croupier_engine.shapes import Known, Shape
from croupier_engine.table.model import SeatStatus
from croupier_engine.table.requests import GameId

STATUSES = "`in`, `sitting_out` of the coming rounds, or `left` for good."


def endings() -> dict[str, str]:
    of_table = {"abandoned": "it was abandoned", "not_enough_players": "too few players were left"}
    return of_table | {reason: text for game in GAMES.values() for reason, text in game.endings.items()}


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


class SeatChanged(Detail, frozen=True):
    """Something about a seat changed. Only that field is present."""

    seat: Annotated[int, "Which seat."]
    name: Annotated[str | None, "Its new name."] = None
    status: Annotated[SeatStatus | None, f"Its new status: {STATUSES}"] = None
    chips: Annotated[int | None, "Its new total of chips."] = None
    position: Annotated[int | None, "Its new place in `seats`."] = None


class SeatLeft(Detail, frozen=True):
    """Someone left the table."""

    seat: Annotated[int, "Who did."]
    kicked: Annotated[bool, "Whether someone else removed them."]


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


class Result(Shape, frozen=True):
    """How a round went for one seat."""

    seat: Annotated[int, "Which seat."]
    drinks: Annotated[int, "Its drinks in this round."]
    chips: Annotated[int, "The chips that it won, or as a negative number lost, in this round."]


class RoundEnded(Detail, frozen=True):
    """A round ended."""

    round: Annotated[int, "Its number."]
    reason: Annotated[str, "Why.", Known(endings)]
    results: Annotated[tuple[Result, ...], "A line for each seat that was in it."]
    commitment: Annotated[str, "The SHA-256 of its seed, in hex."]
    cut: Annotated[str, "The text that was mixed into its shuffles."]
    seed: Annotated[str | None, "Its seed in hex, if `reveal_seed` allows."] = None


class TimedOut(Detail, frozen=True):
    """The turn clock ran out. The house's move follows."""

    seat: Annotated[int | None, "Who was late. Absent when any player could have dealt."] = None


def event_types() -> list[type[Detail]]:
    common: list[type[Detail]] = [
        *(TableCreated, GameChanged, RulesChanged, SettingsChanged),
        *(SeatAdded, SeatChanged, SeatLeft, TokenReplaced),
        *(RoundStarted, RoundEnded, TimedOut, Shuffled, CardsMoved, DealerChanged, Guessed, Drank),
    ]
    return list(dict.fromkeys(common + [event for game in GAMES.values() for event in game.events]))
