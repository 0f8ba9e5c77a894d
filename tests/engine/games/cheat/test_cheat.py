import pytest

from croupier_conformance.mentions import cards_in
from croupier_engine import Refusal
from croupier_engine.games.cheat.claims import Challenge, PlayFaceDown
from tests.support.engine.story import Story

CHEAT = "cheat"


def with_hands(bo, cy, ann, names="Ann Bo Cy", **table):
    """Ann deals, so Bo plays first."""
    story = Story(names, CHEAT, **table | {"settings": {"pause_ms": 1} | table.get("settings", {})}).start()
    return story.holding(Bo=bo, Cy=cy, Ann=ann).patch(settings={"pause_ms": 0})


def test_cards_go_face_down_under_the_next_rank():
    table = with_hands("AC 5D 9S", "2C 3C", "4C").play("Bo: 5d 9s")
    assert table.texts == ["Bo puts down 2 cards.", "Bo claims 2 aces."]
    assert table.state["claim"] == {"seat": 1, "rank": "A", "count": 2}
    assert cards_in([table.events, table.view("Ann")["state"]]) == []
    assert table.actions("Cy")["play"]["prompt"] == "Play twos"


def test_the_first_button_is_the_truth_if_there_is_one():
    table = with_hands("AC 5D", "AD 2C 2H 3C", "4C").play("Bo: AC")
    assert table.actions("Cy")["play"]["buttons"][0] == {"label": "2♣ 2♥", "text": "play 2C 2H 2"}


def test_a_liar_who_is_challenged_takes_the_pile_and_only_the_challenged_cards_are_shown():
    table = with_hands("5D 6D", "2C 9S KH", "4C").play("Bo: 5d", "Cy: 2c 9s", "Bo: cheat!")
    assert table.texts[:2] == ["Bo challenges Cy, who was cheating.", "Turned up: 2♣ 9♠."]
    assert table.hand("Cy") == "2C 5D 9S KH"
    assert "5D" not in cards_in(table.log)
    assert (table.waiting_for, table.state["next_ranks"]) == (["Ann"], ["3"])


def test_a_challenger_who_is_wrong_takes_the_pile():
    table = with_hands("AC 6D", "2C", "4C").play("Bo: AC", "Ann: liar")
    assert (table.hand("Ann"), table.happened("claim_challenged")[0]["truthful"]) == ("AC 4C", True)


def test_anyone_else_may_challenge_once_and_only_until_the_next_cards():
    table = with_hands("5D 6D", "2C 3C", "4C").play("Bo: 5d")
    assert [name for name in ("Ann", "Bo", "Cy") if "challenge" in table.actions(name)] == ["Ann", "Cy"]
    seen = table.actions("Ann")["challenge"]
    assert (seen["optional"], seen["interrupts"]) == (True, True)
    with pytest.raises(Refusal, match="That offer has gone"):
        table.play("Cy: 2c").act(table.caller("Ann"), Challenge(if_turn=seen["turn"]))
    assert table.play("Ann: cheat").refusal("Bo: cheat") == "not_your_turn"


def test_a_challenge_gives_the_next_player_a_new_turn_and_a_new_clock():
    table = with_hands("5D 6D", "2C 3C", "4C", settings={"turn_seconds": 10}).play("Bo: 5d")
    turn = table.actions("Cy")["play"]["turn"]
    table.wait(9000).play("Ann: cheat")
    assert table.due == table.now + 10_000
    assert table.actions("Cy")["play"]["turn"] != turn


def test_last_cards_win_once_the_window_has_passed_and_the_seed_stays_hidden():
    table = with_hands("5D", "2C 3C", "4C").play("Bo: 5d")
    assert (table.status, table.waiting_for, table.due) == ("playing", [], table.now + 4000)
    assert "deadline" in table.view()
    assert table.wait(3999).status == "playing"
    assert table.wait(1).standings == {"Bo": 1, "Ann": 2, "Cy": 3}
    assert table.points == {"Bo": 1}
    assert "seed" not in table.view()["shuffle"]
    assert cards_in([table.log, table.view()]) == []


