"""Tables stored by every format so far open whole, and play on."""

import json
from random import Random

import pytest
import redis

from croupier.store.records import FORMAT
from croupier_engine.games import GAMES
from tests.server.stored_format import FIXTURES, restore, shapes
from tests.support.api import Api, Party, ok
from tests.support.servers import Server


@pytest.fixture(scope="module", params=range(1, FORMAT + 1), ids="format {}".format)
def restored(request, tmp_path_factory):
    fixture = json.loads((FIXTURES / f"{request.param}.json").read_text())
    with Server(tmp_path_factory.mktemp("old")) as server:
        restore(redis.Redis.from_url(server.redis_url), fixture["redis"])
        yield Api(server.url), fixture["tables"]


def includes(now, then):
    """Replies may have gained fields since."""
    if isinstance(then, dict):
        return all(name in now and includes(now[name], value) for name, value in then.items())
    return len(now) == len(then) and all(map(includes, now, then)) if isinstance(then, list) else now == then


def test_a_stored_shape_changes_only_with_the_format_number():
    recorded = json.loads((FIXTURES / f"{FORMAT}.shapes.json").read_text())
    assert shapes() == recorded, "see 'Changing what is stored' in docs/architecture.md"


@pytest.mark.parametrize("game", GAMES)
def test_a_table_stored_in_mid_round_keeps_its_views_log_and_receipts_and_plays_on(restored, game):
    api, stored = restored[0], restored[1][game]
    party = Party(api, stored["created"])
    party.tokens |= stored["tokens"]

    assert includes({name: party.view(name) for name in stored["views"]}, stored["views"])
    assert includes(party.log(), stored["log"])
    assert includes(party.act("Host", **stored["last_move"])["events"], stored["last_events"])
    assert ok(api.post("/v1/tables", **stored["create"]))["seat_tokens"] == stored["created"]["seat_tokens"]

    party.patch(settings={"turn_seconds": None})
    assert party.join("Fay")["seat"] == 5
    table = party.play_out(Random(game))
    assert sum(seat["chips"] for seat in table["seats"]) == 6 * 200
    assert [event["seq"] for event in party.log()] == list(range(1, table["version"] + 1))
