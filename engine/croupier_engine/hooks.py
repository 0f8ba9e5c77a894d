"""The functions that a game provides, and the values that pass through them.

R is the game's rules, S its state and V its view. A state is frozen, so a function returns a new one.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Literal, NamedTuple, Protocol, TypeVar

from croupier_engine.moves import Action, Move
from croupier_engine.play import Play
from croupier_engine.shapes import Options, Shape

R = TypeVar("R", bound=Options)
S = TypeVar("S", bound=Shape)
V = TypeVar("V", bound=Shape)
R_in = TypeVar("R_in", contravariant=True)
S_in = TypeVar("S_in", contravariant=True)
T_out = TypeVar("T_out", covariant=True)


@dataclass(frozen=True, slots=True)
class Sight(Generic[R, V]):
    """All that a bot knows: what its own seat sees, and `luck`, from 0 up to 1, to vary its play."""

    rules: R
    view: V
    seat: int
    cards: tuple[str, ...]
    actions: Sequence[Action]
    luck: float
    private_view: Any = None


class Reaction(NamedTuple):
    """An optional move that a bot makes, that many seconds after deciding to."""

    move: Move
    seconds: float


class Lying(NamedTuple):
    """Some cards, the place where they lie, and who may see them: `everyone`, `nobody` or one seat.

    With no place, they are cards that the view recalls from before the latest shuffle.
    """

    place: str | tuple[str, int] | None
    cards: Sequence[str]
    seen_by: Literal["everyone", "nobody"] | int = "everyone"


class Upgrade(NamedTuple):
    """Turns a game's stored rules and state, as plain data, into those of its next version."""

    rules: Callable[[dict[str, Any]], dict[str, Any]] = dict
    state: Callable[[dict[str, Any]], dict[str, Any]] = dict


class Start(Protocol[R, T_out]):
    def __call__(self, play: Play[R], chips: Mapping[int, int], /) -> T_out:
        """The opening state. `chips` has each player's by seat, in playing order from the dealer's left."""


class Offers(Protocol[R_in, S_in]):
    def __call__(self, rules: R_in, state: S_in, /) -> Sequence[Action]:
        """Every legal move, and the only statement of what is legal.

        An action with no seat is the dealer's or, if it is optional, each player's.
        """


class Apply(Protocol[R, S]):
    def __call__(self, play: Play[R], state: S, offer: Action, move: Move, /) -> S:
        """Settles a move, which is known to fit the inputs of the `offer` that it answers."""


class Leave(Protocol[R, S]):
    def __call__(self, play: Play[R], state: S, seat: int, /) -> S:
        """Goes on without a seat that has left, which may be the dealer's, or ends the round."""


class Step(Protocol[R, S]):
    def __call__(self, play: Play[R], state: S, /) -> S:
        """Settles something that no seat did."""


class Show(Protocol[R_in, S_in, T_out]):
    def __call__(self, rules: R_in, state: S_in, playing: bool, /) -> T_out:
        """What everyone may see. `playing` is false once the round is over."""


class ShowSeat(Protocol[S_in, T_out]):
    def __call__(self, state: S_in, seat: int, /) -> T_out:
        """What only that seat may see. It may be one that is not in the round."""


class PrivateCards(Protocol[S_in]):
    def __call__(self, state: S_in, dealer: int | None, seat: int, /) -> tuple[str, ...]:
        """The cards that only that seat may see. It may be one that is not in the round."""


class Describe(Protocol[R_in, S_in]):
    def __call__(self, rules: R_in, view: S_in, /) -> Iterable[str]:
        """A few short lines that tell a chat how the round stands."""


class Whereabouts(Protocol[S_in]):
    def __call__(self, state: S_in, dealer: int | None, /) -> Iterable[Lying]:
        """Where all 52 cards are. Only the conformance suite asks."""
