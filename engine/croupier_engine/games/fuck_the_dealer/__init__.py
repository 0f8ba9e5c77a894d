from croupier_engine.game import Dealer, Game
from croupier_engine.games.fuck_the_dealer import bot, play, view
from croupier_engine.games.fuck_the_dealer.state import Rules, State
from croupier_engine.moves import Deal, Guess

GAME = Game(
    id="fuck_the_dealer",
    title="Fuck the Dealer",
    store_title="Stump the Dealer",
    summary=(
        "The dealer looks at a card and the guesser has two tries at its rank, with a hint of higher or"
        " lower between them. The dealer drinks for a right guess; a guesser who misses twice drinks the"
        " distance. Enough of those stumps pass the deck. The round ends with the last card."
    ),
    rules_type=Rules,
    state_type=State,
    view_type=view.View,
    moves=(Deal, Guess),
    endings={"deck_finished": "the last card is in the row"},
    dealer=Dealer.KEEPS_DECK,
    player_counts=lambda rules: range(2, 13),
    start=play.start,
    offers=play.offers,
    apply=play.apply,
    leave=play.leave,
    view=view.view,
    private_cards=view.private_cards,
    bot=bot.choose,
)
