"""What each built-in game says on its table, and in its help."""

import pytest

from croupier_engine import GAMES
from croupier_engine.table.views.help import help_for
from tests.support.engine.layouts import area, said
from tests.support.engine.story import DEALER, DRINKING, STUD, Story

HOLDEM, KINGS = "texas_holdem", "kings_cup"


def marked(found):
    return {it["card"]: it["mark"] for it in found["card_marks"]}


def help_of(game, **table):
    return " ".join(help_for(Story("", game, **table).table).lines)


def called_down(story):
    while story.table.playing:
        name = (story.waiting_for or ["Ann"])[0]
        story.play(
            f"{name}: {next(it for it in ('call', 'check', 'deal', 'flip') if it in story.actions(name))}"
        )
    return story


@pytest.mark.parametrize("game", GAMES)
def test_help_is_in_the_tables_language(game):
    assert len({help_of(game, settings={"language": it}) for it in ("en", "es", "de", "fr", "pt")}) == 5


@pytest.mark.parametrize(
    ("game", "rules", "words"),
    [
        (DEALER, {}, "Aces are low. Cards count A\xa01, J\xa011, Q\xa012 and K\xa013."),
        (DEALER, {"ace": "high"}, "Aces are high. Cards count J\xa011, Q\xa012, K\xa013 and A\xa014."),
        (DRINKING, {"ace": "low", "ties": "double"}, "Aces are low. Ties lose double."),
        (STUD, {}, "An ace is high"),
        (HOLDEM, {"big_blind": 8}, "The blinds are 1 and 8."),
        ("president", {"twos_high": False}, "Aces are highest, and twos lowest."),
        ("cheat", {"ranks": "adjacent"}, "An ace is next to a king and a two."),
        ("hearts", {"match_points": 50}, "anyone has 50 points"),
        (KINGS, {"cards": [{"rank": "J", "text": "Sing"}]}, "J: Sing Q: Ask each other"),
    ],
)
def test_help_follows_the_house_rules_before_any_round(game, rules, words):
    assert words in help_of(game, **rules)


def test_fuck_the_dealer_has_its_row_by_rank_and_rules_out_what_the_hint_does():
    story = Story("Ann Bo").start("3H 9D").play("Bo guesses 3", "Ann deals", "Bo guesses 4")
    layout = story.layout("Ann")
    row = area(layout, "row")
    assert (row["cards"][:5], marked(row)) == (["AS", "2S", "3S", "3H", "4S"], {"3H": "active"})
    assert [it["label"] for it in row["slots"] if it.get("mark") == "ruled_out"] == ["A", "2", "3", "4"]
    assert area(layout, "hand", 0)["cards"] == ["9D"]
    assert said(layout)[0] == "Higher than 4"
    assert said(layout)[1].startswith("Aces are low.")


def at_the_piles(*decks):
    story = Story("Ann Bo", DRINKING).start("2H 3H 4H 5H 6H 7H 8H 9H", *decks)
    while story.state["phase"] == "questions":
        name = (story.waiting_for or ["Ann"])[0]
        story.play(f"{name}: {story.view(name)['actions'][0]['buttons'][0]['text']}")
    return story


def test_the_frame_is_on_the_pile_that_is_being_settled():
    story = at_the_piles("2S").play("Host flips")
    layout = story.layout()
    assert [area(layout, f"{it}_pile")["marks"] for it in ("good", "bad")] == [
        ["green", "active"],
        ["red", "next"],
    ]
    assert area(layout, "good_pile")["order"] == "U" + "D" * 14
    assert [said(it) for it in layout["seats"] if said(it)] == [["Gives 1"]]


def test_a_tie_for_the_bus_is_explained():
    story = at_the_piles("AS AD KS AC AH KD QS QD KC QC QH KH", "4C KD")
    while not story.state.get("bus"):
        name = (story.waiting_for or ["Ann"])[0]
        story.play(f"{name}: {story.view(name)['actions'][0]['buttons'][0]['text']}")
    assert "Ann and Bo tied for the most cards. Bo drew highest, with a king." in said(story.layout())
    assert "Ann and Bo tied for the most cards. Bo drew highest, and rides the bus." in story.texts


def test_kings_cup_names_who_turned_the_card_and_what_is_to_come():
    story = Story("Ann Bo Cy", KINGS).start("KH 2H")
    assert said(story.play("Bo flips").layout()) == [
        "Bo turns K♥, and pours into the cup.",
        "3 more kings until the cup is drunk.",
    ]
    assert area(story.layout(), "cup")["drinks"] == 1
    assert said(story.play("Cy flips").layout())[0] == "Cy turns 2♥, and picks someone to drink."


@pytest.mark.parametrize("rank", ["A", "2", "3", "4", "5", "6", "8", "9", "10", "J", "Q", "K"])
def test_no_turned_card_says_whoever(rank):
    story = Story("Ann Bo Cy", KINGS).start(f"{rank}H").play("Bo flips")
    assert "hoever" not in " ".join([*story.texts, *said(story.layout())])


def test_a_race_is_an_alarm():
    layout = Story("Ann Bo Cy", KINGS).start("4H").play("Bo flips", "Cy: tap").layout()
    assert (layout["status"], layout["notes"][0]["level"], said(layout["seats"][2])) == (
        "Race!",
        "alarm",
        ["✓ 1"],
    )


