"""No other player can get at a seat's hidden cards, whatever they try and however many seats they hold."""

from collections import Counter
from random import Random
from types import SimpleNamespace

import pytest

from croupier_engine.cards.standard import PACK
from tests.support.api import Api
from tests.support.engine.chance import random_action, random_body
from tests.support.engine.holdem import HOLDEM
from tests.support.engine.story import DEALER, STUD

pytestmark = pytest.mark.any_redis

PEOPLE = ("Ann", "Bo", "Mal")
_NEWEST = 8  # of the tokens that anyone keeps though they have no seat


class Evening:
    """Three people try things at random, with any token that they have had. Mal is also the host.

    After each step everyone looks with every token. A card belongs to the first person who sees it, and to
    whomever its holder hands the seat. Hosted seats are the rule's open exception, and are not looked at.
    """

    def __init__(self, api, seed):
        self.api, self.rng, self.seen = api, Random(seed), Counter()
        self.party = api.table("", HOLDEM, settings={"friends": True, "auto_deal": True, "keep_seats": True})
        self.owners, self.views, self.claimants, self.may_see = {}, {}, {}, {}
        self.read_to = 0
        self.host = self.party.tokens["Host"]
        for person in PEOPLE * 2:
            self.join(person)

    def send(self, token, method, tail, body=None, **more):
        reply = self.api.request(method, self.party.path + tail, body, token=token, **more)
        assert reply.status_code < 500
        return reply

    def enter(self, person, token=None, **body):
        reply = self.api.post("/v1/join", {"code": self.party.code, **body}, token=token)
        if reply.is_success:
            self.owners[reply.json()["token"]] = self.claimants[reply.json().get("mark")] = person

    def token_of(self, person):
        own = [token for token, owner in self.owners.items() if owner == person]
        seated = [token for token in own if token in self.views]
        return self.rng.choice(own + 5 * seated + [self.host] * (person == "Mal") or [None])

    def any_seat(self):
        return self.rng.choice([seat for seat in self.table["seats"] if seat["status"] != "left"])

    def join(self, person):
        name = f"{person} {self.rng.randrange(3)}"
        self.enter(person, name=name, external_id=self.rng.choice([*PEOPLE, name]))

    def claim(self, person):
        self.enter(
            person, self.rng.choice([None, self.token_of(person)]), name=self.any_seat()["label"], resume=True
        )

    def claim_and_answer(self, person):
        self.claim(person)
        self.table = self.party.view("Host")
        self.answer(self.rng.choice(PEOPLE))

    def answer(self, person):
        claim, token = self.rng.choice(self.table.get("claims") or [None]), self.token_of(person)
        if claim:
            holding = [it for it, view in self.views.items() if view["you"]["seat"] == claim["seat"]]
            token = self.rng.choice([token, token, *holding])
            body = {"allow": self.rng.random() < 0.8, "mark": claim["mark"]}
            you = self.views.get(token, {}).get("you", {})
            reply = self.send(token, "POST", f"/seats/{claim['seat']}/claim", body)
            if reply.is_success and body["allow"] and you.get("seat") == claim["seat"]:
                for card in you["cards"]:
                    self.may_see[card].add(self.claimants[claim["mark"]])
                    self.seen["cards handed over"] += 1
            elif reply.is_success and body["allow"] and you:
                at_stake = [it for it in holding if self.views[it]["you"]["cards"]]
                rival = self.claimants[claim["mark"]]
                self.seen["allowed in mid-hand"] += any(self.owners[it] != rival for it in at_stake)

    def take_back(self, person):
        if not any(view["you"]["cards"] for view in self.views.values()):
            return  # there would be nothing to gain
        for token in [
            token for token, owner in self.owners.items() if owner == person and token not in self.views
        ]:
            self.send(token, "POST", f"/seats/{token[1:].partition('_')[0]}/claim", {"allow": False})

    def kick(self, person):
        if len([seat for seat in self.table["seats"] if seat["status"] != "left"]) > 3:
            ban = {"ban": self.rng.random() < 0.1}
            self.send(self.token_of(person), "DELETE", f"/seats/{self.any_seat()['seat']}", params=ban)

    def meddle(self, person):
        token, seat = self.token_of(person), self.any_seat()["seat"]
        method, tail, body = self.rng.choice(
            [
                ("PATCH", "", {"settings": {"reveal_seed": True}}),
                ("PATCH", "", {"settings": {"locked": self.rng.random() < 0.3, "takebacks": True}}),
                ("PATCH", "", {"game": self.rng.choice([DEALER, STUD, HOLDEM])}),
                ("PATCH", f"/seats/{seat}", {"name": self.rng.choice(PEOPLE)}),
                *[("POST", "/join_code", None)] * 2,  # which also lifts the limit on claims
                ("POST", "/rematch", {"chips": True}),
                ("POST", "/abandon", None),
            ]
        )
        self.send(token, method, tail, body)

    def play(self, person):
        if self.table["status"] != "playing":
            self.send(self.host, "PATCH", "", {"game": self.rng.choice([DEALER, STUD, HOLDEM, HOLDEM])})
            self.send(self.host, "POST", "/start", {"stack": [self.rng.sample(PACK, len(PACK))]})
        elif self.rng.random() < 0.3:
            self.send(self.host, "POST", "/abandon")
        elif movers := [(token, view["actions"]) for token, view in self.views.items() if view["actions"]]:
            token, actions = self.rng.choice(movers)
            action = random_action(self.rng, actions)
            self.send(token, "POST", f"/{action['action']}", random_body(self.rng, action))

    def look(self):
        self.table = self.party.view("Host")
        self.party.code = self.table["join_code"]
        if self.table["status"] != "playing":
            self.may_see = {}
        replies = {token: self.send(token, "GET", "") for token in self.owners}
        self.views = {token: reply.json() for token, reply in replies.items() if reply.is_success}
        seatless = [token for token in self.owners if token not in self.views]
        self.owners = {token: it for token, it in self.owners.items() if token not in seatless[:-_NEWEST]}
        assert len({view["you"]["seat"] for view in self.views.values()}) == len(self.views), (
            "a seat is shared"
        )
        for token, view in self.views.items():
            for card in view["you"]["cards"]:
                assert self.owners[token] in self.may_see.setdefault(card, {self.owners[token]}), card

    def run(self, steps):
        moves = {
            self.play: 8,
            self.claim: 1,
            self.claim_and_answer: 5,
            self.answer: 2,
            self.take_back: 3,
            self.meddle: 4,
            self.join: 2,
            self.kick: 2,
        }
        for _ in range(steps):
            self.look()
            (move,) = self.rng.choices(list(moves), list(moves.values()))
            move(self.rng.choice(PEOPLE))
        log = self.party.log()
        for event in log[self.read_to :]:
            detail = event[event["type"]]
            self.seen[event["type"]] += 1
            self.seen["cards withheld"] += detail.get("cards_withheld", 0)
            if event["type"] == "round_ended" and detail["game"] != DEALER:
                assert "seed" not in detail
        self.read_to = len(log)


@pytest.mark.parametrize("seed", range(2))
def test_no_player_ever_sees_a_card_that_was_dealt_to_another(server, seed):
    unchecked = Api(server.url, spec=SimpleNamespace(check=lambda response: None))
    evening = Evening(unchecked, seed)
    wanted = ("cards handed over", "allowed in mid-hand", "cards withheld", "seat_left", "settings_changed")
    for _ in range(20):
        evening.run(80)
        if not (untried := [name for name in wanted if not evening.seen[name]]):
            break
    assert untried == []
