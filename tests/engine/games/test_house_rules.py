"""What the three games share: who deals, how many play, the ledger, and changing the rules."""

import hashlib

import pytest

from croupier_engine.refusal import Refusal
from croupier_engine.table import changes
from croupier_engine.table.state.callers import HOST
from croupier_engine.table.state.requests import SeatChanges
from tests.support.engine.story import DEALER, DRINKING, STUD, Story, dealt


def refused(attempt, *args, **kwargs):
    with pytest.raises(Refusal) as refusal:
        attempt(*args, **kwargs)
    return refusal.value


def dealer_of_a_round(table, **start):
    return table.start(**start).play("Host abandons").dealer


def change_seat(table, name, **fields):
    return table.change(changes.change_seat, HOST, table.seat(name), SeatChanges(**fields))


def seats(count):
    return " ".join(f"P{n}" for n in range(count))


# Who deals


def test_in_stud_the_deal_moves_left_each_hand_abandoned_or_not():
    table = Story("Ann Bo Cy", STUD)
    assert [dealer_of_a_round(table) for _ in range(4)] == ["Ann", "Bo", "Cy", "Ann"]
    assert table.view()["round"] == 4


@pytest.mark.parametrize(("game", "later"), [(DEALER, "Cy"), (DRINKING, "Cy"), (STUD, "Di")])
def test_later_rounds_go_on_from_a_named_dealer(game, later):
    table = Story("Ann Bo Cy Di", game)
    assert [dealer_of_a_round(table, dealer="Cy"), dealer_of_a_round(table)] == ["Cy", later]


def test_each_game_remembers_its_own_dealer():
    table = Story("Ann Bo Cy Di")
    assert dealer_of_a_round(table, dealer="Cy") == "Cy"
    games = [STUD, DRINKING, STUD, DEALER]
    assert [dealer_of_a_round(table.patch(game=game)) for game in games] == ["Ann", None, "Bo", "Cy"]


@pytest.mark.parametrize("game", [DEALER, STUD])
def test_the_deal_skips_seats_that_left_or_sit_out(game):
    table = Story("Ann Bo Cy Di Ed", game)
    dealer_of_a_round(table, dealer="Bo")
    change_seat(table.play("Bo leaves"), "Cy", sitting_out=True)
    assert dealer_of_a_round(table) == "Di"
    assert table.happened("round_started")[-1]["players"] == [4, 0, 3]


def test_the_house_stands_in_for_a_named_dealer_who_sits_out():
    table = Story("Ann Bo Cy", DRINKING)
    dealer_of_a_round(table, dealer="Bo")
    assert dealer_of_a_round(change_seat(table, "Bo", sitting_out=True)) is None
    assert dealer_of_a_round(change_seat(table, "Bo", sitting_out=False)) == "Bo"


def test_left_follows_the_seats_list_and_not_the_seat_numbers():
    table = change_seat(Story("Ann Bo Cy"), "Cy", position=0).start()
    assert (table.dealer, table.waiting_for) == ("Cy", ["Ann"])


def test_a_seat_without_chips_is_not_dealt_into_stud_and_keeps_its_status():
    table = Story("Ann Bo Cy Di", STUD, chips=[0, 9, 9, 9])
    assert refused(table.start, dealer="Ann").code == "illegal_move"
    assert [player["seat"] for player in table.start().state["players"]] == [2, 3, 1]
    assert table.view()["seats"][0]["status"] == "in"


@pytest.mark.parametrize("game", [DEALER, STUD])
def test_the_house_deals_only_the_drinking_game(game):
    assert refused(Story("Ann Bo Cy", game).start, house_deals=True).code == "illegal_move"


def test_a_start_cannot_name_both_a_dealer_and_the_house():
    assert refused(Story("Ann Bo Cy", DRINKING).start, dealer="Bo", house_deals=True).code == "illegal_move"


# How many play


