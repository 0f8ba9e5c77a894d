"""The schedules, the three table cards, who opens, and the showdown."""

import pytest

from tests.support.engine.story import STUD, Story
from tests.support.engine.stud import HANDS, stud


def down(table, name):
    return " ".join(table.view(name)["you"]["cards"])


def up(table, name):
    return " ".join(table.player(name)["up"])


def out(table):
    return {table.name(player["seat"]): player["out"] for player in table.state["players"] if "out" in player}


# Dealing


def test_start_takes_the_antes_lays_the_table_cards_and_deals_one_at_a_time_from_the_dealers_left():
    table = Story("Ann Bo Cy", STUD).start("2C 3C 4C 5H 6H 7H 8H 9H 10H JH QH KH")
    assert (table.dealer, table.chips) == ("Ann", [199, 199, 199])
    assert [down(table, name) for name in ("Bo", "Cy", "Ann")] == ["5H 8H", "6H 9H", "7H 10H"]
    assert [(player["seat"], player["up"]) for player in table.state["players"]] == [
        (1, ["JH"]),
        (2, ["QH"]),
        (0, ["KH"]),
    ]


@pytest.mark.parametrize(
    ("rules", "before_each_betting_round"),
    [
        ({}, ["2 1", "2 2 good", "2 3 bad", "2 4 ugly", "3 4"]),
        ({"betting_rounds": 6}, ["2 0", "2 2", "2 2 good", "2 3 bad", "2 4 ugly", "3 4"]),
        ({"betting_rounds": 8}, ["2 0", "2 2", "2 2 good", "2 3", "2 3 bad", "2 4", "2 4 ugly", "3 4"]),
        ({"table_cards": False}, ["2 1", "2 2", "2 3", "2 4", "3 4"]),
    ],
)
def test_the_schedule_gives_the_down_cards_up_cards_and_flip_before_each_betting_round(
    rules, before_each_betting_round
):
    table, seen = stud(**rules), []
    for number in range(1, len(before_each_betting_round) + 1):
        flips = len(table.happened("table_card_turned"))
        bo = table.go_on(until=number).player("Bo")
        turned = [flip["role"] for flip in table.happened("table_card_turned")[flips:]]
        seen.append(" ".join([str(bo["face_down"]), str(len(bo["up"])), *turned]))
    assert seen == before_each_betting_round
    assert table.play("Ann checks", "Bo checks", "Cy checks").ending == "showdown"


def test_the_dealer_deals_the_street_and_then_flips_before_anyone_bets():
    table = stud().play("Ann checks", "Bo checks", "Cy checks")
    assert (table.waiting_for, table.may("Cy")) == (["Cy"], "deal")
    assert table.refusal("Ann deals") == "not_your_turn"
    assert table.play("Cy deals").may("Cy") == "flip"
    assert table.refusal("Ann checks") == "action_not_available"
    assert table.play("Cy flips").waiting_for == ["Ann"]


def test_a_folded_seat_is_dealt_no_more_cards():
    table = stud(HANDS | {"Bo": "QC QD QH"}).play("Ann checks", "Bo folds").go_on(until=2)
    assert [up(table, name) for name in ("Ann", "Bo", "Cy")] == ["AH KC", "", "10H 9C"]


def test_seven_players_use_exactly_52_cards():
    table = stud({f"P{n}": "" for n in range(7)}, turned="2C 2D 2H").go_on()
    assert (len(table.shown), table.state["cards_left"]) == (7, 0)


def test_nobody_can_use_a_table_card():
    hands = {"Ann": "5H 7H 9H JH KC QD 6S", "Bo": "AC AD AH 8C 8D 8S KD"}
    assert stud(hands, turned="2H 3H 4H", heads_up=True).go_on().shown["Ann"] == "king high"


# The Good


def test_the_goods_rank_is_wild_up_or_down_whenever_dealt():
    hands = {"Ann": "2D AC AD 2H 5D 7H 2S", "Bo": HANDS["Bo"], "Cy": HANDS["Cy"]}
    table = stud(hands).go_on(until="Good")
    assert "wild_rank" not in table.state
    assert table.view("Ann")["you"]["hand"] == "two pair, aces and twos"
    table.play("Cy flips")
    assert (table.state["wild_rank"], table.view("Ann")["you"]["hand"]) == ("2", "four aces")
    assert table.go_on().shown["Ann"] == "five aces"


