"""What a game must provide. Seats, rounds, turns, the ledger and the clock are the table's work."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any, Generic

from croupier_engine.events import Detail
from croupier_engine.hooks import Lying, R, Reaction, S, Sight, Upgrade, V
from croupier_engine.language.catalogues import catalogue
from croupier_engine.language.translator import current_translator
from croupier_engine.moves import Action, Move
from croupier_engine.play import Play
from croupier_engine.shapes import Shape


class Dealer(Enum):
    """Who deals a round when `start` names nobody."""

    KEEPS_DECK = auto()
    MOVES_LEFT = auto()
    HOUSE = auto()  # if `start` has named a dealer, that seat deals and does not play


@dataclass(frozen=True, kw_only=True)
class Game(Generic[R, S, V]):
    """A game: its names, its data types, and the hooks (plain functions) that implement its rules.

    R is the type of its house rules, S of its state and V of its view.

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

    Hooks that change the round. Each announces what happens through `play`, and returns a new state:
        start(play, chips): Deals the opening state. `chips` maps each player's seat to its chips, in
            playing order from the dealer's left.
        apply(play, state, offer, move): Carries out a move, which already fits the inputs of `offer`.
        leave(play, state, seat): Goes on without a seat that left, perhaps the dealer's, or ends the round.
        abandon(play, state): Gives back what an abandoned round must not lose, such as wagers.
        time_up(play, state): Runs when the timer of `Play.set_timer` expires.

    Hooks that only read:
        player_counts(rules): The numbers of players that the game takes.
        offers(rules, state): Every legal move. Nothing else decides what is legal. An action with no seat
            is the dealer's or, if it is optional, every player's.
        stacks(state): Each seat's chips that are not wagered.
        view(rules, state, playing): What everyone may see. `playing` is false once the round is over.
        private_cards(state, dealer, seat): The cards that only that seat may see. This hook and the next
            two are also called for seats that are not in the round.
        private_view(state, seat): Anything else that only that seat may see.
        hand_name(state, seat): The name of that seat's hand, which only it is shown.
        describe(rules, view): A few short lines that tell a chat how the round stands.
        hand_history(rules, state): A finished round in the PHH format. It raises a `Refusal` that says why,
            if the round cannot be written.
        whereabouts(state, dealer): Where all 52 cards are. Only the conformance suite calls it.

    Hooks that choose a move, from a `Sight`:
        bot(sight): Picks one of the moves that the table is waiting for.
        late(sight): Picks the move of a player who ran out of time. Without it, `bot` does.
        react(sight): Picks one of a bot's optional moves, or None. It is called after every move.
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

    start: Callable[[Play[R], Mapping[int, int]], S]
    offers: Callable[[R, S], Sequence[Action]]
    apply: Callable[[Play[R], S, Action, Move], S]
    leave: Callable[[Play[R], S, int], S]
    abandon: Callable[[Play[R], S], S] = lambda play, state: state
    time_up: Callable[[Play[R], S], S] = lambda play, state: state
    stacks: Callable[[S], Mapping[int, int]] = lambda state: {}

    view: Callable[[R, S, bool], V]
    private_cards: Callable[[S, int | None, int], tuple[str, ...]] = lambda state, dealer, seat: ()
    private_view: Callable[[S, int], Shape | None] = lambda state, seat: None
    hand_name: Callable[[S, int], str | None] = lambda state, seat: None
    describe: Callable[[R, V], Iterable[str]] = lambda rules, view: ()
    hand_history: Callable[[R, S], str] | None = None
    whereabouts: Callable[[S, int | None], Iterable[Lying]] | None = None

    bot: Callable[[Sight[R, V]], Move]
    late: Callable[[Sight[R, V]], Move] | None = None
    react: Callable[[Sight[R, V]], Reaction | None] | None = None

    def move_called(self, action: str) -> type[Move]:
        """The class of the game's move that has this action name."""
        for move in self.moves:
            if move.action == action:
                return move
        raise LookupError(f"{self.id} has no move called {action}")


AnyGame = Game[Any, Any, Any]

GAMES: dict[str, AnyGame] = {}  # by id; only `register` adds to it


def english_title(game: AnyGame) -> str:
    """The game's untranslated title, or its store title if the current table asks for those."""
    return game.store_title if current_translator().store_titles else game.title


def title_of(game: AnyGame) -> str:
    """The game's title in the current table's language, even if the table is playing another game."""
    return catalogue(current_translator().language, game.catalogues).gettext(english_title(game))
