"""Ids, join codes and key names.

The first character of an id or a code names one of 32 shards, which is the hash tag of all its keys.
So one script can change everything about a table, on Redis Cluster too.
"""

import hashlib
import re
import secrets

SHARDS = "23456789ABCDEFGHJKLMNPQRSTUVWXYZ"  # no 0, 1, I or O, which are misread
_ID = re.compile(f"[{SHARDS.lower()}]{{26}}")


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


def shard_for(digest: bytes) -> str:
    return SHARDS[digest[0] % len(SHARDS)]


def _key(shard: str, name: str) -> str:
    return f"croupier:{{{shard}}}:{name}"


def table(table_id: str) -> str:
    return _key(shard_of(table_id), f"table:{table_id}")


def log(table_id: str) -> str:
    return _key(shard_of(table_id), f"log:{table_id}")


def code(join_code: str) -> str:
    return _key(shard_of(join_code), f"code:{join_code}")


def creation(key_digest: bytes) -> str:
    return _key(shard_for(key_digest), f"create:{key_digest.hex()}")


def deadlines(shard: str) -> str:
    return _key(shard, "deadlines")


def rate(kind: str, address: str) -> str:
    digest = hashlib.sha256(address.encode()).digest()[:12]
    return _key(shard_for(digest), f"rate:{kind}:{digest.hex()}")


def channel(table_id: str) -> str:
    return f"croupier:commits:{table_id}"