def test_a_wild_decides_the_showdown_and_is_shown_with_what_it_stands_for():
    table = stud({"Ann": HANDS["Ann"], "Bo": "5H 6H 2D 8H 9H JC QD", "Cy": "10C 10D 10H 9C 9D 6C 5S"}).go_on()
    assert table.chips == [199, 202, 199]
    assert table.player("Bo")["hand"] == {
        "name": "a nine-high straight flush",
        "best_five": [
            *({"card": "9H"}, {"card": "8H"}),
            {"card": "2D", "stands_for": {"rank": "7", "suit": "hearts"}},
            *({"card": "6H"}, {"card": "5H"}),
        ],
    }
    assert "Bo has a nine-high straight flush: 9♥ 8♥ 2♦ (as 7) 6♥ 5♥." in table.texts


def test_a_wild_outside_a_flush_stands_for_a_rank_alone():
    table = stud(HANDS | {"Ann": "AC AD 2H KC JS 9S 8S"}).go_on()
    assert {"card": "2H", "stands_for": {"rank": "A"}} in table.player("Ann")["hand"]["best_five"]
    assert "Ann has three aces: A♦ A♣ 2♥ (as A) K♣ J♠." in table.texts


# The Bad

THREES = {"Ann": "3D AD 3H KC KD 9S 8S", "Bo": "QC QD QH JC JD 7S 3S", "Cy": HANDS["Cy"]}


def test_the_bad_discards_its_rank_up_or_down_face_up_and_unreplaced():
    table = stud(THREES).go_on(until="Bad").play("Cy flips")
    assert (down(table, "Ann"), up(table, "Ann")) == ("AD", "KC KD")
    assert (table.state["bad_rank"], table.state["discards"]) == ("3", ["3D", "3H"])
    assert table.texts[:3] == ["The Bad is 3♣.", "Threes are discarded.", "Ann discards 3♦ and 3♥."]


@pytest.mark.parametrize(("lingers", "bos"), [(True, "QC QD"), (False, "QC QD 3S")])
def test_a_bad_card_dealt_later_is_discarded_only_if_the_bad_lingers(lingers, bos):
    table = stud(THREES, bad_lingers=lingers).go_on(until=5)
    assert (down(table, "Ann"), down(table, "Bo")) == ("AD 8S", bos)


def test_a_bad_up_card_dealt_later_is_gone_before_the_ugly_turns():
    table = stud(HANDS | {"Bo": "QC QD QH JC JD 3S 6S"}, turned="2C 3C 3D").go_on(until=4)
    assert (up(table, "Bo"), out(table)) == ("QH JC JD", {})


def test_the_bad_leaves_a_folded_hand_unseen():
    table = stud(HANDS | {"Ann": "3D 3H AH"}).play("Ann folds").go_on()
    assert table.state["discards"] == []
    assert "3D" not in str(table.log)


def test_a_hand_of_four_cards_is_live_and_can_win():
    table = stud({"Ann": "3D 3H 3S KC KD KH KS", "Bo": HANDS["Bo"], "Cy": HANDS["Cy"]}).go_on()
    assert (table.shown["Ann"], table.chips) == ("four kings", [202, 199, 199])
    assert len(table.player("Ann")["hand"]["best_five"]) == 4


# The Ugly

FOURS = {"Ann": "4D AD AH KC KD 9S 8S", "Bo": "QC QD 4H JC JD 7S", "Cy": "10C 10D 10H 9C 9D 6H 4S"}


def test_the_ugly_kills_on_an_up_card_and_not_on_a_down_card_or_a_later_one():
    table = stud(FOURS).go_on(until="Ugly").play("Cy flips")
    assert (out(table), table.player("Bo")["killed_by"]) == ({"Bo": "killed"}, ["4H"])
    assert table.texts[:3] == [
        "The Ugly is 4♣.",
        "Anyone showing a four is out.",
        "Bo is killed by the Ugly.",
    ]
    assert "4D" not in str(table.log)
    assert list(table.go_on().shown) == ["Ann", "Cy"]


def test_with_any_card_a_down_card_kills_and_it_alone_is_shown():
    hands = HANDS | {"Ann": "4D AD AH KC KD 9S", "Cy": FOURS["Cy"]}
    table = stud(hands, ugly_kills="any_card").go_on(until="Ugly").play("Ed flips")
    assert (out(table), table.player("Ann")["killed_by"]) == ({"Ann": "killed"}, ["4D"])
    assert table.texts[1:4] == [
        "Anyone holding a four is out.",
        "Ann turns up 4♦.",
        "Ann is killed by the Ugly.",
    ]
    assert "Cy" in table.go_on().shown
    assert "AD" not in str(table.log) + str(table.view())


def test_with_any_card_an_up_card_still_kills():
    assert out(stud(FOURS, ugly_kills="any_card").go_on()) == {"Ann": "killed", "Bo": "killed"}


