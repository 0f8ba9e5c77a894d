"""What an app keeps in Redis: its cost, its bounds, and what becomes of it with age.

Time is made to pass by changing what is stored.
"""

import json
import time

import msgspec
import pytest

from croupier.redis import keys
from croupier.store import indexes
from croupier.store.indexes import Index
from tests.support.api import Api, ok
from tests.support.apps import Backend, declared, hurry, key_of, unique
from tests.support.metrics import metric
from tests.support.servers import ForkedServer, eventually

NOTES_A_SHARD, FEED_SECONDS, DAY_MS = 100, 600, 86_400_000


@pytest.fixture(scope="module")
def own_server(tmp_path_factory, own_redis, receiver):
    settings = {"feed_changes": 32 * NOTES_A_SHARD, "feed_seconds": FEED_SECONDS, "redis_url": own_redis.url}
    apps = declared("quiz") | declared("hooked", receiver)
    with ForkedServer(tmp_path_factory.mktemp("server"), **settings, **apps) as server:
        yield server
    assert server.log.count('"level":"error"') == server.log.count("cannot be shown to its app")


@pytest.fixture
def quiz(own_server, redis):
    return Backend(Api(own_server.url), "quiz")


@pytest.fixture
def hooked(own_server, redis):
    return Backend(Api(own_server.url), "hooked")


def expire(redis, table_id):
    redis.delete(keys.table(table_id), keys.log(table_id))


def index_of(table_id, index=indexes.ALL):
    return keys.index(keys.shard_of(table_id), "quiz", index)


def metric_of(app, name, **labels):
    return metric(app.api, f"croupier_{name}", app=app.name, **labels)


def cost(redis, call):
    """The commands that it makes Redis run, and the bytes that they take both ways.

    The least of several tries, since a sweep may come by."""

    def commands_run():
        stats = redis.info("commandstats")
        return sum(stat["calls"] for name, stat in stats.items() if name != "cmdstat_info")

    def bytes_sent():
        stats = redis.info("stats")
        return stats["total_net_input_bytes"] + stats["total_net_output_bytes"]

    def once(call):
        # The list of commands gains a line whenever one is first used, so its bytes must not be counted.
        commands, size = commands_run(), bytes_sent()
        call()
        size = bytes_sent() - size
        return commands_run() - commands, size

    (commands, size), (_, of_asking) = (min(once(it) for _ in range(4)) for it in (call, lambda: None))
    return commands, size - of_asking


_SEED = """
for number = 1, ARGV[1] do
  local member = string.format('%012x%s%025d', number, ARGV[2], number)
  redis.call('SET', ARGV[3] .. member:sub(13), '')
  for _, key in ipairs(KEYS) do redis.call('ZADD', key, 0, member) end
  redis.call('ZADD', ARGV[4] .. number, 0, member)
end
"""


def test_a_page_by_external_id_or_player_costs_the_same_among_100_000_tables_as_among_100(quiz, redis):
    def costs_with(tables_a_shard):
        for shard in keys.SHARDS:
            shared = [indexes.ALL, Index("game", game), Index("status", "waiting")]
            names = [keys.index(shard, "quiz", index) for index in shared]
            own = keys.table_prefix(shard), keys.index(shard, "quiz", Index("player"))
            redis.eval(_SEED, len(names), *names, tables_a_shard, shard.lower(), *own)
        queries = [{"external_id": "ours"}, {"player": "cy", "game": game, "status": "waiting"}]
        assert [len(quiz.ids(**query)) for query in queries] == [3, 3]
        return [number for query in queries for number in cost(redis, lambda it=query: quiz.page(**it))]

    for _ in range(3):
        game = quiz.table(external_id="ours").join("Cy", token=quiz.key, external_id="cy")["table"]["game"]
    few, many = costs_with(3), costs_with(3125)
    assert many[::2] == few[::2]
    assert many[1::2] == pytest.approx(few[1::2], rel=0.01)  # Redis's own counters grow by a digit or two


def test_an_expired_table_is_never_listed_or_matched_or_told_of_and_is_pruned_in_passing(quiz, redis):
    feed, kept = quiz.feed(), quiz.table().id
    gone = quiz.seat("pool", "Ann")["table"]["id"]
    expire(redis, gone)
    assert feed.of(gone, reset=True) == []
    assert quiz.ids(limit=1) == [kept]
    assert gone not in str(redis.zrange(index_of(gone), 0, -1))
    assert quiz.seat("pool", "Ann")["table"]["id"] != gone


