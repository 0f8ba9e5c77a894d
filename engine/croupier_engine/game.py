"""What a game must provide. Seats, rounds, turns, the ledger and the clock are the table's work."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any, Generic, TypeVar

from croupier_engine.events import Detail
from croupier_engine.moves import Action, Move
from croupier_engine.play import Play
from croupier_engine.shapes import Options, Shape

R = TypeVar("R", bound=Options)
S = TypeVar("S", bound=Shape)
V = TypeVar("V", bound=Shape)


class Dealer(Enum):
    """Who deals a round when `start` names nobody."""

    KEEPS_DECK = auto()
    MOVES_LEFT = auto()
    HOUSE = auto()  # or the seat last named, which then does not play


@dataclass(frozen=True, slots=True)
class Sight(Generic[R, V]):
    """All that a bot knows: its own seat's view, and one number from 0 up to 1 to vary its play."""

    rules: R
    state: V
    seat: int
    cards: tuple[str, ...]
    actions: Sequence[Action]
    luck: float


@dataclass(frozen=True, kw_only=True)
class Game(Generic[R, S, V]):
    id: str
    title: str
    store_title: str
    summary: str

    rules_type: type[R]
    state_type: type[S]
    view_type: type[V]
    moves: tuple[type[Move], ...]
    events: tuple[type[Detail], ...] = ()
    endings: Mapping[str, str]  # each reason that it gives to `Play.end`, described

    dealer: Dealer
    player_counts: Callable[[R], range]
    needs_chips: bool = False
    reveals_seed: bool = True

    # Takes each player's chips by seat, in playing order.
    start: Callable[[Play[R], Mapping[int, int]], S]
    # Every legal move, and the only statement of what is legal. A deal or a flip has no seat.
    offers: Callable[[R, S], Sequence[Action]]
    # Takes a move that is known to be legal, and the offer that it answers.
    apply: Callable[[Play[R], S, Action, Move], S]
    leave: Callable[[Play[R], S, int], S]
    abandon: Callable[[Play[R], S], S] = lambda play, state: state
    stacks: Callable[[S], Mapping[int, int]] = lambda state: {}

    # Takes whether the round is still being played.
    view: Callable[[R, S, bool], V]
    # Takes the dealer, then the seat that is looking.
    private_cards: Callable[[S, int | None, int], tuple[str, ...]] = lambda state, dealer, seat: ()
    hand_name: Callable[[S, int], str | None] = lambda state, seat: None

    bot: Callable[[Sight[R, V]], Move]
    # What the house does for a late player, if not what a bot would.
    late: Callable[[Sight[R, V]], Move] | None = None


AnyGame = Game[Any, Any, Any]
