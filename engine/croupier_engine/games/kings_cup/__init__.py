"""Kings Cup: players take turns to turn a card, and each rank has a meaning."""

from croupier_engine.game import Game
from croupier_engine.games.kings_cup import (
    bot,
    circle,
    cup,
    layout,
    mates,
    naming,
    races,
    standing_rules,
    view,
)
from croupier_engine.games.kings_cup.rules import Rules
from croupier_engine.games.kings_cup.state import State, whereabouts
from croupier_engine.language.translator import tr_later
from croupier_engine.moves import Flip, GiveDrinks

GAME = Game(
    id="kings_cup",
    title=tr_later("Kings Cup"),
    summary=tr_later(
        "Players take turns to turn a card, and each rank has a meaning: someone drinks, picks a mate, starts"
        " a race, makes a rule or sets a challenge. The first three kings fill the cup. Whoever turns the"
        " fourth drinks it, and the round ends. Also known as Ring of Fire or Circle of Death."
    ),
    catalogues=__name__,
    rules_type=Rules,
    state_type=State,
    view_type=view.View,
    moves=(Flip, GiveDrinks, races.Tap, races.PutThumbDown, standing_rules.MakeStandingRule),
    events=(
        cup.KingsCupFilled,
        cup.KingsCupDrunk,
        mates.DrinkingMateChosen,
        mates.MatesJoinedIn,
        naming.SpokenChallengeLost,
        races.TapRaceStarted,
        races.TapCounted,
        races.TapRaceEnded,
        standing_rules.StandingRuleMade,
    ),
    endings={
        "kings_cup_drunk": "the cup of Kings Cup was drunk",
        "circle_used_up": "every card of Kings Cup was turned, under rules with no cup",
    },
    player_counts=lambda rules: range(2, 21),
    start=circle.start,
    offers=circle.offers,
    apply=circle.apply,
    leave=circle.leave,
    time_up=circle.time_up,
    view=view.view,
    describe=view.describe,
    whereabouts=whereabouts,
    layout=layout.lay_out,
    help=layout.how_to_play,
    bot=bot.choose,
    react=bot.react,
)
