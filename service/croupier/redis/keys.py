"""Ids, join codes and key names.

The first character of an id or a code names one of 32 shards, which is the hash tag of all its keys.
So one script can change everything about a table, on Redis Cluster too.
"""

import hashlib
import re
import secrets

SHARDS = "23456789ABCDEFGHJKLMNPQRSTUVWXYZ"  # no 0, 1, I or O, which are misread
OUTBOX = ("deliveries", "outbox", "retries", "backlog")  # the names of an app's keys for its webhooks
_ID = re.compile(f"[{SHARDS.lower()}]{{26}}")


class Key(str):
    """The name of a Redis key. A script's arguments of this type are declared to Redis as its keys."""

    __slots__ = ()


def _random(length: int) -> str:
    return "".join(SHARDS[byte % len(SHARDS)] for byte in secrets.token_bytes(length))


def new_table_id(shard: str) -> str:
    return (shard + _random(25)).lower()


def new_join_code(shard: str) -> str:
    return shard + _random(5)


def is_table_id(text: str) -> bool:
    return _ID.fullmatch(text) is not None


def shard_of(id_or_code: str) -> str:
    return id_or_code[0].upper()


def shard_of_key(key: str) -> str:
    return key[key.index("{") + 1]


def shard_for(digest: bytes) -> str:
    return SHARDS[digest[0] % len(SHARDS)]


def _key(shard: str, name: str) -> Key:
    return Key(f"croupier:{{{shard}}}:{name}")


def table(table_id: str) -> Key:
    return _key(shard_of(table_id), f"table:{table_id}")


def table_prefix(shard: str) -> str:
    return str(_key(shard, "table:"))


def deleted(table_id: str) -> Key:
    """Where an app's deleted table is kept, for as long as the app may have changes of it to read."""
    return _key(shard_of(table_id), f"deleted:{table_id}")


def receipts_field(owner: str) -> str:
    return f"receipts:{owner}"


def refusals_field(owner: str) -> str:
    return f"refusals:{owner}"


def rounds(table_id: str) -> Key:
    return _key(shard_of(table_id), f"rounds:{table_id}")


def log(table_id: str) -> Key:
    return _key(shard_of(table_id), f"log:{table_id}")


def log_prefix(shard: str) -> str:
    return str(_key(shard, "log:"))


def code(join_code: str) -> Key:
    return _key(shard_of(join_code), f"code:{join_code}")


def creation(key_digest: bytes) -> Key:
    return _key(shard_for(key_digest), f"create:{key_digest.hex()}")


def deadlines(shard: str) -> Key:
    return _key(shard, "deadlines")


def index(shard: str, app: str, index: tuple[str, str]) -> Key:
    kind, value = index
    return _key(shard, f"app:{app}:index:{kind}:{hashlib.sha256(value.encode()).hexdigest()[:24]}")


def of_app(shard: str, app: str, *names: str) -> dict[str, Key]:
    return {name: _key(shard, f"app:{app}:{name}") for name in names}


def rate(kind: str, source: str) -> Key:
    digest = hashlib.sha256(source.encode()).digest()[:12]
    return _key(shard_for(digest), f"rate:{kind}:{digest.hex()}")


def channel(table_id: str) -> str:
    return f"croupier:commits:{table_id}"


def clock_channel(database: int) -> str:
    """The name has the database's number, since all databases share their channels.

    It begins as the commits' channels do, so that one ACL pattern covers them all.
    """
    return channel(f"clock:{database}")


def app_channel(database: int, app: str) -> str:
    return channel(f"app:{database}:{app}")


def primaries_channel(database: int) -> str:
    return channel(f"primaries:{database}")


def fence(shard: str) -> Key:
    """The key that is written before a WAIT, and deleted again by the same script."""
    return _key(shard, "fence")
