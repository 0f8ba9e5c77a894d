"""Hearts: four players try not to take the hearts or the queen of spades."""

from croupier_engine import Game, PlayCards, by_suit, tr_later
from croupier_engine.games.hearts import bot, layout, state, tricks, view

GAME: Game[state.Rules, state.State, view.View] = Game(
    id="hearts",
    title=tr_later("Hearts"),
    summary=tr_later(
        "Pass three cards, then play tricks and follow suit. Each heart that you take costs a point, and the"
        " queen of spades 13, unless you take them all. At 100 points the match ends, and the lowest wins."
    ),
    catalogues=__name__,
    rules_type=state.Rules,
    state_type=state.State,
    view_type=view.View,
    moves=(tricks.PassCards, PlayCards),
    endings={"tricks_played": "every trick has been played"},
    places=state.PLACES,
    hand_order=by_suit,
    player_counts=lambda rules: range(4, 5),
    scores=("points",),
    fixed_players=True,
    start=tricks.start,
    offers=tricks.offers,
    apply=tricks.apply,
    view=view.view,
    layout=layout.lay_out,
    help=layout.how_to_play,
    bot=bot.choose,
)
