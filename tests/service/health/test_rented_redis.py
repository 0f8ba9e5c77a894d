"""A Redis that someone else runs: its users, its secrets about memory, and the URL that it comes with."""

import inspect
import re
from contextlib import suppress

import pytest
from redis.connection import AbstractConnection, Connection

from croupier.config.settings import Config
from croupier.config.variables import CannotStart
from croupier.health import startup
from tests.support.api import Api
from tests.support.faults import harm
from tests.support.faults.proxy import Proxy
from tests.support.metrics import metric
from tests.support.redis_page import ACL_LINE, as_user, grant, play_everything, refusals
from tests.support.servers import (
    ROOT,
    ForkedServer,
    RedisServer,
    eventually,
    free_port,
    refusal,
    replica_of,
)

LUA = "".join(path.read_text() for path in (ROOT / "service").rglob("*.lua"))
USED_BY_SCRIPTS = set(re.findall(r"call\('(\w+)'", LUA)) - {"INFO"}  # which they can do without


def check_redis(url, **settings):
    startup.check_redis(Config(redis_url=url, **settings))


@pytest.fixture
def redis(tmp_path):
    with RedisServer(tmp_path / "redis") as redis:
        yield redis


@pytest.fixture
def warnings(caplog, redis):
    def of(url, wait_replicas=None):
        caplog.clear()
        check_redis(url, wait_replicas=wait_replicas)
        assert redis.client.keys() == []
        assert "swordfish" not in caplog.text
        return caplog.messages

    return of


def test_the_acl_line_is_enough_for_whole_play(tmp_path, redis):
    with ForkedServer(tmp_path, redis_url=as_user(redis) + "/3?client_name=cards") as server:
        play_everything(server)
    assert refusals(redis.client) == []
    assert '"level":"warning"' not in server.log


def test_every_command_of_every_script_is_on_the_acl_line():
    assert (
        {"+hset", "+zrandmember"} < {f"+{name.lower()}" for name in USED_BY_SCRIPTS} <= set(ACL_LINE.split())
    )


def test_a_user_with_no_channels_is_refused_in_one_line(tmp_path, redis):
    line = refusal(tmp_path, redis_url=as_user(redis, "resetchannels"))
    assert ("refuses PUBLISH" in line, "swordfish" in line) == (True, False)


@pytest.mark.parametrize("command", sorted(USED_BY_SCRIPTS))
def test_a_user_who_lacks_any_command_of_a_script_is_refused_by_its_name(redis, command):
    with pytest.raises(CannotStart, match=f"refuses {command} "):
        check_redis(as_user(redis, f"-{command.lower()}"))


@pytest.mark.parametrize("change", ["-eval", "-evalsha", "resetkeys", "-publish", "-hset", "-pexpireat"])
def test_a_user_who_could_create_no_table_is_refused(redis, change):
    with pytest.raises(CannotStart, match=r"docs/operating/redis\.md"):
        check_redis(as_user(redis, change))
    assert redis.client.keys() == []


@pytest.mark.parametrize(
    ("change", "warning"),
    [
        ("-subscribe", "gives no subscription"),
        ("-unsubscribe", "opened again and again"),
        ("-ping", "opened again and again"),
        ("-info", "does not tell its maxmemory-policy"),
    ],
)
def test_a_user_who_could_play_with_less_gets_a_warning(redis, warnings, change, warning):
    (said,) = warnings(as_user(redis, change))
    assert warning in said


def test_a_user_with_only_the_commits_channels_needs_no_more(tmp_path, redis):
    url = as_user(redis, "resetchannels", "&croupier:commits:*")
    with ForkedServer(tmp_path, redis_url=url):
        eventually(redis.client.pubsub_channels)
    assert refusals(redis.client) == []


def test_a_subscription_that_delivers_nothing_is_a_warning(redis, warnings):
    with Proxy(redis.port, lambda reply: b"" if b"\r\nmessage\r\n" in reply else reply) as deaf:
        (said,) = warnings(f"redis://127.0.0.1:{deaf.port}?socket_timeout=0.5")
    assert "nothing was delivered" in said


def test_a_redis_that_is_read_only_or_short_of_replicas_gets_a_warning(redis, warnings):
    assert "has 0 of the 1 replicas" in "".join(warnings(redis.url, wait_replicas=1))
    redis.client.config_set("min-replicas-to-write", 1)
    assert "takes no changes for now" in "".join(warnings(redis.url))
    redis.client.replicaof("127.0.0.1", free_port())
    assert "takes no changes for now" in "".join(warnings(redis.url, wait_replicas=1))


def test_a_full_redis_starts_and_still_has_its_user_checked(tmp_path, redis):
    url = as_user(redis)
    with harm.full(redis), ForkedServer(tmp_path, redis_url=url) as server:
        assert harm.readiness(server) == 503
        assert "is full" in server.log
    url = as_user(redis, "resetchannels")
    with harm.full(redis), pytest.raises(CannotStart, match="refuses PUBLISH"):
        check_redis(url)