@pytest.mark.parametrize(
    ("game", "rules", "start", "least", "most"),
    [
        (DEALER, {}, {}, 2, 12),
        (DRINKING, {}, {}, 2, 12),
        (DRINKING, {}, {"dealer": "P0"}, 3, 13),
        (STUD, {}, {}, 3, 7),
        (STUD, {"heads_up": True}, {}, 2, 7),
    ],
)
def test_a_round_starts_only_with_a_playable_number_of_seats(game, rules, start, least, most):
    assert refused(Story(seats(least - 1), game, **rules).start, **start).code == "not_enough_players"
    assert Story(seats(least), game, **rules).start(**start).status == "playing"
    assert Story(seats(most), game, **rules).start(**start).status == "playing"
    crowded = Story(seats(most + 1), game, **rules).start(**start)
    assert [seat["seat"] for seat in crowded.view()["seats"] if seat["status"] != "in"] == [most]


def test_start_is_listed_only_when_it_would_be_accepted():
    listed = [list(Story(seats(count), STUD).actions("Host")) for count in (2, 3, 8)]
    assert listed == [[], ["start"], ["start"]]


@pytest.mark.parametrize("game", [DEALER, DRINKING])
def test_the_drinking_games_need_no_chips(game):
    assert Story("Ann Bo", game, chips=[0, 0]).start().status == "playing"


@pytest.mark.parametrize(
    ("game", "chips", "detail"),
    [
        (STUD, [9, 9, 0], "3 to 7 players with chips, and this table has 2"),
        (DEALER, [9], "2 to 12 players, and"),
    ],
)
def test_a_refused_start_says_who_counts(game, chips, detail):
    assert detail in refused(Story(seats(len(chips)), game, chips=chips).start).detail


def test_only_a_test_table_takes_a_stack():
    table = Story("Ann Bo", settings={"test": False})
    assert refused(table.start, "7H").code == "invalid_request"
    assert table.start().status == "playing"


# The ledger and the settings


def test_drinks_and_chips_last_across_rounds_and_games():
    table = dealt("Ann Bo Cy", deck="7H").play("Bo guesses 7", "Host abandons")
    table.patch(game=STUD).start().play("Host folds", "Host folds")
    chips = table.chips
    table.patch(game=DRINKING).start("5C").play("Ann guesses red", "Host abandons")
    assert (table.drinks, table.chips, sorted(chips)) == ({"Ann": 15}, chips, [199, 199, 202])
    assert table.happened("round_ended")[-1]["results"][0] == {
        "seat": 0,
        "drinks": 1,
        "chips": 0,
        "points": 0,
    }


def test_max_drinks_caps_each_event_and_not_the_total():
    table = dealt("Ann Bo", deck="KH 3H 2H", settings={"max_drinks": 6}).play("Bo guesses K")
    assert table.texts[-1] == "Ann drinks 6 (capped from 26)."
    table.play("Ann deals", "Bo guesses 3", "Ann deals", "Bo guesses 2")
    assert table.happened("drank") == [
        {"seat": 0, "amount": 6, "uncapped": 26},
        {"seat": 0, "amount": 6},
        {"seat": 0, "amount": 4},
    ]
    assert table.drinks == {"Ann": 16}


@pytest.mark.parametrize(
    ("unit", "one"),
    [
        *[("sips", "sip"), ("points", "point"), ("glasses", "glass"), ("penalties", "penalty")],
        *[("cookies", "cookie"), ("crunches", "crunch"), ("push-ups", "push-up"), ("口", "口")],
        *[("cups of tea", "cup of tea"), ("SIPS", "SIP"), ("PENALTIES", "PENALTY")],
    ],
)
def test_texts_use_the_tables_unit_in_singular_and_plural(unit, one):
    table = dealt("Ann Bo", DRINKING, deck="5H 9C 2C", settings={"unit": unit})
    assert table.play("Ann guesses red").texts[-1] == f"Ann has 1 {one} to give."
    assert table.play("Ann gives Bo 1").texts == [f"Ann gives Bo 1 {one}."]
    assert table.play("Bo guesses red").texts[-1] == f"Bo takes 1 {one}."
    assert table.play("Ann guesses higher").texts[-1] == f"Ann takes 2 {unit}."
    assert table.play("Host abandons").texts[-1].endswith(f"Ann had 2 {unit} and Bo had 2 {unit}.")


