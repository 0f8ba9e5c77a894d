from croupier_engine.game import Dealer, Game
from croupier_engine.games.stud import bot, ending, events, moves, play, view
from croupier_engine.games.stud.rules import Rules
from croupier_engine.games.stud.state import State
from croupier_engine.moves import Deal, Flip

GAME = Game(
    id="good_bad_ugly_stud",
    title="The Good, the Bad and the Ugly stud",
    store_title="The Good, the Bad and the Ugly stud",
    summary=(
        "Seven-card stud, high hand wins, with three table cards that nobody can use. The Good makes its"
        " rank wild, the Bad has its rank discarded, and the Ugly folds everyone who shows its rank."
    ),
    rules_type=Rules,
    state_type=State,
    view_type=view.View,
    moves=(Deal, Flip, moves.Check, moves.Call, moves.Fold, moves.Bet, moves.RaiseBet),
    events=events.EVENTS,
    endings={
        "showdown": "the live hands were shown",
        "last_player": "one player was left in the hand",
        "all_killed": "the Ugly killed every hand",
    },
    dealer=Dealer.MOVES_LEFT,
    player_counts=lambda rules: range(2 if rules.heads_up else 3, 8),
    needs_chips=True,
    reveals_seed=False,
    start=play.start,
    offers=play.offers,
    apply=play.apply,
    leave=play.leave,
    abandon=ending.abandon,
    stacks=lambda state: {bettor.seat: bettor.stack for bettor in state.betting.bettors},
    view=view.view,
    private_cards=view.private_cards,
    hand_name=view.hand_name,
    bot=bot.choose,
    late=bot.check_or_fold,
)
