"""Who shows first, when the hands are turned up, and who may muck."""

from random import Random

import pytest

from croupier_engine.table.views.summary import summary
from croupier_engine.table.views.table_view import Views
from tests.support.engine.holdem import TIED, holdem
from tests.support.engine.poker import PokerStory, random_deck
from tests.support.engine.story import STUD
from tests.support.engine.stud import stud

GAMES = pytest.mark.parametrize(("dealt", "last"), [(holdem, 4), (stud, 5)])
MUCK = {"muck_beaten_hands": True}


@GAMES
def test_the_last_to_bet_or_raise_on_the_final_street_shows_first(dealt, last):
    table = dealt().go_on(until=last).play("Ann checks", "Bo bets", "Cy raises", "Ann calls", "Bo calls")
    assert list(table.shown) == ["Cy", "Ann", "Bo"]


@GAMES
def test_a_bet_on_an_earlier_street_does_not_count(dealt, last):
    assert list(dealt().go_on(until=last - 1).play("Ann checks", "Bo bets").go_on().shown) == [
        "Ann",
        "Bo",
        "Cy",
    ]


def test_with_no_bet_in_stud_the_best_hand_showing_is_first():
    assert list(stud("Cy Ann Bo").go_on().shown) == ["Ann", "Bo", "Cy"]


@GAMES
def test_if_the_bettor_has_left_the_next_player_shows_first(dealt, last):
    table = dealt().go_on(until=last).play("Ann checks", "Bo bets", "Bo leaves").go_on()
    assert list(table.shown) == ["Cy", "Ann"]


def test_with_no_more_betting_the_hands_are_turned_up_before_the_board_comes():
    table = holdem(chips=[50, 80, 20]).play(
        "Cy calls", "Ann calls", "Bo raises to 60", "Cy calls", "Ann calls"
    )
    assert table.texts[-3:] == ["Bo turns up K♣ K♦.", "Cy turns up Q♣ Q♦.", "Ann turns up A♣ A♦."]
    ann = table.player("Ann")
    assert (table.state["board"], ann["shown"], ann["face_down"], "hand" in ann) == (
        [],
        ["AC", "AD"],
        0,
        False,
    )
    view = Views(table.table, 0).seen_by(table.caller(None))
    assert "Ann shows A♣ A♦, Bo shows K♣ K♦" in summary(table.table, view).text
    assert list(table.go_on().shown) == ["Bo", "Cy", "Ann"]
    assert sum("turns up" in event.text for event in table.log) == 3


def test_nothing_is_turned_up_while_two_can_still_bet():
    table = holdem(chips=[50, 80, 2]).go_on(until=4)
    assert not any("shown" in player for player in table.state["players"])


def test_the_call_that_turns_the_hands_up_cannot_be_taken_back():
    table = holdem("Ann Bo", settings={"takebacks": True}).play("Bo raises to 200", "Ann calls")
    assert "undo" not in table.actions("Ann")


@pytest.mark.parametrize("dealt", [holdem, stud])
def test_a_leaver_can_end_the_betting_between_streets(dealt):
    table = dealt(chips=[50, 50, 1])
    while "deal" not in table.actions("Host"):
        table.play(f"Host {table.view('Host')['actions'][0]['action']}s")
    assert table.play("Ann leaves").player("Bo")["shown"]


def test_a_down_card_that_is_turned_up_is_still_safe_from_the_ugly():
    hands = {"Ann": "4D AD AH KC KD 9S 8S", "Bo": "QC QD QH JC JD 7S 6S"}
    table = stud(hands, chips=[1, 1], heads_up=True)
    assert table.player("Ann")["shown"] == ["4D", "AD"]
    assert table.go_on().ending == "showdown"


@GAMES
def test_a_beaten_hand_is_mucked_unseen_only_under_the_house_rule(dealt, last):
    assert len(dealt().go_on().shown) == 3
    table = dealt(**MUCK).go_on(until=last)
    hidden = table.hand("Bo").split()
    table.play("Ann checks", "Bo checks", "Cy bets").go_on()
    assert (list(table.shown), table.ending, table.player("Bo")["out"]) == (
        ["Cy", "Ann"],
        "showdown",
        "mucked",
    )
    public = repr([table.view(), table.layout(), table.happened("cards_moved"), table.happened("hand_shown")])
    assert [card for card in hidden if repr(card) in public] == []


def test_a_hand_that_ties_is_shown():
    assert len(holdem(board=TIED, **MUCK).go_on().shown) == 3


def test_a_hand_that_is_beaten_for_the_main_pot_shows_for_a_side_pot():
    table = holdem(chips=[1, 50, 50], **MUCK).go_on()
    assert (list(table.shown), table.chips) == (["Ann", "Bo"], [3, 50, 48])


def test_hands_that_are_all_in_are_never_mucked():
    assert len(holdem(chips=[2, 2, 2], **MUCK).go_on().shown) == 3
    assert len(holdem("Ann Bo", **MUCK).go_on(until=4).play("Ann bets 198", "Bo calls").shown) == 2


@pytest.mark.parametrize("game", ["texas_holdem", STUD])
def test_mucking_never_changes_a_payout(game):
    mucked = 0
    for seed in range(40):
        ends = []
        for muck in (False, True):
            rng = Random(seed)
            chips = [rng.choice([2, 9, 90, 90, 90]) for _ in range(5)]
            table = PokerStory("A B C D E", game, chips=chips, muck_beaten_hands=muck, betting="fixed_limit")
            table.start(" ".join(random_deck(rng)))
            while table.table.playing:
                offers = [it["action"] for it in table.view("Host")["actions"]]
                table.play(f"Host {rng.choices(offers, [12, 2, 1][: len(offers)])[0]}s")
            ends.append(table.chips)
        assert ends[0] == ends[1], seed
        seats = {it["seat"] for it in table.happened("folded") if it["why"] == "mucked"}
        assert seats.isdisjoint(it["seat"] for it in table.happened("pot_won")), seed
        mucked += bool(seats)
    assert mucked > 10
