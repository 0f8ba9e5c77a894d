"""What each caller sees. A view is built from what may be seen, never by filtering the stored table."""

from datetime import UTC, datetime
from typing import Annotated, Any

import msgspec
from msgspec.structs import asdict, fields, replace

from croupier_engine.cards.shuffle import commitment
from croupier_engine.chat.buttons import buttons
from croupier_engine.game import Score
from croupier_engine.language.words import text_of
from croupier_engine.layout.shapes import FaceView
from croupier_engine.moves import Action
from croupier_engine.shapes import Envelope, Shape
from croupier_engine.table.rounds.seeds import revealed_seed
from croupier_engine.table.seats import claims
from croupier_engine.table.state.callers import HOST, Caller, Role, in_control
from croupier_engine.table.state.hidden import is_private, lying_in, secrets_of
from croupier_engine.table.state.model import Claim, Round, Status, Table, game_of
from croupier_engine.table.state.offers import move_of, offered, turn_of
from croupier_engine.table.state.requests import GameId, StartRound
from croupier_engine.table.state.settings import Settings
from croupier_engine.table.state.translation import translator_for
from croupier_engine.table.turns import automatic, legality, starting
from croupier_engine.table.views.seat_view import SeatView, public_seats

SCORES = "Which of a seat's `drinks`, `chips` and `points` the game keeps. Show only those."


class ClaimView(Shape, frozen=True):
    """A request to carry on in a seat from another device."""

    seat: Annotated[int, "Which seat."]
    mark: Annotated[str, "What the claimant's screen shows. Show it with the question."]
    allowed: Annotated[
        bool, "Whether another person has allowed it, and it waits for the seat's cards to go."
    ]
    hosted: Annotated[bool, "Whether the host made it, and would see and play the seat."]
    expires_at: Annotated[datetime | None, "When it lapses, unless it has been allowed."] = None


class ShuffleView(Shape, frozen=True):
    """What it takes to check the shuffles."""

    next_commitment: Annotated[str, "The SHA-256 of the next round's seed, in hex."]
    commitment: Annotated[str | None, "The SHA-256 of the current or last round's seed, in hex."] = None
    cut: Annotated[str | None, "The text that was mixed into that round's shuffles."] = None
    seed: Annotated[str | None, "That round's seed in hex, once it is over, if its `round_ended` has it."] = (
        None
    )


class MatchView(Shape, frozen=True):
    """A run of rounds, over which points are counted."""

    round: Annotated[int, "Which of its rounds the current or last one is, from 1."]
    winners: Annotated[tuple[int, ...] | None, "The seats that won it, once it has ended."] = None


class You(Shape, frozen=True):
    """The caller, and the only private cards in any reply."""

    role: Annotated[Role, "The `host`, a `player` (also the host looking as a seat), or a `spectator`."]
    cards: Annotated[
        tuple[str, ...], "The cards that only this seat may see, as dealt or as the game sorts them."
    ]
    seat: Annotated[int | None, "A player's seat."] = None
    hand: Annotated[str | None, "In a game that ranks hands, the name of one's own so far."] = None
    state: Annotated[
        dict[str, Any] | None,
        "What else only this seat may see, in a game that has more.",
        Envelope("PrivateState", "private_type"),
    ] = None


