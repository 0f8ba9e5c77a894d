"""One step moves cards and tells of it, and says no more than the places allow."""

import dataclasses

import pytest

from croupier_engine import Place, hand_of, register
from tests.support.engine.story import Story
from tests.support.games.partners import PARTNERS, State

pytestmark = pytest.mark.usefixtures("registry_restored")

PLACES = {"open": Place("Open"), "shut": Place("Shut", "nobody"), "own": Place("Own", "owner")}


def after(step):
    """Bo holds A♠ K♠, Cy holds 9♣ 10♣, J♦ is open and Q♦ is shut. Gives the table and the step's events."""

    def start(play, chips):
        state = (
            State(tuple(chips))
            .deal(play, [1, 2], 2)
            .move(play, "deck", "open", 1)
            .move(play, "deck", "shut", 1)
        )
        said[:] = [len(play.events)]
        return step(play, state)

    said = []
    register(dataclasses.replace(PARTNERS, start=start, places=PLACES, offers=lambda rules, state: []))
    table = Story("Ann Bo Cy Di", PARTNERS.id).start("AS KS 9C 10C JD QD")
    return table, [
        (it.text, list(it.detail.cards), it.level)
        for it in table.events[said[0] :]
        if hasattr(it.detail, "cards")
    ]


@pytest.mark.parametrize(
    ("origin", "target", "cards", "told"),
    [
        (hand_of(1), "open", ["AS"], ("Bo plays A♠.", ["AS"], "normal")),
        (hand_of(1), "discards", ["AS"], ("Bo discards A♠.", ["AS"], "normal")),
        (hand_of(1), "shut", None, ("Bo puts down 2 cards.", [], "minor")),
        (hand_of(1), hand_of(2), ["AS"], ("Cy gets 1 card.", [], "minor")),
        ("open", hand_of(2), None, ("Cy gets J♦.", ["JD"], "normal")),
        ("shut", "open", 5, ("Open: Q♦.", ["QD"], "normal")),
        ("open", "deck", None, ("1 card goes back into the deck.", ["JD"], "minor")),
    ],
)
def test_an_event_names_cards_only_if_everyone_sees_one_of_the_places(origin, target, cards, told):
    assert after(lambda play, state: state.move(play, origin, target, cards))[1] == [told]


def test_hidden_cards_can_be_shown_on_their_way_or_where_they_lie():
    table, told = after(lambda play, state: state.move(play, hand_of(1), hand_of(2), ["AS"], show=True))
    assert (told[0], table.hand("Cy")) == (("Turned up: A♠.", ["AS"], "normal"), "9C 10C AS")


def test_a_place_named_with_no_seat_is_every_seats():
    table, told = after(lambda play, state: state.move(play, "hand", "shut"))
    assert (len(told), table.hand("Bo"), table.hand("Cy")) == (2, "", "")


def test_a_seat_sees_all_of_its_own_places_and_everyone_sees_the_counts():
    table, _ = after(lambda play, state: state.move(play, hand_of(1), ("own", 1), ["AS"]))
    assert table.hand("Bo") == "AS KS"
    assert table.state["places"] == [
        {"place": "deck", "cards": [], "face_down": 18},
        {"place": "hand", "cards": [], "face_down": 1, "seat": 1},
        {"place": "hand", "cards": [], "face_down": 2, "seat": 2},
        {"place": "open", "cards": ["JD"], "face_down": 0},
        {"place": "shut", "cards": [], "face_down": 1},
        {"place": "own", "cards": [], "face_down": 1, "seat": 1},
    ]


def test_another_place_than_the_deck_can_be_shuffled():
    table, _ = after(lambda play, state: state.reshuffle(play, "open", "hand", into="shut"))
    assert sorted(table.table.round.state.cards("shut")) == ["10C", "9C", "AS", "JD", "KS", "QD"]
    assert table.happened("shuffled")[1]["unnamed"] == 18


@pytest.mark.parametrize(
    ("origin", "target", "advice"),
    [
        (hand_of(2), "open", "Not all of those cards"),
        (hand_of(1), "own", "has its own"),
        (hand_of(1), "attic", "not declared"),
    ],
)
def test_an_authors_slip_gets_advice(origin, target, advice):
    with pytest.raises((ValueError, LookupError), match=advice):
        after(lambda play, state: state.move(play, origin, target, ["AS"]))
