import pytest

from tests.support.engine.poker import in_dealing_order
from tests.support.engine.story import DRINKING, Story, dealt

HANDS = {"Ann": "7H 7D 2C 3C", "Bo": "7C 8D 4C 5C", "Cy": "9H 10D JC QC"}
PACK = [rank + suit for suit in "CDHS" for rank in "A 2 3 4 5 6 7 8 9 10 J Q K".split()]


def step(table):
    """Whatever is listed first."""
    offer = table.view("Host")["actions"][0]
    name = table.name(offer.get("seat"))
    first = {
        it["field"]: it["choices"][0] if "choices" in it else table.name(it["seats"][0])
        for it in offer["inputs"]
    }
    match offer["action"]:
        case "guess":
            return table.play(f"{name} guesses {first['guess']}")
        case "give":
            return table.play(f"{name} gives {first['drinks']} {offer['amount']}")
        case "pass":
            return table.play(f"{name} passes {first['card']} to {first['to']}")
    return table.play(f"Host {offer['action']}s")


def until_a_deal(table):
    while "deal" not in table.actions("Host"):
        step(table)
    return table


def asked(question, cards, **rules):
    """Ann is about to be asked that question, and `cards` are hers as they will come."""
    others = [card for card in PACK if card not in cards.split()]
    deck = in_dealing_order([cards.split(), others[:4]])
    table = dealt("Ann Bo", DRINKING, deck=" ".join(deck), **rules)
    while len(hands(table)["Bo"].split()) < question - 1 or table.state["debts"]:
        step(table)
    return table


def at_the_piles(piles, *later, players=HANDS, **rules):
    questions = " ".join(in_dealing_order(cards.split() for cards in players.values()))
    table = Story(" ".join(players), DRINKING, **rules).start(questions, piles, *later)
    return until_a_deal(table).play("Host deals")


