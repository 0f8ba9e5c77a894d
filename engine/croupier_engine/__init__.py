"""The rules of the games, as pure functions. Time and seeds arrive as arguments.

`LocalTable` plays a game in a script, and the other names here are what it takes to write one.
"""

from msgspec.structs import replace

from croupier_engine.cards.standard import PACK, RANKS, rank_of, suit_of, value_of
from croupier_engine.events import Detail, Event
from croupier_engine.game import Dealer, Game
from croupier_engine.games import GAMES
from croupier_engine.hooks import Lying, Reaction, Sight, Upgrade
from croupier_engine.inputs import Gift, Input
from croupier_engine.language.translator import player_name, tr, tr_later, trn
from croupier_engine.language.typed import Card
from croupier_engine.language.words import face, faces
from croupier_engine.local import LocalTable
from croupier_engine.moves import Action, Deal, Flip, GiveDrinks, Guess, Move, Words
from croupier_engine.play import Play, from_left_of, hand_of
from croupier_engine.refusal import Refusal, illegal, invalid
from croupier_engine.registry import BadGame, register
from croupier_engine.shapes import Between, Label, Options, Shape, ValueLabel
from croupier_engine.table.views.table_view import TableView

__all__ = [  # noqa: RUF022
    # Playing
    "LocalTable",
    "TableView",
    "Event",
    "Refusal",
    # A game
    "Game",
    "Dealer",
    "Play",
    "Sight",
    "Reaction",
    "Lying",
    "Upgrade",
    "GAMES",
    "register",
    "BadGame",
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
    "GiveDrinks",
    "Gift",
    "illegal",
    # Cards and seats
    "PACK",
    "RANKS",
    "Card",
    "rank_of",
    "suit_of",
    "value_of",
    "face",
    "faces",
    "hand_of",
    "from_left_of",
    # Texts
    "tr",
    "trn",
    "tr_later",
    "player_name",
]
