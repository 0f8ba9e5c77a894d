"""Declaring apps: their variables, their limits, their secrets and their Redis user."""

import re

import pytest

from croupier.config.settings import Config, read_config
from croupier.config.variables import CannotStart
from croupier.health.startup import check_redis
from tests.support.api import Api, code, ok
from tests.support.apps import Backend, declared, keys_of, unique
from tests.support.engine.story import DEALER
from tests.support.faults.harm import durable_redis
from tests.support.receiver import SECRETS
from tests.support.redis_page import as_user, be_an_app, refusals
from tests.support.servers import ForkedServer, environment, refusal

KEY, URL = keys_of("quiz")[0], "http://127.0.0.1:1/halibut"
LIMITED = (429, "rate_limited")


@pytest.fixture(scope="module")
def redis(tmp_path_factory):
    with durable_redis(tmp_path_factory.mktemp("redis")) as redis:
        yield redis


@pytest.fixture(scope="module")
def strict(tmp_path_factory, redis, receiver):
    limits = {"tables_per_minute": 1, "wrong_codes_per_minute": 1, "joins_per_minute": 2}
    apps = declared("quiz", receiver) | declared("small", tables_per_minute=2, wrong_codes_per_minute=2)
    more = {"redis_url": as_user(redis), "api_keys": "in-a-phone", "log_level": "debug", "app_quiz_key": "x"}
    with ForkedServer(tmp_path_factory.mktemp("strict"), **limits, **apps, **more) as server:
        yield server


@pytest.mark.parametrize(
    ("variables", "blamed"),
    [
        ({"keys": KEY[:31]}, "KEYS"),
        ({"keys": f"{KEY},kingfisher"}, "KEYS"),
        ({"keys": "h_" + "0" * 40}, "KEYS"),
        ({"keys": None, "tables_per_minute": "5"}, "KEYS"),
        ({"keys": keys_of("other")[1]}, "KEYS"),
        ({"keys": "a" * 32}, "KEYS"),
        ({"tables_per_minute": "0"}, "TABLES_PER_MINUTE"),
        ({"webhook_url": URL}, "WEBHOOK_URL"),
        ({"webhook_secret": SECRETS[0]}, "WEBHOOK_URL"),
        *(
            ({"webhook_url": URL, "webhook_secret": it}, "WEBHOOK_SECRET")
            for it in ("whsec_", "halibut!", ",")
        ),
        *(
            ({"webhook_url": url, "webhook_secret": SECRETS[0]}, "WEBHOOK_URL")
            for url in ("halibut", "ftp://halibut", "http://a:halibut@b", "http://halibut:x", f"{URL} x")
        ),
    ],
)
def test_a_bad_variable_is_named_and_its_value_is_not(variables, blamed):
    given = environment(**declared("other"), **declared("quiz", **variables), api_keys="a" * 32)
    with pytest.raises(CannotStart, match=f"^CROUPIER_APP_QUIZ_{blamed} ") as raised:
        read_config({}, given)
    assert not re.search("kingfisher|halibut|\n", str(raised.value))


def test_a_server_with_a_bad_app_says_so_in_one_line(tmp_path):
    line = refusal(tmp_path, app_my_quiz_keys="kingfisher")
    assert line.startswith("croupier: CROUPIER_APP_MY_QUIZ_KEYS must be")


def test_a_misspelt_variable_of_an_app_is_a_warning(strict):
    assert "Did you mean CROUPIER_APP_QUIZ_KEYS?" in strict.log


def test_the_acl_line_is_enough_for_an_app_and_no_secret_is_logged_counted_or_stored(strict, redis, receiver):
    redis.client.acl_log_reset()
    be_an_app(strict, "quiz", receiver)
    api = Api(strict.url)
    assert api.post("/v1/tables", {"game": DEALER}, token=KEY, key=unique()).status_code == 201
    assert api.get("/v1/feed", token=KEY + "x").status_code == 401
    assert refusals(redis.client) == []

    metrics = api.get("/metrics").text
    assert 'croupier_app_requests_total{app="quiz",operation="quickMatch",status="201"} 2.0' in metrics
    written = b"".join(path.read_bytes() for path in redis.folder.glob("appendonlydir/*")).decode("latin-1")
    assert (":app:quiz:feed" in written, "A webhook failed: status 500" in strict.log) == (True, True)
    for text in (metrics, strict.log, written):
        assert not re.search(f"kingfisher|halibut|{SECRETS[0][6:20]}|new one!", text)


def test_an_apps_key_passes_the_gate_and_an_api_key_gains_no_power(strict):
    api, phone = Api(strict.url), {"X-API-Key": "in-a-phone"}
    quiz = Backend(api, "quiz")
    assert api.post("/v1/tables", {"game": DEALER}).status_code == 401
    plain = ok(api.post("/v1/tables", {"game": DEALER}, headers=phone))["table"]["id"]
    assert code(api.post("/v1/tables", {"game": DEALER}, headers=phone)) == LIMITED
    assert quiz.table().id in quiz.ids()
    assert plain not in quiz.ids()
    for path in ("/v1/tables", "/v1/feed"):
        assert api.get(path, token="in-a-phone", headers=phone).status_code == 401


def test_an_app_has_limits_of_its_own_in_place_of_its_addresss(strict):
    api = Api(strict.url)
    small, quiz, pool = Backend(api, "small"), Backend(api, "quiz"), unique()
    party = small.table()
    small.seat(pool, "Ann")
    assert code(small.send("POST", "/v1/tables", {"game": DEALER})) == LIMITED
    assert code(small.match(unique(), "Ann")) == LIMITED
    assert small.match(pool, "Bo").status_code == 201

    def joins(join_code, token, times):
        body = {"code": join_code, "name": "Cy"}
        return [api.post("/v1/join", body, token=token).status_code for _ in range(times)]

    assert joins(party.code, None, 3) == [201, 201, 429]
    assert joins(party.code, small.key, 3) == [201, 201, 201]
    assert joins("222222", small.key, 3) == [404, 404, 429]
    assert joins("222222", quiz.key, 3) == [404, 404, 404]
    assert joins("222222", None, 2) == [404, 429]


def test_a_server_whose_user_may_not_touch_its_apps_keys_does_not_start(tmp_path, redis):
    patterns = [f"~croupier:*:{kind}*" for kind in ("table", "log", "code", "deadlines")]
    url = as_user(redis, "resetkeys", *patterns, name="lacking")
    check_redis(Config(redis_url=url))
    assert "docs/operating/redis.md" in refusal(tmp_path, redis_url=url, **declared("quiz"))
