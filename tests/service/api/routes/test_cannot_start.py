import pytest

from tests.support.engine.story import STUD

pytestmark = pytest.mark.any_redis


def test_everyone_is_told_why_a_round_cannot_start_until_it_can(api):
    party = api.table(game=STUD, chips=[200, 0, 200], settings={"language": "de"})
    refusal = party.attempt("Host", "start").json()
    assert "Bo" in refusal["text"]
    assert party.view()["cannot_start"] == party.view("Cy")["cannot_start"] == refusal["text"]
    assert party.view("Host")["actions"] == []

    party.join("Dee")
    assert "cannot_start" not in party.view()
    assert "cannot_start" not in party.start().view()


def test_a_table_that_bots_would_fill_can_start(api):
    assert "cannot_start" not in api.table("Ann", settings={"fill_with_bots": True}).view()
