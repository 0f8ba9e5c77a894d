"""How a bot does against simple players, over seeded rounds."""

from random import Random
from statistics import mean, stdev

from croupier_engine.games import GAMES
from croupier_engine.table import changes
from croupier_engine.table.rounds import runner
from croupier_engine.table.state.callers import HOST
from croupier_engine.table.state.requests import NewSeat, NewTable, StartRound
from tests.bench import kings_cup
from tests.bench.figures import print_table
from tests.support.engine.chance import as_move, random_action, random_body
from tests.support.engine.holdem import HOLDEM
from tests.support.engine.rivals import standing_margin
from tests.support.engine.story import DEALER, DRINKING, STUD, as_sent, seed

SEATS = 4


def at_random(rng, actions):
    """It never folds when it could check, which would make it too easy to beat."""
    return random_action(rng, actions, folds=0 if actions[0]["action"] == "check" else 1)


def always_calling(rng, actions):
    return actions[0]


def one_round(game, rules, rival, number):
    """The seats after a round with one bot, whose place moves round the table. The bot is first."""
    rng, bot = Random(number), number % SEATS
    players = tuple(NewSeat(f"P{seat}", bot=seat == bot) for seat in range(SEATS))
    request = NewTable(game, players, {game: rules}, {"auto_deal": True})
    table = changes.create_table(0, request, "table", "ABCDEF", seed(game, number)).table
    table = changes.act(0, table, HOST, StartRound(), b"").table
    while offers := runner.offers(table):
        action = rival(rng, [{"inputs": []} | offer for offer in as_sent(offers)])
        table = changes.act(0, table, HOST, as_move(action["action"], random_body(rng, action)), b"").table
    return sorted(table.seats, key=lambda seat: not seat.bot)


def with_error(values):
    """The mean, and 95% confidence either side."""
    return f"{mean(values):+.2f} ± {1.96 * stdev(values) / len(values) ** 0.5:.2f}"


def run(options, folder):
    drinking_rounds, hands = (4, 8) if options.smoke else (1000, 10_000)
    played = {
        game: [[seat.drinks for seat in one_round(game, {}, at_random, n)] for n in range(drinking_rounds)]
        for game in (DEALER, DRINKING)
    } | {kings_cup.GAME.id: list(map(kings_cup.one_round, range(drinking_rounds)))}
    rows = []
    for game, results in played.items():
        bots, others = [drinks[0] for drinks in results], [mean(drinks[1:]) for drinks in results]
        margins = [bot - other for bot, other in zip(bots, others, strict=True)]
        rows.append([GAMES[game].title, f"{mean(bots):.1f}", f"{mean(others):.1f}", with_error(margins)])
    print_table(
        f"Drinks a round, over {drinking_rounds:,} rounds", ["Game", "Bot", "Random player", "Margin"], rows
    )

    print_table(
        f"A bot's standing less that of random players, over {drinking_rounds:,} rounds",
        ["Game", "Margin"],
        [
            [
                GAMES[game].title,
                with_error([standing_margin(game, number) for number in range(drinking_rounds)]),
            ]
            for game in ("president", "cheat", "hearts")
        ],
    )

    def profit(game, betting, rival):
        return with_error(
            [one_round(game, {"betting": betting}, rival, number)[0].chips - 200 for number in range(hands)]
        )

    rows = [
        [GAMES[game].title, betting, profit(game, betting, at_random), profit(game, betting, always_calling)]
        for game in (STUD, HOLDEM)
        for betting in ("fixed_limit", "no_limit")
    ]
    print_table(
        f"A bot's chips a hand, over {hands:,} hands",
        ["Game", "Betting", "Against random players", "Against callers"],
        rows,
    )
