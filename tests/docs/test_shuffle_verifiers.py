"""The two verifiers in the docs, run as a reader would run them, on rounds that were really dealt."""

import hashlib
import json
import os
import shutil
import subprocess
import sys
from copy import deepcopy
from pathlib import Path
from random import Random
from unittest.mock import patch

import pytest

import croupier_engine
from croupier_engine import PACK, LocalTable
from croupier_engine.cards.shuffle import Shuffler
from croupier_engine.events import event_type
from tests.support.api import ok
from tests.support.engine.story import DEALER, DRINKING, STUD, Story, as_sent
from tests.support.games.shoes import SHOES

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
        bare = {"PATH": os.environ["PATH"]}  # or Node might load extra root certificates each time
        done = subprocess.run([*request.param, path, *args], env=bare, capture_output=True, text=True)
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


def log_of(table):
    kinds = [event_type(type(event.detail)) for event in table.log]
    return [
        {"seq": seq, "type": kind, kind: as_sent(event.detail)}
        for seq, (kind, event) in enumerate(zip(kinds, table.log, strict=True), start=1)
    ]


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
    log = log_of(table)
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


def the_cards_left_out_not_named(log):
    shuffled = details(log, "shuffled")[1]
    shuffled.update(left_out=[], unnamed=len(shuffled["left_out"]))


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
        (the_cards_left_out_not_named, "the wrong cards were left out"),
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


NOT_DEALT = "is not the card that was dealt"
OWN_PACKS = [game.id for game in SHOES if game.id not in ("shoe", "secrets_shuffled")]


@pytest.fixture(scope="module")
def local_logs():
    """Rounds from fixed seeds. The shoe is shuffled in rounds 1, 3 and 5."""
    logs = {}
    for game, rounds in {"president": 2, "cheat": 1, "hearts": 1}.items():
        bots = [{"name": name, "bot": True} for name in "ABCD"]
        table = LocalTable(game, bots, seed="verify", settings={"reveal_seed": True})
        for _ in range(rounds):
            table.act("start", cut="🂡")
            table.wait(60)
        logs[game] = log_of(table)
    with patch.dict(croupier_engine.GAMES):
        for game in SHOES:
            table = LocalTable(game, ["Ann", "Bo"], seed="verify")
            for number in range(6 if game.keeps_cards else 1):
                table.act("start", cut=f"cut {number}")
                table.act("flip")
            logs[game.id] = log_of(table)
    return logs


@pytest.fixture
def log(local_logs, game):
    return deepcopy(local_logs[game])


def of_round(log, number):
    first, last = (
        next(at for at, event in enumerate(log) if event.get(kind, {}).get("round") == number)
        for kind in ("round_started", "round_ended")
    )
    return log[first : last + 1]


@pytest.mark.parametrize(
    ("game", "number", "place"),
    [
        *(("president", number, "hand") for number in (1, 2)),
        ("hearts", 1, "hand"),
        *(("shoe", number, place) for number, place in enumerate(["deck", "hole", "box", "hand"], start=1)),
        *((game, 1, "deck") for game in OWN_PACKS),
    ],
)
def test_a_round_is_verified_until_its_last_card_from_a_place_is_changed(verify, log, number, place):
    assert verify(log, str(number)).startswith(f"Round {number} is verified")
    cards = shown(of_round(log, number), place)[-1]["cards"]
    cards[-1] = next(card for card in reversed(PACK) if card not in cards)
    assert f"{cards[-1]} {NOT_DEALT}" in verify(log, str(number))


@pytest.mark.parametrize("game", ["president"])
def test_a_tribute_leaves_the_other_hands_known(verify, log):
    events = of_round(log, 2)
    tribute, _ = (it for it in details(events, "cards_moved") if it["from_place"] == it["to_place"] == "hand")
    first_plays = {moved["from_seat"]: moved["cards"] for moved in reversed(shown(events, "hand"))}
    one = first_plays.pop(tribute["to_seat"])
    other = next(cards for seat, cards in first_plays.items() if seat != tribute["from_seat"])
    one[0], other[0] = other[0], one[0]
    assert NOT_DEALT in verify(log)


@pytest.mark.parametrize("game", ["cheat"])
def test_a_challenged_card_must_be_one_that_could_be_in_the_pile(verify, log):
    assert verify(log).startswith("Round 1 is verified")
    started, moves = details(log, "round_started")[0], details(log, "cards_moved")
    turned = shown(log, "pile")[0]
    waiting = set(started["players"]) - {it.get("from_seat") for it in moves[: moves.index(turned)]}
    deck = Shuffler(bytes.fromhex(details(log, "round_ended")[0]["seed"]), started["cut"]).order(0, PACK)
    turned["cards"][0] = card = deck[13 * started["players"].index(waiting.pop())]
    assert f"{card} {NOT_DEALT}" in verify(log)


@pytest.mark.parametrize("game", ["shoe"])
def test_each_seat_has_its_own_place(verify, log):
    one, other = shown(log, "box")[:2]
    one["cards"], other["cards"] = other["cards"], one["cards"]
    assert NOT_DEALT in verify(log, "1")


@pytest.mark.parametrize("game", ["shoe"])
def test_a_shoe_needs_its_seed_and_its_earlier_rounds(verify, log):
    assert verify(log, "4") == "Round 4 is verified. Cards checked: 60.\n"
    assert verify(log) == "Not verified: the seed of round 5 is still withheld.\n"
    assert "do not hold round 1" in verify(log[log.index(of_round(log, 2)[0]) :], "2")
    details(log, "seed_revealed")[0]["seed"] = "00" * 32
    assert "does not match the commitment" in verify(log, "2")


@pytest.mark.parametrize("game", ["reshuffle"])
def test_a_reshuffle_must_hold_the_cards_that_went_into_the_deck(verify, log):
    shuffled = details(log, "shuffled")[1]
    assert shuffled["unnamed"] == 10
    shuffled["unnamed"] += 1
    assert "the wrong cards were left out" in verify(log)


@pytest.mark.parametrize("game", ["secrets_shuffled"])
def test_a_shuffle_of_cards_chosen_in_secret_cannot_be_verified(verify, log):
    assert "cannot be verified, as cards chosen in secret went in" in verify(log)


@pytest.mark.parametrize("game", ["hearts"])
def test_a_deal_from_an_unshuffled_pack_is_rejected(verify, log):
    event = next(event for event in log if "shuffled" in event)
    event.update(type="move_made", move_made=event.pop("shuffled"))
    assert "dealt with no shuffle" in verify(log)


def test_any_game_that_an_early_release_stored_turns_its_cards_in_order(verify, logs):
    log = deepcopy(logs[STUD])
    details(log, "round_started")[0]["game"] = "own_stud"
    for result in details(log, "round_ended")[0]["results"]:
        del result["points"]
    assert verify(log).startswith("Round 1 is verified")
    one, other = shown(log, "table_cards")[:2]
    one["cards"], other["cards"] = other["cards"], one["cards"]
    assert NOT_DEALT in verify(log)
