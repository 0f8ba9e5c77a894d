"""Real Redis deployments on loopback. Each wants a password, and may want TLS."""

import subprocess
from collections.abc import Sequence
from contextlib import ExitStack, contextmanager, suppress
from typing import NamedTuple
from urllib.parse import quote, urlencode

import redis
from redis.backoff import NoBackoff
from redis.crc import key_slot
from redis.retry import Retry

from croupier.redis import keys
from tests.support.faults.proxy import Proxy
from tests.support.servers import eventually, free_port, wait_for_replica

# With characters that a URL must escape. No output may hold either of the words.
PASSWORD, SENTINEL_PASSWORD = "swordfish/@:,%swordfish", "marlinspike&=#marlinspike"
_LOGIN = f":{quote(PASSWORD, safe='')}@"
_SLOTS = [(0, 5460), (5461, 10922), (10923, 16383)]


def leaks(text):
    return "swordfish" in text or "marlinspike" in text


def make_certificate(folder, name="IP:127.0.0.1"):
    """Self-signed, with its key beside it."""
    folder.mkdir(parents=True, exist_ok=True)
    command = (
        "openssl req -x509 -newkey rsa:2048 -nodes -days 2 -subj /CN=redis -keyout key.pem -out cert.pem"
    )
    subprocess.run(
        [*command.split(), "-addext", f"subjectAltName={name}"], cwd=folder, check=True, capture_output=True
    )
    return folder / "cert.pem"


class Node:
    def __init__(
        self, folder, *lines, program="redis-server", certificate=None, sentinel=False, proxied=False
    ):
        """Others reach one that is `proxied` through `self.proxy`."""
        self.port, self._folder = free_port(), folder
        self.proxy = Proxy(self.port) if proxied else None
        self.public_port = self.proxy.port if proxied else self.port
        self.address = f"127.0.0.1:{self.public_port}"
        self._command = [program, "node.conf", *(["--sentinel"] if sentinel else [])]
        password = SENTINEL_PASSWORD if sentinel else PASSWORD
        lines = ["bind 127.0.0.1", "logfile node.log", f'requirepass "{password}"', *lines]
        if not sentinel:
            lines += ['save ""', "appendonly yes", f'masterauth "{PASSWORD}"', "repl-diskless-sync-delay 0"]
        if proxied:
            lines += [f"cluster-announce-port {self.public_port}"]
        if certificate:
            lines += ["port 0", f"tls-port {self.port}", "tls-auth-clients no", "tls-replication yes"]
            lines += [f'tls-{kind}-file "{certificate}"' for kind in ("cert", "ca-cert")]
            lines += [f'tls-key-file "{certificate.with_name("key.pem")}"']
        else:
            lines += [f"port {self.port}"]
        folder.mkdir(parents=True)
        (folder / "node.conf").write_text("\n".join(lines) + "\n")
        tls = {"ssl": True, "ssl_cert_reqs": "none"} if certificate else {}
        retry = Retry(NoBackoff(), 1)  # Sentinel hangs up on the clients of a node whose role it changes
        self.client = redis.Redis(
            "127.0.0.1", self.port, password=password, retry=retry, protocol=2, decode_responses=True, **tls
        )
        self.start()

    def start(self, *flags):
        self.process = subprocess.Popen([*self._command, *flags], cwd=self._folder)
        eventually(self._answers)

    def move_to(self, port):
        """Starts it again, with its data, at another address."""
        self.client = redis.Redis("127.0.0.1", port, password=PASSWORD, protocol=2, decode_responses=True)
        self.start("--port", str(port))

    def _answers(self):
        assert self.process.poll() is None, (self._folder / "node.log").read_text()
        with suppress(redis.RedisError):
            return self.client.ping()

    @property
    def is_primary(self):
        return self.client.info("replication")["role"] == "master"

    def kill(self):
        self.process.kill()
        self.process.wait()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.kill()
        if self.proxy:
            self.proxy.__exit__()


def url_of(nodes, kind="", path="", certificate=None, **query):
    query |= {"ssl_ca_certs": certificate} if certificate else {}
    hosts = ",".join(node.address for node in nodes)
    return f"redis{'s' * bool(certificate)}{kind}://{_LOGIN}{hosts}{path}?{urlencode(query)}".rstrip("?")


class Deployment(NamedTuple):
    url: str
    primaries: Sequence[Node]
    replicas: Sequence[Node] = ()
    sentinels: Sequence[Node] = ()


@contextmanager
def single(folder, **node):
    with Node(folder / "redis", **node) as only:
        yield Deployment(url_of([only], certificate=node.get("certificate")), [only])


