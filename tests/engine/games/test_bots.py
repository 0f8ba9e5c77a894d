"""How bots decide. How well they do over many rounds is a benchmark."""

from statistics import mean, stdev

import pytest

from croupier_engine.games import GAMES
from tests.support.engine.rivals import standing_margin
from tests.support.engine.story import DRINKING, STUD, Story, dealt


def guesses(table):
    return [event["guess"] for event in table.happened("guessed")]


def played_out(game, luck):
    table = dealt("A* B* C* D*", game, luck=luck)
    while table.due:
        table.wait(max(table.due - table.now, 0))
    return table.log


@pytest.mark.parametrize("game", GAMES)
def test_the_same_table_and_seed_give_the_same_moves(game):
    assert played_out(game, luck=1) == played_out(game, luck=1) != played_out(game, luck=2)


@pytest.mark.parametrize("luck", range(3))
def test_a_guessing_bot_obeys_the_hint_and_never_names_a_rank_that_is_used_up(luck):
    table = dealt("A* B*", luck=luck, ace="high", settings={"pause_ms": 1})
    while table.due:
        before = table.state
        open_ranks = [place["rank"] for place in before["row"] if len(place["cards"]) < 4]
        said = len(guesses(table))
        for guess in guesses(table.wait(1))[said:]:
            assert guess in open_ranks
            if "hint" in before:
                higher = open_ranks.index(guess) > open_ranks.index(before["first_guess"])
                assert higher == (before["hint"] == "higher")


def test_a_bots_guess_does_not_depend_on_the_hidden_card():
    assert len({guesses(dealt("Ann Robo*", deck=f"{rank}H"))[0] for rank in "A2789QK"}) == 1


def test_a_bot_plays_the_odds_of_the_cards_that_are_showing():
    table = Story("Ann Robo*", DRINKING, settings={"pause_ms": 1}).start("2H 3C 4H KD 5H 6H")
    table.play("Ann guesses black").wait(1).wait(1).play("Ann guesses lower").wait(1).wait(1)
    table.play("Ann guesses between").wait(1).wait(1).play("Ann guesses clubs").wait(1)
    assert guesses(table)[1::2] == ["black", "higher", "between", "spades"]


def stud(deck, **rules):
    """Robo is dealt to first, then Ann."""
    return dealt("Ann Robo*", STUD, deck=deck, heads_up=True, **rules)


def test_a_stud_bot_raises_with_a_monster_but_only_twice_a_round():
    table = stud("AS 2C AH 3D AD 7H", table_cards=False, betting="no_limit")
    table.play("Ann raises", "Ann raises")
    assert [wager["kind"] for wager in table.happened("wagered") if wager["seat"] == 1] == [
        "ante",
        "bet",
        "raise",
        "call",
    ]


@pytest.mark.parametrize(("bet", "answer"), [(2, "Robo calls 2."), (150, "Robo folds.")])
def test_a_stud_bot_weighs_the_price_of_calling(bet, answer):
    table = stud("2C 5S 4D 5H 9H KS", table_cards=False, betting="no_limit", ante=10)
    assert table.play(f"Ann bets {bet}").texts[1] == answer


@pytest.mark.parametrize(("good", "answer"), [("2S", "Robo raises"), ("JS", "Robo folds")])
def test_a_stud_bot_counts_its_wilds(good, answer):
    table = stud(f"{good} 8C 8D 2C 5S 2D 5H 9H KS 7C KD", betting="no_limit", settings={"auto_deal": True})
    table.play("Ann bets 2")
    if "call" in table.actions("Ann"):
        table.play("Ann calls")
    assert table.state["wild_rank"] == good[0]
    assert table.play("Ann bets 60").texts[1].startswith(answer)


@pytest.mark.parametrize(("game", "rounds"), [("president", 30), ("cheat", 8), ("hearts", 30)])
def test_a_bot_finishes_ahead_of_random_players(game, rounds):
    margins = [standing_margin(game, number) for number in range(rounds)]
    assert mean(margins) < -2 * stdev(margins) / rounds**0.5