def test_the_ugly_kills_a_player_who_is_all_in():
    table = stud(FOURS, chips=[20, 1, 20]).go_on()
    assert (out(table), table.chips[1]) == ({"Bo": "killed"}, 0)


def test_the_bad_discards_wilds_and_the_ugly_kills_on_one():
    hands = HANDS | {"Ann": "AC AD 2S KC KD 9S 8S"}
    assert stud(hands, turned="2C 2D 4C").go_on().shown["Ann"] == "two pair, aces and kings"
    assert out(stud(hands, turned="2C 3C 2D").go_on(until=4)) == {"Ann": "killed"}


# Who opens


def opener(ann, bo, cy, betting_round, **table):
    """Each is given that player's up cards."""
    hands = {"Ann": f"10C 10D {ann}", "Bo": f"10H 10S {bo}", "Cy": f"JC JD {cy}"}
    return stud(hands, **table).go_on(until=betting_round).waiting_for[0]


@pytest.mark.parametrize(
    ("ann", "bo", "cy", "first"),
    [
        ("KC", "AC", "QC", "Bo"),
        ("5C", "KC", "KS", "Bo"),
        ("AC KC", "5C 5D", "AD QD", "Bo"),
        ("AC 9C", "KC QC", "AD QD", "Cy"),
        ("5H 6H 7H 8H", "5C 6D 7S 9C", "5S 6C 7D 8C", "Bo"),
        ("AC AD KC QC", "5C 5D 6C 6D", "5H 5S 7C 8C", "Bo"),
        ("AC AD KC KD", "6C 7C 8C 9C", "5C 5D 5H 6D", "Cy"),
        ("KC KD", "AC 2D", "QC QD", "Bo"),
        ("KC 2D", "KD KH", "QC QD", "Ann"),
        ("KC QC 9C", "3D 3H AC", "KD QD 8C", "Bo"),
        ("KC QC 9C", "3D 3H 5C", "KD QD 8C", "Ann"),
    ],
)
def test_the_best_hand_showing_after_the_flip_opens_and_ties_go_to_the_dealers_left(ann, bo, cy, first):
    assert opener(ann, bo, cy, len(ann.split())) == first


def test_a_wild_does_not_count_before_the_good_is_turned():
    assert opener("5C", "2D", "KC", 1) == "Cy"
    assert [opener("5C 6C", "2D 7C", "KC QC", n, betting_rounds=8) for n in (2, 3)] == ["Cy", "Bo"]


def test_with_no_up_cards_the_dealers_left_opens():
    assert Story("Ann Bo Cy", STUD, betting_rounds=6).start(dealer="Bo").waiting_for == ["Cy"]


def test_when_the_best_hand_is_all_in_the_next_to_its_left_opens():
    assert opener("AC", "5C", "KC", 1, chips=[1, 20, 20]) == "Bo"
    assert opener("5C", "KC", "AC", 1, chips=[20, 20, 1]) == "Ann"


def test_a_folded_or_killed_hand_does_not_open():
    table = stud(HANDS | {"Ann": "AC AD AH"}).play("Ann folds").go_on(until=2)
    assert table.waiting_for == ["Bo"]
    assert opener("AC AD AH 4D", "5C 6C 7C 9C", "KC 6D 7D 9D", 4) == "Cy"


# The end


def test_the_last_player_wins_at_once_and_nothing_is_shown():
    table = stud().play("Ann bets", "Bo folds", "Cy folds")
    assert (table.ending, table.chips, table.shown) == ("last_player", [202, 199, 199], {})
    public = str(table.log) + str(table.view("Host"))
    assert not [card for card in "AC AD QC QD 10C 10D 2C 3C 4C".split() if f"'{card}'" in public]


def test_a_player_whom_the_ugly_leaves_alone_wins_unseen():
    table = stud(FOURS | {"Cy": "10C 10D 4S 9C 9D 6H"}).go_on()
    assert (table.ending, table.chips, table.shown) == ("last_player", [202, 199, 199], {})
    assert table.state["cards_dealt"] == 6


def test_the_showdown_shows_every_live_hand_and_no_folded_one():
    table = stud().go_on(until=5).play("Ann bets", "Bo folds", "Cy calls")
    assert table.shown == {"Ann": "a full house, aces over kings", "Cy": "a full house, tens over nines"}
    assert (table.player("Cy")["shown"], table.player("Cy")["face_down"]) == (["10C", "10D", "5S"], 0)
    assert not {"shown", "hand"} & table.player("Bo").keys()


