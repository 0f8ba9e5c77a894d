from croupier_engine import PACK, Dealer, Game, Place, tr_later

from . import bot, model, moves, rules, view

GAME = Game(
    id="blackjack",
    title=tr_later("Blackjack"),
    summary=tr_later("Bet, then get closer to 21 than the house without going over. Blackjack pays 3 to 2."),
    catalogues=__name__,
    rules_type=model.Rules,
    state_type=model.State,
    view_type=view.View,
    moves=(moves.Bet, moves.Hit, moves.Stand, moves.Double, moves.Split),
    events=(model.Stood, model.Settled),
    endings={"bets_settled": "every bet has been settled"},
    places={
        "hand": Place("Hand", about="a seat's cards, which lie face up"),
        "split": Place("Split hand", about="the second hand of a seat that has split"),
        "house": Place("House", about="the house's face-up cards"),
        "hole": Place("In the hole", "nobody", "the house's face-down card"),
    },
    player_counts=lambda rules: range(1, 8),
    dealer=Dealer.HOUSE,
    needs_chips=True,
    pack=lambda rules: PACK * rules.packs,
    keeps_cards=True,
    start=rules.start,
    offers=moves.offers,
    apply=rules.apply,
    leave=rules.leave,
    view=view.view,
    describe=view.describe,
    layout=view.layout,
    bot=bot.bot,
    late=bot.late,
)
