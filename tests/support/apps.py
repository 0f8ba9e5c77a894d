"""An app, as its operator declares it and as its back end calls the server."""

import json
import uuid

from croupier.redis import keys
from tests.support.api import Party, ok
from tests.support.engine.story import DEALER
from tests.support.receiver import SECRETS


def unique():
    return str(uuid.uuid4())


def keys_of(name):
    return [f"{age}-kingfisher-of-{name}".ljust(32, "!") for age in ("new", "old")]


def declared(name, receiver=None, **more):
    """Settings for a `Server`."""
    hook = {"webhook_url": receiver.url, "webhook_secret": ",".join(SECRETS)} if receiver else {}
    own = {"keys": ",".join(keys_of(name))} | hook | more
    return {f"app_{name}_{setting}": value for setting, value in own.items()}


class Backend:
    def __init__(self, api, name):
        self.api, self.name, (self.key, self.old_key) = api, name, keys_of(name)

    def send(self, method, path, body=None, **more):
        return self.api.request(method, path, body, token=self.key, **more)

    def table(self, names="Ann Bo", game=DEALER, *, settings=None, **body):
        """A party whose "Host" is the app's key. A name ending in * is a bot."""
        players = [{"name": name.rstrip("*"), "bot": name.endswith("*")} for name in names.split()]
        body |= {"game": game, "players": players, "settings": {"test": True} | (settings or {})}
        party = Party(self.api, ok(self.send("POST", "/v1/tables", body)))
        party.tokens["Host"] = self.key
        return party

    def page(self, **query):
        return ok(self.send("GET", "/v1/tables", params=query))

    def ids(self, **query):
        """From every page."""
        page = self.page(**query)
        later = self.ids(**query | {"cursor": page["next_cursor"]}) if "next_cursor" in page else []
        return [entry["id"] for entry in page["tables"]] + later

    def match(self, pool, person, key=None, name=None, **settings):
        table = {"game": DEALER, "settings": settings}
        body = {"pool": pool, "name": name or person, "external_id": person, "table": table}
        return self.send("POST", "/v1/match", body, key=key)

    def seat(self, *who, **more):
        return ok(self.match(*who, **more))

    def feed(self):
        return Feed(self)


class Feed:
    """Follows an app's feed from now, and keeps what it reads."""

    def __init__(self, app):
        self._app, self.changes = app, []
        self.cursor = ok(app.send("GET", "/v1/feed"))["next_cursor"]

    def read(self, **query):
        page = ok(self._app.send("GET", "/v1/feed", params={"cursor": self.cursor} | query))
        self.cursor = page["next_cursor"]
        self.changes += page["changes"]
        return page

    def of(self, table_id, reset=False):
        """The table's changes so far. `reset` is whether some page on the way must say so."""
        pages = [self.read()]
        while pages[-1]["has_more"]:
            pages.append(self.read())
        assert any(page["reset"] for page in pages) == reset
        return [change for change in self.changes if change["table_id"] == table_id]

    def events(self, table_id):
        updates = [change["update"] for change in self.of(table_id) if "update" in change]
        return [event for update in updates for event in update["events"]]


def key_of(app, table_id, name):
    """One of the app's keys in that table's shard."""
    return keys.of_app(keys.shard_of(table_id), app, name)[name]


def hurry(redis, app, table_id, **changes):
    """Makes the table's delivery due now, as if its wait or its lease were over."""
    deliveries = key_of(app, table_id, "deliveries")
    if changes:
        redis.hset(deliveries, table_id, json.dumps(json.loads(redis.hget(deliveries, table_id)) | changes))
    for queue in ("outbox", "retries"):
        redis.zadd(key_of(app, table_id, queue), {table_id: 0}, xx=True)
    redis.publish(keys.app_channel(0, app), keys.shard_of(table_id))