def test_when_everyone_is_all_in_the_deals_and_flips_still_happen():
    table, steps = stud(chips=[1, 1, 1]), []
    while table.table.playing:
        steps.append(table.may("Cy"))
        table.play(f"Cy {steps[-1]}s")
    assert steps == ["deal", "flip"] * 3 + ["deal"]
    assert (table.chips, table.happened("betting_opened")) == ([3, 0, 0], [])


# What a client shows


def test_the_state_is_enough_to_draw_the_table():
    hands = THREES | {"Di": "8C 8D 8H"}
    table = stud(hands, chips=[50, 50, 2, 50]).play("Bo bets", "Cy calls", "Di folds", "Ann calls")
    table.go_on(until=3).play("Ann bets")
    idle = {"face_down": 2, "bet": 0, "raises": 0, "all_in": False}
    assert table.state == {
        "players": [
            idle
            | {
                "seat": 0,
                "up": ["KC", "KD"],
                "face_down": 1,
                "bet": 4,
                "raises": 1,
                "discarded": ["3D", "3H"],
            },
            idle | {"seat": 1, "up": ["QH", "JC", "JD"]},
            idle | {"seat": 2, "up": ["10H", "9C", "9D"], "all_in": True},
            idle | {"seat": 3, "up": [], "face_down": 0, "out": "folded"},
        ],
        "table_cards": [{"role": "good", "card": "2C"}, {"role": "bad", "card": "3C"}, {"role": "ugly"}],
        "pots": [{"amount": 7, "contenders": [0, 1, 2]}, {"amount": 2, "contenders": [0, 1]}],
        "current_bet": 4,
        "betting_round": 3,
        "cards_dealt": 5,
        "cards_left": 31,
        "discards": ["3D", "3H"],
        "muck": 3,
        "wild_rank": "2",
        "bad_rank": "3",
    }
    assert table.view("Bo")["you"]["hand"] == "a full house, queens over jacks"
    assert "hand" not in table.view("Di")["you"]


def test_plain_stud_has_no_table_cards():
    state = stud(table_cards=False).state
    assert (state["table_cards"], state["cards_left"]) == ([], 43)


@pytest.mark.parametrize("ending", [["Host abandons"], ["Ann folds", "Bo folds"]])
def test_the_state_names_the_betting_round_in_which_a_hand_ended(ending):
    assert stud().go_on(until=3).play(*ending).state["betting_round"] == 3


def test_a_hand_reads_as_a_chat():
    table = stud("Ann Bo", chips=[9, 3], heads_up=True).play("Ann bets", "Bo calls").go_on()
    assert [event.text for event in table.log[3:]] == [
        "Round 1: The Good, the Bad and the Ugly stud. Bo deals.",
        *("Ann antes 1.", "Bo antes 1.", "52 cards are shuffled."),
        "The Good, the Bad and the Ugly are laid face down.",
        *("Ann gets a card face down.", "Bo gets a card face down.") * 2,
        *("Ann gets A♥.", "Bo gets Q♥."),
        *("Betting round 1 starts with Ann.", "Ann bets 2.", "Bo calls 2 and is all-in."),
        *("Ann turns up A♣ A♦.", "Bo turns up Q♣ Q♦."),
        *("Ann gets K♣.", "Bo gets J♣.", "The Good is 2♣.", "Twos are wild."),
        *("Ann gets K♦.", "Bo gets J♦.", "The Bad is 3♣.", "Threes are discarded."),
        *("Ann gets 9♠.", "Bo gets 7♠.", "The Ugly is 4♣.", "Anyone showing a four is out."),
        *("Ann gets 8♠.", "Bo gets 6♠."),
        "Ann has a full house, aces over kings: A♥ A♦ A♣ K♦ K♣.",
        "Bo has a full house, queens over jacks: Q♥ Q♦ Q♣ J♦ J♣.",
        "Ann wins 6 chips from the pot.",
        "Round 1 is over: the hands are shown. Ann won 3 chips and Bo lost 3 chips.",
    ]


def test_a_down_card_moves_as_a_count_alone():
    moved = stud().happened("cards_moved")[1]
    assert moved == {"from_place": "deck", "to_place": "hand", "to_seat": 0, "count": 1, "cards": []}


def test_betting_rounds_are_announced_with_their_number_and_opener():
    opened = stud(betting_rounds=8).go_on().happened("betting_opened")
    assert opened == [{"number": number, "seat": 0} for number in range(1, 9)]


def test_nobody_is_all_in_once_killed_or_once_the_hand_is_over():
    table = stud(FOURS, chips=[20, 1, 1]).go_on(until="Ugly").play("Cy flips")
    assert [player["all_in"] for player in table.state["players"]] == [False, False, True]
    assert not stud(chips=[20, 20, 1]).go_on().player("Cy")["all_in"]