def test_an_index_that_nobody_reads_sheds_its_expired_tables(quiz, redis):
    for person in "ABCDE":
        expire(redis, table_id := quiz.seat("pool", person)["table"]["id"])
    assert redis.zcard(index_of(table_id)) == 1


def test_indexes_outlast_their_table_and_nothing_but_the_feeds_counts_is_kept_for_ever(
    hooked, redis, receiver
):
    name = unique()
    receiver.answers[name] = lambda hook: 500
    party = hooked.table(external_id=name)
    hooked.seat("pool", "Ann", unique())
    eventually(lambda: redis.zcard(key_of("hooked", party.id, "retries")))
    lasting = {key.decode().rpartition(":")[2] for key in redis.keys("*") if redis.ttl(key) == -1}
    assert lasting == {"feed_count"}
    (request,) = redis.keys("*:index:request:*")
    assert redis.pttl(request) <= DAY_MS
    ends = [redis.pexpiretime(key) for key in redis.keys("*:index:*") if key != request]
    assert min(ends) >= redis.pexpiretime(keys.table(party.id))


def test_a_table_that_plays_on_renews_its_indexes(quiz, redis):
    party = quiz.table(external_id="ours")
    record = msgspec.msgpack.decode(redis.hget(keys.table(party.id), "record"))
    redis.hset(keys.table(party.id), "record", msgspec.msgpack.encode(record | {"indexed_until": 1}))
    for key in (own := redis.keys("*:index:*")):
        redis.expire(key, 60)
    party.patch(metadata="which is in no index")
    assert min(map(redis.pexpiretime, own)) >= redis.pexpiretime(keys.table(party.id))


def test_deleting_its_tables_leaves_an_app_only_its_feed_and_what_that_can_reach(hooked, redis, receiver):
    party = hooked.table(external_id="old")
    party.join("Cy", token=hooked.key, external_id="cy")
    party.start().patch(external_id="new")
    party.send("Host", "DELETE")
    left = {key_of("hooked", party.id, name).encode() for name in ("feed", "feed_count")}
    eventually(lambda: set(redis.keys("*:app:*")) == left)
    assert receiver.hooks(party.id)[-1].body["type"] == "table.deleted"
    kept = {key.decode(): redis.ttl(key) for key in redis.keys(f"*{party.id}")}
    assert kept.keys() == {keys.deleted(party.id), keys.log(party.id)}
    assert all(0 < seconds <= FEED_SECONDS for seconds in kept.values())


def test_a_change_on_a_server_that_lacks_the_app_is_delivered_all_the_same(
    hooked, own_redis, receiver, tmp_path
):
    party = hooked.table()
    eventually(lambda: receiver.events(party.id))
    with ForkedServer(tmp_path, redis_url=own_redis.url) as unaware:
        ok(party.via(Api(unaware.url)).send("Ann", "PATCH", "/seats/0", {"name": "Anne"}))
    eventually(lambda: receiver.events(party.id) == party.log())


def test_a_cursor_past_the_bound_on_size_gets_a_reset_and_goes_on(quiz, redis):
    party = quiz.table()
    behind = quiz.feed()
    party.patch(metadata="lost")
    within = quiz.feed()
    for number in range(NOTES_A_SHARD):
        party.patch(metadata=str(number))
    assert redis.llen(key_of("quiz", party.id, "feed")) == NOTES_A_SHARD
    assert within.events(party.id) == party.log()[-NOTES_A_SHARD:]
    assert behind.read(wait=30)["reset"]
    assert party.act("Host", "start")["events"] == behind.events(party.id)


@pytest.mark.parametrize(("seconds", "reset"), [(FEED_SECONDS - 60, False), (FEED_SECONDS + 1, True)])
def test_a_cursor_past_the_bound_on_age_gets_a_reset(quiz, redis, seconds, reset):
    feed, party = quiz.feed(), quiz.table()
    notes = key_of("quiz", party.id, "feed")
    *note, at = redis.lindex(notes, 0).split()
    redis.lset(notes, 0, b" ".join([*note, b"%d" % (int(at) - 1000 * seconds)]))
    assert (feed.read()["reset"], len(feed.changes)) == (reset, int(not reset))