@contextmanager
def sentinel(folder, proxied=False, **node):
    """A primary, its replica and three Sentinels. Croupier's data is in database 2."""
    with ExitStack() as stack:
        primary = stack.enter_context(Node(folder / "primary", proxied=proxied, **node))
        following = f"replicaof 127.0.0.1 {primary.public_port}"
        replica = stack.enter_context(Node(folder / "replica", following, **node))
        wait_for_replica(primary)
        watching = [
            f"sentinel monitor cards 127.0.0.1 {primary.public_port} 2",
            f'sentinel auth-pass cards "{PASSWORD}"',
            "sentinel down-after-milliseconds cards 3000",
            "sentinel failover-timeout cards 6000",
        ]
        sentinels = [
            stack.enter_context(Node(folder / f"sentinel{number}", *watching, sentinel=True, **node))
            for number in range(3)
        ]

        def acquainted():
            views = [each.client.sentinel_master("cards") for each in sentinels]
            return all((view["num-other-sentinels"], view["num-slaves"]) == (2, 1) for view in views)

        eventually(acquainted, 30)
        url = url_of(
            sentinels, "+sentinel", "/cards/2", node.get("certificate"), sentinel_password=SENTINEL_PASSWORD
        )
        yield Deployment(url, [primary], [replica], sentinels)


@contextmanager
def cluster(folder, replicas=False, slots=_SLOTS, proxied=False, **node):
    """A primary for each range of slots, and perhaps a replica of each. The URL names only the first node,
    which is the one that may be `proxied`."""
    count = len(slots)
    with ExitStack() as stack:
        nodes, buses = [], []
        for number in range(2 * count if replicas else count):
            buses.append(free_port())
            lines = ["cluster-enabled yes", f"cluster-port {buses[-1]}", "cluster-node-timeout 3000"]
            lines += ["cluster-require-full-coverage no", "repl-ping-replica-period 1"]
            lines += ["tls-cluster yes"] if node.get("certificate") else []
            made = Node(folder / f"node{number}", *lines, proxied=proxied and not number, **node)
            nodes.append(stack.enter_context(made))
        for number, (primary, span) in enumerate(zip(nodes, slots, strict=False)):
            primary.client.execute_command("CLUSTER", "ADDSLOTSRANGE", *span)
            primary.client.execute_command("CLUSTER", "SET-CONFIG-EPOCH", number + 1)
        for other in nodes[1:]:
            other.client.execute_command("CLUSTER", "MEET", "127.0.0.1", nodes[0].port, buses[0])

        def everyone_sees(what, times):
            views = [each.client.execute_command("CLUSTER", "NODES") for each in nodes]
            return all(view.count(what) == times and "handshake" not in view for view in views)

        eventually(lambda: everyone_sees(" connected", len(nodes)), 30)
        for primary, replica in zip(nodes, nodes[count:], strict=False):
            replica.client.execute_command("CLUSTER", "REPLICATE", node_id(primary))
        for primary in nodes[: len(nodes) - count]:
            wait_for_replica(primary)
        eventually(lambda: everyone_sees("slave", len(nodes) - count), 30)
        for each in nodes:
            eventually(lambda c=each.client: "cluster_state:ok" in c.execute_command("CLUSTER", "INFO"), 30)
        url = url_of(nodes[:1], "+cluster", "", node.get("certificate"))
        yield Deployment(url, nodes[:count], nodes[count:])


def node_id(node):
    return node.client.execute_command("CLUSTER", "MYID")


@contextmanager
def moving(slot, source, target):
    """The slot is on its way until the block ends. Gives a function that moves some of its keys."""

    def move(*names):
        for name in names:
            source.client.migrate("127.0.0.1", target.port, [name], 0, 5000, auth=PASSWORD)

    target.client.execute_command("CLUSTER", "SETSLOT", slot, "IMPORTING", node_id(source))
    source.client.execute_command("CLUSTER", "SETSLOT", slot, "MIGRATING", node_id(target))
    yield move
    while names := source.client.execute_command("CLUSTER", "GETKEYSINSLOT", slot, 100):
        move(*names)
    for node in (target, source):
        node.client.execute_command("CLUSTER", "SETSLOT", slot, "NODE", node_id(target))


def followed_tables(nodes):
    """How many tables' commits are subscribed to on those nodes."""
    return sum(len(node.client.pubsub_channels(keys.channel("?" * 26))) for node in nodes)


def table_on(api, primary=0, **table):
    """In a Cluster of three, one that is kept on that primary."""
    while key_slot(keys.table((party := api.table(**table)).id).encode()) * 3 // 16384 != primary:
        party.send("Host", "DELETE")
    return party
