"""Cheat: cards go face down under a claim, which anyone may challenge."""

from croupier_engine import Game, tr_later
from croupier_engine.games.cheat import bot, claims, layout, state, view

GAME: Game[state.Rules, state.State, view.View] = Game(
    id="cheat",
    title=tr_later("Cheat"),
    summary=tr_later(
        "Play cards face down and claim that they are of the next rank, truly or not. Anyone may challenge"
        " until the next cards are played, and whoever is wrong takes the pile. The first with no cards wins."
    ),
    catalogues=__name__,
    rules_type=state.Rules,
    state_type=state.State,
    view_type=view.View,
    moves=(claims.PlayFaceDown, claims.Challenge),
    events=(claims.RankClaimed, claims.ClaimChallenged),
    endings={"last_claim_stood": "a player's last cards were not challenged, or were what they claimed"},
    places=state.PLACES,
    hand_order=state.hand_order,
    player_counts=lambda rules: range(3, 9),
    scores=("points",),
    reveals_seed=False,
    start=claims.start,
    offers=claims.offers,
    apply=claims.apply,
    leave=claims.leave,
    time_up=claims.end_if_won,
    view=view.view,
    describe=view.describe,
    layout=layout.lay_out,
    help=layout.how_to_play,
    bot=bot.choose,
    react=bot.react,
)
