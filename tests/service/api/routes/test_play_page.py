import pytest

from tests.support.api import code, ok

pytestmark = pytest.mark.any_redis


def test_only_a_client_that_asks_for_html_is_sent_to_the_table(api):
    def home(accept):
        return api.get("/", headers={"Accept": accept}).headers["Location"]

    assert (home("text/html,*/*;q=0.8"), home("*/*"), home("application/json")) == ("/play", "/docs", "/docs")


def test_the_policy_names_the_pages_own_socket_and_no_odd_host(api):
    def policy(host):
        return api.get("/play", headers={"Host": host}).headers["Content-Security-Policy"]

    assert "connect-src 'self' ws://cards.test:81 wss://cards.test:81;" in policy("cards.test:81")
    assert "connect-src 'self';" in policy("cards.test;script-src")


def test_the_pages_words_are_served_by_language(api):
    assert ok(api.get("/play/texts/es.json"))["Your turn"] == "Te toca"
    assert code(api.get("/play/texts/xx.json")) == (404, "not_found")


@pytest.mark.parametrize("body", [{}, [], {"text": ""}, {"text": "x" * 201}, {"text": "é"}, {"text": 7}])
def test_a_qr_code_is_only_for_a_short_link(api, body):
    assert code(api.post("/play/qr", body)) == (422, "invalid_request")
