"""Who gets a worker's room for streams, and whose address is whose."""

from contextlib import ExitStack
from ipaddress import ip_network

import pytest

from croupier.api.http.addresses import client_address
from tests.support.api import Api, code
from tests.support.servers import ForkedServer, eventually

FULL = (429, "too_many_streams")


def test_spectators_of_all_tables_together_get_half_the_room_and_players_the_rest(tmp_path):
    with ForkedServer(tmp_path, max_streams=10) as server, ExitStack() as opened:

        def status(party, who):
            return opened.enter_context(party.stream(who)).response.status_code

        parties = [Api(server.url).table() for _ in range(6)]
        with parties[0].stream():
            assert [status(party, None) for party in parties[1:]] == [200] * 4 + [429]
            assert code(parties[5].send(None, "GET", "/events", params={"wait": 1})) == FULL
            assert [status(party, "Ann") for party in parties] == [200] * 5 + [429]
        eventually(lambda: status(parties[5], None) == 200)


def test_the_limit_by_address_counts_every_stream_of_the_client_behind_a_proxy(tmp_path):
    with (
        ForkedServer(tmp_path, max_address_streams=2, trusted_proxies="127.0.0.1") as server,
        ExitStack() as opened,
    ):

        def status(who, address):
            return opened.enter_context(party.stream(who, {"X-Forwarded-For": address})).response.status_code

        party = Api(server.url).table()
        with party.stream("Ann", {"X-Forwarded-For": "192.0.2.1:1001"}):
            assert [status(who, "192.0.2.1:1002") for who in (None, None, "Bo")] == [200, 429, 429]
            assert status("Bo", "192.0.2.2:1001") == 200
        eventually(lambda: status("Bo", "192.0.2.1") == 200)


@pytest.mark.parametrize(
    ("forwarded", "client"),
    [
        ("192.0.2.1:4711", "192.0.2.1"),
        ("198.51.100.1, 192.0.2.1:4711, 10.1.1.1:80", "192.0.2.1"),
        ("[2001:db8::1]:4711", "2001:db8::/64"),
        ("[2001:db8::1]", "2001:db8::/64"),
        ("2001:db8::1", "2001:db8::/64"),
        ("2001:db8::1:54321", "2001:db8::/64"),
        ("2001:db8:0:0:1:2:3:4:443", "2001:db8::/64"),
        ("[::ffff:192.0.2.1]:4711", "192.0.2.1"),
        ("192.0.2.1, unknown:80", "10.0.0.1"),
        ("192.0.2.1:http", "10.0.0.1"),
    ],
)
def test_a_forwarded_address_is_read_with_or_without_its_port(forwarded, client):
    environ = {"REMOTE_ADDR": "::ffff:10.0.0.1", "HTTP_X_FORWARDED_FOR": forwarded}
    assert client_address(environ, (ip_network("10.0.0.0/8"),)) == client