@pytest.mark.parametrize(("card", "status"), [("AC", "finished"), ("5D", "playing")])
def test_a_challenge_of_last_cards_settles_it_at_once(card, status):
    table = with_hands(card, "2C", "4C").play(f"Bo: {card}", "Ann: cheat")
    assert (table.status, table.due) == (status, None)


def test_a_bot_waits_before_it_plays_if_a_person_could_challenge():
    table = with_hands("AC 6D", "2C 3C", "4C", names="Ann Bo Cy*", challenge_seconds=7).play("Bo: AC")
    assert table.due == table.now + 7000
    assert table.wait(6999).waiting_for == ["Cy"]
    assert table.wait(1).waiting_for == ["Ann"]


def test_it_does_not_wait_for_the_only_person_to_challenge_their_own_cards():
    table = with_hands("AC 6D", "2C 3C", "3D 4C", names="Ann* Bo Cy*").play("Bo: AC")
    assert [it["seat"] for it in table.happened("rank_claimed")] == [1, 2]


def test_a_bot_that_knows_better_challenges_before_the_next_bot_can_play():
    table = with_hands("5D 6D", "2C 3C", "AC AD AH AS", names="Ann* Bo Cy*").play("Bo: 5d")
    assert table.texts[2] == "Ann challenges Bo, who was cheating."


def test_a_bot_takes_a_moment_over_it_when_a_person_is_next():
    table = with_hands("5D 6D", "2C 3C", "AC AD AH AS", names="Ann* Bo Cy").play("Bo: 5d")
    assert 1000 <= table.due - table.now <= 2000
    assert "deadline" not in table.view()
    assert table.wait(2000).texts[0] == "Ann challenges Bo, who was cheating."


@pytest.mark.parametrize("luck", range(3))
def test_bots_alone_wait_for_nothing(luck):
    table = Story("A* B* C* D*", CHEAT, luck=luck).start()
    while table.due:
        assert table.due == table.now
        table.wait(0)
    assert (table.ending, bool(table.happened("claim_challenged"))) == ("last_claim_stood", True)


def test_an_outage_does_not_use_up_the_window():
    table = with_hands("5D", "2C", "4C").play("Bo: 5d").outage(60_000)
    assert (table.status, table.due) == ("playing", table.now + 4000)


def test_with_adjacent_ranks_the_claim_must_be_named():
    table = with_hands("5D 6D", "2C 3C", "4C", ranks="adjacent")
    with pytest.raises(Refusal, match="Send the rank"):
        table.act(table.caller("Bo"), PlayFaceDown(("5D",)))
    assert table.play("Bo: 5d as kings").state["next_ranks"] == ["A", "K", "Q"]
    assert table.refusal("Cy: play 2c as twos") == "illegal_move"


def test_a_leavers_claim_cannot_be_challenged_and_their_cards_stay_hidden():
    table = Story("Ann Bo Cy Di", CHEAT).start().holding(Bo="5D", Cy="2C", Di="3C", Ann="4C 9C")
    table.play("Bo: 5d", "Bo leaves", "Ann leaves")
    assert (list(table.actions("Cy")), table.actions("Di"), cards_in(table.log)) == (["play"], {}, [])


def test_every_true_claim_has_a_button_and_a_rank_may_be_sent_in_words():
    table = with_hands("3D 3S 4C 5S 9C 9D", "2C", "4D", ranks="adjacent")
    labels = [it["label"] for it in table.actions("Bo")["play"]["buttons"]]
    assert labels[:4] == ["3♦ 3♠ as threes", "4♣ as fours", "5♠ as fives", "9♣ 9♦ as nines"]
    assert table.act(table.caller("Bo"), PlayFaceDown(("5S",), "Aces ")).state["claim"]["rank"] == "A"
    assert table.play("Ann: I challenge Bo").happened("claim_challenged")


@pytest.mark.parametrize("text", ["7h 7s as kings", "7h 7s 8c 8d 9c"])
def test_a_refusal_gives_the_rule(text):
    with pytest.raises(Refusal) as refused:
        with_hands("7H 7S 8C 8D 9C", "2C", "4C").play(f"Bo: {text}")
    assert refused.value.text == "Play up to 4 of your cards, as aces."
