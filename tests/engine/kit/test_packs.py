"""A game's own pack: its shuffle, `stack`, faces with a text, and cards that last from round to round."""

import hmac
from collections import Counter
from itertools import pairwise

import pytest

from croupier_engine import JOKER, PACK, Refusal, register
from croupier_engine.cards.shuffle import Shuffler, commitment
from croupier_engine.table import changes
from croupier_engine.table.state.callers import HOST
from croupier_engine.table.state.requests import RematchRequest
from tests.support.engine.story import Story, seed
from tests.support.games import gadgets
from tests.support.games.answers import ANSWERS
from tests.support.games.partners import PARTNERS
from tests.support.games.runs import RUNS

pytestmark = pytest.mark.usefixtures("registry_restored")


def story(game, names="Ann Bo Cy", **more):
    register(game)
    return Story(names, game.id, **more)


def test_copies_of_a_card_are_mixed():
    decks = [Shuffler(seed(number), "").order(0, PACK * 6) for number in range(20)]
    assert all(Counter(deck) == Counter(PACK * 6) for deck in decks)
    # Each of 311 neighbours is the same card with a chance of 5 in 311.
    assert 70 < sum(first == second for deck in decks for first, second in pairwise(deck)) < 130


def test_a_single_pack_is_ordered_as_it_always_was_and_later_copies_by_their_number():
    def place(name):
        return hmac.digest(seed(1), f"3:{name}:cut".encode(), "sha256")

    shuffler, names = Shuffler(seed(1), "cut"), [*PACK, *(f"{card}#2" for card in PACK)]
    assert shuffler.order(3, PACK) == tuple(sorted(PACK, key=place))
    assert shuffler.order(3, PACK * 2) == tuple(name.removesuffix("#2") for name in sorted(names, key=place))


def test_a_shuffle_names_any_pack_but_the_usual_one():
    assert "pack" not in Story("Ann Bo").start().happened("shuffled")[0]
    (shuffled,) = story(RUNS).start().happened("shuffled")
    assert (Counter(shuffled["pack"]), shuffled["left_out"]) == (Counter([*PACK, *PACK, JOKER, JOKER]), [])


def test_a_reshuffle_does_not_give_away_the_hands_by_what_it_leaves_out():
    table = story(RUNS, "Ann Bo").start().play("Bo: one chip", "Bo: draw 6", "Ann: one chip")
    assert table.play("Ann: draw 6", "Bo: draw 6").happened("shuffled")[1]["left_out"] == []
    assert table.happened("shuffled")[1]["unnamed"] == 22


def test_nor_does_that_of_a_game_that_keeps_its_own_cards():
    def reshuffle(play, state, offer, move):
        return gadgets.replace(state, deck=play.shuffle(state.deck))

    table = story(gadgets.changed(apply=reshuffle)).start().play("Ann: hum")
    assert table.happened("shuffled")[1] == {"number": 1, "left_out": [], "unnamed": 6}


def test_a_stack_takes_copies_jokers_and_faces():
    assert story(RUNS).start("7h 7H joker 🃏 2C").hand("Bo") == "7H 7H JOKER JOKER 2C"
    assert story(ANSWERS).start("answer_7 Answer_0 answer_12").hand("Bo") == "answer_7 answer_0 answer_12"


@pytest.mark.parametrize(
    ("game", "stack", "advice"),
    [
        (RUNS, "7H 7H 7H", "The pack has it 2 times"),
        (PARTNERS, "AS 2S", "2S is not in this game's pack"),
        (PARTNERS, "AS AS", "AS is in one list twice"),
        (PARTNERS, "banana", "Write a card as its rank"),
        (ANSWERS, "answer_99", "answer_99 is not in this game's pack"),
    ],
)
def test_a_stack_that_the_pack_cannot_give_is_refused(game, stack, advice):
    with pytest.raises(Refusal, match=advice):
        story(game, "Ann Bo Cy Di").start(stack)


