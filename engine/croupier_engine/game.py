"""What a game must provide. Seats, rounds, turns, the ledger and the clock are the table's work."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any, Generic

from croupier_engine import hooks
from croupier_engine.events import Detail
from croupier_engine.hooks import R, Reaction, S, Sight, Upgrade, V
from croupier_engine.language.catalogues import catalogue
from croupier_engine.language.voice import voice
from croupier_engine.moves import Move
from croupier_engine.shapes import Shape


class Dealer(Enum):
    """Who deals a round when `start` names nobody."""

    KEEPS_DECK = auto()
    MOVES_LEFT = auto()
    HOUSE = auto()  # or the seat last named, which then does not play


@dataclass(frozen=True, kw_only=True)
class Game(Generic[R, S, V]):
    """A game: its names, its shapes and the functions that are its rules. `hooks.py` describes each.

    Attributes:
        id: Its name in the API, in snake case.
        store_title: A title that app stores accept.
        summary: The rules in brief.
        catalogues: The package whose `locale` folder has its translations.
        state_type: What is stored, secrets included.
        view_type: What everyone sees.
        private_type: What `private_view` gives a seat, besides its cards.
        events: The details that its rules `say`, apart from the core's.
        endings: Each reason that it gives to `Play.end`, described.
        places: Each place for cards besides `deck`, `hand` and `discards`, described.
        upgrades: One for each time that its stored rules or state changed shape, oldest first.
        schema_prefix: What the spec puts before the names of its inner shapes, if not its id.
        needs_chips: Whether a seat with no chips is left out.
        reveals_seed: False if the seed would show cards that stay hidden after the round.
        abandon: Puts back what must not be lost, such as wagers.
        time_up: Called when the timer of `Play.set_timer` runs out.
        stacks: Each seat's chips that are not wagered.
        hand_history: A finished round in the PHH format, or a `Refusal` that says why there is none.
        bot: Picks one of the moves that the table waits for.
        late: The house's move for a late player, if not what a bot would do.
        react: Picks one of a bot's optional moves, or lets them pass. It is asked after every move.
    """

    id: str
    title: str
    store_title: str
    summary: str
    catalogues: str | None = None

    rules_type: type[R]
    state_type: type[S]
    view_type: type[V]
    private_type: type[Shape] | None = None
    moves: tuple[type[Move], ...]
    events: tuple[type[Detail], ...] = ()
    endings: Mapping[str, str]
    places: Mapping[str, str] = field(default_factory=dict)
    upgrades: Sequence[Upgrade] = ()
    schema_prefix: str | None = None

    dealer: Dealer
    player_counts: Callable[[R], range]
    needs_chips: bool = False
    reveals_seed: bool = True

    start: hooks.Start[R, S]
    offers: hooks.Offers[R, S]
    apply: hooks.Apply[R, S]
    leave: hooks.Leave[R, S]
    abandon: hooks.Step[R, S] = lambda play, state: state
    time_up: hooks.Step[R, S] = lambda play, state: state
    stacks: Callable[[S], Mapping[int, int]] = lambda state: {}

    view: hooks.Show[R, S, V]
    private_cards: hooks.PrivateCards[S] = lambda state, dealer, seat: ()
    private_view: hooks.ShowSeat[S, Shape | None] = lambda state, seat: None
    hand_name: hooks.ShowSeat[S, str | None] = lambda state, seat: None
    describe: hooks.Describe[R, V] = lambda rules, view: ()
    hand_history: Callable[[R, S], str] | None = None
    whereabouts: hooks.Whereabouts[S] | None = None

    bot: Callable[[Sight[R, V]], Move]
    late: Callable[[Sight[R, V]], Move] | None = None
    react: Callable[[Sight[R, V]], Reaction | None] | None = None

    def move_called(self, action: str) -> type[Move]:
        """The class of one of its moves."""
        for move in self.moves:
            if move.action == action:
                return move
        raise LookupError(f"{self.id} has no move called {action}")


AnyGame = Game[Any, Any, Any]

GAMES: dict[str, AnyGame] = {}  # by id; only `register` adds to it


def english_title(game: AnyGame) -> str:
    return game.store_title if voice().store_titles else game.title


def title_of(game: AnyGame) -> str:
    """As the table's texts call it, whichever game the table is playing."""
    return catalogue(voice().language, game.catalogues).gettext(english_title(game))
