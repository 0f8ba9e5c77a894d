"""The documented ACL lines, on every kind of Redis, with replicas to wait for and valkey:// URLs."""

import re

import pytest

from tests.stack import deployments
from tests.support.apps import declared
from tests.support.redis_page import SENTINELS_ACL_LINE, be_an_app, grant, play_everything, refusals
from tests.support.servers import Server

pytestmark = pytest.mark.stack


def as_user(url):
    url = re.sub(r"^redis(.*?)://.*@", r"valkey\1://croupier:swordfish@", url)
    url = re.sub(r"sentinel_password=[^&]*", "sentinel_username=croupier&sentinel_password=swordfish", url)
    return f"{url}{'&' if '?' in url else '?'}client_name=cards"


@pytest.mark.parametrize(
    ("deploy", "options", "wait_replicas"),
    [
        (deployments.single, {"program": "valkey-server"}, 0),
        (deployments.sentinel, {}, 1),
        (deployments.cluster, {}, 0),
        (deployments.cluster, {"replicas": True}, 1),
    ],
    ids=["valkey", "sentinel", "cluster", "replicated cluster"],
)
def test_the_acl_lines_are_enough_for_whole_play_on_every_kind_of_redis(
    tmp_path, receiver, deploy, options, wait_replicas
):
    with deploy(tmp_path, certificate=deployments.make_certificate(tmp_path), **options) as deployment:
        nodes = [*deployment.primaries, *deployment.replicas]
        for node in nodes:
            grant(node.client)
        for node in deployment.sentinels:
            grant(node.client, line=SENTINELS_ACL_LINE)
        settings = declared("quiz", receiver) | {"wait_replicas": wait_replicas}
        with Server(tmp_path, redis_url=as_user(deployment.url), **settings) as server:
            play_everything(server)
            be_an_app(server, "quiz", receiver)
        assert [entry for node in (*nodes, *deployment.sentinels) for entry in refusals(node.client)] == []
    assert server.log.count('"level":"warning"') == server.log.count("A webhook failed: status 500")
