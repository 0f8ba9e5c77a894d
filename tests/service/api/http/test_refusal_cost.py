"""A body is measured before it is read, so that the largest costs little more than any other to refuse."""

import pytest

from croupier.api.http.bodies import load
from croupier.api.openapi.schemas import Schemas
from croupier_engine.moves import GiveDrinks, Guess
from croupier_engine.refusal import Refusal
from croupier_engine.table.state.requests import NewTable, StartRound
from tests.support.steps import calls_made

pytestmark = pytest.mark.any_redis

MARKS = "a" + "\u0301\u0323" * 4000
LIGATURES = "\ufdfa" * 250  # each is 18 characters once normalised
UNKNOWN = {f"{number:x}": 0 for number in range(1900)}
LARGEST = {
    "drinks": (GiveDrinks, {"drinks": [{}] * 5000}, "entries"),
    "players": (NewTable, {"game": "kings_cup", "players": [{}] * 5000}, "entries"),
    "a guess of marks": (Guess, {"guess": MARKS}, "characters"),
    "a name of marks": (NewTable, {"game": "kings_cup", "players": [{"name": MARKS}]}, "characters"),
    "a game of marks": (NewTable, {"game": MARKS}, "far too long"),
    "cards of ligatures": (StartRound, {"stack": [[LIGATURES] * 20]}, "far too long"),
    "cards that are numbers": (StartRound, {"stack": [[0] * 52] * 100}, "Send text"),
    "unknown fields": (Guess, {"guess": "7"} | UNKNOWN, "Unknown field"),
    "unknown games": (NewTable, {"game": "kings_cup", "rules": UNKNOWN}, "Unknown field"),
}


@pytest.mark.parametrize(("shape", "body", "cause"), LARGEST.values(), ids=LARGEST)
def test_the_largest_body_of_each_kind_is_refused_in_few_steps(shape, body, cause):
    schema = Schemas().request(shape)()

    def refuse():
        with pytest.raises(Refusal, match=cause):
            load(schema, body)

    refuse()  # builds the nested schemas
    assert calls_made(refuse) < 2000
