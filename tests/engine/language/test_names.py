"""Names and typed input in any script."""

import pytest

from croupier_engine.table import changes
from croupier_engine.table.state import saving
from croupier_engine.table.state.callers import HOST
from croupier_engine.table.state.requests import NewSeat, SeatChanges
from tests.support.api import code, ok
from tests.support.engine.story import DRINKING, STUD, Story
from tests.support.engine.talk import renamed


def texts(reply):
    return [event["text"] for event in reply["events"]]


@pytest.mark.parametrize(
    ("name", "culprit"),
    [
        ("\u3164", "U+3164 HANGUL FILLER"),
        ("\u2800\u2800", "U+2800 BRAILLE PATTERN BLANK"),
        ("\u115f\u1160", "U+115F"),
        ("\uffa0 \u200b", "U+FFA0"),
        ("\ufe0f", "U+FE0F"),
        ("Ann\u2028Bo", "U+2028 LINE SEPARATOR"),
        ("Ann\u2029Bo", "U+2029"),
        ("Ann\u202eBo", "U+202E RIGHT-TO-LEFT OVERRIDE"),
        ("Ann\u2067", "U+2067"),
    ],
    ids=ascii,
)
def test_a_name_that_is_blank_or_unruly_is_refused_by_its_character(api, name, culprit):
    party = api.table()
    for refused in (
        api.post("/v1/join", {"code": party.code, "name": name}),
        party.send("Ann", "PATCH", "/seats/0", {"name": name}),
        party.send("Host", "PATCH", "", {"settings": {"unit": name}}),
    ):
        assert code(refused) == (422, "invalid_request")
        assert culprit in refused.json()["errors"][0]["detail"]


def test_joined_emoji_and_persian_names_pass(api):
    party = api.table("")
    names = ["👨\u200d👩\u200d👧", "🏳\ufe0f\u200d🌈", "علی\u200cرضا", "क्\u200dष", "한글", "Zoe\u0308"]
    assert [party.join(name)["table"]["seats"][-1]["name"] for name in names] == names


@pytest.mark.parametrize("name", ["\u3164", "Bo\u202e", "B\u2028o"], ids=ascii)
def test_a_name_that_was_stored_before_it_was_refused_still_plays(name):
    story = Story("Ann Bo")
    story.table = saving.load(saving.save(renamed(story.table, {1: name})))
    story.start("7H").change(changes.change_seat, HOST, 1, SeatChanges(sitting_out=True))
    assert story.view()["seats"][1]["name"] == name
    assert not {"\u202e", "\u2028"} & set("".join(event.text for event in story.log))


def test_a_right_to_left_name_is_isolated_in_texts_and_only_there(api):
    party = api.table("Ann שרה Zoë", DRINKING).start("2H")
    party.act("Ann", "guess", guess="red")
    assert texts(party.act("Ann", "say", text="שרה")) == ["Ann gives \u2068שרה\u2069 1 drink."]
    assert party.attempt("Zoë", "guess", guess="red").json()["text"] == "It is \u2068שרה\u2069's turn."
    assert "\u2068שרה\u2069 1 drink and Zoë 0" in ok(party.send(None, "GET", "/summary"))["text"]
    assert [seat["label"] for seat in party.view()["seats"]] == ["Ann", "שרה", "Zoë"]


def test_namesakes_get_labels_which_texts_and_say_use(api):
    party = api.table("Sam SAM Ｓａｍ", DRINKING).start("2H")
    assert [seat["label"] for seat in party.view()["seats"]] == ["Sam", "SAM (2)", "Ｓａｍ (3)"]
    party.act("Sam", "guess", guess="red")
    assert texts(party.act("Sam", "say", text="sam (2)")) == ["Sam gives SAM (2) 1 drink."]
    renaming = ok(party.send("Host", "PATCH", "/seats/1", {"name": "Bo"}))
    assert texts(renaming) == ["SAM (2) is now called Bo."]
    assert [seat["label"] for seat in renaming["table"]["seats"]] == ["Sam", "Bo", "Ｓａｍ (3)"]


def test_no_name_can_pass_for_another_seats_label():
    story = Story("Sam Sam")
    for name in ("sam (2)", "S\u200bam", "Sam\u3164", "Sam\ufe0f", "Sam\u034f"):
        story.change(changes.add_seat, HOST, NewSeat(name))
        assert story.table.seats[-1].label != name


def test_a_join_code_is_found_in_full_width_letters(api):
    party = api.table()
    wide = "".join(chr(ord(letter) + 0xFEE0) for letter in party.code.lower())
    assert ok(api.post("/v1/join", {"code": wide, "name": "Di"}))["table"]["id"] == party.id


@pytest.mark.parametrize("seven", ["٧", "۷", "७", "７"])
def test_a_guess_is_read_in_any_digits(api, seven):
    assert api.table().start().act("Bo", "guess", guess=seven)["events"][0]["guessed"]["guess"] == "7"


def test_a_card_is_read_with_the_emoji_that_a_phone_offers(api):
    party = api.table("Ann Bo", DRINKING)
    party.act("Host", "start", stack=[["K❤️", "７♣️"]])
    assert party.act("Ann", "guess", guess="black")["events"][1]["cards_moved"]["cards"] == ["KH"]


@pytest.mark.parametrize(("amount", "bet"), [("all in", 199), ("All-In", 199), ("٤", 4)])
def test_an_amount_may_be_all_in(api, amount, bet):
    party = api.table(game=STUD, betting="no_limit").start()
    assert party.act("Host", "bet", amount=amount)["events"][0]["wagered"]["amount"] == bet
