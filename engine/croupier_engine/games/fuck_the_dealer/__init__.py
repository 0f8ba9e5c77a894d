"""Fuck the Dealer: players guess the rank of the dealer's card, and whoever is beaten drinks."""

from croupier_engine.cards.places import Place
from croupier_engine.game import Dealer, Game
from croupier_engine.games.fuck_the_dealer import bot, guessing, layout, view
from croupier_engine.games.fuck_the_dealer.state import Rules, State, whereabouts
from croupier_engine.language.translator import tr_later
from croupier_engine.moves import Deal, Guess

GAME = Game(
    id="fuck_the_dealer",
    title=tr_later("Fuck the Dealer"),
    store_title=tr_later("Stump the Dealer"),
    summary=tr_later(
        "The dealer looks at a card and the guesser has two tries at its rank, with a hint of higher or"
        " lower between them. The dealer drinks for a right guess; a guesser who misses twice drinks the"
        " distance. Enough of those stumps pass the deck. The round ends with the last card."
    ),
    catalogues=__name__,
    schema_prefix="",  # generated clients use its schemas' names without a prefix
    rules_type=Rules,
    state_type=State,
    view_type=view.View,
    moves=(Deal, Guess),
    endings={"deck_finished": "the last card is in the row"},
    places={"row": Place("The row", about="the row of Fuck the Dealer")},
    dealer=Dealer.KEEPS_DECK,
    player_counts=lambda rules: range(2, 13),
    start=guessing.start,
    offers=guessing.offers,
    apply=guessing.apply,
    leave=guessing.leave,
    view=view.view,
    describe=view.describe,
    whereabouts=whereabouts,
    layout=layout.lay_out,
    help=layout.how_to_play,
    bot=bot.choose,
)