def test_a_view_has_the_text_of_each_face_that_its_caller_sees_and_no_other():
    table = story(ANSWERS).start("answer_0 answer_1 answer_4 answer_2")
    assert table.view()["faces"] == []
    assert [it["text"] for it in table.view("Bo")["faces"]] == ["A dog in a hat", "Soup", "<b>{0}</b>"]
    assert [it["label"] for it in table.actions("Bo")["play"]["buttons"]] == [
        "A dog in a hat",
        "Soup",
        "<b>{0}</b>",
    ]
    table.play("Bo: play answer_4", "Cy: ca va?")
    assert table.texts[-2:] == ["Bo plays “<b>{0}</b>”.", "Cy plays “Ça va?”."]
    assert [it["card"] for it in table.view()["faces"]] == ["answer_2", "answer_4"]


@pytest.mark.parametrize("text", ["a dog in a hat", "play “A dog in a hat”", "play answer_0", "/play =1"])
def test_a_face_is_typed_by_its_text_or_its_name(text):
    table = story(ANSWERS).start("answer_0").play(f"Bo: {text}")
    assert table.table.round.state.cards(("chosen", 1)) == ("answer_0",)


@pytest.mark.parametrize("text", ["ça va", "Ca va?"])
def test_its_closing_punctuation_may_be_left_off(text):
    assert story(ANSWERS).start("answer_2").play(f"Bo: {text}").table.round.state.cards(("chosen", 1)) == (
        "answer_2",
    )


def test_kept_cards_lie_where_the_last_round_left_them():
    table = story(ANSWERS).press()
    kept = table.table.round.state.hand(0)
    assert table.start().hand("Ann").split() == list(kept)
    assert (table.happened("round_started")[1]["cards_kept"], len(table.happened("shuffled"))) == (True, 1)


def test_a_leavers_kept_cards_go_under_the_deck():
    table = story(ANSWERS, "Ann Bo Cy Di", cards=40).press()
    kept = table.table.round.state.hand(0)
    assert table.play("Ann leaves").start().table.round.state.cards("deck")[-3:] == kept


@pytest.mark.parametrize("settings", [{}, {"reveal_seed": True}])
def test_a_seed_is_withheld_while_its_cards_can_be_dealt_and_is_published_when_the_match_ends(settings):
    table = story(ANSWERS, settings=settings, cards=40).press()
    assert "seed" not in table.happened("round_ended")[0] | table.view()["shuffle"]
    assert "seed" in table.press().happened("round_ended")[1], "that round shuffled nothing"
    while not table.happened("match_ended"):
        assert not table.happened("seed_revealed")
        table.press()
    revealed = table.happened("seed_revealed")[0]
    assert revealed["round"] == 1
    assert commitment(bytes.fromhex(revealed["seed"])) == table.happened("round_started")[0]["commitment"]


@pytest.mark.parametrize(
    "then",
    [
        lambda table: table.patch(game="kings_cup").start(),
        lambda table: table.patch(rules={"answers": {"cards": 21}}).start(),
        lambda table: table.change(changes.rematch, HOST, RematchRequest(points=True)).start(),
        lambda table: table.start("answer_3"),
    ],
    ids=["another game", "another pack", "a rematch", "a stack"],
)
def test_or_when_the_next_round_starts_from_a_fresh_pack(then):
    table = then(story(ANSWERS).press())
    assert [it["round"] for it in table.happened("seed_revealed")] == [1]
    assert "cards_kept" not in table.happened("round_started")[1]


def test_it_is_never_published_if_a_round_that_hides_its_own_has_dealt_from_it():
    table = story(ANSWERS).press().patch(settings={"reveal_seed": False}).press()
    assert not table.patch(game="kings_cup").start().happened("seed_revealed")


def test_a_game_that_keeps_its_cards_must_declare_them():
    with pytest.raises(ValueError, match="only cards of its `pack`"):
        story(gadgets.changed(keeps_cards=True, start=lambda play, chips: play.shuffle(PACK * 2))).start()
