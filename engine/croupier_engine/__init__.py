"""The rules of the games, as pure functions. Time and seeds arrive as arguments.

`LocalTable` plays a game in a script, and the other names here are what it takes to write one.
"""

from msgspec.structs import replace

from croupier_engine.cards.card_state import CardState
from croupier_engine.cards.card_view import CardView
from croupier_engine.cards.packs import Face
from croupier_engine.cards.places import Lying, Place, Spot, hand_of
from croupier_engine.cards.standard import JOKER, PACK, RANKS, SUITS, by_suit, rank_of, suit_of, value_of
from croupier_engine.events import Detail, Event
from croupier_engine.game import Dealer, Game
from croupier_engine.hooks import Reaction, Sight, Upgrade
from croupier_engine.inputs import Gift, Input
from croupier_engine.language.translator import player_name, tr, tr_later, trn
from croupier_engine.language.typed import Card, CardRank, Cards
from croupier_engine.language.words import Rank, face, faces
from croupier_engine.layout.builder import LayoutBuilder
from croupier_engine.layout.shapes import Layout, Slot
from croupier_engine.local import LocalTable
from croupier_engine.moves import Action, Deal, Flip, GiveDrinks, Guess, Move, PlayCards, Words
from croupier_engine.play import Play, from_left_of, ranked
from croupier_engine.refusal import Refusal, illegal, invalid
from croupier_engine.registry import BadGame, register
from croupier_engine.shapes import Between, Label, Options, Shape, ValueLabel
from croupier_engine.table.views.table_view import TableView

# isort: split
# The built-in games come last, since they import the names above as any other game does.
from croupier_engine.games import GAMES

__all__ = [  # noqa: RUF022
    # Playing
    "LocalTable",
    "TableView",
    "Layout",
    "Event",
    "Refusal",
    # A game
    "Game",
    "Face",
    "Place",
    "Spot",
    "CardState",
    "CardView",
    "Dealer",
    "Play",
    "Sight",
    "Reaction",
    "Lying",
    "Upgrade",
    "GAMES",
    "register",
    "BadGame",
    # Its layout
    "LayoutBuilder",
    "Slot",
    # Its shapes
    "Options",
    "Shape",
    "Detail",
    "Between",
    "Label",
    "ValueLabel",
    "replace",
    "invalid",
    # Its moves
    "Action",
    "Input",
    "Move",
    "Words",
    "Deal",
    "Flip",
    "Guess",
    "PlayCards",
    "GiveDrinks",
    "Gift",
    "illegal",
    # Cards and seats
    "PACK",
    "JOKER",
    "RANKS",
    "SUITS",
    "Card",
    "Cards",
    "CardRank",
    "Rank",
    "by_suit",
    "rank_of",
    "suit_of",
    "value_of",
    "face",
    "faces",
    "hand_of",
    "from_left_of",
    "ranked",
    # Texts
    "tr",
    "trn",
    "tr_later",
    "player_name",
]
