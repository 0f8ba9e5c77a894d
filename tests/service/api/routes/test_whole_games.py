from collections import Counter
from random import Random

import pytest

from tests.support.engine.holdem import HOLDEM
from tests.support.engine.story import DEALER, DRINKING, STUD

pytestmark = pytest.mark.any_redis

GAMES = [DEALER, DRINKING, STUD, HOLDEM]


def check_finished(party, table):
    log = party.log()
    assert [event["seq"] for event in log] == list(range(1, table["version"] + 1))
    assert log[-1]["type"] == "round_ended"
    drinks = Counter()
    for event in log:
        if event["type"] == "drank":
            drinks[event["drank"]["seat"]] += event["drank"]["amount"]
    assert [seat["drinks"] for seat in table["seats"]] == [drinks[seat["seat"]] for seat in table["seats"]]
    assert sum(seat["chips"] for seat in table["seats"]) == 200 * len(table["seats"])
    assert [action["action"] for action in table["actions"]] == ["start"]


@pytest.mark.parametrize("game", GAMES)
def test_a_client_that_reads_only_actions_plays_a_round_across_two_servers(both_apis, game):
    party = both_apis.table("Ann Bo Cy Di", game).start()
    check_finished(party, party.play_out(Random(game)))


def test_one_table_plays_every_game_and_keeps_its_ledger(api):
    party = api.table(settings={"auto_deal": True})
    for number, game in enumerate([STUD, DRINKING, STUD, DEALER], start=1):
        party.patch(game=game)
        table = party.start().play_out(Random(number))
        assert (table["round"], list(table["state"]), list(table["rules"])) == (number, [game], [game])
        check_finished(party, table)