def before_the_bus(*later, players=HANDS, ugly="", **rules):
    """No ugly card matches but `ugly`, the first, so the hands stay as they are unless it moves one."""
    held = " ".join(players.values()).split()
    rest = [card for card in PACK if card not in held and card != ugly]
    safe = [card for card in rest if card[:-1] not in {card[:-1] for card in held}]
    uglies = [*ugly.split(), *safe][: (52 - len(held)) // 3]
    others = [card for card in rest if card not in uglies]
    piles = in_dealing_order([others[::2], others[1::2], uglies])
    return until_a_deal(at_the_piles(" ".join(piles), *later, players=players, **rules))


def on_the_bus(bus, **rules):
    """Ann rides."""
    players = {"Ann": "2C 2D 3C 3D", "Bo": "4C 5C 5D 5H"}
    return before_the_bus(bus, players=players, ugly="4S", **rules).play("Host deals")


def hands(table):
    return {table.name(hand["seat"]): " ".join(hand["cards"]) for hand in table.state["hands"]}


def drunk(table, *lines):
    """The drinks that these lines add."""
    before = table.drinks
    after = table.play(*lines).drinks
    return {name: total - before.get(name, 0) for name, total in after.items() if total != before.get(name)}


def owing(table):
    return {table.name(debt["seat"]): debt.get("drinks") or debt["cards"] for debt in table.state["debts"]}


# The questions


def test_everyone_answers_a_question_before_the_next_is_asked():
    table, questions = dealt("Ann Bo Cy", DRINKING), []
    while "deal" not in table.actions("Host"):
        if question := table.state.get("question"):
            choices = table.actions("Host")["guess"]["inputs"][0]["choices"]
            questions.append((table.name(question["seat"]), question["stake"], " ".join(choices)))
        step(table)
    choices = ["red black", "higher lower", "between outside", "clubs diamonds hearts spades"]
    assert questions == [
        (name, stake, words) for stake, words in enumerate(choices, 1) for name in ("Ann", "Bo", "Cy")
    ]


ANSWERS = [
    ("5H", "red", "black"),
    ("5D", "red", "black"),
    ("5C", "black", "red"),
    ("5S", "black", "red"),
    ("5H 6S", "higher", "lower"),
    ("5H 4S", "lower", "higher"),
    ("KH AS", "higher", "lower"),
    ("9H 10S", "higher", "lower"),
    ("5H 9S 6D", "between", "outside"),
    ("9H 5S 8D", "between", "outside"),
    ("5H 9S 10D", "outside", "between"),
    ("9H 5S 4D", "outside", "between"),
    ("5H 5S 6D", "outside", "between"),
    ("AH 5S KD", "between", "outside"),
    ("5H 9S 6D 5C", "clubs", "spades"),
    ("5H 9S 6D KD", "diamonds", "hearts"),
    ("5H 9S 6D KH", "hearts", "diamonds"),
    ("5H 9S 6D KS", "spades", "clubs"),
]


@pytest.mark.parametrize(("cards", "right", "wrong"), ANSWERS)
def test_a_right_answer_gives_the_stake_and_a_wrong_one_drinks_it(cards, right, wrong):
    stake = len(cards.split())
    table = asked(stake, cards)
    assert drunk(table, f"Ann guesses {right}") == {}
    assert (owing(table), hands(table)["Ann"]) == ({"Ann": stake}, cards)

    table = asked(stake, cards)
    assert drunk(table, f"Ann guesses {wrong}") == {"Ann": stake}
    assert (table.waiting_for, hands(table)["Ann"]) == (["Bo"], cards)


@pytest.mark.parametrize(("ties", "times"), [("lose", 1), ("double", 2)])
@pytest.mark.parametrize(
    ("cards", "guess"),
    [("5H 5S", "higher"), ("5H 5S", "lower")]
    + [(cards, guess) for cards in ("5H 9S 5D", "5H 9S 9D") for guess in ("between", "outside")],
)
def test_an_equal_rank_is_wrong_whatever_was_said(cards, guess, ties, times):
    stake = len(cards.split())
    assert drunk(asked(stake, cards, ties=ties), f"Ann guesses {guess}") == {"Ann": stake * times}


def test_double_ties_leave_an_ordinary_miss_alone():
    assert drunk(asked(2, "5H 6S", ties="double"), "Ann guesses lower") == {"Ann": 2}


@pytest.mark.parametrize(("cards", "right"), [("2H AS", "lower"), ("AH 5S KD", "outside")])
def test_a_low_ace_is_below_a_two(cards, right):
    stake = len(cards.split())
    assert owing(asked(stake, cards, ace="low").play(f"Ann guesses {right}")) == {"Ann": stake}


def with_three_to_give(**table):
    table = dealt("Ann Bo Cy", DRINKING, deck="5C 2C 3C 9S AD AH 6D", **table)
    return table.play(
        *(f"Host guesses {guess}" for guess in ["red"] * 3 + ["lower"] * 3), "Ann guesses between"
    )


def test_the_stake_is_split_freely_and_play_waits_for_it():
    table = with_three_to_give()
    assert table.refusal("Bo guesses outside") == "action_not_available"
    assert "question" not in table.state
    assert drunk(table, "Ann gives Bo 2 Cy 1") == {"Bo": 2, "Cy": 1}
    assert table.happened("drank")[-1] == {"seat": 2, "amount": 1, "given_by": 0}
    assert table.waiting_for == ["Bo"]


@pytest.mark.parametrize("gifts", ["Bo 2", "Bo 2 Cy 2", "Ann 3", "Bo 2 Ann 1", ""])
def test_gifts_must_add_up_and_go_to_others(gifts):
    assert with_three_to_give().refusal(f"Ann gives {gifts}") == "illegal_move"


def test_naming_a_seat_twice_does_not_get_round_max_drinks():
    table = with_three_to_give(settings={"max_drinks": 2})
    assert drunk(table, "Ann gives Bo 2 Cy 0 Bo 1") == {"Bo": 2}
    assert table.texts == ["Ann gives Bo 2 drinks (capped from 3)."]


# The piles


def test_the_piles_turn_good_bad_ugly_in_the_order_of_the_shuffle():
    table = at_the_piles("AS KS 6S AD")
    assert [pile["face_down"] for pile in table.state["piles"]] == [14, 13, 13]
    assert drunk(table, *["Host flips"] * 4) == {}
    assert table.state["piles"] == [
        {"pile": "good", "face_down": 12, "turned": ["AS", "AD"]},
        {"pile": "bad", "face_down": 12, "turned": ["KS"]},
        {"pile": "ugly", "face_down": 12, "turned": ["6S"]},
    ]
    assert [table.state[field] for field in ("phase", "next_pile", "last_flip")] == ["piles", "bad", "AD"]


def test_every_remaining_card_is_turned_before_the_bus():
    piles = until_a_deal(at_the_piles("")).state["piles"]
    assert [(len(pile["turned"]), pile["face_down"]) for pile in piles] == [(14, 0), (13, 0), (13, 0)]


def test_twelve_players_leave_four_cards_for_the_piles():
    table = until_a_deal(dealt(" ".join(f"P{n}" for n in range(12)), DRINKING)).play("Host deals")
    assert [pile["face_down"] for pile in table.state["piles"]] == [2, 1, 1]


@pytest.mark.parametrize(("sips", "anns"), [("per_player", 1), ("per_card", 2)])
def test_a_good_card_has_its_holders_give(sips, anns):
    assert owing(at_the_piles("7S", sips=sips).play("Host flips")) == {"Ann": anns, "Bo": 1}


@pytest.mark.parametrize(("sips", "anns"), [("per_player", 1), ("per_card", 2)])
def test_a_bad_card_has_its_holders_drink(sips, anns):
    table = at_the_piles("AS 7S", sips=sips)
    assert drunk(table, "Host flips", "Host flips") == {"Ann": anns, "Bo": 1}
    assert owing(table) == {}


def test_debts_are_settled_in_any_order_and_the_next_flip_waits_for_all():
    table = at_the_piles("7S").play("Host flips")
    assert table.waiting_for == ["Ann", "Bo"]
    assert table.refusal("Cy gives Ann 1") == "not_your_turn"
    assert table.play("Bo gives Ann 1").refusal("Host flips") == "action_not_available"
    assert list(table.play("Ann gives Cy 1").actions("Host")) == ["flip"]


def test_an_ugly_card_has_each_match_passed_and_a_card_just_received_stays():
    table = at_the_piles("AS KS 7S").play(*["Host flips"] * 3)
    assert owing(table) == {"Ann": ["7H", "7D"], "Bo": ["7C"]}
    table.play("Ann passes 7D to Bo")
    assert owing(table) == {"Ann": ["7H"], "Bo": ["7C"]}
    for line in ("Bo passes 7D to Cy", "Bo passes 8D to Cy", "Bo passes 7C to Bo"):
        assert table.refusal(line) == "illegal_move"
    table.play("Bo passes 7C to Ann", "Ann passes 7H to Cy")
    assert hands(table) == {"Ann": "2C 3C 7C", "Bo": "8D 4C 5C 7D", "Cy": "9H 10D JC QC 7H"}
    assert owing(table) == {}


def test_a_passed_card_counts_for_its_new_holder_and_can_move_again():
    table = at_the_piles("AS KS 9S AD 9D 9C").play(*["Host flips"] * 3, "Cy passes 9H to Ann")
    assert drunk(table, *["Host flips"] * 3) == {"Ann": 1}
    assert owing(table) == {"Ann": ["9H"]}


def test_a_player_with_no_cards_can_still_be_given_drinks_and_cards():
    table = at_the_piles("AS KS 7S AD KD 8S 2S KH 3S", players={"Ann": "7H 7D 8H 8D", "Bo": "2C 3C 4C 5C"})
    table.play(*["Host flips"] * 3, "Ann passes 7H to Bo", "Ann passes 7D to Bo")
    table.play(*["Host flips"] * 3, "Ann passes 8H to Bo", "Ann passes 8D to Bo")
    assert hands(table)["Ann"] == ""
    assert drunk(table, "Host flips", "Bo gives Ann 1") == {"Ann": 1}
    assert hands(table.play("Host flips", "Host flips", "Bo passes 3C to Ann"))["Ann"] == "3C"


# Who rides

FEW_RANKS = {"Ann": "2C 2D 3C 3D", "Bo": "4C 4D 5C 5D", "Cy": "6C 6D 7C 7D"}


def draws(table):
    return [
        {table.name(draw["seat"]): draw["cards"][0] for draw in draw_off["draws"]}
        for draw_off in table.state["bus"]["draw_offs"]
    ]


def test_the_player_with_the_most_cards_rides_a_bus_dealt_from_all_52():
    table = on_the_bus("2C")
    assert table.happened("bus_boarded") == [{"seat": 0, "cards_held": 5}]
    assert table.state["bus"] == {"rider": 0, "cards": ["2C"], "face_down": 5, "draw_offs": []}
    assert (table.state["phase"], table.state["cards_left"]) == ("bus", 46)
    assert table.refusal("Bo guesses higher") == "not_your_turn"


def test_those_tied_for_most_cards_draw_and_those_tied_for_highest_draw_again():
    table = before_the_bus("KC 2C KS", "KC AD", "9H", players=FEW_RANKS).play("Host deals")
    assert draws(table) == [{"Ann": "KC", "Bo": "2C", "Cy": "KS"}, {"Ann": "KC", "Cy": "AD"}]
    assert (table.waiting_for, table.state["bus"]["cards"]) == (["Cy"], ["9H"])
    assert [(shuffle["number"], len(shuffle["left_out"])) for shuffle in table.happened("shuffled")] == [
        *[(0, 0), (1, 12)],
        *[(2, 0), (3, 0), (4, 0)],
    ]


def test_a_low_ace_loses_the_draw():
    assert before_the_bus("AS 3H 2H", players=FEW_RANKS, ace="low").play("Host deals").waiting_for == ["Bo"]


# The bus


def test_five_right_guesses_each_against_the_card_before_end_the_round():
    table = on_the_bus("7C 10C 8C AC 2C 3C")
    assert drunk(table, *(f"Ann guesses {way}" for way in ("higher", "lower", "higher", "lower"))) == {}
    assert table.status == "playing"
    assert drunk(table, "Ann guesses higher") == {}
    assert table.ending == "bus_finished"


def test_a_miss_at_the_third_card_costs_three_and_replaces_three():
    table = on_the_bus("7C 8C 9C 2C QC KC 6D 5D 4D")
    assert drunk(table, *["Ann guesses higher"] * 3) == {"Ann": 3}
    assert (table.state["bus"]["cards"], table.state["bus"]["face_down"]) == (["7C"], 5)
    assert (table.state["cards_left"], table.state["discards"]) == (43, ["8C", "9C", "2C"])
    table.play(*["Ann guesses lower"] * 3, *["Ann guesses higher"] * 2)
    assert table.state["bus"]["cards"] == ["7C", "6D", "5D", "4D", "QC", "KC"]
    assert table.ending == "bus_finished"


@pytest.mark.parametrize("guess", ["higher", "lower"])
@pytest.mark.parametrize(("ties", "drinks"), [("lose", 2), ("double", 4)])
def test_an_equal_rank_is_a_miss_on_the_bus(guess, ties, drinks):
    table = on_the_bus("7C 8C 8D", ties=ties)
    assert drunk(table, "Ann guesses higher", f"Ann guesses {guess}") == {"Ann": drinks}
    assert table.state["cards_left"] == 44


@pytest.mark.parametrize(("ace", "drinks"), [("high", {}), ("low", {"Ann": 1})])
def test_the_ace_option_holds_on_the_bus(ace, drinks):
    assert drunk(on_the_bus("KC AC", ace=ace), "Ann guesses higher") == drinks


def with_a_stock_of(left):
    """Nothing is lower than the 2C that starts the bus, and 5S 9S 3S are then its next three cards."""
    rest = [card for card in PACK if card not in ("2C", "5S", "9S", "3S")]
    misses = 46 - left
    bus = ["2C", rest[0], "9S", "3S", *rest[1 : misses + 2], "5S"]
    table = on_the_bus(" ".join(bus)).play(*["Ann guesses lower"] * misses)
    assert table.state["cards_left"] == left
    return table


def test_a_miss_at_the_third_card_with_a_stock_of_two_costs_three_and_ends_the_round():
    table = with_a_stock_of(2)
    assert drunk(table, *["Ann guesses higher"] * 3) == {"Ann": 3}
    assert (table.ending, table.state["bus"]["cards"]) == ("stock_ran_out", ["2C", "5S", "9S", "3S"])


def test_a_stock_that_just_covers_a_miss_keeps_the_bus_going():
    table = with_a_stock_of(3).play(*["Ann guesses higher"] * 3)
    assert (table.status, table.state["cards_left"]) == ("playing", 0)
    assert drunk(table, "Ann guesses lower") == {"Ann": 1}
    assert table.ending == "stock_ran_out"


@pytest.mark.parametrize("length", [1, 10])
def test_the_bus_is_as_long_as_the_house_says(length):
    table = on_the_bus("2C 3C 4C 5C 6C 7C 8C 9C 10C JC QC", bus_length=length)
    assert (table.state["bus"]["face_down"], table.state["cards_left"]) == (length, 51 - length)
    assert table.play(*["Ann guesses higher"] * length).ending == "bus_finished"


# The dealer


def test_the_house_deals_and_any_player_may_do_it_for_the_house():
    table = until_a_deal(dealt("Ann Bo Cy", DRINKING))
    assert (table.dealer, table.waiting_for) == (None, [])
    assert table.play("Cy deals", "Bo flips").state["next_pile"] == "bad"


def test_a_named_dealer_holds_no_cards_and_can_be_given_nothing():
    table = Story("Ann Bo Cy", DRINKING).start("5H", dealer="Bo")
    assert list(hands(table)) == ["Cy", "Ann"]
    assert table.play("Cy guesses red").refusal("Cy gives Bo 1") == "illegal_move"
    assert until_a_deal(table).waiting_for == ["Bo"]
    assert table.refusal("Ann deals") == "not_your_turn"
    while table.table.playing:
        step(table)
    assert "Bo" not in table.drinks


def test_a_named_dealer_keeps_the_job_until_another_or_the_house_is_named():
    table = Story("Ann Bo Cy", DRINKING)
    starts = [{"dealer": "Bo"}, {}, {"dealer": "Cy"}, {}, {"house_deals": True}, {}]
    dealers = [table.start(**start).play("Host abandons").dealer for start in starts]
    assert dealers == ["Bo", "Bo", "Cy", "Cy", None, None]


# Leaving


def test_when_the_dealer_leaves_the_house_deals():
    table = until_a_deal(Story("Ann Bo Cy", DRINKING).start(dealer="Bo")).play("Bo leaves")
    assert (table.dealer, table.texts[-1]) == (None, "The house deals.")
    assert table.play("Ann deals").state["phase"] == "piles"
    assert table.play("Host abandons").start().dealer is None


def test_a_leavers_question_goes_to_the_next_player():
    table = dealt("Ann Bo Cy", DRINKING, deck="5C").play("Ann guesses red", "Bo leaves")
    assert (table.waiting_for, table.state["question"]["topic"]) == (["Cy"], "colour")


def test_a_leaver_takes_cards_and_debts_out_of_play_and_can_be_given_nothing():
    table = at_the_piles("7S").play("Host flips", "Ann leaves")
    assert (owing(table), list(hands(table))) == ({"Bo": 1}, ["Bo", "Cy"])
    assert table.state["discards"] == ["7H", "7D", "2C", "3C"]
    assert table.refusal("Bo gives Ann 1") == "illegal_move"


def test_a_leavers_cards_miss_the_piles_and_return_for_the_bus():
    table = Story("Ann Bo Cy", DRINKING).start("5C", "5C", "5C", "5C")
    until_a_deal(table.play("Ann guesses red", "Ann leaves")).play("Host deals")
    assert sum(pile["face_down"] for pile in table.state["piles"]) == 52 - 8 - 1
    until_a_deal(table).play("Host deals")
    assert (table.state["bus"]["cards"], table.state["cards_left"]) == (["5C"], 46)


def test_the_round_ends_when_fewer_than_two_players_remain_before_the_bus():
    table = at_the_piles("7S").play("Host flips", "Cy leaves")
    assert table.status == "playing"
    assert table.play("Bo leaves").ending == "not_enough_players"
    assert owing(table) == {}


def test_a_dealer_is_no_company_for_the_last_player():
    assert Story("Ann Bo Cy", DRINKING).start(dealer="Bo").play("Cy leaves").ending == "not_enough_players"


def test_the_rider_rides_on_alone_and_the_round_ends_if_the_rider_leaves():
    table = on_the_bus("7C").play("Bo leaves")
    assert table.waiting_for == ["Ann"]
    assert table.play("Ann leaves").ending == "rider_left"


# What a client shows


def test_the_state_is_enough_to_draw_the_questions():
    table = dealt("Ann Bo", DRINKING, deck="5C 9C 10D 2C")
    table.play("Ann guesses red", "Bo guesses red", "Ann guesses lower", "Bo guesses higher")
    assert table.state == {
        "phase": "questions",
        "hands": [{"seat": 0, "cards": ["5C", "10D"]}, {"seat": 1, "cards": ["9C", "2C"]}],
        "cards_left": 48,
        "debts": [],
        "piles": [],
        "discards": [],
        "question": {
            "seat": 0,
            "topic": "between_or_outside",
            "prompt": "Between 5♣ and 10♦, or outside?",
            "stake": 3,
        },
    }


def test_the_question_on_the_bus_names_the_last_card_and_the_price_of_a_miss():
    question = on_the_bus("7C 8C").play("Ann guesses higher").state["question"]
    assert question == {
        "seat": 0,
        "topic": "higher_or_lower",
        "prompt": "Higher or lower than 8♣?",
        "stake": 2,
    }


def test_the_questions_read_as_a_chat():
    table = dealt("Ann Bo", DRINKING, deck="5H 9C 5S 2C")
    table.play(
        "Ann guesses red", "Ann gives Bo 1", "Bo guesses red", "Ann guesses higher", "Bo guesses lower"
    )
    assert [event.text for event in table.log[3:]] == [
        "Round 1: The Good, the Bad and the Ugly. The house deals.",
        "52 cards are shuffled.",
        *("Ann says red: right.", "Ann gets 5♥.", "Ann has 1 drink to give.", "Ann gives Bo 1 drink."),
        *("Bo says red: wrong.", "Bo gets 9♣.", "Bo drinks 1."),
        *("Ann says higher: the same rank, so wrong.", "Ann gets 5♠.", "Ann drinks 2."),
        *("Bo says lower: right.", "Bo gets 2♣.", "Bo has 2 drinks to give."),
    ]


def test_the_piles_and_the_bus_read_as_a_chat():
    table = at_the_piles("AS KS 7S").play(*["Host flips"] * 3)
    assert table.texts == ["The ugly card is 7♠.", "Ann must pass 7♥ and 7♦.", "Bo must pass 7♣."]
    assert table.play("Bo passes 7C to Cy").texts == ["Bo passes 7♣ to Cy."]

    table = before_the_bus("KC 2C KS", "KC AD", "9H 2H", players=FEW_RANKS, bus_length=1).play("Host deals")
    assert table.texts[6:] == [
        *("52 cards are shuffled.", "Ann draws K♣.", "Bo draws 2♣.", "Cy draws K♠.", "Ann and Cy tie."),
        *("52 cards are shuffled.", "Ann draws K♣.", "Cy draws A♦.", "Cy is highest."),
        "Ann, Bo and Cy tied for the most cards. Cy drew highest, and rides the bus.",
        *("52 cards are shuffled.", "The bus starts at 9♥.", "It has 1 card face down."),
    ]
    assert table.play("Cy guesses higher").texts == [
        *("Cy says higher: wrong.", "The card is 2♥.", "Cy drinks 1."),
        *("The bus loses 1 card.", "It is refilled, and starts again at 9♥."),
    ]


def test_the_prompts_say_what_comes_next():
    assert until_a_deal(dealt("Ann Bo", DRINKING)).actions("Host")["deal"]["prompt"] == "Deal the piles"
    assert at_the_piles("AS").play("Host flips").actions("Host")["flip"]["prompt"] == "Turn the next bad card"
    assert before_the_bus(players=FEW_RANKS).actions("Host")["deal"]["prompt"] == "Deal the bus"
    table = on_the_bus("7C 8C").play("Ann guesses higher")
    assert table.actions("Ann")["guess"]["prompt"] == "Higher or lower than 8♣?"


def test_the_events_say_which_guesses_were_right_and_show_only_the_start_of_the_bus():
    table = on_the_bus("7C 8C 9C")
    assert [(moved["count"], moved["cards"]) for moved in table.happened("cards_moved")[-2:]] == [
        (1, ["7C"]),
        (5, []),
    ]
    table.play("Ann guesses higher", "Ann guesses lower")
    assert [guessed["right"] for guessed in table.happened("guessed")[-2:]] == [True, False]


def test_a_round_that_is_over_asks_for_nothing():
    assert "question" not in dealt("Ann Bo", DRINKING).play("Host abandons").state
    assert "next_pile" not in at_the_piles("").play("Host abandons").state
