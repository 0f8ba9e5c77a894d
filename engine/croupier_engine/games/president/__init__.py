"""President: a race to shed every card, whose loser pays tribute to its winner in the next round."""

from croupier_engine import Game, PlayCards, tr_later
from croupier_engine.games.president import bot, climbing, layout, state, tribute, view

GAME: Game[state.Rules, state.State, view.View] = Game(
    id="president",
    title=tr_later("President"),
    summary=tr_later(
        "Beat the last set with a higher one of the same size, or pass. Twos are highest. The first to run"
        " out of cards is the president. The last drinks, and hands over their best cards in the next round."
    ),
    catalogues=__name__,
    rules_type=state.Rules,
    state_type=state.State,
    view_type=view.View,
    moves=(PlayCards, climbing.PassTurn, tribute.GiveBack),
    events=(climbing.TurnPassed, climbing.WentOut),
    endings={"one_player_left": "only one player still has cards"},
    places=state.PLACES,
    hand_order=state.hand_order,
    player_counts=lambda rules: range(3, 9),
    scores=("drinks", "points"),
    start=tribute.start,
    offers=climbing.offers,
    apply=climbing.apply,
    leave=climbing.leave,
    view=view.view,
    describe=view.describe,
    layout=layout.lay_out,
    help=layout.how_to_play,
    bot=bot.choose,
)
