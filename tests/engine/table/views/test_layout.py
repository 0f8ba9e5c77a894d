"""What holds of the layout of any game."""

import dataclasses
from collections import Counter
from random import Random
from typing import Annotated

import pytest

from croupier_conformance.swapping import with_hidden_cards_swapped
from croupier_engine import GAMES, PACK, Lying, Shape, hand_of, register, replace, value_of
from croupier_engine.table import changes
from croupier_engine.table.state.callers import HOST
from croupier_engine.table.state.requests import NewSeat, SeatChanges
from tests.support.engine.layouts import area, said
from tests.support.engine.story import STUD, Story
from tests.support.games.high_card import HIGH_CARD

pytestmark = pytest.mark.usefixtures("registry_restored")

FOUR = "Ann Bo Cy Di"


def steps(game, most=90):
    """A round, after each of its moves."""
    story, rng = Story(FOUR, game).start(), Random(game)
    for _ in range(most):
        yield story
        if not story.table.playing:
            return
        if not story.waiting_for and story.due:
            story.wait(story.due - story.now)
            continue
        name = (story.waiting_for or ["Ann"])[0]
        actions = [
            it for it in story.view(name)["actions"] if not it.get("optional") and it["action"] != "fold"
        ]
        story.play(f"{name}: {rng.choice(actions[0]['buttons'])['text']}")


@pytest.mark.parametrize("game", GAMES)
def test_every_card_lies_in_one_area_and_a_seat_sees_its_own(game):
    for story in steps(game):
        public, own = story.layout(), story.layout("Bo")
        assert story.layout("Host") == public
        for layout in (public, own):
            assert sum(len(it["cards"]) + it["face_down"] for it in layout["areas"]) == 52
            for it in layout["areas"]:
                assert (len(it["order"]) - it["face_down"], it["order"].count("D")) == (
                    len(it["cards"]),
                    it["face_down"],
                )
                assert it["label"]
        seen = [Counter(card for it in layout["areas"] for card in it["cards"]) for layout in (public, own)]
        assert seen[1] == seen[0] + Counter(story.view("Bo")["you"]["cards"])
        assert [it["label"] for it in public["seats"] if "turn" in it["marks"]] == sorted(story.waiting_for)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("name", [None, "Bo"])
def test_it_is_the_same_wherever_the_hidden_cards_are(game, name):
    rng, other, compared = Random(1), Story(FOUR, game), 0
    for story in steps(game, most=20):
        other.table = with_hidden_cards_swapped(rng, story.table, story.caller(name).seat)
        # Some public facts depend on those cards, such as the points in a seat's tricks.
        if other.view(name)["state"] == story.view(name)["state"]:
            assert other.layout(name) == story.layout(name)
            compared += 1
    assert compared >= 5


def test_a_seat_whose_cards_are_withheld_sees_backs_and_no_name_of_a_hand():
    story = Story(FOUR, STUD).start()
    assert area(story.layout("Bo"), "hand", 1)["order"] == "PPU"
    story.table = replace(story.table, round=replace(story.table.round, withheld=(1,)))
    assert story.layout("Bo")["areas"] == story.layout()["areas"]
    assert said(story.layout("Bo")["seats"][1]) == []


def test_before_a_round_and_after_a_change_of_game_there_are_only_seats():
    story = Story("Ann Bo*", settings={"language": "de"})
    assert story.layout("Ann") == {
        "title": "Fuck the Dealer",
        "status": "Warten auf den Start.",
        "areas": [],
        "seats": [
            {"seat": 0, "label": "Ann", "score": "0 Schlucke", "marks": ["you"], "notes": []},
            {"seat": 1, "label": "Bo", "score": "0 Schlucke", "marks": [], "notes": []},
        ],
        "notes": [],
        "on_timer": False,
    }
    assert area(story.press().layout(), "row")["label"] == "Die Reihe"
    assert story.patch(game="kings_cup").layout()["areas"] == []


def test_a_seat_that_has_no_part_in_the_round_says_why():
    story = Story("Ann Bo Cy Di Eve Flo", STUD, chips=[50, 50, 50, 50, 0, 50])
    story.change(changes.change_seat, HOST, 5, SeatChanges(sitting_out=True)).start().play("Di leaves")
    seats = story.change(changes.add_seat, HOST, NewSeat("Gus")).layout()["seats"]
    assert {it["label"]: said(it) for it in seats if "out" in it["marks"]} == {
        "Di": ["Left"],
        "Eve": ["No chips"],
        "Flo": ["Sitting out"],
        "Gus": ["Not dealt in"],
    }


