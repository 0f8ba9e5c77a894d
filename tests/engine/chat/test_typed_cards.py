"""Several cards in one message, and buttons for them."""

from typing import Annotated

import pytest

from croupier_engine import PACK, Action, Cards, Guess, Input, LocalTable, Move, PlayCards, Refusal
from croupier_engine.chat.buttons import buttons
from croupier_engine.inputs import check_input
from tests.support.engine.story import Story
from tests.support.engine.talk import heard
from tests.support.games import gadgets
from tests.support.games.runs import Run

HAND = "2C 7D 7H 7S 10C 10H QS KC KD AC AS"


def holding(game, language="en", hand=HAND, **rules):
    story = Story("Ann Bo Cy Di", game, settings={"language": language}, **rules).start()
    return story.holding(Bo=hand, Cy="3C", Di="4C", Ann="5C")


@pytest.mark.parametrize(
    ("language", "cards", "texts"),
    [
        (
            "en",
            "7H 7S",
            "7h 7s|7H, 7S|7♥ 7♠|7♥️7♠️|7❤️ 7♠|♥7 ♠7|7h7s|play 7h and 7s|/play 7h+7s|I play 7 hearts 7 spades!",
        ),
        (
            "en",
            "7D 7H",
            "two sevens|2 sevens|two 7s|2 7s|two 7's|"
            "play a pair of sevens|77|7 7|Two Sevens 🔥|lead seven seven",
        ),
        ("en", "7D 7H 7S", "sevens|three sevens|play the sevens|777"),
        ("en", "QS", "Q♠|qs|QS|🂭|queen of spades|the queen|play a queen|play q|one queen"),
        ("en", "10C 10H", "tens|10c 10h|play TC TH|two 10s|both tens"),
        ("en", "AC AS", "A♣ A♠|ac as|aces|play AA|AA|two aces|play A A"),
        ("en", "AS", "AS|play as|A♠|ace of spades"),
        ("en", "7D", "7|seven|a seven|play 7"),
        ("es", "7D 7H", "dos sietes|juego un par de sietes|pareja de sietes|tiro 2 sietes|two sevens"),
        ("es", "QS", "Q♠|reina de picas|juego la reina"),
        ("es", "AC AS", "dos ases|AC AS|juego ac as"),
        (
            "de",
            "7D 7H",
            "zwei Siebenen|zwei Sieben|ich lege zwei siebenen|ein Paar Siebenen|Karo Sieben und Herz Sieben",
        ),
        ("de", "QS", "Pik Dame|Pikdame|D♠|spiele die Dame"),
        ("fr", "7D 7H", "deux sept|je joue deux 7|une paire de sept|sept de carreau et sept de cœur"),
        ("fr", "AC AS", "deux as|je pose deux as"),
        ("fr", "QS", "dame de pique|D♠|la dame"),
        ("pt", "7D 7H", "dois setes|jogo um par de setes|dupla de setes"),
        ("pt", "QS", "dama de espadas|jogo a dama"),
    ],
)
def test_cards_are_read_as_people_type_them(language, cards, texts):
    table = holding("president", language)
    assert {text: heard(table, "Bo", text) for text in texts.split("|")} == dict.fromkeys(
        texts.split("|"), f"play {cards}"
    )


@pytest.mark.parametrize(
    "text", ["ah", "as", "k", "a", "9", "nines", "7h?", "7h is my bedtime", "7 10", "kk", "play nice"]
)
def test_chatter_stays_chatter(text):
    assert heard(holding("president"), "Bo", text) == "not_a_move"


