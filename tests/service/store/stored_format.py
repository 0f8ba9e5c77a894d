"""Describes the stored format, and writes its fixture: `python -m tests.service.store.stored_format`."""

import base64
import json
import tempfile
import time
import uuid
from datetime import datetime
from pathlib import Path
from random import Random

import msgspec
import redis

from croupier.store import records
from croupier_engine.events import event_type
from croupier_engine.games import GAMES
from croupier_engine.table.state.events import event_types
from croupier_engine.table.state.model import PastRound, Table
from tests.support.api import Api, Party, ok
from tests.support.engine.chance import random_action, random_body
from tests.support.servers import Server

FIXTURES = Path(__file__).with_name("formats")


def shapes():
    """Every stored field with its type and default, by where it is found. Python's names play no part."""
    roots = {
        "record": records.Record,
        "deed": records.DeletionInfo,
        "entry": records.Entry,
        "announcement": records.Announcement,
        "table": Table,
        "past round": PastRound,
    }
    for game in GAMES.values():
        roots |= {f"{game.id} rules": game.rules_type, f"{game.id} state": game.state_type}
    roots |= {f"{event_type(event)} event": event for event in event_types()}
    described = {name: _described(msgspec.inspect.type_info(root)) for name, root in roots.items()}
    receipt = records.Receipt(b"k" * 99, b"r" * 99, first_seq=1, events=2, seat=3)
    return described | {"receipt": receipt.pack().hex()}


def _described(kind, within=()):
    if isinstance(kind, msgspec.inspect.StructType):
        if kind.cls in within:
            return f"the same as {within[::-1].index(kind.cls) + 1} up"
        within = (*within, kind.cls)
        fields = {
            field.encode_name
            + ("" if field.default is msgspec.NODEFAULT else f" = {field.default!r}"): _described(
                field.type, within
            )
            for field in kind.fields
        }
        return [list(pair) for pair in fields.items()] if kind.array_like else fields
    if isinstance(kind, msgspec.inspect.LiteralType):
        return " | ".join(map(repr, kind.values))
    if isinstance(kind, msgspec.inspect.UnionType):
        return {"one of": [_described(member, within) for member in kind.types]}
    if isinstance(kind, msgspec.inspect.CollectionType):
        return {"list of": _described(kind.item_type, within)}
    if isinstance(kind, msgspec.inspect.DictType):
        return {"map of": _described(kind.value_type, within)}
    return type(kind).__name__.removesuffix("Type").lower()


def _text(value):
    return base64.b64encode(value).decode()


def dump(store):
    readers = {
        b"string": lambda key: _text(store.get(key)),
        b"list": lambda key: [_text(item) for item in store.lrange(key, 0, -1)],
        b"hash": lambda key: {field.decode(): _text(value) for field, value in store.hgetall(key).items()},
        b"zset": lambda key: {
            _text(member): score for member, score in store.zrange(key, 0, -1, withscores=True)
        },
    }
    return {
        key.decode(): [store.type(key).decode(), readers[store.type(key)](key)]
        for key in sorted(store.keys())
    }


def restore(store, keys):
    """Deadlines are left out: they are long past, and the clock would play the tables on by itself."""
    for key, (kind, value) in keys.items():
        if kind == "string":
            store.set(key, base64.b64decode(value))
        elif kind == "list":
            store.rpush(key, *map(base64.b64decode, value))
        elif kind == "zset" and not key.endswith(":deadlines"):
            store.zadd(key, {base64.b64decode(member): score for member, score in value.items()})
        elif kind == "hash":
            store.hset(key, mapping={field: base64.b64decode(text) for field, text in value.items()})


def _table_in_mid_round(api, game):
    """A few moves short of the end of the round, or of its fortieth move, with no timer running."""
    for moves in range(40, 0, -4):
        if stored := _table_after(api, game, moves):
            return stored
    raise AssertionError(f"no round of {game} lasts four moves")


def _table_after(api, game, moves):
    rng, key = Random(game), str(uuid.uuid4())
    players = [{"name": name, "external_id": name.lower()} for name in ("Ann", "Bo", "Cy", "Di")]
    request = {"game": game, "players": players, "settings": {"unit": "sips", "turn_seconds": 86_400}}
    party = Party(api, ok(api.post("/v1/tables", request, key=key)))
    table = party.act("Host", "start", cut="a cut")["table"]
    party.join("Eve")
    for number in range(moves):
        action = random_action(rng, party.hosted_actions(table), folds=0)
        last = {"action": action["action"], "key": f"move {number}", **random_body(rng, action)}
        reply = party.act("Host", **last)
        table = reply["table"]
        if table["status"] != "playing":
            break
    is_timed = (
        "deadline" in table and datetime.fromisoformat(table["deadline"]).timestamp() < time.time() + 3600
    )
    if table["status"] != "playing" or is_timed:
        party.send("Host", "DELETE")
        return None
    return {
        "create": {"body": request, "key": key},
        "created": party.created,
        "tokens": {name: token for name, token in party.tokens.items() if name},
        "last_move": last,
        "last_events": reply["events"],
        "views": {name: party.view(name) for name in ("Host", "Ann", "Eve")},
        "log": party.log(),
    }


def write_fixture():
    with tempfile.TemporaryDirectory() as folder, Server(folder, rate_limits="off") as server:
        tables = {game: _table_in_mid_round(Api(server.url), game) for game in GAMES}
        keys = dump(redis.Redis.from_url(server.redis_url))
    FIXTURES.mkdir(exist_ok=True)
    (FIXTURES / f"{records.FORMAT}.shapes.json").write_text(json.dumps(shapes(), indent=1) + "\n")
    (FIXTURES / f"{records.FORMAT}.json").write_text(json.dumps({"redis": keys, "tables": tables}) + "\n")


if __name__ == "__main__":
    write_fixture()
