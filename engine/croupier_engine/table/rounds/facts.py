"""Answers what a game's `Play` asks about its table."""

from collections.abc import Callable, Mapping
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from croupier_engine.cards.card_state import CardState
from croupier_engine.cards.places import Place
from croupier_engine.game import Dealer
from croupier_engine.table.state.hidden import face_down_in
from croupier_engine.table.state.model import Round, Seat, Table, game_of


class Facts(Struct, frozen=True):
    """`last` is the round that this one follows on from, and is given only as the round starts."""

    table: Table
    current: Round
    last: Round | None = None

    @property
    def pack(self) -> tuple[str, ...]:
        return game_of(self.current).pack_under(self.current.rules).cards

    @property
    def places(self) -> Mapping[str, Place]:
        return game_of(self.current).all_places

    @property
    def hand_order(self) -> Callable[[str], Any] | None:
        return game_of(self.current).hand_order

    @property
    def keeps_cards(self) -> bool:
        return game_of(self.current).keeps_cards

    @property
    def kept_state(self) -> object:
        return self.last.state if self.last and self.keeps_cards else None

    @property
    def match_round(self) -> int:
        return self.current.match_round

    def previous(self) -> object:
        """A game that does not declare `keeps_cards` gets no old cards, as their seed has been published."""
        game = game_of(self.current)
        if self.current.state is not None:
            raise RuntimeError("Read `play.previous` in `start`, and keep what you need in the state.")
        if not (game.keeps_cards or issubclass(game.state_type, CardState)):
            raise RuntimeError("`play.previous` needs a `CardState`, or a game with `keeps_cards`.")
        if self.last is None or game.keeps_cards:
            return self.last and self.last.state
        return replace(self.last.state, places={})

    def players(self) -> list[int]:
        current = self.current
        aside = current.dealer if game_of(current).dealer is Dealer.HOUSE else None
        return [it.number for it in self.table.present if current.includes(it.number) and it.number != aside]

    def points(self, seat: int) -> int:
        return self._line(seat).points

    def chips(self, seat: int) -> int:
        return self._line(seat).chips

    def face_down(self) -> list[str]:
        if self.current.state is not None:
            return face_down_in(self.current)
        return face_down_in(self.last) if self.last and self.kept_state else []

    def _line(self, seat: int) -> Seat:
        return next(it for it in self.table.seats if it.number == seat)