class SharedView(Shape, frozen=True, kw_only=True):
    """The part of a view that is the same for everyone."""

    id: Annotated[str, "Its unguessable id. Whoever has it can watch."]
    game: Annotated[GameId, "The game being played, or to be played next."]
    status: Annotated[
        Status,
        "`waiting` for the first round, `playing` one, or `finished` with the last and between rounds.",
    ]
    version: Annotated[int, "The `seq` of the latest event."]
    round: Annotated[int, "The number of the current or last round; 0 before the first."]
    expires_at: Annotated[datetime, "When the table is deleted, unless it changes before then."]
    settings: Annotated[Settings, "The settings, with defaults filled in."]
    rules: Annotated[
        dict[str, Any], "The game's rules, with defaults filled in.", Envelope("Rules", "rules_type")
    ]
    scores: Annotated[tuple[Score, ...], SCORES]
    match: Annotated[MatchView | None, "The match, once a round has begun, in a game that has them."] = None
    dealer: Annotated[int | None, "Who deals the current or last round. Absent when the house does."] = None
    waiting_for: Annotated[list[int], "Whose move it is. Empty between rounds, and when it is no one seat's."]
    deadline: Annotated[
        datetime | None,
        "When the turn clock or the game's own timer runs out or, if neither is running, when the server"
        " makes its next move. Between rounds, when the next starts by itself.",
    ] = None
    cannot_start: Annotated[
        str | None, "Between rounds, why the next cannot start yet, as a plain sentence for players."
    ] = None
    state: Annotated[
        dict[str, Any],
        "The public state of the current or last round: enough to draw it. Empty before a game's first.",
        Envelope("State", "view_type"),
    ]
    shuffle: Annotated[ShuffleView, "The commitments to this round's shuffles and the next's."]
    claims: Annotated[list[ClaimView] | None, "The open claims on seats, if there are any."] = None
    reclaimable: Annotated[
        list[int] | None, "The seats that a displaced token may take back, if there are any."
    ] = None


class TableView(SharedView, frozen=True, kw_only=True):
    """A table as the caller may see it."""

    seats: Annotated[
        list[SeatView],
        "Those present and the latest to leave, up to 100, in playing order: left is the next one.",
    ]
    join_code: Annotated[str | None, "What newcomers send to `/v1/join`. For the host and the seats."] = None
    external_id: Annotated[str | None, "Your app's own id for this table. For the host and the app."] = None
    metadata: Annotated[str | None, "The text that you keep with this table. For the host and the app."] = (
        None
    )
    you: Annotated[You, "Who the caller is, and what only the caller sees."]
    actions: Annotated[
        list[Action],
        "All that the caller may send now, apart from `abandon`, `say` and other seats' private actions.",
    ]
    faces: Annotated[
        list[FaceView] | None, "In a game with cards of its own: the text of each that the caller can see."
    ] = None


# The fields of a view that differ between callers.
_OwnPart = msgspec.defstruct(
    "OwnPart",
    [(it.name, it.type, it.default) for it in fields(TableView)[len(fields(SharedView)) :]],
    kw_only=True,
    omit_defaults=True,
)


def as_time(milliseconds: int) -> datetime:
    return datetime.fromtimestamp(milliseconds / 1000, UTC)


