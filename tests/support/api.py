"""An HTTP client for tests. Every reply that it receives is checked against the spec."""

import itertools
import json

import httpx

from tests.support.engine.chance import random_action, random_body
from tests.support.engine.story import DEALER
from tests.support.spec import Spec, committed_spec


class Api:
    """Given several servers, it sends each request to the next in turn."""

    def __init__(self, *urls, spec=None):
        self.url, self._urls = urls[0], itertools.cycle(urls)
        self.spec = spec or committed_spec()
        self.http = httpx.Client(
            timeout=40, trust_env=False, verify=False, limits=httpx.Limits(max_connections=None)
        )

    def request(self, method, path, body=None, *, token=None, key=None, headers=None, **more):
        """`body` is sent as JSON; pass `content=` for raw bytes and `params=` for a query."""
        headers = {"Authorization": token and f"Bearer {token}", "Idempotency-Key": key} | (headers or {})
        headers = {name: value for name, value in headers.items() if value is not None}
        response = self.http.request(method, next(self._urls) + path, json=body, headers=headers, **more)
        self.spec.check(response)
        return response

    def get(self, path, **more):
        return self.request("GET", path, **more)

    def post(self, path, body=None, **more):
        return self.request("POST", path, body, **more)

    def open_stream(self, path, *, token=None, headers=None, **more):
        headers = ({"Authorization": f"Bearer {token}"} if token else {}) | (headers or {})
        request = self.http.build_request("GET", next(self._urls) + path, headers=headers, **more)
        return Stream(self.http.send(request, stream=True), self.spec)

    def table(self, names="Ann Bo Cy", game=DEALER, *, chips=None, settings=None, **rules):
        """A `test` table of hosted seats. A name ending in * is a bot."""
        players = [{"name": name.rstrip("*"), "bot": name.endswith("*")} for name in names.split()]
        for entry, stack in zip(players, chips or (), strict=False):
            entry["chips"] = stack
        body = {
            "game": game,
            "players": players,
            "rules": {game: rules},
            "settings": {"test": True} | (settings or {}),
        }
        return Party(self, ok(self.post("/v1/tables", body)))


def ok(response):
    assert response.is_success, response.text
    return response.json()


def code(response):
    """The status and code of a refusal."""
    return response.status_code, response.json().get("code")


class Party:
    """One table. `who` is a seat's name, "Host", or None for a spectator."""

    def __init__(self, api, created):
        self.api, self.created = api, created
        self.id, self.code = created["table"]["id"], created["table"]["join_code"]
        self.path = f"/v1/tables/{self.id}"
        self.seats = {seat.get("label", seat["name"]): seat["seat"] for seat in created["table"]["seats"]}
        names = {seat: name for name, seat in self.seats.items()}
        self.tokens = {"Host": created["host_token"], None: None}
        self.tokens |= {names[entry["seat"]]: entry["token"] for entry in created["seat_tokens"]}

    def via(self, api):
        """The same table, reached through another client or server."""
        other = Party(api, self.created)
        other.seats, other.tokens = self.seats, self.tokens
        return other

    def send(self, who, method, tail="", body=None, **more):
        """Returns the response, refusal or not."""
        return self.api.request(method, self.path + tail, body, token=self.tokens[who], **more)

    def attempt(self, who, action, key=None, **body):
        return self.send(who, "POST", f"/{action}", body, key=key)

    def act(self, who, action, key=None, **body):
        return ok(self.attempt(who, action, key, **body))

    def start(self, *decks, **body):
        """Each deck is the top of one shuffle, such as "6H 9C 3D"."""
        self.act("Host", "start", stack=[deck.split() for deck in decks] or None, **body)
        return self

    def patch(self, **body):
        return ok(self.send("Host", "PATCH", "", body))

    def join(self, name, key=None, token=None, **body):
        seated = ok(
            self.api.post("/v1/join", {"code": self.code, "name": name, **body}, key=key, token=token)
        )
        self.seats[name], self.tokens[name] = seated["seat"], seated["token"]
        return seated

    def view(self, who=None, **query):
        return ok(self.send(who, "GET", params=query or None))

    def poll(self, who=None, **query):
        return ok(self.send(who, "GET", "/events", params=query))

    def log(self):
        page = {"events": [], "next_after": 0, "has_more": True}
        events = []
        while page["has_more"]:
            page = self.poll(after=page["next_after"], limit=1000)
            events += page["events"]
        return events

    def count(self, kind):
        """How many events of that type there have been."""
        return [event["type"] for event in self.log()].count(kind)

    def stream(self, who=None, headers=None, **query):
        return self.api.open_stream(
            f"{self.path}/stream", token=self.tokens[who], headers=headers, params=query
        )

    def hosted_actions(self, table):
        """Those in the host's view, and the private ones of the seat that the table waits for."""
        if not table["waiting_for"] or any(not it.get("optional") for it in table["actions"]):
            return table["actions"]
        return self.view("Host", seat=table["waiting_for"][0])["actions"] + table["actions"]

    def moves_that_go_on(self, table):
        """The hosted seats' actions, apart from challenges. If there are none, it waits for the next change.

        Random claims are nearly all lies, so with challenges a round of them would never end.
        """
        if not (actions := [it for it in self.hosted_actions(table) if not it.get("interrupts")]):
            self.poll("Host", after=table["version"], wait=30)
        return actions

    def play_out(self, rng):
        """Plays the hosted seats at random, from `actions` alone, until the round is over."""
        table = self.view("Host")
        while table["status"] == "playing":
            if not (actions := self.moves_that_go_on(table)):
                table = self.view("Host")
                continue
            action = random_action(rng, actions)
            table = self.act("Host", action["action"], **random_body(rng, action))["table"]
        return table


class Stream:
    """Iterates over updates. Heartbeats are counted."""

    def __init__(self, response, spec):
        self.response, self._spec, self.heartbeats = response, spec, 0
        if response.is_error:
            response.read()
            spec.check(response)
        self.lines = response.iter_lines()

    def __iter__(self):
        return self

    def __next__(self):
        last_id = None
        for line in self.lines:
            self.heartbeats += line.startswith(":")
            if line.startswith("id: "):
                last_id = int(line[4:])
            elif line.startswith("data: "):
                update = json.loads(line[6:])
                self._spec.validate("Update", update)
                assert last_id == update["next_after"]
                return update
        raise StopIteration

    def until(self, version):
        """The events up to and including `version`."""
        events = []
        for update in self:
            events += update["events"]
            if update["next_after"] >= version:
                return events
        raise AssertionError(f"the stream ended before {version}")

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.response.close()


def by_its_own_spec(server):
    return Api(server.url, spec=Spec(ok(Api(server.url).get("/openapi.json"))))
