"""What is kept in Redis: for how long, at what cost, and in which format."""

import uuid

import redis

from croupier.redis import keys
from croupier.store.records import FORMAT
from tests.service.store.stored_format import dump
from tests.support.api import Api, Party, code, ok
from tests.support.engine.story import DEALER
from tests.support.servers import ForkedServer, eventually
from tests.support.sockets import RawSocket

NEW_TABLE = {"game": DEALER, "players": [{"name": "Ann"}, {"name": "Bo"}], "settings": {"turn_seconds": 600}}


def busy_table(api, key):
    party = Party(api, ok(api.post("/v1/tables", NEW_TABLE, key=key)))
    party.join("Cy", key=str(uuid.uuid4()))
    party.start().act("Host", "abandon")
    party.act("Host", "start", key="k")
    return party


def test_a_tables_keys_share_a_shard_expire_and_go_when_it_is_deleted(own, store):
    party = busy_table(Api(own.url), str(uuid.uuid4()))
    shard = f"croupier:{{{party.code[0]}}}:".encode()
    hours = {
        key.removeprefix(shard).split(b":")[0]: round(store.ttl(key) / 3600) for key in store.scan_iter()
    }
    assert hours == {b"table": 168, b"log": 168, b"rounds": 168, b"code": 168, b"create": 24, b"deadlines": 0}
    party.send("Host", "DELETE")
    assert store.keys() == []


def test_a_table_expires_after_its_last_change_and_leaves_nothing(tmp_path):
    with ForkedServer(tmp_path, table_ttl_seconds=2, rate_limits="off") as server:
        api, store, key = Api(server.url), redis.Redis.from_url(server.redis_url), str(uuid.uuid4())
        party = busy_table(api, key)
        (expiry,) = {store.pexpiretime(name) for name in store.scan_iter()} - {-1}
        assert party.view()["expires_at"] > party.created["table"]["expires_at"]
        assert {store.pexpiretime(name) for name in store.scan_iter()} == {expiry, -1}, "a read renewed it"

        eventually(lambda: store.keys() == [])
        assert code(party.send("Host", "GET")) == (404, "table_not_found")
        assert ok(api.post("/v1/tables", NEW_TABLE, key=key))["table"]["id"] != party.id


def test_a_table_in_a_newer_format_gets_a_503_and_is_left_untouched(own, store):
    api = Api(own.url)
    party = busy_table(api, None)
    (name,) = store.keys("*:table:*")
    store.hset(name, mapping={"format": FORMAT + 1, "record": "something else entirely"})
    before = dump(store)

    attempts = [
        party.send("Host", method, tail) for method, tail in [("GET", ""), ("GET", "/events"), ("DELETE", "")]
    ]
    attempts += [party.attempt("Host", "abandon"), api.post("/v1/join", {"code": party.code, "name": "Di"})]
    assert [code(attempt) for attempt in attempts] == [(503, "store_unavailable")] * 5
    assert dump(store) == before


def test_a_move_costs_redis_the_same_however_long_the_log_and_however_many_tables_or_readers(own, store):
    api = Api(own.url)

    def cost_if_cached(party):
        party.start("7H", dealer=0)
        with store.monitor() as monitor:
            party.act("Host", "guess", key=str(uuid.uuid4()), guess="7")
            store.echo("done")
            commands = list(iter(lambda: monitor.next_command()["command"], "ECHO done"))
        party.act("Host", "abandon")
        # The clock's sweeps go on meanwhile, and name no table.
        own = [command for command in commands if party.id in command]
        names = [command.split()[0] for command in own]
        return names.count("EVALSHA") == 1 and (names, sum(map(len, own)))

    def cost(party):
        """A stalled worker leaves its cache unused for a second, and reads before it commits."""
        return eventually(lambda: cost_if_cached(party), what="a move that takes one script")

    def let_bots_play(rounds):
        for sitting_out in (True, False):
            for seat in range(3):
                ok(party.send("Host", "PATCH", f"/seats/{seat}", {"sitting_out": sitting_out}))
            for _ in range(rounds * sitting_out):
                party.start()
                eventually(lambda: party.view()["status"] == "finished")

    party = api.table("Ann Bo Cy Robo* Tin*")
    for number in range(100):  # a caller's receipts grow this far and no further
        ok(party.send("Host", "POST", "/seats/0/token", key=str(number)))
    party.tokens["Ann"] = ok(party.send("Host", "POST", "/seats/0/token"))["token"]
    let_bots_play(rounds=1)
    commands, size = cost(party)
    for _ in range(50):
        api.table()
    let_bots_play(rounds=15)
    later_commands, later_size = cost(party)
    assert later_commands == commands
    assert later_size < 1.1 * size

    with party.stream("Ann") as ann, party.stream("Bo") as bo:
        for number in range(2):
            version = party.patch(settings={"pause_ms": number + 1})["next_after"]
            assert ann.until(version) == bo.until(version)
        assert cost(party)[0] == commands


def test_a_table_keeps_its_latest_thousand_rounds_and_a_page_of_them_always_costs_the_same(own, store):
    party = Api(own.url).table("Ann Bo")

    def page_after(rounds):
        with RawSocket(party, "Host") as socket:  # which is far cheaper than HTTP
            socket.receive()
            for _ in range(rounds // 15):
                for action in ("start", "abandon") * 15:
                    socket.send({"id": "", "action": action})
                for _ in range(2 * 15):
                    assert socket.answer()["type"] == "reply"
        sent = store.info("stats")["total_net_output_bytes"]
        page = ok(party.send(None, "GET", "/rounds", params={"limit": 20}))
        return page["rounds"][0]["round"], store.info("stats")["total_net_output_bytes"] - sent

    (newest, size), (later_newest, later_size) = page_after(30), page_after(975)
    assert (newest, later_newest) == (30, 1005)
    assert later_size < 1.2 * size
    oldest = ok(party.send(None, "GET", "/rounds", params={"cursor": "8"}))["rounds"]
    assert [past["round"] for past in oldest] == [8, 7, 6]


def test_a_table_stops_growing_however_many_people_pass_through(own, store):
    party = Api(own.url).table("Ann Bo")

    def size_after(visitors):
        for _ in range(visitors):
            seat = party.join("Visitor")["seat"]
            ok(party.send("Visitor", "DELETE", f"/seats/{seat}", key="bye"))
        stored = store.hgetall(keys.table(party.id))
        return len(stored), sum(map(len, stored.values()))

    (fields, size), (later_fields, later_size) = size_after(130), size_after(50)
    assert later_fields == fields
    assert later_size < 1.02 * size
