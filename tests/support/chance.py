"""Random rules and random legal moves, drawn from a seeded generator."""

import msgspec

from croupier_engine.games import GAMES
from croupier_engine.refusal import Refusal
from croupier_engine.table.requests import move_types

MOVES = {move.action: move for move in move_types()}

OPTIONS = {
    "fuck_the_dealer": {
        "row": ["empty"],
        "ace": ["high"],
        "stumps_to_pass": [1, 2, 12],
        "stumps_in_a_row": [True],
        "first_guess_drinks": [0, 10],
        "second_guess_drinks": [0, 5],
    },
    "good_bad_ugly": {"ace": ["low"], "ties": ["double"], "sips": ["per_card"], "bus_length": [1, 2, 10]},
    "good_bad_ugly_stud": {
        "betting_rounds": [6, 8],
        "ante": [0, 2, 7],
        "betting": ["spread_limit", "pot_limit", "no_limit"],
        "small_bet": [1, 3, 10],
        "big_bet": [10, 25],
        "max_raises": [0, 1, 9],
        "heads_up": [True],
        "ugly_kills": ["any_card"],
        "bad_lingers": [False],
        "table_cards": [False],
        "bring_in": [1, 2, 7],
    },
}


def random_rules(rng, game):
    while True:
        rules = {name: rng.choice(values) for name, values in OPTIONS[game].items() if rng.random() < 0.5}
        try:
            GAMES[game].rules_type().changed(rules)
        except Refusal:
            continue
        return rules


def random_body(rng, action):
    """A legal body for an entry of `actions`, made from that entry alone."""
    body = {"seat": action["seat"]} if "seat" in action else {}
    if "choices" in action:
        body["guess"] = rng.choice(action["choices"])
    if "cards" in action:
        body |= {"card": rng.choice(action["cards"]), "to": rng.choice(action["targets"])}
    elif "targets" in action:
        body["drinks"] = [{"to": rng.choice(action["targets"]), "amount": 1} for _ in range(action["amount"])]
    if "min" in action:
        body["amount"] = rng.choice([action["min"], action["max"], rng.randint(action["min"], action["max"])])
    return body


def random_action(rng, actions, folds=0.15):
    """Folds less often than it does anything else, so that hands go the distance."""
    return rng.choices(actions, [folds if action["action"] == "fold" else 1 for action in actions])[0]


def as_move(name, body):
    return msgspec.convert(body, MOVES[name])
