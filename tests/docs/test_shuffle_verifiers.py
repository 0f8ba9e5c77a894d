"""The two verifiers in the docs, run as a reader would run them, on rounds that the server dealt."""

import hashlib
import json
import shutil
import subprocess
import sys
from copy import deepcopy
from pathlib import Path
from random import Random

import pytest

from croupier_engine.events import event_type
from tests.support.api import ok
from tests.support.engine.story import DEALER, DRINKING, STUD, Story, as_sent

pytestmark = pytest.mark.any_redis

EXAMPLES = Path(__file__).parents[2] / "docs/examples"
NO_NODE = pytest.mark.skipif(not shutil.which("node"), reason="Node is not installed")
GAMES = [DEALER, DRINKING, STUD]


@pytest.fixture(
    params=[
        # Without site-packages, it can use nothing but the standard library.
        pytest.param([sys.executable, "-I", "-S", EXAMPLES / "verify_shuffle.py"], id="python"),
        pytest.param(["node", EXAMPLES / "verify_shuffle.mjs"], id="javascript", marks=NO_NODE),
    ]
)
def verify(request, tmp_path):
    def run(events, *args):
        (path := tmp_path / "events.json").write_text(
            json.dumps(events, ensure_ascii=False), encoding="utf-8"
        )
        done = subprocess.run([*request.param, path, *args], capture_output=True, text=True, check=False)
        assert done.returncode == (0 if done.stdout else 1)
        return done.stdout + done.stderr

    return run


def played(party, cut=""):
    """Lets the bots finish a round."""
    table = party.act("Host", "start", cut=cut)["table"]
    while table["status"] == "playing":
        table = party.poll(after=table["version"], wait=5)["table"]
    return party


def stud_to_the_showdown(party):
    table = party.act("Host", "start", cut="Ann: 🂡")["table"]
    table = party.act("Host", "fold")["table"]
    while table["status"] == "playing":
        table = party.act("Host", table["actions"][0]["action"])["table"]
    return party


@pytest.fixture(scope="module")
def logs(api):
    """A round of each game. Whatever the seed, each has the cards that the tests tamper with."""
    settings = {"test": False, "reveal_seed": True, "auto_deal": True}
    parties = {
        game: played(api.table("Ann* Bo* Cy*", game, settings=settings), "Ann: 🂡") for game in GAMES[:2]
    }
    # The Ugly can kill three, and one folds.
    parties[STUD] = stud_to_the_showdown(
        api.table("A B C D E F G", STUD, settings=settings, ugly_kills="any_card")
    )
    return {game: party.log() for game, party in parties.items()}


def details(log, kind):
    return [event[kind] for event in log if event["type"] == kind]


def shown(log, place):
    return [moved for moved in details(log, "cards_moved") if moved["from_place"] == place and moved["cards"]]


@pytest.mark.parametrize(("game", "least"), [(DEALER, 52), (DRINKING, 54), (STUD, 37)])
def test_an_honest_round_is_verified(verify, logs, game, least):
    verdict, seen = verify(logs[game]).split(": ")
    assert verdict == "Round 1 is verified. Cards checked"
    assert int(seen.strip(".\n")) >= least


def test_a_round_with_draws_for_the_bus_is_verified(verify):
    """A tie cannot be ordered from the server without stacking, so the engine plays known seeds."""
    rounds = (
        Story("Ann* Bo* Cy*", DRINKING, luck=luck).start().wait(1).wait(1).wait(1) for luck in range(500)
    )
    table = next(table for table in rounds if len(table.state["bus"]["draw_offs"]) > 1)
    kinds = [event_type(type(event.detail)) for event in table.log]
    log = [
        {"seq": seq, "type": kind, kind: as_sent(event.detail)}
        for seq, (kind, event) in enumerate(zip(kinds, table.log, strict=True), start=1)
    ]
    assert verify(log).startswith("Round 1 is verified")
    [moved for moved in shown(log, "deck") if moved["to_place"] == "draw_off"][-1]["cards"] = ["?"]
    assert "? is not the card that was dealt" in verify(log)


def test_any_round_of_a_log_is_verified_with_leavers_and_all(verify, api):
    party = api.table("Ann Bo Cy Di", settings={"test": False, "auto_deal": True}, row="empty").start()
    ok(party.send("Ann", "DELETE", "/seats/0"))
    party.act("Host", "abandon")
    party.patch(game=DRINKING, rules={DRINKING: {"bus_length": 2}})
    party.start().act("Bo", "guess", guess="red")
    ok(party.send("Bo", "DELETE", "/seats/1"))
    party.play_out(Random(0))

    reply = party.poll(after=0, limit=1000)
    assert verify(reply).startswith("Round 2 is verified")
    assert verify(reply, "1") == "Round 1 is verified. Cards checked: 1.\n"
    assert "do not hold that whole round" in verify(reply, "3")


@pytest.mark.parametrize(
    ("game", "place"),
    [
        (DEALER, "hand"),
        *((DRINKING, place) for place in ("deck", "piles", "bus")),
        *((STUD, place) for place in ("deck", "table_cards", "hand")),
    ],
)
def test_two_cards_that_changed_places_are_caught(verify, logs, game, place):
    log = deepcopy(logs[game])
    turns = [moved["cards"] for moved in shown(log, place) if moved["to_place"] != "discards"]
    one, other = turns[-2:] if place == "hand" else turns[:2]  # the last hands shown are different seats'
    one[0], other[0] = other[0], one[0]
    assert "is not the card that was dealt" in verify(log)


def another_seed(log):
    details(log, "round_ended")[0]["seed"] = "00" * 32


def another_seed_with_its_commitment(log):
    another_seed(log)
    for detail in details(log, "round_started") + details(log, "round_ended"):
        detail["commitment"] = hashlib.sha256(bytes(32)).hexdigest()


def another_cut(log):
    details(log, "round_started")[0]["cut"] += "!"


def a_shuffle_skipped(log):
    details(log, "shuffled")[1]["number"] += 1


def a_card_held_back(log):
    details(log, "shuffled")[0]["left_out"].append("AS")


def an_event_dropped(log):
    del log[-2]


@pytest.mark.parametrize(
    ("tamper", "complaint"),
    [
        (another_seed, "the seed does not match the commitment"),
        (another_seed_with_its_commitment, "another commitment was published"),
        (another_cut, "is not the card that was dealt"),
        (a_shuffle_skipped, "a shuffle is out of sequence"),
        (a_card_held_back, "the wrong cards were left out"),
        (an_event_dropped, "events are missing"),
    ],
)
def test_a_tampered_round_is_rejected(verify, logs, tamper, complaint):
    log = deepcopy(logs[DRINKING])
    tamper(log)
    assert complaint in verify(log)


@pytest.mark.parametrize(("game", "complaint"), [(DEALER, "was stacked"), (STUD, "was not revealed")])
def test_a_round_that_cannot_be_checked_is_not_passed(verify, api, game, complaint):
    party = api.table(game=game).start("7H")
    party.act("Host", "abandon")
    assert complaint in verify(party.log())
