"""/metrics is for neighbours and for holders of a key."""

import pytest
from flask import Request

from croupier.api.http.metrics_access import require_access
from tests.support.api import Api, code
from tests.support.engine.refusals import refused
from tests.support.servers import ForkedServer

PASSED_ON = [
    *("X-Forwarded-For", "X-Forwarded-Proto", "X-Forwarded-Host", "Forwarded", "X-Real-IP", "Via"),
    *("CF-Connecting-IP", "True-Client-IP", "Fly-Client-IP", "X-Envoy-External-Address", "Origin"),
]


@pytest.mark.parametrize("header", PASSED_ON)
def test_a_request_that_was_passed_on_is_refused_even_if_it_names_a_private_address(api, header):
    assert api.get("/metrics").status_code == 200
    assert code(api.get("/metrics", headers={header: "127.0.0.1"})) == (403, "forbidden")
    assert code(api.get("/metrics", headers={header: "", "Authorization": "Bearer"})) == (403, "forbidden")


def test_a_metrics_key_and_no_other_opens_it_through_a_proxy(tmp_path, server):
    with ForkedServer(
        tmp_path, redis_url=server.redis_url, metrics_keys="owl-1, owl-2", api_keys="lark"
    ) as keyed:
        api, proxied = Api(keyed.url), {"X-Forwarded-For": "198.51.100.7"}
        replies = [api.get("/metrics", token=key, headers=proxied) for key in ("owl-2", "lark", "owl", None)]
        assert [reply.status_code for reply in replies] == [200, 403, 403, 403]
        assert api.get("/metrics").status_code == 200
    assert "owl-" not in keyed.log


def asked_from(address):
    """A test cannot call from these addresses, so the request is made as a server would make it."""
    require_access(Request.from_values(environ_base={"REMOTE_ADDR": address}), keys=())


def test_only_loopback_and_private_addresses_are_answered():
    for address in (
        "10.1.2.3",
        "172.31.0.1",
        "192.168.1.9",
        "100.64.0.9",
        "::1",
        "fd00::9",
        "::ffff:10.0.0.1",
    ):
        asked_from(address)
    for address in ("203.0.113.9", "172.32.0.1", "2001:db8::1", "::ffff:203.0.113.9", ""):
        assert refused(asked_from, address) == "forbidden"
