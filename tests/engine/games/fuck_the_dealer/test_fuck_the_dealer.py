import pytest

from tests.support.engine.story import Story, dealt

RANKS = "A 2 3 4 5 6 7 8 9 10 J Q K".split()
NO_SPADES = [rank + suit for suit in "CDH" for rank in RANKS]


def held(table):
    return table.view(table.dealer)["you"]["cards"][0][:-1]


def next_card(table):
    if not table.state["dealer_has_card"]:
        table.play("Host deals")
    return held(table)


def stump(table):
    wrong = "3" if next_card(table) == "2" else "2"
    return table.play(f"Host guesses {wrong}", f"Host guesses {wrong}")


def hit(table):
    return table.play(f"Host guesses {next_card(table)}")


def row(table):
    return {place["rank"]: place["cards"] for place in table.state["row"]}


# The cards


def test_the_spades_are_the_row_and_the_dealer_takes_the_first_of_the_other_39():
    table = dealt("Ann Bo Cy", deck="7S 7H")
    assert row(table) == {rank: [f"{rank}S"] for rank in RANKS}
    assert table.view("Ann")["you"]["cards"] == ["7H"]
    assert table.state["cards_left"] == 38
    assert (table.dealer, table.waiting_for) == ("Ann", ["Bo"])


def test_nobody_but_the_dealer_sees_the_card():
    table = dealt("Ann Bo Cy", deck="7H")
    for name in ("Bo", "Cy", "Host", None):
        assert "7H" not in str(table.view(name))


def test_an_empty_row_puts_all_52_cards_in_play():
    table = dealt("Ann Bo", deck="7S", row="empty")
    assert not any(row(table).values())
    assert table.state["cards_left"] == 51
    assert "last_card" not in table.state
    table.play("Bo guesses 7")
    assert (row(table)["7"], table.state["last_card"]) == (["7S"], "7S")


def test_only_the_guesser_guesses_and_only_the_dealer_deals():
    table = dealt("Ann Bo Cy", deck="7H")
    assert table.refusal("Cy guesses 7") == table.refusal("Ann guesses 7") == "not_your_turn"
    assert table.refusal("Ann deals") == "action_not_available"
    assert table.refusal("Bo guesses red") == "illegal_move"
    table.play("Bo guesses 7")
    assert table.waiting_for == ["Ann"]
    assert table.refusal("Bo deals") == "not_your_turn"
    assert table.refusal("Cy guesses 7") == "action_not_available"


# Guesses and drinks


@pytest.mark.parametrize(("rank", "drinks"), [("7", 14), ("2", 4), ("K", 26), ("A", 2), ("J", 22)])
def test_right_first_time_the_dealer_drinks_twice_the_card(rank, drinks):
    table = dealt("Ann Bo Cy", deck=f"{rank}H").play(f"Bo guesses {rank}")
    assert table.drinks == {"Ann": drinks}


@pytest.mark.parametrize(("rank", "drinks"), [("8", 8), ("Q", 12), ("A", 1)])
def test_right_second_time_the_dealer_drinks_the_card(rank, drinks):
    table = dealt("Ann Bo Cy", deck=f"{rank}H").play("Bo guesses 5", f"Bo guesses {rank}")
    assert table.drinks == {"Ann": drinks}


@pytest.mark.parametrize(
    ("card", "first", "second", "drinks"), [("6H", "A", "4", 2), ("3H", "K", "9", 6), ("AH", "7", "K", 12)]
)
def test_a_stumped_guesser_drinks_the_distance_from_the_second_guess(card, first, second, drinks):
    table = dealt("Ann Bo Cy", deck=card).play(f"Bo guesses {first}", f"Bo guesses {second}")
    assert table.drinks == {"Bo": drinks}


@pytest.mark.parametrize(("guess", "hint"), [("6", "higher"), ("8", "lower"), ("A", "higher")])
def test_everyone_is_told_which_way_the_card_lies_from_a_wrong_first_guess(guess, hint):
    table = dealt("Ann Bo Cy", deck="7H")
    assert "hint" not in table.state
    table.play(f"Bo guesses {guess}")
    assert (table.state["first_guess"], table.state["hint"], table.waiting_for) == (guess, hint, ["Bo"])
    assert table.happened("guessed") == [{"seat": 1, "guess": guess, "right": False, "hint": hint}]
    table.play("Bo guesses 7")
    assert not {"hint", "first_guess"} & table.state.keys()


def test_an_impossible_guess_is_accepted():
    table = dealt("Ann Bo Cy", deck="9H").play("Bo guesses 7")
    assert table.actions("Bo")["guess"]["inputs"][0]["choices"] == RANKS
    assert table.play("Bo guesses 2").drinks == {"Bo": 7}


def test_a_high_ace_counts_14_in_hints_drinks_distances_and_the_row():
    table = dealt("Ann Bo", deck="AH AD AC", ace="high").play("Bo guesses A")
    assert table.drinks == {"Ann": 28}
    table.play("Ann deals", "Bo guesses K")
    assert table.state["hint"] == "higher"
    table.play("Bo guesses A", "Ann deals", "Bo guesses 2", "Bo guesses Q")
    assert table.drinks == {"Ann": 42, "Bo": 2}
    assert list(row(table)) == [*RANKS[1:], "A"]


