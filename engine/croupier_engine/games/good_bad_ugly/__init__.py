"""The Good, the Bad and the Ugly, the drinking game: four questions, three piles and the bus."""

from croupier_engine.cards.places import Place
from croupier_engine.game import Dealer, Game
from croupier_engine.games.good_bad_ugly import bot, layout, phases, view
from croupier_engine.games.good_bad_ugly.bus import BusBoarded
from croupier_engine.games.good_bad_ugly.debts import Owed, PassCard
from croupier_engine.games.good_bad_ugly.state import Rules, State
from croupier_engine.language.translator import tr_later
from croupier_engine.moves import Deal, Flip, GiveDrinks, Guess

GAME = Game(
    id="good_bad_ugly",
    title=tr_later("The Good, the Bad and the Ugly"),
    summary=tr_later(
        "Each player answers four questions and keeps the four cards. The rest are turned in three piles:"
        " a match on the good pile gives a drink, on the bad pile takes one, and on the ugly pile passes"
        " the card on. Whoever ends with the most cards rides the bus, guessing higher or lower."
        " It is a relative of Ride the Bus."
    ),
    catalogues=__name__,
    schema_prefix="",  # generated clients use its schemas' names without a prefix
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
    places={
        "piles": Place("Piles", "nobody", "the drinking game's face-down piles, dealt in turn to all three"),
        "good_pile": Place("The Good", about="the turned cards of its good pile", style="pile"),
        "bad_pile": Place("The Bad", about="those of its bad pile", style="pile"),
        "ugly_pile": Place("The Ugly", about="those of its ugly pile", style="pile"),
        "draw_off": "the cards drawn to break a tie for its bus",
        "bus": Place("The bus", about="its bus"),
    },
    dealer=Dealer.HOUSE,
    player_counts=lambda rules: range(2, 13),
    start=phases.start,
    offers=phases.offers,
    apply=phases.apply,
    leave=phases.leave,
    view=view.view,
    describe=view.describe,
    whereabouts=phases.whereabouts,
    layout=layout.lay_out,
    help=layout.how_to_play,
    bot=bot.choose,
)