@pytest.mark.parametrize(
    "text", ["9h", "two queens", "four sevens", "play nines", "7h 7h", "7h qs", "play", "play 7x"]
)
def test_a_wrong_set_is_told_what_is_allowed_with_no_card_of_the_hand_and_changes_nothing(text):
    table = holding("president")
    before = table.table
    with pytest.raises(Refusal) as refused:
        table.play(f"Bo: {text}")
    refusal = refused.value
    assert (refusal.code, list(refusal.errors), table.table) == ("illegal_move", ["cards"], before)
    assert refusal.text == "Lead one to four of your cards, all of one rank."
    assert (
        refusal.detail == f"Send at least 1 and at most `max` of the `choices` in this seat's own view,"
        f" all of one rank. {refusal.text}"
    )


def test_the_games_own_rule_is_in_the_refusal():
    table = Story("Ann Bo Cy Di", "hearts", pass_cards=False).start("2C")
    with pytest.raises(Refusal) as refused:
        table.play("Bo: 3s 4s")
    assert refused.value.text == "The two of clubs leads."


def test_a_rank_is_not_enough_where_the_suit_matters():
    table = holding("hearts")
    assert heard(table, "Bo", "pass 2c qs kc") == "pass_cards 2C QS KC"
    assert heard(table, "Bo", "pass two kings and the queen of spades") == "pass_cards QS KC KD"
    assert heard(table, "Bo", "pass 2 10 king of clubs") == "pass_cards 2C 10C KC"
    assert heard(table, "Bo", "pass 2 q k") == "ambiguous_move"


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("7h 7s as kings", "7H 7S K"),
        ("play 7H AS K", "7H AS K"),
        ("two sevens as aces", "7D 7H A"),
        ("7h as", "7H AS"),
    ],
)
def test_cards_and_a_claimed_rank_are_told_apart(text, meant):
    assert heard(holding("cheat", ranks="adjacent"), "Bo", text) == f"play {meant}"


def test_cards_out_of_turn_are_refused_and_a_bare_rank_is_chatter():
    table = holding("president")
    assert [heard(table, "Cy", text) for text in ("play 3c", "3c", "queen of spades", "3")] == [
        *["not_your_turn"] * 3,
        "not_a_move",
    ]


def texts_of(it, move=PlayCards):
    return [
        button.text.removeprefix("play ")
        for button in buttons(Action(action="play", prompt="", inputs=[it]), move)
    ]


def test_buttons_offer_whole_ranks_first_and_then_their_parts():
    assert texts_of(Input.cards("cards", "3C 7D 7H 7S".split(), 1, 4, same="rank")) == [
        "3C",
        "7D 7H 7S",
        "7D",
        "7D 7H",
    ]
    assert texts_of(Input.cards("cards", "3C 4C 5C 6C".split(), 3, sets=[["6C", "3C", "4C"]])) == [
        "6C 3C 4C",
        "3C 4C 5C",
        "4C 5C 6C",
    ]
    assert texts_of(Input.cards("cards", ["3C", "3C"], 0, 1)) == ["3C", "none"]


def test_a_large_hand_has_a_button_for_every_rank_and_a_long_set_goes_by_its_number():
    made = texts_of(Input.cards("cards", PACK[:26], 1, 4))
    assert (len(made), len({text.split()[0][:-1] for text in made})) == (25, 13)
    assert texts_of(Input.cards("cards", PACK[:14], 13)) == ["=1", "=2"]


def test_a_moves_check_finds_sets_that_are_not_the_usual_ones(registry_restored):
    assert texts_of(Input.cards("cards", "3C 9D KH 4S".split(), 2), Run) == ["3C 4S"]


class Swap(Move, frozen=True):
    action = "swap"
    mine: Annotated[Cards, "From the hand."]
    theirs: Annotated[Cards, "From the table."]


class Pick(Move, frozen=True):
    action = "pick"
    first: Annotated[str, "One."] = ""
    second: Annotated[str, "Another."] = ""


def offering(move, *inputs):
    """A table at which Bo is offered that move, and a list of those that he has made."""
    made = []
    offer = Action(action=move.action, seat=1, prompt="Go", inputs=inputs)
    game = gadgets.changed(
        moves=(move,),
        offers=lambda *_: [offer],
        apply=lambda play, state, offer, it: made.append(it) or state,
    )
    table = LocalTable(game, ["Ann", "Bo"], seed="any")
    table.act("start")
    return table, made