@pytest.mark.parametrize(
    ("rules", "first", "second"),
    [
        ({"first_guess_drinks": 10, "second_guess_drinks": 5}, 10, 5),
        ({"first_guess_drinks": 10}, 10, 12),
        ({"second_guess_drinks": 5}, 26, 5),
        ({"first_guess_drinks": 0, "second_guess_drinks": 0}, 0, 0),
    ],
)
def test_flat_drinks_replace_the_cards_value_but_not_the_distance(rules, first, second):
    table = dealt("Ann Bo", deck="KH QH 6H", **rules).play("Bo guesses K")
    assert table.drinks.get("Ann", 0) == first
    table.play("Ann deals", "Bo guesses 2", "Bo guesses Q")
    assert table.drinks.get("Ann", 0) == first + second
    assert table.play("Ann deals", "Bo guesses 2", "Bo guesses 4").drinks["Bo"] == 2


# Passing the deck


def test_guessers_take_turns_to_the_left_skipping_the_dealer():
    table, guessers = Story("Ann Bo Cy Di").start(dealer="Cy"), []
    for _ in range(5):
        guessers.append(table.name(table.state["guesser"]))
        hit(table)
    assert guessers == ["Di", "Ann", "Bo", "Di", "Ann"]


def test_at_three_seats_stumping_both_guessers_passes_the_deck_left():
    table = stump(dealt("Ann Bo Cy"))
    assert (table.dealer, table.state["stumps"], table.state["stumps_needed"]) == ("Ann", 1, 2)
    stump(table)
    assert (table.dealer, table.state["stumps"], table.waiting_for) == ("Bo", 0, ["Bo"])
    assert table.play("Bo deals").waiting_for == ["Cy"]


def test_a_right_guess_does_not_reset_the_dealers_stumps():
    table = dealt("Ann Bo Cy", deck="6H 9C 3D")
    table.play("Bo guesses 2", "Bo guesses 4", "Ann deals", "Cy guesses 9", "Ann deals")
    table.play("Bo guesses K", "Bo guesses 9")
    assert table.dealer == "Bo"


@pytest.mark.parametrize("guesses", [["9"], ["2", "9"]])
def test_with_stumps_in_a_row_a_right_guess_resets_them(guesses):
    table = stump(dealt("Ann Bo Cy", deck="6H 9C", stumps_in_a_row=True))
    table.play("Ann deals", *(f"Cy guesses {guess}" for guess in guesses))
    assert stump(table).dealer == "Ann"
    assert stump(table).dealer == "Bo"


@pytest.mark.parametrize(
    ("seats", "rules", "needed"),
    [(2, {}, 1), (12, {}, 11), (5, {"stumps_to_pass": 1}, 1), (2, {"stumps_to_pass": 3}, 3)],
)
def test_the_dealer_needs_a_stump_for_each_guesser_unless_the_house_says_otherwise(seats, rules, needed):
    table = dealt(" ".join(f"P{n}" for n in range(seats)), **rules)
    assert table.state["stumps_needed"] == needed
    assert [stump(table).dealer for _ in range(needed)] == ["P0"] * (needed - 1) + ["P1"]


def test_the_seat_left_of_the_new_dealer_guesses_whoever_guessed_last():
    table = stump(hit(hit(dealt("Ann Bo Cy Di", stumps_to_pass=1))))
    assert table.play("Bo deals").waiting_for == ["Cy"]


# The end of a round


def played_to_the_last_card(**rules):
    table = dealt("Ann Bo Cy", deck=" ".join(NO_SPADES), **rules)
    for _ in range(38):
        hit(table)
    return table


def test_the_round_ends_with_the_last_card_and_the_next_starts_afresh():
    table = played_to_the_last_card().play("Ann deals", "Bo guesses 2")
    assert (table.status, table.state["cards_left"]) == ("playing", 0)
    table.play("Bo guesses Q")
    assert (table.status, table.ending, table.state["stumps"]) == ("finished", "deck_finished", 1)
    assert row(table) == {rank: [rank + suit for suit in "SCDH"] for rank in RANKS}
    assert table.drinks == {"Ann": 2 * (3 * 91 - 13), "Bo": 1}
    assert "guesser" not in table.state
    table.start()
    assert (table.dealer, table.state["stumps"], table.state["cards_left"]) == ("Ann", 0, 38)


def test_a_deck_passed_by_the_last_card_deals_the_next_round():
    table = stump(played_to_the_last_card(stumps_to_pass=1))
    assert table.status == "finished"
    assert (table.start().dealer, table.waiting_for) == ("Bo", ["Cy"])


# Leaving


def test_a_bystander_who_leaves_drops_out_of_the_rotation_and_lowers_the_target():
    table = dealt("Ann Bo Cy Di", deck="7H").play("Bo guesses 2", "Cy leaves")
    assert (table.state["stumps_needed"], table.state["hint"]) == (2, "higher")
    assert table.play("Bo guesses 7", "Ann deals").waiting_for == ["Di"]