class Views:
    """Builds the views of one table. The shared part is built once, however many callers look."""

    def __init__(self, table: Table, expires_at: int, connected: frozenset[int] | None = None) -> None:
        """Without the `connected` seats, the views do not say who is."""
        self._table, self._translator = table, translator_for(table)
        openings = table.playing.openings if table.playing else ()
        self._seats = list(public_seats(table.seats, openings, connected))
        self._has_external_ids = any(seat.external_id for seat in table.seats)
        self._completed: dict[int, Action] = {}  # by the identity of the offer
        with self._translator:
            self._offers = offered(table)
            self.shared = self._shared(expires_at)

    def _shared(self, expires_at: int) -> SharedView:
        table = self._table
        game, last = game_of(table), table.round
        shown = last if last and last.game == table.game else None
        deadline = automatic.deadline(table, self._offers)
        return SharedView(
            id=table.id,
            game=table.game,
            status=table.status,
            version=table.version,
            round=table.rounds,
            expires_at=as_time(expires_at),
            settings=table.settings,
            rules={game.id: table.rules_of(game)},
            scores=game.kept_scores,
            match=_match(shown) if shown else None,
            dealer=shown.dealer if shown else None,
            waiting_for=legality.waiting_for(table, self._offers),
            deadline=None if deadline is None else as_time(deadline),
            cannot_start=starting.obstacle(table),
            state={game.id: game.public_view(shown.rules, shown.state, not shown.over)} if shown else {},
            shuffle=_shuffle(table),
            claims=list(map(_claim, table.claims)) or None,
            reclaimable=sorted({it.seat for it in table.displaced}) or None,
        )

    def seen_by(self, caller: Caller) -> TableView:
        return TableView(**asdict(self.shared), **asdict(self.own_part(caller)))

    def own_part(self, caller: Caller) -> msgspec.Struct:
        own = self._own_part(caller)
        return replace(own, faces=self._faces(own)) if self._translator.faces else own

    def _faces(self, own: Any) -> list[FaceView]:
        last = self._table.round
        lying = lying_in(last) if last and last.game == self._table.game else []
        cards = [card for it in lying if it.seen_by == "everyone" for card in it.cards] + [*own.you.cards]
        cards += [card for action in own.actions for it in action.inputs for card in it.choices or ()]
        with self._translator:
            return [FaceView(it, text_of(it)) for it in sorted(self._translator.faces.keys() & cards)]

    def _own_part(self, caller: Caller) -> msgspec.Struct:
        table, seats = self._table, self._seats
        if caller.role == "spectator":
            return _OwnPart(seats=seats, you=You(caller.role, ()), actions=[])
        if self._has_external_ids:
            seats = [
                replace(view, external_id=seat.external_id)
                if caller == HOST or caller.seat == seat.number
                else view
                for view, seat in zip(seats, table.seats, strict=True)
            ]
        with self._translator:
            you, actions = _you(table, caller), self._actions(caller)
        own = _OwnPart(seats=seats, join_code=table.join_code, you=you, actions=actions)
        return replace(own, external_id=table.external_id, metadata=table.metadata) if caller == HOST else own

    def _actions(self, caller: Caller) -> list[Action]:
        table, current = self._table, self._table.playing
        if not current:
            if self.shared.cannot_start or not in_control(table, caller):
                return []
            start = legality.start_offer(table)
            return [replace(start, seat=caller.seat, inputs=[], buttons=buttons(start, StartRound))]
        if not (offers := legality.open_to(table, caller, self._offers)):
            return []
        listed = [self._complete(current, offer) for offer in offers]
        return [legality.for_caller(it, caller) for it in listed if not (it.private and caller == HOST)]

    def _complete(self, current: Round, offer: Action) -> Action:
        """Adds the fields that the table fills in, such as `buttons` and `turn`, to a game's offer."""
        if id(offer) not in self._completed:
            self._completed[id(offer)] = replace(
                offer,
                # An empty list is sent, whereas the default tuple would be omitted.
                inputs=list(offer.inputs),
                private=is_private(current, offer) or None,
                buttons=buttons(offer, move_of(self._table, offer)),
                turn=turn_of(current, offer),
            )
        return self._completed[id(offer)]


def _match(last: Round) -> MatchView | None:
    has_matches = "points" in game_of(last).kept_scores or last.match_winners is not None
    return MatchView(last.match_round, last.match_winners) if has_matches else None


def _claim(claim: Claim) -> ClaimView:
    at = claims.lapses_at(claim)
    return ClaimView(claim.seat, claim.mark, claim.allowed, claim.hosted, None if at is None else as_time(at))


def _you(table: Table, caller: Caller) -> You:
    if caller.seat is None:
        return You(caller.role, ())
    secrets = secrets_of(table, caller.seat)
    state = None if secrets.view is None else {table.game: secrets.view}
    return You(caller.role, secrets.cards, caller.seat, secrets.hand_name, state)


def _shuffle(table: Table) -> ShuffleView:
    last, coming = table.round, commitment(table.next_seed)
    if not last:
        return ShuffleView(coming)
    return ShuffleView(coming, commitment(last.shuffler.seed), last.shuffler.cut, revealed_seed(last))
