"""What each caller sees. Views are built up from what may be seen, never cut down from the table."""

from datetime import UTC, datetime
from typing import Annotated, Any, Literal

from msgspec.structs import replace

from croupier_engine.moves import Action
from croupier_engine.shapes import Envelope, Shape
from croupier_engine.shuffle import commitment
from croupier_engine.table import automatic, rounds, turns
from croupier_engine.table.callers import HOST, Caller, Role
from croupier_engine.table.events import STATUSES
from croupier_engine.table.model import Seat, SeatStatus, Table, game_of
from croupier_engine.table.requests import GameId
from croupier_engine.table.settings import Settings


class SeatView(Shape, frozen=True):
    """A seat and its line in the ledger."""

    seat: Annotated[int, "Its number: from 0 in order of arrival, and never reused."]
    name: Annotated[str, "Its name, which is plain text."]
    status: Annotated[SeatStatus, f"Whether it is {STATUSES}"]
    hosted: Annotated[bool, "Whether the host may see its cards and act for it."]
    bot: Annotated[bool, "Whether the server plays it."]
    drinks: Annotated[int, "Its drinks over all rounds and games."]
    chips: Annotated[int, "Its chips that are not wagered."]
    external_id: Annotated[str | None, "Your app's id for this person, for the host and that seat only."] = (
        None
    )


class ShuffleView(Shape, frozen=True):
    """What it takes to check the shuffles."""

    next_commitment: Annotated[str, "The SHA-256 of the next round's seed, in hex."]
    commitment: Annotated[str | None, "The SHA-256 of the current or last round's seed, in hex."] = None
    cut: Annotated[str | None, "The text that was mixed into that round's shuffles."] = None
    seed: Annotated[str | None, "That round's seed in hex, once it is over, if `reveal_seed` allows."] = None


class You(Shape, frozen=True):
    """The caller, and the only private cards in any reply."""

    role: Annotated[Role, "The `host`, a `player` (also the host looking as a seat), or a `spectator`."]
    cards: Annotated[tuple[str, ...], "The dealer's card or one's own down cards, in the order dealt."]
    seat: Annotated[int | None, "A player's seat."] = None
    hand: Annotated[str | None, "In stud, the name of one's own best hand so far."] = None


class TableView(Shape, frozen=True, kw_only=True):
    """A table as the caller may see it."""

    id: Annotated[str, "Its unguessable id. Whoever has it can watch."]
    game: Annotated[GameId, "The game being played, or to be played next."]
    status: Annotated[
        Literal["waiting", "playing", "finished"],
        "`waiting` for the first round, `playing` one, or `finished` with the last and between rounds.",
    ]
    version: Annotated[int, "The `seq` of the latest event."]
    round: Annotated[int, "The number of the current or last round; 0 before the first."]
    expires_at: Annotated[datetime, "When the table is deleted, unless it changes before then."]
    join_code: Annotated[str | None, "What newcomers send to `/v1/join`. For the host and the seats."] = None
    settings: Annotated[Settings, "The settings, with defaults filled in."]
    rules: Annotated[
        dict[str, Any], "The game's rules, with defaults filled in.", Envelope("Rules", "rules_type")
    ]
    seats: Annotated[list[SeatView], "Every seat there has been, in playing order: left is the next one."]
    dealer: Annotated[int | None, "Who deals the current or last round. Absent when the house does."] = None
    waiting_for: Annotated[list[int], "Whose move it is. Empty between rounds and when the house is to deal."]
    deadline: Annotated[
        datetime | None,
        "When the turn clock runs out or, if no clock is running, when the server makes its next move.",
    ] = None
    state: Annotated[
        dict[str, Any],
        "The public state of the current or last round: enough to draw it. Empty before a game's first.",
        Envelope("State", "view_type"),
    ]
    shuffle: Annotated[ShuffleView, "The commitments to this round's shuffles and the next's."]
    you: Annotated[You, "Who the caller is, and what only the caller sees."]
    actions: Annotated[list[Action], "All that the caller may send now, apart from `abandon`."]


def as_time(milliseconds: int) -> datetime:
    return datetime.fromtimestamp(milliseconds / 1000, UTC)


def private_cards(table: Table, seat: int) -> tuple[str, ...]:
    current = table.playing
    return game_of(current).private_cards(current.state, current.dealer, seat) if current else ()


class Views:
    """Builds the public part once, however many callers look."""

    def __init__(self, table: Table, expires_at: int) -> None:
        self._table = table
        self._offers = rounds.offers(table)
        self._has_external_ids = any(seat.external_id for seat in table.seats)
        game, last = game_of(table), table.round
        shown = last if last and last.game == table.game else None
        waiting = automatic.pending(table, self._offers)
        due = next((move for move in waiting if move.late), waiting[0]) if waiting else None
        self._public = TableView(
            id=table.id,
            game=table.game,
            status="playing" if table.playing else "finished" if last else "waiting",
            version=table.version,
            round=table.rounds,
            expires_at=as_time(expires_at),
            settings=table.settings,
            rules={game.id: table.rules_of(game)},
            seats=[_seat(seat, with_id=False) for seat in table.seats],
            dealer=shown.dealer if shown else None,
            waiting_for=turns.waiting_for(table, self._offers),
            deadline=as_time(due.at) if due else None,
            state={game.id: game.view(shown.rules, shown.state, not shown.over)} if shown else {},
            shuffle=_shuffle(table),
            you=You("spectator", ()),
            actions=[],
        )

    def seen_by(self, caller: Caller) -> TableView:
        if caller.role == "spectator":
            return self._public
        table, seats = self._table, self._public.seats
        if self._has_external_ids:
            seats = [
                _seat(seat, with_id=caller == HOST or caller.seat == seat.number) for seat in table.seats
            ]
        actions = turns.actions(table, caller, self._offers)
        return replace(
            self._public, join_code=table.join_code, seats=seats, you=_you(table, caller), actions=actions
        )


def _seat(seat: Seat, with_id: bool) -> SeatView:
    external_id = seat.external_id if with_id else None
    return SeatView(
        seat.number, seat.name, seat.status, seat.hosted, seat.bot, seat.drinks, seat.chips, external_id
    )


def _you(table: Table, caller: Caller) -> You:
    current = table.playing
    if caller.seat is None or not current:
        return You(caller.role, (), caller.seat)
    hand = game_of(current).hand_name(current.state, caller.seat)
    return You(caller.role, private_cards(table, caller.seat), caller.seat, hand)


def _shuffle(table: Table) -> ShuffleView:
    last, coming = table.round, commitment(table.next_seed)
    if not last:
        return ShuffleView(coming)
    return ShuffleView(coming, commitment(last.shuffler.seed), last.shuffler.cut, rounds.revealed_seed(last))