def test_the_deck_passes_when_a_leaver_lowers_the_target_to_the_dealers_stumps():
    table = stump(stump(dealt("Ann Bo Cy Di"))).play("Bo leaves")
    assert (table.dealer, table.state["stumps"]) == ("Cy", 0)
    assert table.play("Cy deals").waiting_for == ["Di"]


def test_a_card_in_hand_is_shown_when_a_leaver_makes_the_deck_pass():
    table = stump(stump(dealt("Ann Bo Cy Di", deck="5H 6H 7H"))).play("Ann deals", "Cy leaves")
    assert (table.dealer, table.state["last_card"], table.state["dealer_has_card"]) == ("Bo", "7H", False)
    assert table.drinks == {"Bo": 3, "Cy": 4}


def test_a_fixed_target_stays_when_someone_leaves():
    table = stump(stump(dealt("Ann Bo Cy Di", stumps_to_pass=3))).play("Bo leaves")
    assert (table.dealer, table.state["stumps"], table.state["stumps_needed"]) == ("Ann", 2, 3)


def test_when_the_guesser_leaves_in_mid_card_it_is_placed_and_nobody_drinks():
    table = dealt("Ann Bo Cy Di", deck="7H").play("Bo guesses 2", "Bo leaves")
    assert (row(table)["7"], table.drinks, table.state["stumps"]) == (["7S", "7H"], {}, 0)
    assert "hint" not in table.state
    assert table.play("Ann deals").waiting_for == ["Cy"]


def test_when_the_next_guesser_leaves_between_cards_no_card_is_lost():
    table = hit(dealt("Ann Bo Cy Di")).play("Cy leaves")
    assert table.state["cards_left"] == 38
    assert table.play("Ann deals").waiting_for == ["Di"]


def test_a_leaving_dealer_shows_the_card_and_passes_the_deck_left_with_no_stumps():
    table = stump(dealt("Ann Bo Cy Di", deck="5H 7H")).play("Ann deals", "Ann leaves")
    assert (table.dealer, table.state["stumps"], table.state["last_card"]) == ("Bo", 0, "7H")
    assert table.drinks == {"Bo": 3}
    assert table.play("Bo deals").waiting_for == ["Cy"]


def test_a_leaver_who_spends_the_last_card_ends_the_round():
    assert played_to_the_last_card().play("Ann deals", "Bo leaves").ending == "deck_finished"


@pytest.mark.parametrize("leaver", ["Ann", "Bo"])
def test_the_round_ends_with_fewer_than_two_seats(leaver):
    table = dealt("Ann Bo Cy").play("Cy leaves")
    assert table.status == "playing"
    assert table.play(f"{leaver} leaves").ending == "not_enough_players"


# What a client shows


def test_the_state_is_enough_to_draw_the_table():
    table = stump(dealt("Ann Bo Cy", deck="5H 9C")).play("Ann deals", "Cy guesses J")
    assert table.state == {
        "players": [1, 2, 0],
        "row": [{"rank": rank, "cards": [f"{rank}S"] + ["5H"] * (rank == "5")} for rank in RANKS],
        "cards_left": 37,
        "dealer_has_card": True,
        "stumps": 1,
        "stumps_needed": 2,
        "guesser": 2,
        "first_guess": "J",
        "hint": "lower",
        "last_card": "5H",
    }
    assert table.actions("Cy")["guess"]["prompt"] == "Guess again: it is lower than J"


def test_the_events_read_as_a_chat():
    table = dealt("Ann Bo", deck="6H QC").play("Bo guesses A", "Bo guesses 5", "Bo deals", "Ann guesses Q")
    assert [event.text for event in table.play("Host abandons").log[3:]] == [
        "Round 1: Fuck the Dealer. Ann deals.",
        "The spades are laid out as the row.",
        "39 cards are shuffled.",
        "Ann looks at a card. Bo to guess.",
        "Bo guesses ace: it is higher.",
        "Bo guesses five: stumped.",
        "The card is 6♥.",
        "Bo drinks 1.",
        "The deck passes to Bo.",
        "Bo looks at a card. Ann to guess.",
        "Ann guesses queen: right.",
        "The card is Q♣.",
        "Bo drinks 24.",
        "Round 1 is over: it was abandoned. Bo had 25 drinks.",
    ]


def test_the_row_that_is_laid_out_has_no_last_card():
    assert "last_card" not in dealt("Ann Bo").state


def test_the_card_moves_face_down_to_the_dealer_and_face_up_to_the_row():
    table = dealt("Ann Bo", deck="7H").play("Bo guesses 7")
    assert table.happened("cards_moved")[1:] == [
        {"from_place": "deck", "to_place": "hand", "to_seat": 0, "count": 1, "cards": []},
        {"from_place": "hand", "from_seat": 0, "to_place": "row", "count": 1, "cards": ["7H"]},
    ]
    assert table.view("Ann")["you"]["cards"] == []
