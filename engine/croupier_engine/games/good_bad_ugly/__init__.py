from croupier_engine.game import Dealer, Game
from croupier_engine.games.good_bad_ugly import bot, play, view
from croupier_engine.games.good_bad_ugly.bus import BusBoarded
from croupier_engine.games.good_bad_ugly.debts import GiveDrinks, Owed, PassCard
from croupier_engine.games.good_bad_ugly.state import Rules, State
from croupier_engine.moves import Deal, Flip, Guess

GAME = Game(
    id="good_bad_ugly",
    title="The Good, the Bad and the Ugly",
    store_title="The Good, the Bad and the Ugly",
    summary=(
        "Each player answers four questions and keeps the four cards. The rest are turned in three piles:"
        " a match on the good pile gives a drink, on the bad pile takes one, and on the ugly pile passes"
        " the card on. Whoever ends with the most cards rides the bus, guessing higher or lower."
    ),
    rules_type=Rules,
    state_type=State,
    view_type=view.View,
    moves=(Deal, Flip, Guess, GiveDrinks, PassCard),
    events=(Owed, BusBoarded),
    endings={
        "bus_finished": "the rider got every card of the bus right",
        "stock_ran_out": "the stock could not refill the bus",
        "rider_left": "the rider left the table",
    },
    dealer=Dealer.HOUSE,
    player_counts=lambda rules: range(2, 13),
    start=play.start,
    offers=play.offers,
    apply=play.apply,
    leave=play.leave,
    view=view.view,
    bot=bot.choose,
)