def test_the_server_draws_lots_for_a_challenge_and_a_person_judges_it():
    assert "Lots are drawn for Bo's challenge" in " ".join(Story("Ann Bo* Cy", KINGS).start("9H").texts)
    late = Story("Ann Bo Cy", KINGS, settings={"turn_seconds": 5}).start("9H").play("Bo flips").wait(5000)
    assert [it.text[:36] for it in late.events if it.level == "key"][:2] == [
        "Bo is out of time, so the house move",
        "Lots are drawn for Bo's challenge, a",
    ]
    assert (
        "Cy loses the challenge."
        in Story("Ann Bo Cy", KINGS).start("9H").play("Bo flips", "Bo gives Cy 1").texts
    )


def test_each_pot_names_who_can_win_it_and_each_winning_hand_is_named():
    story = Story("Ann Bo Cy Di Eve", HOLDEM, chips=[10, 20, 50, 50, 50])
    story.start("KH 2C 3C 4C AH KD 7D 8D 9S AD 5S JH 6H QC 2D")
    story.play("Di raises to 30", "Eve calls", "Ann calls", "Bo calls", "Cy calls")
    pots = [(it["label"], it["note"]) for it in story.layout()["areas"] if it["place"].endswith("pot")]
    assert pots == [
        ("Pot", "120 chips"),
        ("Main pot", "50 for everyone still in"),
        ("Side pot 1", "40 for all but Ann"),
        ("Side pot 2", "30 for Cy, Di or Eve"),
    ]
    layout = called_down(story).layout()
    assert said(layout) == [
        "Ann wins with a pair of aces.",
        "Bo wins with a pair of kings.",
        "Cy wins with a pair of twos.",
    ]
    assert area(layout, "main_pot")["note"] == "50 to Ann"
    assert said(layout["seats"][0]) == ["Takes 50", "A pair of aces"]


def test_stud_marks_wild_cards_and_says_what_the_bad_took_after_all_in():
    story = Story("Ann Bo Cy", STUD, chips=[50, 1, 50]).start("7C 9C 4C 7D 2D 3D 9H 5S 6S KH QH JH")
    while "bad_rank" not in story.state:
        name = story.waiting_for[0]
        story.play(f"{name}: {next(it for it in ('check', 'deal', 'flip') if it in story.actions(name))}")
    assert said(story.layout()["seats"][1]) == ["All in", "Discarded 9♥"]
    assert marked(area(story.layout("Bo"), "hand", 1))["7D"] == "wild"
    assert "7D" not in marked(area(story.layout(), "hand", 1))
    assert marked(area(story.layout(), "table_cards")) == {}


def test_president_marks_the_set_to_beat():
    story = (
        Story("Cy Ann Bo", "president")
        .start()
        .holding(Ann="5H 5S 9C", Bo="7H 7S", Cy="3C 4C")
        .play("Ann: 5h 5s")
    )
    assert marked(area(story.layout(), "pile")) == {"5H": "active", "5S": "active"}
    assert said(story.layout())[0] == "Beat Ann's 5♥ 5♠."


def test_hearts_names_who_played_each_card_and_keeps_the_last_trick_in_view():
    story = Story("Ann Bo Cy Di", "hearts", pass_cards=False).start()
    order = []
    for _ in range(5):
        order.append(name := story.waiting_for[0])
        if len(order) == 5:
            assert [it["label"] for it in area(story.layout(), "last_trick")["slots"]] == order[:4]
        story.play(f"{name}: {story.choices(name).split()[0]}")
    layout = story.layout()
    first, second, *_ = area(layout, "trick")["slots"]
    assert (first, second) == (
        {"size": 1, "label": order[4]},
        {"size": 0, "label": story.waiting_for[0], "mark": "active"},
    )
    assert area(layout, "last_trick")["cards"] == story.state["last_trick"]
    assert area(layout, "last_trick")["note"] == f"to {order[4]}"


def test_cheat_has_the_claim_and_then_marks_its_winner():
    story = Story("Cy Ann Bo", "cheat").start().holding(Ann="AH", Bo="7H", Cy="3C").play("Ann: play ah")
    layout = story.layout()
    assert (said(layout)[0], layout["on_timer"], layout["status"]) == (
        "Ann claims an ace.",
        True,
        "Waiting for the clock.",
    )
    assert [it["label"] for it in story.wait(4000).layout()["seats"] if "won" in it["marks"]] == ["Ann"]


@pytest.mark.parametrize("game", GAMES)
def test_an_abandoned_round_tells_nobody_what_to_do(game):
    story = Story("Ann Bo Cy Di", game).start("9H")
    name = (story.waiting_for or ["Ann"])[0]
    layout = story.play(
        f"{name}: {story.view(name)['actions'][0]['buttons'][0]['text']}", "Host abandons"
    ).layout()
    assert [said(it) for it in (layout, *layout["seats"])] == [[]] * 5


def test_a_race_that_is_settled_is_no_longer_called():
    story = Story("Ann Bo", KINGS).start("4H").play("Bo flips", "Ann: tap", "Bo: tap")
    assert said(story.layout()) == ["4 more kings until the cup is drunk."]


def test_a_hand_of_stud_lies_in_the_order_dealt():
    story = Story("Ann Bo Cy", STUD, table_cards=False).start()
    while story.state["cards_dealt"] < 7:
        name = story.waiting_for[0]
        story.play(f"{name}: {next(it for it in ('check', 'deal') if it in story.actions(name))}")
    assert [area(story.layout(name), "hand", 1)["order"] for name in ("Ann", "Bo")] == ["DDUUUUD", "PPUUUUP"]
