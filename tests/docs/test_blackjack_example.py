"""The example Blackjack, a game against the house from outside the tree: it is installed and played."""

import json

import pytest

from tests.support.api import by_its_own_spec, code, ok
from tests.support.games.packages import finding, install, private_imports, run_own_tests
from tests.support.servers import ROOT, ForkedServer, croupier

pytestmark = pytest.mark.usefixtures("registry_restored")

PACKAGE = ROOT / "docs" / "examples" / "blackjack"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return install(PACKAGE, tmp_path_factory.mktemp("blackjack"))


@pytest.fixture(scope="module")
def api(site, tmp_path_factory):
    with ForkedServer(tmp_path_factory.mktemp("server"), finding(site)) as server:
        yield by_its_own_spec(server)


def cards_in(table, place):
    (found,) = [it for it in table["state"]["blackjack"]["places"] if it["place"] == place]
    return len(found["cards"]) + found["face_down"]


def test_the_package_imports_only_public_names():
    assert private_imports(PACKAGE / "blackjack") == set()


def test_the_installed_game_passes_its_own_tests(site):
    path = PACKAGE / "tests" / "test_blackjack.py"
    assert run_own_tests(site, path) == path.read_text().count("\ndef test_")


def test_the_command_finds_the_installed_game_by_its_id(site):
    done = croupier("conformance", "blackjack", "--tables", "2", folder=site, variables=finding(site))
    assert done.returncode == 0
    assert done.stdout.startswith("Blackjack kept every promise. Tables: 2, from seed 0.")


def test_the_tables_game_decides_what_bet_means(api):
    blackjack = api.table("Ann", "blackjack").start("10H 9C 8S 9D")
    assert blackjack.act("Ann", "bet", amount=25)["table"]["state"]["blackjack"]["hands"] == [
        {"seat": 0, "place": "hand", "bet": 25, "total": 18, "done": False}
    ]

    poker = api.table("Ann Bo", "texas_holdem").start()
    poker.act("Ann", "call")
    poker.act("Bo", "check")
    poker.act("Ann", "deal")
    before = poker.view()["seats"][1]["chips"]
    assert poker.act("Bo", "bet", amount=25)["table"]["seats"][1]["chips"] == before - 25


def test_the_shoe_lasts_into_a_second_round_with_its_seed_withheld(api):
    party = api.table("Ann", "blackjack", settings={"reveal_seed": True}).start("10H 9C 8S 9D 2C 3C 4C 5C")
    party.act("Ann", "bet", amount=10)
    first = party.act("Ann", "stand")["table"]
    assert first["status"] == "finished"
    assert first["shuffle"].get("seed") is None

    party.start()
    second = party.act("Ann", "bet", amount=10)["table"]
    assert second["state"]["blackjack"]["hands"][0]["total"] == 2 + 4
    assert (cards_in(second, "deck"), cards_in(second, "discards")) == (6 * 52 - 8, 4)
    assert party.count("shuffled") == 1
    assert '"seed"' not in json.dumps(party.log())


def test_the_end_of_a_round_tells_what_the_house_won(api):
    party = api.table("Ann Bo", "blackjack").start("AH 10S 9C KH 7S 9D")
    party.act("Bo", "bet", amount=50)
    party.act("Ann", "bet", amount=15)
    last = party.act("Bo", "stand")
    (ended,) = [event for event in last["events"] if event["type"] == "round_ended"]
    assert ended["round_ended"]["house_chips"] == 50 - 22
    assert [seat["chips"] for seat in last["table"]["seats"]] == [222, 150]


def test_a_seat_cannot_abandon_a_round_to_get_its_bet_back(api):
    party = api.table("Ann", "blackjack", settings={"shared_control": True}).start("10H 10C 6S 9D")
    party.act("Ann", "bet", amount=10)
    assert code(party.attempt("Ann", "abandon")) == (403, "forbidden")


def test_it_speaks_its_own_spanish(api):
    assert ok(api.get("/v1/games/blackjack", params={"language": "es"}))["summary"].startswith("Apuesta")
    party = api.table("Ann", "blackjack", settings={"language": "es"}).start("10H 9C 8S 9D")
    party.act("Ann", "say", text="apuesto 20")
    assert party.act("Ann", "say", text="me planto")["events"][0]["text"] == "Ann se planta con 18."
