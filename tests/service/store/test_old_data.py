"""Tables stored by every format so far open whole, and play on."""

import json
from random import Random

import pytest
import redis

from croupier.redis import keys
from croupier.store.records import FORMAT
from croupier.store.upgrades import STEPS
from croupier_engine.games import GAMES
from tests.service.store.stored_format import FIXTURES, restore, shapes
from tests.support.api import Api, Party, ok
from tests.support.history import check_history
from tests.support.replies import has_only_gained
from tests.support.servers import ForkedServer

STORED = {number: json.loads((FIXTURES / f"{number}.json").read_text()) for number in range(1, FORMAT + 1)}


@pytest.fixture(scope="module")
def restored(tmp_path_factory):
    with ForkedServer(tmp_path_factory.mktemp("old")) as server:
        store = redis.Redis.from_url(server.redis_url)
        for fixture in STORED.values():
            restore(store, fixture["redis"])
        yield Api(server.url), store


def without_deleted_fields(view):
    """The recorded actions have five fields that are now only in `inputs`."""
    deleted = {"choices", "targets", "cards", "min", "max"}
    return view | {"actions": [{name: it[name] for name in it.keys() - deleted} for it in view["actions"]]}


def test_every_older_format_has_its_step():
    assert list(STEPS) == list(range(1, FORMAT))


def test_a_stored_shape_changes_only_with_the_format_number():
    recorded = json.loads((FIXTURES / f"{FORMAT}.shapes.json").read_text())
    assert shapes() == recorded, "see 'Changing what is stored' in docs/internals/architecture.md"


def test_todays_fixture_has_a_table_of_every_game():
    assert list(STORED[FORMAT]["tables"]) == list(GAMES)


@pytest.mark.parametrize(
    ("stored_format", "game"), [(number, game) for number, it in STORED.items() for game in it["tables"]]
)
def test_a_table_stored_in_mid_round_keeps_its_views_log_and_receipts_and_plays_on(
    restored, stored_format, game
):
    (api, store), stored = restored, STORED[stored_format]["tables"][game]
    party = Party(api, stored["created"])
    party.tokens |= stored["tokens"]
    views = {name: without_deleted_fields(view) for name, view in stored["views"].items()}

    assert has_only_gained(views, {name: party.view(name) for name in views})
    assert has_only_gained(stored["log"], party.log())
    assert has_only_gained(stored["last_events"], party.act("Host", **stored["last_move"])["events"])
    assert ok(api.post("/v1/tables", **stored["create"]))["seat_tokens"] == stored["created"]["seat_tokens"]

    assert int(store.hget(keys.table(party.id), "format")) == stored_format, "a read rewrote it"
    party.patch(settings={"turn_seconds": None})
    assert int(store.hget(keys.table(party.id), "format")) == FORMAT
    assert party.join("Fay")["seat"] == 5
    table = party.play_out(Random(game))
    assert sum(seat["chips"] for seat in table["seats"]) == 6 * 200
    assert [event["seq"] for event in party.log()] == list(range(1, table["version"] + 1))
    check_history(party)