@pytest.mark.parametrize(
    ("move", "inputs"),
    [
        (Pick, [Input.choice("first", ["7H", "7H 7S", "no trump", "7H 7S 7D"])]),
        (Pick, [Input.choice("first", ["high", "high low"]), Input.choice("second", ["low ball", "ball"])]),
        (Guess, [Input.choice("guess", ["no trump", "Two Pair", "high"])]),
        (Swap, [Input.cards("mine", ["7H", "7S"], 1, 2), Input.cards("theirs", ["9C", "9D"], 1, 2)]),
    ],
)
def test_every_button_makes_the_move_on_its_label_though_its_values_have_spaces(
    registry_restored, move, inputs
):
    table, made = offering(move, *inputs)
    pressed = table.view(1).actions[0].buttons
    for button in pressed:
        table.act("say", seat=1, text=button.text)
    assert len(set(made)) == len(pressed) > 2
    if inputs[0].kind == "choice":
        labels = [" → ".join(getattr(move, it.field) for it in inputs).lower() for move in made]
        assert labels == [button.label.lower().replace("♥", "h") for button in pressed]


def test_typed_cards_are_shared_between_two_inputs(registry_restored):
    table, made = offering(Swap, Input.cards("mine", ["7H", "7S"], 1, 2), Input.cards("theirs", ["9C", "9D"]))
    table.act("say", seat=1, text="swap 7h 7s for 9d")
    assert (made[0].mine, made[0].theirs) == (("7H", "7S"), ("9D",))


def test_a_choice_may_be_sent_in_any_case(registry_restored):
    table, made = offering(Pick, Input.choice("first", ["no trump", "hearts"]))
    table.act("pick", first="No_Trump")
    assert made[0].first == "no trump"


@pytest.mark.parametrize("hand", [HAND + " 2S", "7H 7S"])
@pytest.mark.parametrize(
    ("text", "rank"),
    [
        ("7h 7s as 2s", "2"),
        ("7H 7S AS ACES", "A"),
        ("7h 7s, two aces", "A"),
        ("7h 7s as two aces", "A"),
        ("7h 7s kings", "K"),
    ],
)
def test_the_words_of_a_claim_are_never_played_as_cards(hand, text, rank):
    assert heard(holding("cheat", hand=hand, ranks="adjacent"), "Bo", text) == f"play 7H 7S {rank}"


@pytest.mark.parametrize(("language", "text"), [("pt", "às 7h"), ("pt", "As 7h"), ("fr", "à 7h")])
def test_a_time_of_day_is_no_move(language, text):
    assert heard(holding("cheat", language), "Bo", text) == "not_a_move"


def test_cards_with_other_words_after_them_get_a_question():
    assert heard(holding("hearts"), "Bo", "pass 2c 7d 7h to Cy") == "ambiguous_move"


def test_with_no_help_a_refusal_says_what_the_input_allows(registry_restored):
    table, _ = offering(PlayCards, Input.cards("cards", ["QH", "QS", "JH"], 1, 2, same="suit"))
    with pytest.raises(Refusal) as refused:
        table.act("play", cards=["QH", "QS"])
    assert refused.value.text == "Choose 1 to 2 cards. They must be of one suit. Choose from Q♥ Q♠ J♥."


@pytest.mark.parametrize("choices", [["7H"], ["7H", "9C"], ["7H", "9C", "KD", "2S", "3S"]])
def test_but_of_a_private_one_it_does_not_tell_how_many_cards_could_be_played(choices):
    with pytest.raises(Refusal) as refused:
        check_input(Input.cards("cards", choices, 1, 4), ("QS",), private=True)
    assert refused.value.text == "That is not among the cards that you may choose. Choose at least 1 card."
