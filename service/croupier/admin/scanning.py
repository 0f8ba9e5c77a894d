"""Every table in Redis, found by scanning. For the operator, since it takes as long as Redis is large."""

from croupier.redis import keys
from croupier.redis.topology import Topology, ask


def table_ids(topology: Topology) -> set[str]:
    found: set[str] = set()
    for address in topology.a_shard_of_each_primary():
        connection, cursor = topology.connection(address), None
        while cursor != b"0":
            pattern = f"{keys.table_prefix('?')}*"
            cursor, names = ask(connection, "SCAN", int(cursor or 0), "MATCH", pattern, "COUNT", 1000)
            found.update(name.decode(errors="replace").rpartition(":")[2] for name in names)
        connection.disconnect()
    return set(filter(keys.is_table_id, found))
