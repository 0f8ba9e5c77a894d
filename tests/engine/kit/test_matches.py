"""Points, standings, and what one round knows of the last."""

import dataclasses

import pytest

from croupier_engine import ranked, register
from croupier_engine.table import changes
from croupier_engine.table.state.callers import HOST, SPECTATOR
from croupier_engine.table.state.requests import JoinRequest, NewSeat, RematchRequest, SeatChanges, Undo
from croupier_engine.table.views.summary import summary
from croupier_engine.table.views.table_view import Views
from tests.support.engine.story import Story
from tests.support.games import gadgets
from tests.support.games.answers import ANSWERS
from tests.support.games.partners import PARTNERS

pytestmark = pytest.mark.usefixtures("registry_restored")


def story(game=PARTNERS, **more):
    register(game)
    return Story("Ann Bo Cy Di", game.id, **more)


def told(table):
    return summary(table.table, Views(table.table, 0).seen_by(SPECTATOR)).text.splitlines()


def test_ranked_groups_the_ties():
    scores = {0: 5, 1: 9, 2: 5, 3: 1}
    assert (ranked(scores), ranked(scores, lowest_first=True)) == ([(1,), (0, 2), (3,)], [(3,), (0, 2), (1,)])


def test_partners_share_a_standing_and_win_a_match_together():
    table = story().start("AS KS QS 9C 10C JC AH KH QH 9D 10D JD").press()
    assert table.standings == {"Bo": 1, "Di": 1, "Ann": 3, "Cy": 3}
    assert [it["points"] for it in table.happened("round_ended")[0]["results"]] == [0, 1, 0, 1]
    while not table.happened("match_ended"):
        table.press()
    winners = [name for name, points in table.points.items() if points == 3]
    assert table.texts[-1] == f"{winners[0]} and {winners[1]} win the match."
    assert table.texts[-1] in told(table)


def test_the_summary_has_the_places_and_only_the_scores_that_the_game_keeps():
    assert told(story().start("AS").play("Bo: AS")) == [
        "Round 1: Partners.",
        "Trick: A♠.",
        "Deck: 12 cards.",
        "In hand: Bo 2 cards, Cy 3 cards, Di 3 cards and Ann 3 cards.",
        "Score: Ann 0 points, Bo 0 points, Cy 0 points and Di 0 points.",
        "It is Cy's turn to move.",
    ]


def test_a_game_that_keeps_no_points_has_no_match():
    table = Story("Ann Bo").start()
    assert (table.view()["scores"], "match" in table.view(), table.happened("match_started")) == (
        ["drinks"],
        False,
        [],
    )


def test_a_rematch_of_points_drops_the_match_and_one_of_drinks_does_not():
    table = story().press().change(changes.rematch, HOST, RematchRequest(drinks=True))
    assert table.press().view()["match"]["round"] == 2
    table.change(changes.rematch, HOST, RematchRequest(points=True))
    assert (table.points, table.happened("ledger_reset")[-1]["points"]) == ({}, True)
    assert table.start().view()["match"]["round"] == 1


def test_a_match_outlasts_a_change_of_game_until_a_round_of_that_starts():
    table = story().press()
    points = table.points
    assert table.patch(game="kings_cup").patch(game="partners").start().view()["match"]["round"] == 2
    table.play("Host abandons").patch(game="kings_cup").start().play("Host abandons")
    assert table.points == points
    assert (table.patch(game="partners").start().view()["match"]["round"], table.points) == (1, {})


def test_a_newcomer_joins_a_match_on_no_points_and_a_returning_player_keeps_theirs():
    table = story(ANSWERS, settings={"keep_seats": True}, cards=40)
    table.change(changes.join, JoinRequest("ABCDEF", "Eve", "eve")).press()
    table.change(changes.change_seat, HOST, 4, SeatChanges(points=2)).play("Eve leaves", "Ann leaves")
    table.change(changes.add_seat, HOST, NewSeat("Fay")).change(
        changes.join, JoinRequest("ABCDEF", "Eve", "eve")
    )
    assert table.happened("seat_added")[-1]["points"] == 2
    assert (table.start().view()["match"]["round"], table.points["Eve"], "Fay" in table.points) == (
        2,
        2,
        False,
    )


def test_with_fixed_players_new_partners_begin_a_new_match():
    table = story().press().change(changes.change_seat, HOST, 0, SeatChanges(position=1)).start()
    assert (table.view()["match"]["round"], table.points) == (1, {})


def test_points_set_before_the_first_round_are_a_handicap_and_a_correction_is_not_in_the_results():
    table = story().change(changes.change_seat, HOST, 0, SeatChanges(points=-5)).start()
    assert table.points == {"Ann": -5}
    table.change(changes.change_seat, HOST, 1, SeatChanges(points=-9)).press()
    assert sorted(it["points"] for it in table.happened("round_ended")[0]["results"]) == [0, 0, 1, 1]


def test_an_undo_takes_back_points_and_the_houses_chips():
    def apply(play, state, offer, move):
        play.score(offer.seat, 4)
        play.take(offer.seat, 500)
        return state

    table = story(gadgets.changed(apply=apply), settings={"takebacks": True}).start().play("Ann: hum")
    assert (table.points, table.chips[0]) == ({"Ann": 4}, 0)
    table.act(table.caller("Ann"), Undo())
    assert table.happened("move_undone")[0]["totals"] == [{"seat": 0, "drinks": 0, "chips": 200, "points": 0}]
    assert (table.points, table.chips[0]) == ({}, 200)


def test_a_round_reads_the_last_ones_state_but_not_the_cards_whose_seed_is_out():
    seen = []

    def start(play, chips):
        seen.append(play.previous)
        return PARTNERS.start(play, chips)

    table = story(dataclasses.replace(PARTNERS, start=start)).press()
    order = table.table.round.state.order
    table.start()
    assert (seen[0], seen[1].order, seen[1].places) == (None, order, {})


def test_a_game_that_holds_its_own_cards_must_say_that_it_keeps_them_to_read_it():
    def start(play, chips):
        return play.previous or gadgets.start(play, chips)

    with pytest.raises(RuntimeError, match="keeps_cards"):
        story(gadgets.changed(start=start)).start()


def test_points_that_are_set_after_a_rematch_are_a_handicap():
    table = story().press().change(changes.rematch, HOST, RematchRequest(points=True))
    assert table.change(changes.change_seat, HOST, 0, SeatChanges(points=2)).start().points == {"Ann": 2}


def test_a_summary_does_not_give_another_games_points():
    assert "point" not in " ".join(told(story().press().patch(game="president")))
