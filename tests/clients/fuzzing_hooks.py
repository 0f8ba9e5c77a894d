"""Sends Schemathesis's requests to tables in mid-round, where their action is on offer."""

import os
from collections import Counter
from functools import cache
from pathlib import Path
from random import Random

import schemathesis

from croupier_engine.cards.standard import RANKS, SUITS
from croupier_engine.games import GAMES
from tests.support.api import Api
from tests.support.engine.chance import random_action, random_body
from tests.support.engine.holdem import HOLDEM

api = Api(os.environ["FUZZED_URL"])
outcomes = Path(os.environ["FUZZED_OUTCOMES"])
PLAYERS = "Ann Bo Cy Di"  # every game takes four
GUARDS = ("external_id", "if_turn", "if_version")
sent = Counter()
parties = {}


def _dealt(game, deck):
    return api.table(PLAYERS, game).start(deck, deck)  # the drinking game shuffles again for its piles


@cache
def _way_to(game, action):
    """A deck, and the moves after which `action` is on offer."""
    rng = Random(1)
    while True:
        deck = " ".join(rng.sample([rank + suit for rank in RANKS for suit in SUITS], 52))
        party, moves = _dealt(game, deck), []
        table = party.view("Host")
        # Cards are given back only in a second round, whatever its deck.
        while table["status"] == "playing" or action == "give_back":
            offers = party.hosted_actions(table)
            if action in [offer["action"] for offer in offers]:
                return deck, moves
            offer = random_action(rng, offers, folds=0)
            moves.append((offer["action"], random_body(rng, offer)))
            table = party.act("Host", moves[-1][0], **moves[-1][1])["table"]


def _games_with(action):
    return [game.id for game in GAMES.values() if action in [move.action for move in game.moves]]


def _ready_for(game, action):
    if action in ("start", "rematch"):
        return api.table(PLAYERS, game)
    if action == "claim":
        party = api.table("Ann Bo Cy", game, settings={"friends": True})
        api.post("/v1/join", {"code": party.code, "name": "Bo", "resume": True})
        return party
    if action in ("undo", "phh"):
        party = api.table("Ann Bo", HOLDEM, settings={"takebacks": True}).start()
        party.act("Host", "call" if action == "undo" else "fold")
        return party
    deck, moves = _way_to(game, action) if _games_with(action) else ("", [])
    party = _dealt(game, deck)
    for name, body in moves:
        party.act("Host", name, **body)
    return party


def _party(number, action, game=None):
    games = [game] if game else _games_with(action) or list(GAMES)
    key = games[number % len(games)], action
    if key not in parties:
        parties[key] = _ready_for(*key)
    return parties[key]


def _good_body(party, number, action):
    offers = party.hosted_actions(party.view("Host"))
    if action == "claim":
        return {"allow": False, "mark": next((it["mark"] for it in party.view().get("claims", ())), "0")}
    if action == "say":
        return {"seat": offers[0].get("seat"), "text": offers[0]["buttons"][0]["text"]}
    offer = next((offer for offer in offers if offer["action"] == action), None)  # a race may have ended
    return random_body(Random(number), offer) if offer else {"drinks": True} if action == "rematch" else {}


@schemathesis.auth()
class Placeholder:
    """Declares that tokens are supplied, so that a success is not taken for a missing check."""

    def get(self, case, context):
        return "Bearer made-up"

    def set(self, case, data, context):
        case.headers["Authorization"] = data


@schemathesis.hook
def before_call(context, case, kwargs):
    """An operation's first request gets all the help that there is, and later ones get some in turn."""
    sent[case.operation.label] += 1
    number, action = sent[case.operation.label], case.path.rpartition("/")[2]
    game = action if action in GAMES else None
    if game:  # a move that is typed for one game, such as /play/cheat
        action = case.path.split("/")[-2]
    if number % 11 == 0:
        return
    if "table_id" in (case.path_parameters or ()):
        _at_a_table(case, number, action, game)
    elif action == "join":
        case.headers.pop("Authorization", None)
        if isinstance(case.body, dict) and "code" in case.body:
            case.body["code"] = _party(number, action).code
    else:
        case.headers["Authorization"] = f"Bearer {os.environ['FUZZED_APP_KEY']}"
        if action == "feed" and "wait" in (case.query or ()):
            case.query["wait"] = 0


def _at_a_table(case, number, action, game):
    party = _party(number, action, game)
    case.path_parameters["table_id"] = party.id
    case.headers["Authorization"] = f"Bearer {party.tokens['Host' if number % 7 else 'Bo']}"
    if "seat" in case.path_parameters and number % 2:
        case.path_parameters["seat"] = 1
    if "round" in case.path_parameters and number % 2:
        case.path_parameters["round"] = 1
    if isinstance(case.body, dict) and number % 8 == 1:
        case.body |= (good := _good_body(party, number, action))
        if good and number < 16:  # or a made-up one of these would nearly always be refused
            case.body = {name: it for name, it in case.body.items() if name not in GUARDS}
    if "wait" in (case.query or ()):
        case.query.setdefault("after", 0)  # so that there is no need to wait


@schemathesis.hook
def after_call(context, case, response):
    succeeded = response.status_code < 300
    if succeeded and case.method != "GET":
        used = (case.path_parameters or {}).get("table_id")
        for key in [key for key, party in parties.items() if party.id == used]:
            del parties[key]
    if case.method.lower() == case.operation.method.lower():
        outcome = "success" if succeeded else response.status_code
        with outcomes.open("a") as file:
            print(case.operation.definition.raw["operationId"], outcome, file=file)
