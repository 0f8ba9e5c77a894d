"""What streams cost a worker, and how they recover."""

import resource
import sys
import time
from contextlib import ExitStack
from functools import partial
from pathlib import Path

import pytest
import redis

from croupier.redis import keys
from tests.support.api import Api
from tests.support.raw import connect, raw_stream, read_until
from tests.support.servers import ForkedServer, eventually

MOST_FILES = resource.getrlimit(resource.RLIMIT_NOFILE)[1]


def file_limit(soft, hard=MOST_FILES):
    return partial(resource.setrlimit, resource.RLIMIT_NOFILE, (soft, hard))


@pytest.fixture(scope="module")
def lone(tmp_path_factory):
    settings = {"rate_limits": "off", "max_spectator_streams": 5000}
    with ForkedServer(tmp_path_factory.mktemp("lone"), prepare=file_limit(1024), **settings) as server:
        yield server


@pytest.fixture
def store(lone):
    return redis.Redis.from_url(lone.redis_url)


def test_one_worker_holds_thousands_of_streams_on_one_subscription(lone, store):
    resource.setrlimit(resource.RLIMIT_NOFILE, (4096, MOST_FILES))
    parties = [Api(lone.url).table() for _ in range(4)]
    with ExitStack() as opened:
        streams = [opened.enter_context(raw_stream(lone, party)) for party in parties for _ in range(500)]
        for stream in streams:
            read_until(stream, b"id: 4\n")
        for party in parties:
            party.patch(settings={"locked": True})
        for stream in streams:
            read_until(stream, b"id: 5\n")
        assert [client["sub"] for client in store.client_list("pubsub")] == ["6"]  # and the worker's own two
    own = {keys.clock_channel(0), keys.primaries_channel(0)}
    eventually(lambda: set(map(bytes.decode, store.pubsub_channels())) == own)


def test_under_a_low_hard_limit_on_files_a_worker_takes_fewer_streams_and_still_answers(tmp_path):
    with ForkedServer(tmp_path, prepare=file_limit(180, 180)) as server, ExitStack() as opened:
        party = Api(server.url).table()
        callers = [None] * 30 + ["Ann", "Bo", "Cy", "Host"] * 8
        statuses = [opened.enter_context(raw_stream(server, party, who)).recv(12)[-3:] for who in callers]
        assert statuses == [b"200"] * 60 + [b"429"] * 2
        assert party.act("Host", "start")["events"]
        assert "at most 60 streams" in server.log


def test_a_stream_misses_nothing_while_redis_has_dropped_the_subscription(lone, store):
    party = Api(lone.url).table()
    with party.stream(after=0) as stream:
        heard = stream.until(4)
        for number in range(3):
            eventually(lambda: store.client_kill_filter(_type="pubsub"))
            party.patch(settings={"pause_ms": 2 * number + 1})
            heard += stream.until(party.patch(settings={"pause_ms": 2 * number + 2})["next_after"])
        assert stream.heartbeats == 0
    assert heard == party.log()


def test_a_reader_that_stops_reading_holds_nobody_up_and_later_catches_up(lone):
    party = Api(lone.url).table()
    for seat in range(3, 100):  # a long ledger makes each update large
        party.join("🂡" * 40)
        party.send("Host", "DELETE", f"/seats/{seat}")
    with raw_stream(lone, party, receive_buffer=4096) as stalled, raw_stream(lone, party) as keen:
        read_until(stalled, b"id: ")
        for number in range(300):  # more than a connection's buffers hold
            last_id = b"id: %d\n" % party.patch(settings={"pause_ms": number + 1})["next_after"]
            read_until(keen, last_id)
        received = bytearray()
        while not (received.endswith(b"\n\n\r\n") and last_id in received):
            more = stalled.recv(1 << 20)
            assert more, "the stream ended"
            received += more
    assert received.count(b'"type":"settings_changed"') == 300
    assert received.count(b"\ndata: ") < 300, "it was sent a queue of updates, not the log"


def test_a_heartbeat_comes_on_time_and_ends_the_stream_of_an_expired_table(tmp_path):
    with ForkedServer(tmp_path, table_ttl_seconds=3, test_timers="heartbeat=4") as server:
        party, began = Api(server.url).table(), time.monotonic()
        with party.stream() as stream:
            assert (len(list(stream)), stream.heartbeats) == (1, 1)
        assert 4 <= time.monotonic() - began < 3 * 4


def unsent_bytes(server):
    """What the kernel holds for each of the server's connections."""
    rows = [line.split() for line in Path("/proc/net/tcp").read_text().splitlines()[1:]]
    return [int(row[4].partition(":")[0], 16) for row in rows if row[1].endswith(f":{server.port:04X}")]


@pytest.mark.skipif(sys.platform != "linux", reason="reads Linux's table of connections")
def test_a_reader_that_asks_for_a_long_catch_up_and_never_reads_holds_little(lone):
    party = Api(lone.url).table("Ann* Bo* Cy* Di*", settings={"auto_deal": True})
    while party.view()["version"] < 4000:  # over a megabyte
        party.attempt("Host", "start")
    with ExitStack() as opened:
        for _ in range(5):
            stalled = opened.enter_context(connect(lone))
            stalled.sendall(f"GET {party.path}/stream?after=0 HTTP/1.1\r\nHost: x\r\n\r\n".encode())
        eventually(lambda: sum(size > 10_000 for size in unsent_bytes(lone)) == 5)
        time.sleep(1)
        assert max(unsent_bytes(lone)) < 200_000