def strangers(**parts):
    register(dataclasses.replace(HIGH_CARD, **parts))
    return Story("Ann Bo", HIGH_CARD.id).start()


def test_a_game_that_gives_only_its_whereabouts_looks_like_a_card_table():
    def whereabouts(state, dealer):
        yield Lying("deck", PACK[:10], "nobody")
        yield Lying("old_tricks", PACK[10:30])
        yield Lying("market", PACK[30:33])
        yield Lying("market", PACK[33:34], "nobody")
        yield Lying("discards", [])
        yield Lying(hand_of(0), PACK[34:43], 0)
        yield Lying(hand_of(1), PACK[43:], 1)
        yield Lying(None, PACK[:1])

    layout = strangers(whereabouts=whereabouts, describe=lambda rules, view: ["Spades are trumps."]).layout(
        "Bo"
    )
    assert [
        (it["label"], it.get("seat"), it["style"], it["order"], it["marks"]) for it in layout["areas"]
    ] == [
        ("Deck", None, "pile", "D" * 10, []),
        ("In hand", 0, "fan", "D" * 9, ["private"]),
        ("In hand", 1, "fan", "P" * 9, ["private"]),
        ("Old tricks", None, "pile", "U" * 20, []),
        ("Market", None, "row", "UUUD", []),
        ("Discards", None, "pile", "", ["minor"]),
    ]
    assert said(layout) == ["Spades are trumps."]


def test_where_a_back_lies_in_a_sorted_hand_is_not_told():
    def whereabouts(state, dealer):
        return [Lying(hand_of(0), [card], "everyone" if card == "9H" else 0) for card in ("2H", "9H", "KH")]

    story = strangers(whereabouts=whereabouts)
    assert [area(story.layout(name), "hand", 0)["order"] for name in ("Bo", "Ann")] == ["DDU", "PPU"]


def test_sorting_keeps_each_card_private_or_public_and_moving_makes_no_card():
    def layout(rules, view, builder):
        builder.sort(hand_of(0), value_of)
        builder.move("deck", "stock", 99)

    lying = [Lying(hand_of(0), ["KH"], 0), Lying(hand_of(0), ["2H"]), Lying("deck", ["3H"], "nobody")]
    shown = strangers(whereabouts=lambda *_: lying, layout=layout).layout("Ann")
    assert (area(shown, "hand", 0)["cards"], area(shown, "hand", 0)["order"]) == (["2H", "KH"], "UP")
    assert area(shown, "stock")["order"] == "D"


class Player(Shape, frozen=True):
    """A player."""

    seat: Annotated[int, "Who."]
    cards: Annotated[int, "How many."]
    melds: Annotated[list[str], "What lies in front of them."]
    done: Annotated[bool, "Whether they are out."]


class Telling(Shape, frozen=True):
    """A view that has the cards."""

    players: Annotated[list[Player], "Everyone."]
    top_card: Annotated[str, "The last one played."]
    cards_left: Annotated[int, "The deck."]


def test_a_game_that_says_nothing_of_its_cards_is_laid_out_from_its_view():
    view = Telling([Player(0, 18, ["2H", "2S"], False), Player(1, 2, [], False)], "QH", 29)
    story = strangers(view_type=Telling, view=lambda *_: view, private_cards=lambda *_: ("AS", "AD"))
    assert [
        (it["place"], it.get("seat"), it["cards"], it["face_down"]) for it in story.layout("Bo")["areas"]
    ] == [
        ("deck", None, [], 29),
        ("hand", 0, [], 18),
        ("hand", 1, ["AS", "AD"], 0),
        ("melds", 0, ["2H", "2S"], 0),
        ("top_card", None, ["QH"], 0),
    ]


def test_such_a_game_does_not_give_away_who_holds_a_secret_card():
    layouts = []
    for spy in (0, 1):
        layouts.append(
            strangers(private_cards=lambda state, dealer, seat, spy=spy: ("AS",) * (seat == spy)).layout()
        )
        del GAMES[HIGH_CARD.id]
    assert layouts[0] == layouts[1]
    assert area(layouts[0], "hand", 0)["marks"] == ["private", "uncounted"]
