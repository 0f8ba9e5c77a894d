"""A table as it is stored, secrets included. Callers are only ever sent views of it."""

from typing import Any, Literal

from msgspec.structs import replace

from croupier_engine.cards.packs import Pack
from croupier_engine.cards.shuffle import Shuffler
from croupier_engine.game import GAMES, AnyGame, Score
from croupier_engine.language.names import isolated
from croupier_engine.refusal import Refusal
from croupier_engine.shapes import Shape
from croupier_engine.table.state.settings import Settings

Status = Literal["waiting", "playing", "finished"]
SeatStatus = Literal["in", "sitting_out", "left"]


class Seat(Shape, frozen=True, cache_hash=True):
    number: int
    name: str
    chips: int
    status: SeatStatus = "in"
    hosted: bool = False
    bot: bool = False
    drinks: int = 0
    external_id: str | None = None
    alias: str | None = None  # a label such as "Sam (2)", if its name was taken
    filler: bool = False  # a bot that `fill_with_bots` added; stored under this name
    timeouts: int = 0  # how many turns in a row it has missed
    left_after: int = 0  # the seq at which it left
    waiting: bool = False  # whether it is sitting out until the game has a place for it
    queued_at: int = 0  # the seq at which it last asked for a place
    out_since: int | None = None  # when it stopped playing, if that can cost it its seat
    points: int = 0
    net: int = 0  # the chips that it has won in finished rounds; the rest of its stack was bought
    pending_chips: int = 0  # bought during this round
    owes_blind: bool = False
    wait_for_blind: bool = False
    merged: bool = False  # whether it stands for all the leavers that a full ledger has had to forget

    @property
    def label(self) -> str:
        return self.alias or self.name

    @property
    def in_text(self) -> str:
        """The label, made safe to put into a sentence."""
        return isolated(self.alias or self.name)


class Opening(Shape, frozen=True, cache_hash=True):
    """A seat's scores as they were before a round, or before a move."""

    seat: int
    drinks: int
    chips: int
    points: int = 0

    @classmethod
    def of(cls, seat: Seat) -> "Opening":
        return cls(seat.number, seat.drinks, seat.chips, seat.points)


class Plan(Shape, frozen=True):
    """An optional move that a bot means to make."""

    seat: int
    turn: str
    at: int
    luck: float
    interrupts: bool = False


class Window(Shape, frozen=True):
    """The time that people have for a challenge."""

    opened_at: int
    ends_at: int


class WithheldSeed(Shape, frozen=True):
    """The seed of a finished round, some of whose cards may still be dealt."""

    round: int
    seed: bytes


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
    timer_ends_at: int | None = None
    plans: tuple[Plan, ...] = ()
    changed_after: int = 0  # the seq of the last event of the latest step
    standing: dict[str, int] = {}  # for each older offer, the seq after which it was first made
    started_at: int = 0
    first_seq: int = 0
    left: tuple[int, ...] = ()  # seats that left the round, though they are at the table again
    takeback: "Takeback | None" = None
    withheld: tuple[int, ...] = ()  # seats whose hidden cards were dealt to someone who sat there before
    timer_set_at: int = 0
    window: Window | None = None
    match_round: int = 1
    next_match_round: int | None = None  # set as the round ends, unless its match is over too
    match_winners: tuple[int, ...] | None = None
    seed_withheld: bool = False

    def began_with(self, seat: int) -> bool:
        return any(opening.seat == seat for opening in self.openings)

    def includes(self, seat: int) -> bool:
        return seat not in self.left and self.began_with(seat)


class Takeback(Shape, frozen=True):
    """The last move, and how things stood before it."""

    seat: int
    action: str
    text: str
    first_seq: int
    last_seq: int
    round: Round
    totals: tuple[Opening, ...]


class PastResult(Shape, frozen=True, array_like=True):
    seat: int
    name: str
    drinks: int
    chips: int
    external_id: str | None
    points: int = 0
    standing: int | None = None


class PastRound(Shape, frozen=True, array_like=True):
    """A finished round. It is stored apart from its table, which would otherwise grow with every round."""

    number: int
    game: str
    started_at: int
    ended_at: int
    reason: str
    first_seq: int
    last_seq: int
    results: tuple[PastResult, ...]
    hand_history: str | None = None
    why_no_history: str | None = None
    match_winners: tuple[int, ...] | None = None
    house_chips: int | None = None
    rematched: tuple[Score, ...] = ()  # the scores that were started afresh before it


class Claim(Shape, frozen=True):
    """A request for a seat. Its token gives no access until the claim takes effect."""

    number: int  # the seq of the event that made it, by which the service knows its token
    seat: int
    mark: str
    made_at: int
    hosted: bool  # whether the host made it, and will host the seat
    allowed: bool = False  # another person allowed it, and it waits until the seat has no hidden cards


class Displaced(Shape, frozen=True):
    """A token that lost its seat without agreeing to, and may take it back."""

    number: int  # identifies its token to the service, as a claim's number does
    seat: int
    hosted: bool  # whether the seat was hosted, in which case the host may take it back too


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
    game_versions: dict[str, int] = {}  # by game, how many of its upgrades the saved data has had
    seats_given: int = 0
    banned: tuple[bytes, ...] = ()
    starts_at: int | None = None  # when the next round starts automatically
    attended_round: int = 0  # how many rounds had begun when a person last did anything
    house_timeouts: int = 0  # timeouts in a row of deals that anyone could have made
    external_id: str | None = None
    metadata: str | None = None
    has_app: bool = False
    reveals_since_creation: bool = False  # whether `reveal_seed` has been true all along
    claims: tuple[Claim, ...] = ()  # those that are open
    recent_claims: tuple[Claim, ...] = ()  # those that count towards the limit
    displaced: tuple[Displaced, ...] = ()  # the earliest first
    withheld_seeds: tuple[WithheldSeed, ...] = ()
    points_from: str | None = None  # the game in which the seats' points were scored, since any rematch
    big_blind: int | None = None  # the seat that last had it
    rematched: tuple[Score, ...] = ()  # the scores that were started afresh since a round last ended

    @property
    def playing(self) -> Round | None:
        return None if self.round is None or self.round.over else self.round

    @property
    def status(self) -> Status:
        return "playing" if self.playing else "finished" if self.round else "waiting"

    @property
    def present(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.status != "left"]

    def rules_of(self, game: AnyGame) -> Any:
        return self.rules.get(game.id) or game.rules_type()

    @property
    def pack(self) -> Pack:
        """That of the table's game, under its house rules."""
        game = game_of(self)
        return game.pack_under(self.rules_of(game))

    def seat(self, number: int) -> Seat:
        for seat in self.seats:
            if seat.number == number and seat.status != "left":
                return seat
        raise Refusal("seat_not_found", f"Nobody is in seat {number}. The table's `seats` list who is here.")

    def check_version(self, expected: int | None) -> None:
        if expected not in (None, self.version):
            raise Refusal(
                "stale_version", f"The table is now at version {self.version}. Read it and decide again."
            )

    @property
    def wagering(self) -> list[int]:
        """The seats that have put chips into the round that is being played."""
        before = {it.seat: it.chips for it in self.playing.openings} if self.playing else {}
        return [seat.number for seat in self.seats if seat.chips < before.get(seat.number, 0)]

    def having(self, changed: Seat) -> "Table":
        """Returns a copy of the table with that seat replaced."""
        return replace(self, seats=tuple(changed if s.number == changed.number else s for s in self.seats))


def game_of(holder: Table | Round) -> AnyGame:
    return GAMES[holder.game]