def test_a_quiet_feed_expires_and_only_a_cursor_that_missed_something_gets_a_reset(quiz, redis):
    behind, party, level = quiz.feed(), quiz.table(), quiz.feed()
    assert 0 < redis.ttl(key_of("quiz", party.id, "feed")) <= FEED_SECONDS
    redis.delete(key_of("quiz", party.id, "feed"))
    assert party.act("Host", "start")["events"] == level.events(party.id)
    assert behind.read()["reset"]
    redis.flushall()
    assert level.read()["reset"]


def test_a_corrupt_table_stops_neither_feed_nor_listing_and_its_app_can_delete_it(quiz, redis):
    feed, sound, corrupt = quiz.feed(), quiz.table(), quiz.table()
    redis.hset(keys.table(corrupt.id), mapping={"record": "rubbish", "corrupt": 1})
    assert feed.of(corrupt.id, reset=True) == []
    assert (quiz.ids(), feed.events(sound.id)) == ([sound.id], sound.log())
    assert corrupt.send("Host", "DELETE").status_code == 204
    assert feed.of(corrupt.id) == [{"table_id": corrupt.id, "deleted": True}]


def test_a_table_that_cannot_be_shown_does_not_stop_the_feed(quiz, redis):
    feed, broken, sound = quiz.feed(), quiz.table(), quiz.table()
    record = msgspec.msgpack.decode(redis.hget(keys.table(broken.id), "record"))
    redis.hset(keys.table(broken.id), "record", msgspec.msgpack.encode(record | {"expires_at": 2**62}))
    assert (feed.of(broken.id, reset=True), feed.events(sound.id)) == ([], sound.log())


def test_retries_double_up_to_a_minute_or_so_for_a_day_and_then_the_next_change_is_marked_reset(
    hooked, redis, receiver
):
    def failed(times):
        """The stored delivery, once it has failed so often."""
        delivery = json.loads(redis.hget(key_of("hooked", party.id, "deliveries"), party.id))
        return delivery.get("failures", 0) >= times and not delivery["lease"] and delivery

    name, failures = unique(), metric_of(hooked, "webhooks_total", outcome="failed")
    receiver.answers[name] = lambda hook: 500
    party = hooked.table(external_id=name)
    eventually(lambda: failed(2))
    first, second = receiver.hooks(party.id)[:2]
    assert 0.99 <= second.at - first.at < 3 * 1.5

    retries, now = key_of("hooked", party.id, "retries"), round(1000 * time.time())
    hurry(redis, "hooked", party.id, failures=9, since=now - 3_600_000)
    started = party.act("Host", "start")["events"]
    eventually(lambda: failed(10))
    assert 60_000 <= redis.zscore(retries, party.id) - now < 120_000
    assert metric_of(hooked, "webhook_backlog_seconds") == pytest.approx(3600, abs=60)
    assert metric_of(hooked, "webhooks_total", outcome="failed") - failures >= 3

    receiver.answers[name] = lambda hook: 500 if hook.id == first.id else 204
    hurry(redis, "hooked", party.id, failing_since=now - DAY_MS)
    patched = party.patch(metadata="on")["events"]
    eventually(lambda: receiver.events(party.id) == started + patched)
    last = party.patch(metadata="and on")["events"]
    eventually(lambda: receiver.events(party.id) == started + patched + last)
    resets = [hook.update["reset"] for hook in receiver.hooks(party.id) if hook.status == 204]
    assert (resets[0], any(resets[1:])) == (True, False)
    assert metric_of(hooked, "webhooks_total", outcome="given_up") == 1
    eventually(lambda: metric_of(hooked, "webhook_backlog_seconds") == 0)


def test_a_refused_table_costs_one_entry_however_much_it_changes(hooked, redis, receiver):
    name = unique()
    receiver.answers[name] = lambda hook: 500
    party = hooked.table(external_id=name)
    for number in range(20):
        party.patch(metadata=str(number))
    assert [len(it) < 200 for it in redis.hvals(key_of("hooked", party.id, "deliveries"))] == [True]
    expire(redis, party.id)
    hurry(redis, "hooked", party.id)
    eventually(lambda: not redis.keys("*:deliveries") + redis.keys("*:backlog") + redis.keys("*:retries"))


def test_webhooks_share_their_connections(hooked, receiver):
    party, before = hooked.table(), receiver.connections
    for number in range(10):
        version = ok(party.send("Host", "PATCH", "", {"metadata": str(number)}))["next_after"]
        eventually(lambda version=version: len(receiver.events(party.id)) == version)
    assert receiver.connections - before < 5
