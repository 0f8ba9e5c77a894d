"""`GET /v1/tables/{id}/picture`."""

import msgspec
import pytest

from croupier.picture.drawing import draw
from croupier_engine.layout.shapes import Layout
from tests.support.api import Api, by_its_own_spec, code
from tests.support.apps import declared
from tests.support.engine.holdem import HOLDEM
from tests.support.games.packages import with_games
from tests.support.servers import ForkedServer


def picture(party, who=None, tag=None, **query):
    return party.send(who, "GET", "/picture", params=query, headers={"If-None-Match": tag})


def seen(response):
    assert response.status_code == 200
    return response.content, response.headers["ETag"]


def dealt(api, top):
    """Ann deals, so Bo gets the first card and the third."""
    return api.table("Ann Bo", HOLDEM).start(top, dealer=0)


@pytest.mark.parametrize("who", [None, "Host", "Bo"])
def test_a_picture_is_the_callers_layout(api, who):
    party = dealt(api, "AS KH QD JC")
    response, layout = picture(party, who), party.send(who, "GET", "/layout")
    assert response.headers["Content-Type"] == "image/png"
    assert response.content == draw(msgspec.json.decode(layout.content, type=Layout))


def test_hidden_cards_ids_codes_times_and_servers_make_no_difference(api, other_api):
    one, other = dealt(api, "AS KH QD JC"), dealt(other_api, "AS 2C QD 7H")
    assert seen(picture(one)) == seen(picture(other)) == seen(picture(other, "Host"))
    assert seen(picture(one, "Bo")) == seen(picture(other, "Bo"))
    assert picture(one, "Ann").content != picture(other, "Ann").content


def test_a_seat_has_its_own_picture_which_the_host_can_ask_for(api):
    party = dealt(api, "AS KH QD JC")
    pictures, tags = zip(*(seen(picture(party, who)) for who in (None, "Ann", "Bo")), strict=True)
    assert len(set(pictures)) == len(set(tags)) == 3
    assert seen(picture(party, "Host", seat=1)) == (pictures[2], tags[2])


def test_a_tag_gives_a_304_until_the_picture_changes(api):
    party = dealt(api, "AS KH QD JC")
    _, tag = seen(picture(party))
    party.send("Host", "POST", "/join_code").raise_for_status()
    for sent in (tag, f"W/{tag}", f'"other", {tag}'):
        same = picture(party, tag=sent)
        assert (same.status_code, same.content, same.headers["ETag"]) == (304, b"", tag)
    assert picture(party, "Bo", tag).status_code == 200
    party.act("Ann", "call")
    assert seen(picture(party, tag=tag))[1] != tag


def test_no_cache_may_keep_a_picture_and_a_browser_may_use_its_tag(api):
    party = dealt(api, "AS KH QD JC")
    first = picture(party, "Bo")
    for response in (first, picture(party, "Bo", first.headers["ETag"])):
        assert response.headers["Cache-Control"] == "no-store"
        assert "ETag" in response.headers["Access-Control-Expose-Headers"].split(", ")
    wanted = {"Origin": "https://example.com", "Access-Control-Request-Headers": "if-none-match"}
    allowed = party.send(None, "OPTIONS", "/picture", headers=wanted)
    assert allowed.headers["Access-Control-Allow-Headers"] == "if-none-match"


def test_it_is_refused_as_the_layout_is_whatever_tag_is_sent(api):
    party = dealt(api, "AS KH QD JC")
    requests = [
        (party.path, "wrong", {}),
        (party.path, None, {"seat": 1}),
        (party.path, party.tokens["Ann"], {"seat": 1}),
        (party.path, party.tokens["Host"], {"seat": 9}),
        (party.path, party.tokens["Host"], {"external_id": "nobody"}),
        (party.path, None, {"size": 1}),
        ("/v1/tables/none", None, {}),
    ]
    for path, token, query in requests:
        layout, drawn = (
            api.get(path + tail, token=token, params=query, headers={"If-None-Match": "*"})
            for tail in ("/layout", "/picture")
        )
        assert drawn.is_client_error
        assert code(drawn) == code(layout)


def test_an_address_and_an_app_each_have_a_limit_and_a_304_does_not_count(tmp_path):
    app = declared("chat", pictures_per_minute=3)
    with ForkedServer(tmp_path, pictures_per_minute=2, trusted_proxies="127.0.0.1", **app) as server:
        api, key = Api(server.url), app["app_chat_keys"].split(",")[0]
        path = (
            f"/v1/tables/{api.post('/v1/tables', {'game': HOLDEM}, token=key).json()['table']['id']}/picture"
        )

        def statuses(count, token=None, tag=None, address="192.0.2.1"):
            headers = {"If-None-Match": tag, "X-Forwarded-For": address}
            return [api.get(path, token=token, headers=headers).status_code for _ in range(count)]

        tag = api.get(path).headers["ETag"]
        assert statuses(3, tag=tag) + statuses(3) + statuses(1, tag=tag) == [304] * 3 + [200, 200, 429, 304]
        assert statuses(4, key) == [200, 200, 200, 429]
        assert statuses(1, address="192.0.2.2") == [200]
        refused = api.get(path, token=key)
        assert code(refused) == (429, "rate_limited")
        assert 1 <= int(refused.headers["Retry-After"]) <= 60


def test_a_package_may_still_have_a_move_called_picture(tmp_path):
    games = with_games(tmp_path, snapshots="tests.support.games.snapshots:SNAPSHOTS")
    with ForkedServer(tmp_path, games) as server:
        party = by_its_own_spec(server).table("Ann Bo", "snapshots").start(dealer=0)
        before = seen(picture(party))
        party.act("Bo", "picture")
        assert seen(picture(party)) != before
        assert party.api.spec.document["paths"]["/v1/tables/{table_id}/picture"].keys() >= {"get", "post"}
