"""Amounts that other card engines have let through."""

import pytest

from tests.support.api import code
from tests.support.engine.story import DRINKING, STUD

pytestmark = pytest.mark.any_redis


@pytest.mark.parametrize(
    ("amount", "refusal"),
    [(9, "illegal_move"), (0, "illegal_move"), *((bad, "invalid_request") for bad in (-1, 2.5, 4.5, True))],
)
def test_a_stack_of_7_cannot_raise_by_more_or_by_nonsense(api, amount, refusal):
    party = api.table(game=STUD, chips=[50, 7, 50], betting="no_limit", ante=0, betting_rounds=6).start(
        dealer=2
    )
    party.act("Ann", "bet", amount=2)
    before = party.view("Bo")
    assert code(party.attempt("Bo", "raise", amount=amount)) == (422, refusal)
    assert party.view("Bo") == before


@pytest.mark.parametrize("amounts", [(4, -1), (1.5, 1.5), (2, True)])
def test_three_drinks_cannot_be_given_in_negative_or_broken_amounts(api, amounts):
    party = api.table(game=DRINKING).start("5C 2C 3C 9S AD AH 6D")
    for guess in ["red"] * 3 + ["lower"] * 3 + ["between"]:
        party.act("Host", "guess", guess=guess)
    before = party.view("Ann")
    assert before["actions"][0]["amount"] == 3
    drinks = [{"to": seat, "amount": amount} for seat, amount in enumerate(amounts, start=1)]
    assert code(party.attempt("Ann", "give", drinks=drinks)) == (422, "invalid_request")
    assert party.view("Ann") == before
