"""What docs/operating/redis.md tells an operator to do, for tests that do just that."""

import re

from tests.support.api import Api
from tests.support.apps import Backend, unique
from tests.support.faults.audit import audit
from tests.support.faults.crowd import Crowd
from tests.support.metrics import families, metric
from tests.support.servers import ROOT, eventually

PAGE = (ROOT / "docs/operating/redis.md").read_text("utf-8")
ACL_LINE, SENTINELS_ACL_LINE = re.findall(r"^ACL SETUSER .*", PAGE, re.MULTILINE)


def grant(client, *changes, line=ACL_LINE):
    client.execute_command(*line.replace("PASSWORD", "swordfish").split(), *changes)


def as_user(redis, *changes, name="croupier", port=None):
    """The URL of the docs' user, with `changes` to its rights."""
    grant(redis.client, *changes, line=ACL_LINE.replace("SETUSER croupier", f"SETUSER {name}"))
    return f"redis://{name}:swordfish@127.0.0.1:{port or redis.port}"


def refusals(client):
    """All that the ACL has denied to anyone, whether or not they noticed."""
    return client.execute_command("ACL", "LOG")


def play_everything(server):
    """Moves, retries, clocks, streams, joins, limits, a delete and the probes."""
    api = Api(server.url)
    with Crowd(server.url, tables=6, events=40) as crowd:
        crowd.plays_on()
    audit(crowd)
    party = api.table(settings={"turn_seconds": 1})
    key = unique()
    assert party.join("Di", key) == party.join("Di", key)
    with party.stream() as stream:
        version = party.act("Host", "start")["next_after"]
        assert "timed_out" in [event["type"] for event in stream.until(version + 1)]
        assert party.send("Host", "DELETE").status_code == 204
        list(stream)
        assert not stream.heartbeats
    for _ in range(2):
        assert api.post("/v1/join", {"code": party.code, "name": "Eve"}).status_code == 404
    assert api.get("/readyz").status_code == 200
    assert metric(server, "croupier_redis_evicted_keys") == 0


def be_an_app(server, name, receiver):
    """Quick match, listing, a waiting feed, a webhook that must be retried, and a deletion."""
    app, pool = Backend(Api(server.url), name), unique()
    feed = app.feed()
    table_id = app.seat(pool, "Ann")["table"]["id"]
    eventually(lambda: receiver.events(table_id))
    receiver.answers[table_id] = lambda hook: 204 if receiver.hooks(table_id)[-2].id == hook.id else 500
    app.seat(pool, "Bo")
    assert app.ids(player="Bo") == [table_id]
    assert len(feed.events(table_id)) == 3
    assert feed.read(wait=0.1)["changes"] == []
    assert "croupier_webhook_backlog_seconds" in [family.name for family in families(server)]
    eventually(lambda: len(receiver.events(table_id)) == 3)
    assert app.send("DELETE", f"/v1/tables/{table_id}").status_code == 204
    eventually(lambda: receiver.hooks(table_id)[-1].body["type"] == "table.deleted")
