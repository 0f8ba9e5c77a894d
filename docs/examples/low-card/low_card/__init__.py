from croupier_engine import CardView, Game, Place, tr_later

from . import rules

GAME = Game(
    id="low_card",
    title=tr_later("Low Card"),
    summary=tr_later("Everyone lays a card in turn, and the lowest drinks. Aces are high."),
    catalogues=__name__,
    rules_type=rules.Rules,
    state_type=rules.State,
    view_type=CardView,
    moves=(rules.LayCard,),
    events=(rules.TrickLost,),
    endings={"hands_empty": "every card has been laid"},
    places={"middle": Place("In the middle", seen_by="everyone", marks=("middle",))},
    player_counts=lambda rules: range(2, 11),
    start=rules.start,
    offers=rules.offers,
    apply=rules.apply,
    leave=rules.leave,
    bot=rules.bot,
)
