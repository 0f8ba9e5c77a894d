"""What a game must provide. Seats, rounds, turns, the ledger and the clock are the table's work."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property, lru_cache
from typing import Any, Generic, Literal

import msgspec

from croupier_engine.cards import card_state
from croupier_engine.cards.card_state import CardState
from croupier_engine.cards.card_view import CardView, place_views
from croupier_engine.cards.packs import STANDARD, Face, Pack, pack_of
from croupier_engine.cards.places import PLACES, Lying, Place
from croupier_engine.events import Detail
from croupier_engine.hooks import R, Reaction, S, Sight, Stakes, Upgrade, V
from croupier_engine.language.catalogues import catalogue
from croupier_engine.language.translator import current_translator
from croupier_engine.layout.builder import LayoutBuilder
from croupier_engine.moves import Action, Move
from croupier_engine.play import Play
from croupier_engine.shapes import Shape

Score = Literal["drinks", "chips", "points"]


class Dealer(Enum):
    """Who deals a round when `start` names nobody."""

    KEEPS_DECK = auto()
    MOVES_LEFT = auto()
    HOUSE = auto()  # if `start` has named a dealer, that seat deals and does not play


def _end_short_handed(play: Play[R], state: S, seat: int) -> S:
    play.end_short_handed()
    return state


@dataclass(frozen=True, kw_only=True, eq=False)
class Game(Generic[R, S, V]):
    """A game: its names, its data types, and the hooks (plain functions) that implement its rules.

    R is the type of its house rules, S of its state and V of its view.

    Attributes:
        id: Its name in the API, in snake case.
        store_title: A title that app stores accept, if they would not accept `title`.
        summary: The rules in brief.
        catalogues: The package whose `locale` folder has its translations.
        state_type: What is stored, secrets included. A `CardState` keeps the cards for you.
        view_type: What everyone sees. A `CardView` is given the places of a `CardState`.
        private_type: What `private_view` gives a seat, besides its cards.
        events: The details that its rules `say`, apart from the core's.
        endings: Each reason that it gives to `Play.end`, described.
        places: Each place for cards besides `deck`, `hand` and `discards`. A `CardState` needs a `Place` for
            each. Other states need only a description.
        hand_order: A sort key, by which a `CardState` keeps each hand in order.
        upgrades: One for each time that its stored rules or state changed shape, oldest first.
        schema_prefix: What the spec puts before the names of its inner shapes, if not its id.
        scores: Which of `drinks`, `chips` and `points` it keeps. By default, chips with `needs_chips` and
            otherwise drinks.
        needs_chips: Whether a seat with no chips is left out.
        fixed_players: Whether a change of players, or of their order, begins a new match.
        keeps_cards: Whether a round goes on with the cards as the last round left them.
        reveals_seed: False if the seed would show cards that stay hidden after the round.

    Hooks that change the round. Each announces what happens through `play`, and returns a new state:
        start(play, chips): Deals the opening state. `chips` maps each player's seat to its chips, in
            playing order from the dealer's left.
        apply(play, state, offer, move): Carries out a move, which already fits the inputs of `offer`.
        leave(play, state, seat): Goes on without a seat that left, perhaps the dealer's, or ends the round.
            By default it ends the round.
        abandon(play, state): Gives back wagers that are in `stacks`. What the house took goes back by itself.
        time_up(play, state): Runs when the wait of `Play.set_timer` or `Play.wait_for_challenges` ends.

    Hooks that only read:
        player_counts(rules): The numbers of players that the game takes.
        pack(rules): Its cards, with each copy listed, if they are not the 52.
        offers(rules, state): Every legal move. Nothing else decides what is legal. An action with no seat
            is the dealer's or, if it is optional, every player's.
        stacks(state): Each seat's chips that are not wagered, if the state keeps them.
        view(rules, state, playing): What everyone may see. `playing` is false once the round is over. By
            default, a `view_type` with no arguments.
        whereabouts(state, dealer): Where every card is, and who sees it. A `CardState` needs none.
        private_cards(state, dealer, seat): The cards that only that seat may see. By default, those that
            lie where only it sees them. This hook and the next are also called for seats not in the round.
        private_view(state, seat): Anything else that only that seat may see.
        describe(rules, view): A few short lines for a chat, which follow those on a `CardView`'s places.
        layout(rules, view, builder): Adds notes, marks and counters to a `LayoutBuilder` that has the cards.
            Without it, the lines of `describe` are printed on the table.
        help(rules): How to play by those rules, in short paragraphs. By default, the `summary`.

    Hooks that choose a move, from a `Sight`:
        bot(sight): Picks one of the moves that the table is waiting for. Without it, a seat presses a button.
        late(sight): Picks the move of a player who ran out of time. Without it, `bot` does.
        react(sight): Picks one of a bot's optional moves, or None. It is called after every move.
    """

    id: str
    title: str
    store_title: str = ""
    summary: str
    catalogues: str | None = None

    rules_type: type[R]
    state_type: type[S]
    view_type: type[V]
    private_type: type[Shape] | None = None
    moves: tuple[type[Move], ...]
    events: tuple[type[Detail], ...] = ()
    endings: Mapping[str, str]
    places: Mapping[str, Place | str] = field(default_factory=dict)
    hand_order: Callable[[str], Any] | None = None
    upgrades: Sequence[Upgrade] = ()
    schema_prefix: str | None = None

    dealer: Dealer = Dealer.MOVES_LEFT
    player_counts: Callable[[R], range]
    pack: Callable[[R], Iterable[str | Face]] | None = None
    scores: tuple[Score, ...] | None = None
    needs_chips: bool = False
    fixed_players: bool = False
    keeps_cards: bool = False
    reveals_seed: bool = True

    start: Callable[[Play[R], Mapping[int, int]], S]
    offers: Callable[[R, S], Sequence[Action]]
    apply: Callable[[Play[R], S, Action, Move], S]
    leave: Callable[[Play[R], S, int], S] = _end_short_handed
    abandon: Callable[[Play[R], S], S] = lambda play, state: state
    time_up: Callable[[Play[R], S], S] = lambda play, state: state
    stacks: Callable[[S], Mapping[int, int]] = lambda state: {}

    view: Callable[[R, S, bool], V] | None = None
    whereabouts: Callable[[S, int | None], Iterable[Lying]] | None = None
    private_cards: Callable[[S, int | None, int], tuple[str, ...]] | None = None
    private_view: Callable[[S, int], Shape | None] = lambda state, seat: None
    describe: Callable[[R, V], Iterable[str]] = lambda rules, view: ()
    layout: Callable[[R, V, LayoutBuilder], None] | None = None
    help: Callable[[R], Iterable[str]] | None = None

    bot: Callable[[Sight[R, V]], Move] | None = None
    late: Callable[[Sight[R, V]], Move] | None = None
    react: Callable[[Sight[R, V]], Reaction | None] | None = None

    # The table reads a game through what follows, which fills in the defaults.

    @cached_property
    def kept_scores(self) -> tuple[Score, ...]:
        return self.scores if self.scores is not None else ("chips",) if self.needs_chips else ("drinks",)

    @cached_property
    def all_places(self) -> dict[str, Place]:
        """The places that say who sees them, the game's own first."""
        own = {name: it for name, it in self.places.items() if isinstance(it, Place)}
        return own | {name: it for name, it in PLACES.items() if name not in own}

    def move_called(self, action: str) -> type[Move]:
        for move in self.moves:
            if move.action == action:
                return move
        raise LookupError(f"{self.id} has no move called {action}")

    def pack_under(self, rules: R) -> Pack:
        return _pack(self, msgspec.msgpack.encode(rules)) if self.pack else STANDARD

    def lying(self, state: S, dealer: int | None) -> Iterable[Lying] | None:
        """Where the cards are, or None if the game does not say."""
        if self.whereabouts:
            return self.whereabouts(state, dealer)
        return card_state.whereabouts(state, self.all_places) if isinstance(state, CardState) else None

    def cards_of(self, state: S, dealer: int | None, seat: int) -> tuple[str, ...]:
        if self.private_cards:
            return self.private_cards(state, dealer, seat)
        if self.whereabouts:
            return _hands(self.whereabouts, state, dealer).get(seat, ())
        return card_state.own_cards(state, self.all_places, seat) if isinstance(state, CardState) else ()

    def public_view(self, rules: R, state: S, playing: bool) -> V:
        view = self.view(rules, state, playing) if self.view else self.view_type()
        if isinstance(view, CardView) and isinstance(state, CardState):
            return msgspec.structs.replace(
                view, places=place_views(card_state.whereabouts(state, self.all_places))
            )
        return view


