"""A table as it is stored, secrets included. Readers get views, never these."""

from typing import Any, Literal

from msgspec.structs import replace

from croupier_engine.game import AnyGame
from croupier_engine.games import GAMES
from croupier_engine.refusal import Refusal
from croupier_engine.shapes import Shape
from croupier_engine.shuffle import Shuffler
from croupier_engine.table.settings import Settings

SeatStatus = Literal["in", "sitting_out", "left"]


class Seat(Shape, frozen=True):
    number: int
    name: str
    chips: int
    status: SeatStatus = "in"
    hosted: bool = False
    bot: bool = False
    drinks: int = 0
    external_id: str | None = None


class Opening(Shape, frozen=True):
    """A seat's line in the ledger when the round began."""

    seat: int
    drinks: int
    chips: int


class Round(Shape, frozen=True):
    game: str
    rules: Any  # of that game, as they were at the start
    state: Any
    openings: tuple[Opening, ...]  # everyone in the round, a dealer who does not play included
    shuffler: Shuffler
    reveal_seed: bool
    dealer: int | None = None
    shuffles: int = 0
    moves: int = 0
    asked_at: int = 0  # when the turn clock started; all times are in milliseconds
    moved_at: int = 0
    over: bool = False

    def includes(self, seat: int) -> bool:
        return any(opening.seat == seat for opening in self.openings)


class Table(Shape, frozen=True):
    id: str
    join_code: str
    game: str
    settings: Settings
    next_seed: bytes
    rules: dict[str, Any]  # by game, for those whose rules have been set
    dealers: dict[str, int]  # by game, who last had the deck
    seats: tuple[Seat, ...] = ()
    version: int = 0
    rounds: int = 0
    round: Round | None = None  # the current one, or the last

    @property
    def playing(self) -> Round | None:
        return self.round if self.round and not self.round.over else None

    @property
    def present(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.status != "left"]

    def rules_of(self, game: AnyGame) -> Any:
        return self.rules.get(game.id) or game.rules_type()

    def seat(self, number: int) -> Seat:
        for seat in self.seats:
            if seat.number == number and seat.status != "left":
                return seat
        raise Refusal("seat_not_found", f"Nobody is in seat {number}. The table's `seats` list who is here.")

    def having(self, changed: Seat) -> "Table":
        return replace(self, seats=tuple(changed if s.number == changed.number else s for s in self.seats))


def game_of(holder: Table | Round) -> AnyGame:
    return GAMES[holder.game]