@pytest.mark.parametrize(
    ("game", "setting", "revealed"),
    [
        (DEALER, None, True),
        (DRINKING, None, True),
        (STUD, None, False),
        (DEALER, False, False),
        (STUD, True, True),
    ],
)
def test_the_seed_is_revealed_after_the_round_but_by_default_not_in_stud(game, setting, revealed):
    table = Story("Ann Bo Cy", game, settings={"reveal_seed": setting})
    promised = table.view()["shuffle"]["next_commitment"]
    assert "seed" not in table.start().view()["shuffle"]
    seed = table.play("Host abandons").view()["shuffle"].get("seed")
    assert seed == table.happened("round_ended")[0].get("seed")
    assert (hashlib.sha256(bytes.fromhex(seed)).hexdigest() if seed else None) == (
        promised if revealed else None
    )


def test_reveal_seed_is_fixed_for_a_round_when_it_starts():
    table = dealt("Ann Bo Cy", settings={"reveal_seed": False})
    table.patch(settings={"reveal_seed": True}).play("Host abandons")
    assert "seed" not in table.view()["shuffle"]
    assert (
        "seed" in table.start().patch(settings={"reveal_seed": False}).play("Host abandons").view()["shuffle"]
    )


# Changing the rules


@pytest.mark.parametrize(
    ("rules", "options"),
    [
        ({"small_bet": 5}, "small_bet big_bet"),
        ({"betting": "spread_limit", "big_bet": 1}, "small_bet big_bet"),
        ({"bring_in": 2}, "bring_in small_bet"),
        ({"bring_in": 1, "betting_rounds": 6}, "bring_in betting_rounds"),
        ({"bring_in": 1, "betting_rounds": 8}, "bring_in betting_rounds"),
        ({"table_cards": False, "betting_rounds": 6}, "table_cards betting_rounds"),
        ({"table_cards": False, "betting_rounds": 8}, "table_cards betting_rounds"),
    ],
)
def test_a_senseless_combination_is_refused_naming_both_options(rules, options):
    at_creation = refused(Story, "Ann Bo Cy", STUD, **rules)
    later = refused(Story("Ann Bo Cy", STUD).patch, rules={STUD: rules})
    for refusal in (at_creation, later):
        assert refusal.code == "invalid_request"
        assert all(option in refusal.detail for option in options.split())


def test_a_change_is_checked_against_the_rules_already_set():
    table = Story("Ann Bo Cy", STUD, bring_in=1)
    assert refused(table.patch, rules={STUD: {"small_bet": 1}}).code == "invalid_request"
    table.patch(rules={STUD: {"small_bet": 1, "bring_in": None}})
    assert table.view()["rules"][STUD]["bring_in"] == 0


@pytest.mark.parametrize(
    "rules", [{"small_bet": 4}, *({"small_bet": 9, "betting": b} for b in ("pot_limit", "no_limit"))]
)
def test_big_bet_may_equal_small_bet_and_is_ignored_where_it_is_unused(rules):
    table = dealt("Ann Bo Cy", STUD, ante=0, **rules)
    assert table.actions("Host")["bet"]["inputs"][0]["min"] == rules["small_bet"]


def test_rules_change_only_between_rounds_and_each_game_keeps_its_own():
    table = dealt("Ann Bo Cy", deck="AH", ace="high")
    assert refused(table.patch, rules={DEALER: {"ace": "low"}}).code == "action_not_available"
    assert refused(table.patch, game=STUD).code == "action_not_available"
    table.play("Host abandons").patch(game=DRINKING, rules={DRINKING: {"ace": "low"}}).patch(game=DEALER)
    assert table.start("AH").play("Bo guesses A").drinks == {"Ann": 28}
