from croupier_engine import Dealer, Game, tr_later

from . import moves, state, tricks, view

GAME = Game(
    id="low_card",
    title=tr_later("Low Card"),
    store_title=tr_later("Low Card"),
    summary=tr_later("Everyone lays a card in turn, and the lowest drinks. Aces are high."),
    catalogues=__name__,
    rules_type=state.Rules,
    state_type=state.State,
    view_type=view.View,
    moves=(moves.LayCard,),
    events=(tricks.TrickLost,),
    endings={"hands_empty": "every card has been laid"},
    places={"middle": "the cards of the trick that is being played"},
    dealer=Dealer.MOVES_LEFT,
    player_counts=lambda rules: range(2, 11),
    start=tricks.start,
    offers=moves.offers,
    apply=tricks.apply,
    leave=tricks.leave,
    view=view.view,
    private_cards=view.private_cards,
    describe=view.describe,
    whereabouts=state.whereabouts,
    bot=view.bot,
)