def test_waiting_is_refused_where_it_could_never_work(tmp_path, redis):
    with pytest.raises(CannotStart, match="refuses WAIT"):
        check_redis(as_user(redis, "-wait"), wait_replicas=1)
    assert "the private Redis has no replica" in refusal(
        tmp_path, wait_replicas=1, data_dir=tmp_path / "data"
    )


def test_a_user_who_may_not_wait_is_refused_only_where_there_is_a_replica_to_wait_for(redis, warnings):
    url = as_user(redis, "-wait")
    assert ["refuses WAIT" in line for line in warnings(url)] == [True]
    with replica_of(redis):
        with pytest.raises(CannotStart, match="CROUPIER_WAIT_REPLICAS=0"):
            check_redis(url)
        assert warnings(url, wait_replicas=0) == []


def test_a_redis_that_keeps_nothing_is_refused_unless_that_is_meant_or_it_has_a_replica(tmp_path):
    with RedisServer(tmp_path / "redis", appendonly="no") as redis:
        assert "`appendonly yes`" in refusal(tmp_path, redis_url=redis.url)
        with ForkedServer(tmp_path, redis_url=redis.url, allow_data_loss=1) as server:
            assert Api(server.url).table()
        with replica_of(redis):
            check_redis(redis.url)


def test_a_redis_that_cannot_save_says_so_in_the_refusal(tmp_path, redis):
    with ForkedServer(tmp_path, redis_url=redis.url) as server:
        (redis.folder / "dump.rdb").mkdir()
        redis.client.config_set("save", "3600 1")
        redis.client.bgsave()
        eventually(lambda: harm.readiness(server) == 503)
        assert "cannot write to its disk" in Api(server.url).get("/readyz").json()["detail"]


def test_a_change_that_is_stored_is_acknowledged_though_its_publish_is_refused(tmp_path, redis):
    with ForkedServer(tmp_path, redis_url=as_user(redis)) as server:
        grant(redis.client, "resetchannels")
        party = Api(server.url).table(settings={"turn_seconds": 1}).start()
        eventually(lambda: "timed_out" in [event["type"] for event in party.log()])
        assert party.send("Host", "DELETE").status_code == 204
    assert refusals(redis.client)


def hiding(*fields):
    """Renames those lines of INFO, keeping its length."""

    def rewrite(reply):
        for field in fields:
            reply = reply.replace(f"\n{field}:".encode(), f"\n{field.upper()}:".encode())
        return reply

    return rewrite


@pytest.mark.parametrize(
    ("policy", "hidden", "rights", "warning"),
    [
        ("allkeys-lru", ["maxmemory"], [], "may evict tables. Set"),
        ("volatile-lru", ["maxmemory", "maxmemory_policy"], ["+config|get"], "may evict tables. Set"),
        ("allkeys-lru", ["maxmemory", "maxmemory_policy"], [], "does not tell"),
        ("noeviction", ["maxmemory_policy"], [], "does not tell"),
        ("noeviction", ["maxmemory"], [], None),
    ],
)
def test_the_eviction_policy_is_judged_whenever_it_is_known(redis, warnings, policy, hidden, rights, warning):
    redis.client.config_set("maxmemory", "50mb", "maxmemory-policy", policy)
    with Proxy(redis.port, hiding(*hidden)) as rented:
        said = warnings(as_user(redis, *rights, port=rented.port))
    assert [warning in line for line in said] == ([True] if warning else [])


def test_evictions_reach_the_metrics_once_however_many_workers_read_them(tmp_path, redis):
    redis.client.config_set("maxmemory-policy", "allkeys-lru")
    redis.client.mset(dict.fromkeys("abc", "something"))
    with harm.full(redis):
        eventually(lambda: redis.client.dbsize() == 0)
    with ForkedServer(tmp_path, redis_url=redis.url, workers=2) as server:
        eventually(lambda: len(redis.client.client_list("pubsub")) == 2)
        eventually(lambda: metric(server, "croupier_redis_evicted_keys") == 3)
        assert "may evict tables" in server.log


def test_a_url_written_for_another_program_plays_live(tmp_path, redis):
    options = "decode_responses=True&protocol=3&encoding=utf-16&max_connections=1&retry_on_timeout=yes"
    with ForkedServer(tmp_path, redis_url=f"valkey://127.0.0.1:{redis.port}?{options}") as server:
        party = Api(server.url).table()
        with party.stream() as stream:
            next(stream)
            for number in range(1, 4):
                patched = party.patch(settings={"pause_ms": number})
                assert stream.until(patched["next_after"]) == patched["events"]
            assert not stream.heartbeats
    assert "ignored: decode_responses, encoding, max_connections, protocol, retry_on_timeout" in server.log


def test_no_option_that_redis_py_knows_gives_a_traceback(redis):
    for name in {
        *inspect.signature(AbstractConnection).parameters,
        *inspect.signature(Connection).parameters,
    }:
        for value in ("3", "True"):
            with suppress(CannotStart):
                check_redis(f"{redis.url}?{name}={value}")


def test_an_option_that_asks_for_tls_is_never_ignored(redis):
    for option in ("ssl=true", "ssl_cert_reqs=required"):
        with pytest.raises(CannotStart, match="not valid"):
            check_redis(f"{redis.url}?{option}")
