"""Tables that a release plays part of the way, with every request and reply written down."""

import uuid
from collections import Counter
from random import Random
from typing import NamedTuple

from tests.release.support.differences import with_inputs_only
from tests.release.support.releases import DEALER, DRINKING, HOLDEM, KINGS, STUD, V1_0, V1_1
from tests.support.api import Party, ok

# A table stops where that action is on offer, or in that phase.
STOPS = {
    V1_0: [
        *((DEALER, stop) for stop in ("guess", "deal")),
        *((DRINKING, stop) for stop in ("guess", "flip", "give", "pass", "bus")),
        *((STUD, stop) for stop in ("deal", "check", "call", "fold", "bet", "raise")),
    ],
    V1_1: [(DEALER, "guess"), (DRINKING, "give"), (STUD, "call"), (KINGS, "flip"), (HOLDEM, "raise")],
}
_RULES = {
    DEALER: {"ace": "high"},
    DRINKING: {"bus_length": 3},
    STUD: {"ante": 2, "betting": "spread_limit"},
    KINGS: {"race_seconds": 30},
    HOLDEM: {"ante": 1},
}
_WEIGHTS = {"fold": 0.1}  # so that hands reach the showdown
_NEVER = {"put_thumb_down"}  # its race could run out while the table waits for its test
_KEYED_OF_A_KIND = 2  # a table keeps only each caller's latest receipts
_MOST_MOVES = 5000


class Exchange(NamedTuple):
    path: str
    body: dict
    token: str | None
    key: str
    status: int
    reply: dict

    def again(self, api):
        return api.post(self.path, self.body, token=self.token, key=self.key)


def _answer(rng, asked):
    """A number is the least allowed, so that nobody runs out of chips."""
    match asked:
        case {"kind": "choice", "choices": values} | {"kind": "seat", "seats": values}:
            return rng.choice(values)
        case {"kind": "split", "seats": seats, "total": total}:
            return [{"to": rng.choice(seats), "amount": total}]
        case {"kind": "number", "min": least}:
            return least
        case {"kind": "text"}:
            return "No pointing"
    raise AssertionError(f"no answer for {asked}")


def any_move(rng, action):
    """A body for an entry of `actions`, from any version's server."""
    body = {"seat": action["seat"]} if "seat" in action else {}
    return body | {asked["field"]: _answer(rng, asked) for asked in with_inputs_only(action)["inputs"]}


def next_move(rng, party):
    """Who moves, with which action and body."""
    waiting_for = party.view()["waiting_for"]
    awaited = [name for name, seat in party.seats.items() if seat in waiting_for]
    # With nobody awaited, the host deals or starts, or else the players tap in a race.
    for who in rng.sample(awaited, len(awaited)) or ["Host", *party.seats]:
        actions = [it for it in party.view(who)["actions"] if it["action"] not in _NEVER]
        if actions:
            (action,) = rng.choices(actions, [_WEIGHTS.get(it["action"], 1) for it in actions])
            return who, action["action"], any_move(rng, action)
    raise AssertionError("nobody can move")


class Evening:
    """One table, with a hosted seat, an added one, a joined one, a taken-over one and one that left."""

    def __init__(self, api, game, stop):
        self._api, self._made, self._rng = api, Counter(), Random(f"{game} {stop}")
        self.exchanges = []
        self._seat_everyone(game)
        self._play("Host", "start", {"cut": "Ann’s 🂡", "dealer": 1})
        self._play("Host", "abandon", {})
        self._play_until(stop)

    def _seat_everyone(self, game):
        new = {
            "game": game,
            "players": [{"name": "Ann", "external_id": "ann@chat"}, {"name": "Bo", "chips": 50_000}],
            "rules": {game: _RULES[game]},
            "settings": {"turn_seconds": 3600, "unit": "sips", "max_drinks": 6, "starting_chips": 90_000},
        }
        party = self.party = Party(self._api, self._post("/v1/tables", new))
        host, self.dead_tokens = party.tokens["Host"], [party.tokens["Bo"]]
        seated = {
            "Cy": self._post(f"{party.path}/seats", {"name": "Cy", "chips": 70_000}, host),
            "Zoë": self._post("/v1/join", {"code": party.code, "name": "Zoë", "external_id": "z"}),
            "Bo": self._post(f"{party.path}/seats/1/token", {}, host),
        }
        for name, reply in seated.items():
            party.seats[name], party.tokens[name] = reply["seat"], reply["token"]
        leaver = ok(self._api.post("/v1/join", {"code": party.code, "name": "Eve"}))
        ok(party.send("Host", "DELETE", f"/seats/{leaver['seat']}"))
        self.dead_tokens.append(leaver["token"])

    def _play_until(self, stop):
        """Until `stop` has come round a second time, so that there is a receipt for the first."""
        for _ in range(_MOST_MOVES):
            who, action, body = next_move(self._rng, self.party)
            if self._made[stop] and action == stop:
                return
            (state,) = self._play(who, action, body)["table"]["state"].values()
            if state.get("phase") == stop == "bus":
                return
        raise AssertionError(f"play never came to {stop}")

    def _play(self, who, action, body):
        self._made[action] += 1
        if self._made[action] > _KEYED_OF_A_KIND:
            return self.party.act(who, action, **body)
        return self._post(f"{self.party.path}/{action}", body, self.party.tokens[who])

    def _post(self, path, body, token=None):
        key = str(uuid.uuid4())
        response = self._api.post(path, body, token=token, key=key)
        self.exchanges.append(Exchange(path, body, token, key, response.status_code, ok(response)))
        return response.json()
