"""`croupier spread` spreads the 32 shards evenly over a Cluster's primaries, while play goes on.

The URL's user must be allowed CLUSTER and MIGRATE.
"""

from typing import Any

from redis.crc import key_slot

from croupier.config.variables import CannotStart
from croupier.redis import keys
from croupier.redis.topology import FAILURES, Topology, ask

_KEYS_AT_ONCE, _MIGRATE_MS = 100, 1500


class _Primary:
    def __init__(self, topology: Topology, host: str, port: int) -> None:
        self.host, self.port = host, port
        self._connection = topology.connection((host, port))
        self.id = self.ask("CLUSTER", "MYID").decode()
        self.slots: list[int] = []

    def ask(self, *command: Any) -> Any:
        return ask(self._connection, *command)


def spread(topology: Topology) -> None:
    primaries = _primaries(topology)
    for shard in keys.SHARDS:
        address = topology.known_primary_of(keys.deadlines(shard))
        if address is None:
            raise CannotStart(f"No primary holds slot {key_slot(shard.encode())}.")
        primaries[address].slots.append(key_slot(shard.encode()))
    while True:
        ranked = sorted(primaries.values(), key=lambda primary: (len(primary.slots), primary.id))
        emptiest, fullest = ranked[0], ranked[-1]
        if len(fullest.slots) - len(emptiest.slots) <= 1:
            break
        emptiest.slots.append(slot := fullest.slots.pop())
        _move(slot, fullest, emptiest, _login(topology))
    for (host, port), primary in sorted(primaries.items()):
        print(f"{host}:{port} holds {len(primary.slots)} shards")


def _primaries(topology: Topology) -> dict[tuple[str, int], _Primary]:
    cluster: Any = topology.cluster()
    return {
        (node.host, node.port): _Primary(topology, node.host, node.port) for node in cluster.get_primaries()
    }


def _login(topology: Topology) -> tuple[str, ...]:
    """MIGRATE's arguments for logging in to the target."""
    user, password = map(topology.url.options.get, ("username", "password"))
    return ("AUTH2", user or "default", password) if password else ()


def _move(slot: int, source: _Primary, target: _Primary, login: tuple[str, ...]) -> None:
    target.ask("CLUSTER", "SETSLOT", slot, "IMPORTING", source.id)
    source.ask("CLUSTER", "SETSLOT", slot, "MIGRATING", target.id)
    while names := source.ask("CLUSTER", "GETKEYSINSLOT", slot, _KEYS_AT_ONCE):
        source.ask("MIGRATE", target.host, target.port, "", 0, _MIGRATE_MS, *login, "KEYS", *names)
    for primary in (target, source):
        primary.ask("CLUSTER", "SETSLOT", slot, "NODE", target.id)


def run(redis_url: str | None) -> None:
    topology = Topology(redis_url or "")
    try:
        if topology.kind != "cluster":
            raise ValueError
        spread(topology)
    except (ValueError, TypeError):  # whose text could quote the password
        raise CannotStart(
            "Give a valid redis+cluster:// URL, as --redis-url or CROUPIER_REDIS_URL."
        ) from None
    except FAILURES as error:
        # Redis repeats the arguments of a command that it does not know, and MIGRATE's hold the password.
        cause = str(error).partition(", with args")[0]
        advice = "If a slot was on its way, finish with redis-cli --cluster fix."
        raise CannotStart(f"Stopped: {cause}\n{advice}") from None
