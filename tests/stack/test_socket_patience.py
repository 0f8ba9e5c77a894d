"""What takes a socket most of a minute. It is all one test, so that the waits overlap."""

import time

import pytest

from tests.support.api import Api
from tests.support.faults.flood import Flood
from tests.support.metrics import metric
from tests.support.raw import vanish
from tests.support.servers import Server, eventually
from tests.support.sockets import RawSocket, Socket, text_frame

pytestmark = pytest.mark.stack


def test_quiet_and_busy_sockets_get_heartbeats_and_dead_or_stalled_ones_are_dropped(tmp_path):
    with Server(tmp_path) as server:
        party, began = Api(server.url).table(), time.monotonic()
        quiet, busy, dead = Socket(party, "Ann"), RawSocket(party, "Bo"), RawSocket(party, "Cy")
        stalled = RawSocket(party, "Host", receive_buffer=4096)
        with quiet, busy, dead, stalled:
            assert all(socket.next() for socket in (quiet, busy, dead, stalled))
            vanish(dead.connection)
            stalled.write(text_frame({"type": "ping"}) * 2000)
            time.sleep(max(began + 13 - time.monotonic(), 0))
            with Flood(busy, text_frame({"id": "", "action": "deal"})) as flood:
                assert quiet.next_of("heartbeat") == {"type": "heartbeat"}
                assert 15 <= time.monotonic() - began < 3 * 15
                eventually(lambda: flood.counts["heartbeat"])
            assert flood.counts["action_not_available"]
            eventually(lambda: metric(party.api, "croupier_streams") == 1 or time.sleep(1), 3 * 40)
            assert quiet.move("start")["type"] == "problem"
    assert '"level":"error"' not in server.log