@dataclass(frozen=True, kw_only=True, eq=False)
class PokerGame(Game[R, S, V]):
    """A game with the hooks that only poker needs.

    hand_name(state, seat): The name of that seat's hand, which only it is shown.
    hand_history(rules, state): A finished round in the PHH format. It raises a `Refusal` that says why, if
        the round cannot be written.
    stakes(rules, state): What lets a player type `half pot` or `3bb`. None while nobody is to bet.

    With `has_blinds`, the table moves them on each hand, picks the dealer to suit, and sets `play.blinds`.
    """

    needs_chips: bool = True
    reveals_seed: bool = False
    has_blinds: bool = False
    hand_name: Callable[[S, int], str | None]
    hand_history: Callable[[R, S], str] | None = None
    stakes: Callable[[R, S], Stakes | None]


AnyGame = Game[Any, Any, Any]

GAMES: dict[str, AnyGame] = {}  # by id; only `register` adds to it


_LATEST_HANDS: list[tuple[object, object, int | None, dict[int, tuple[str, ...]]]] = []  # one at most


def _hands(
    whereabouts: Callable[[Any, int | None], Iterable[Lying]], state: object, dealer: int | None
) -> Mapping[int, tuple[str, ...]]:
    """The cards that only one seat sees.

    Each seat's view asks in turn, and a state never changes, so the latest answer is cached.
    """
    for hook, known_state, known_dealer, hands in _LATEST_HANDS:
        if hook is whereabouts and known_state is state and known_dealer == dealer:
            return hands
    hands = {}
    for place, cards, seen_by in whereabouts(state, dealer):
        if place and isinstance(seen_by, int):
            hands[seen_by] = (*hands.get(seen_by, ()), *cards)
    _LATEST_HANDS[:] = [(whereabouts, state, dealer, hands)]
    return hands


@lru_cache(maxsize=64)
def _pack(game: AnyGame, rules: bytes) -> Pack:
    """The rules come encoded, since they may hold a list, which cannot be a cache's key."""
    assert game.pack is not None
    return pack_of(game.pack(msgspec.msgpack.decode(rules, type=game.rules_type)))


def english_title(game: AnyGame) -> str:
    """The game's untranslated title, or its store title if the current table asks for those."""
    return (current_translator().store_titles and game.store_title) or game.title


def title_of(game: AnyGame) -> str:
    """The game's title in the current table's language, even if the table is playing another game."""
    return catalogue(current_translator().language, game.catalogues).gettext(english_title(game))
