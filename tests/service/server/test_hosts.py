"""The server as containers, platforms and load balancers meet it."""

import json
import re
import socket
import subprocess
import sys
from ipaddress import ip_address

import pytest

from croupier.config.settings import read_config
from tests.stack import deployments
from tests.support.api import Api, code, ok
from tests.support.faults.harm import frozen, wait_until_ready
from tests.support.servers import ROOT, ForkedServer, environment, free_port


@pytest.fixture(scope="module")
def ipv6_loopback():
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        pytest.skip("needs IPv6")


def test_the_images_settings_and_health_check_follow_a_platforms_port_under_kubernetes(tmp_path):
    dockerfile, port = (ROOT / "Dockerfile").read_text(), free_port()
    variables = {"CROUPIER_PORT": "tcp://10.96.0.7:80", "PORT": str(port)}
    variables |= re.findall(r"(CROUPIER_\w+)=(\S+)", dockerfile)
    check = json.loads(re.search(r'CMD (\["python".*)', dockerfile)[1])

    def is_healthy():
        ran = subprocess.run([sys.executable, *check[1:]], env=environment() | variables, capture_output=True)
        return ran.returncode == 0

    assert not is_healthy()
    with ForkedServer(tmp_path, variables) as server:
        assert server.port == port
        assert is_healthy()


def test_compose_trusts_the_gateway_of_any_default_docker_network():
    default = re.search(r"CROUPIER_TRUSTED_PROXIES:-(.*)}", (ROOT / "compose.yaml").read_text())[1]
    networks = read_config({}, {"CROUPIER_TRUSTED_PROXIES": default}).trusted_proxies
    for gateway in ("172.18.0.1", "172.31.0.1", "192.168.16.1"):
        assert any(ip_address(gateway) in network for network in networks)


def test_every_address_means_ipv4_and_ipv6(tmp_path, ipv6_loopback):
    with ForkedServer(tmp_path, host="::") as server:
        for host in ("127.0.0.1", "[::1]"):
            assert Api(f"http://{host}:{server.port}").table()


def test_it_serves_ipv6_alone_when_another_server_has_the_port_for_ipv4(tmp_path, server, ipv6_loopback):
    with ForkedServer(tmp_path, host="::", port=server.port) as other:
        assert "only IPv6 is served" in other.log
        party = Api(f"http://[::1]:{other.port}").table()
        assert code(party.via(Api(server.url)).send(None, "GET")) == (404, "table_not_found")


@pytest.mark.stack
def test_a_server_is_ready_for_some_tables_until_a_clusters_last_primary_stops(tmp_path):
    with (
        deployments.cluster(tmp_path) as cluster,
        ForkedServer(tmp_path / "one", redis_url=cluster.url) as server,
    ):
        api, (first, second, third) = Api(server.url), cluster.primaries
        wait_until_ready(server)
        with frozen(first):
            assert ok(api.get("/readyz/any"))
            assert code(api.get("/readyz")) == (503, "store_unavailable")
            with frozen(second), frozen(third):
                assert code(api.get("/readyz/any")) == (503, "store_unavailable")
