import re

import pytest

from tests.support.api import code, ok

pytestmark = pytest.mark.any_redis

ORIGIN = {"Origin": "https://app.example"}


def test_unknown_routes_and_methods_are_problems_too(api):
    assert code(api.post(f"{api.table().path}/dance")) == code(api.get("/v2")) == (404, "not_found")
    refusal = api.request("PUT", api.table().path)
    assert code(refusal) == (405, "method_not_allowed")
    assert refusal.headers["Allow"] == "DELETE, GET, HEAD, OPTIONS, PATCH"


def test_get_never_makes_a_move(api):
    party = api.table()
    assert code(party.send("Host", "GET", "/start")) == (405, "method_not_allowed")
    assert party.view()["status"] == "waiting"


@pytest.mark.parametrize("path", ["/v1/games", "/v1/tables/nope", "/nowhere"])
def test_a_page_on_another_origin_can_read_replies_and_refusals(api, path):
    headers = api.get(path, headers=ORIGIN).headers
    assert headers["Access-Control-Allow-Origin"] == "*"
    assert "Retry-After" in headers["Access-Control-Expose-Headers"]
    assert headers["Cache-Control"] == "no-store"


def test_a_preflight_allows_tokens_and_keys(api):
    wanted = "authorization, content-type, idempotency-key, last-event-id"
    asking = {"Access-Control-Request-Method": "PATCH", "Access-Control-Request-Headers": wanted}
    response = api.request("OPTIONS", api.table().path, headers=ORIGIN | asking)
    assert response.is_success
    assert set(wanted.split(", ")) <= set(
        response.headers["Access-Control-Allow-Headers"].lower().split(", ")
    )
    assert "PATCH" in response.headers["Access-Control-Allow-Methods"]


def test_the_server_is_healthy_and_ready(api):
    assert ok(api.get("/healthz")) == ok(api.get("/readyz")) == {"status": "ok"}


def test_the_docs_load_everything_from_this_server(api):
    assert api.get("/").headers["Location"] == "/docs"
    assets = re.findall(r'(?:src|href)="([^"]+)"', api.get("/docs").text)
    assert any(asset.endswith(".js") for asset in assets)
    assert [api.get(asset).status_code for asset in assets] == [200] * len(assets)
