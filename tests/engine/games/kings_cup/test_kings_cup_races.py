import pytest

from tests.support.engine.kings_cup import circle


def test_the_last_to_tap_loses_and_the_next_card_waits_for_the_race():
    table = circle("Ann Bo Cy", "7H").play("Ann flips")
    assert (table.waiting_for, table.can("Bo"), table.actions("Bo")["tap"]["optional"]) == ([], ["tap"], True)
    table.play("Cy taps", "Ann taps")
    assert table.refusal("Cy taps") == "not_your_turn"
    table.play("Bo taps")
    assert (table.drinks, table.waiting_for, table.due) == ({"Bo": 1}, ["Bo"], None)


def test_when_time_runs_out_all_who_have_not_tapped_lose():
    table = circle("Ann Bo Cy", "4H").play("Ann flips").after(4).play("Bo taps")
    assert table.after(0.999).losers == []
    assert table.after(0.001).texts[0] == "Ann and Cy have not tapped in time."
    assert (table.drinks, table.waiting_for) == ({"Ann": 1, "Cy": 1}, ["Bo"])


def test_if_nobody_taps_nobody_loses():
    table = circle("Ann Bo Cy", "4H", race_seconds=2).play("Ann flips").after(2)
    assert (table.losers, table.drinks, table.waiting_for) == ([[]], {}, ["Bo"])


def test_a_losers_mate_drinks_too():
    table = circle("Ann Bo Cy", "8H 7H").play("Ann flips", "Ann names Cy", "Bo flips")
    assert table.play("Cy taps", "Bo taps", "Ann taps").drinks == {"Ann": 1, "Cy": 1}


def test_the_next_drawer_has_a_whole_turn_after_a_race():
    table = circle("Ann Bo", "7H", settings={"turn_seconds": 3}).play("Ann flips").after(5 + 2.999)
    assert table.happened("timed_out") == []
    assert table.after(0.001).happened("timed_out") == [{"seat": table.seat("Bo")}]


def test_the_thumb_master_starts_one_race_and_cannot_lose_it():
    table = circle("Ann Bo Cy", "5H").play("Ann flips")
    assert table.refusal("Bo thumbs") == "not_your_turn"
    table.play("Ann thumbs", "Cy taps", "Bo taps")
    assert (table.drinks, table.can("Ann")) == ({"Bo": 1}, [])


def test_the_next_five_takes_the_thumb_away():
    table = circle("Ann Bo Cy", "5H 5S").flip(2)
    assert (table.can("Ann"), table.can("Bo")) == ([], ["put_thumb_down"])


def test_the_thumb_master_waits_for_a_running_race_and_keeps_the_thumb():
    table = circle("Ann Bo Cy", "5H 7H").flip(2)
    assert table.refusal("Ann thumbs") == "action_not_available"
    assert table.after(5).can("Ann") == ["put_thumb_down"]


def test_play_goes_on_during_a_thumb_race_and_after_it_under_the_same_turn():
    table = circle("Ann Bo Cy", "5H 2H").play("Ann flips")
    flip = table.actions("Bo")["flip"]
    assert table.play("Ann thumbs").actions("Bo")["flip"] == flip
    give = table.play("Bo flips").actions("Bo")["give"]
    assert table.can("Bo") == ["give", "tap"]
    assert (table.after(5).losers, table.actions("Bo")["give"]) == ([["Bo", "Cy"]], give)


def test_a_race_card_keeps_the_taps_of_a_running_race_and_starts_its_time_again():
    table = circle("Ann Bo Cy Di", "5H 7H").play("Ann flips", "Ann thumbs", "Bo taps").after(4.9)
    table.play("Bo flips").after(4.9)
    assert (table.losers, table.waiting_for, table.can("Bo")) == ([], [], [])
    assert table.play("Di taps", "Cy taps").drinks == {"Cy": 1}


def test_the_last_king_calls_a_race_off():
    table = circle("Ann Bo Cy", "KH KS KC 5H KD").flip(4).play("Ann thumbs", "Bo flips")
    assert (table.losers, table.drinks, table.status) == ([[]], {"Bo": 3}, "finished")


def test_nobody_loses_in_place_of_the_slowest_player_who_leaves():
    table = circle("Ann Bo Cy", "7H").play("Ann flips", "Ann taps", "Bo taps", "Cy leaves")
    assert (table.losers, table.waiting_for, table.due) == ([[]], ["Bo"], None)


def test_a_race_goes_on_when_anyone_else_leaves():
    table = circle("Ann Bo Cy Di", "7H").play("Ann flips", "Bo taps", "Bo leaves", "Di leaves")
    assert table.state["race"]["tapped"] == []
    assert (table.play("Cy taps", "Ann taps").drinks, table.waiting_for) == ({"Ann": 1}, ["Cy"])


def test_a_latecomer_is_not_in_the_race():
    table = circle("Ann Bo", "7H").play("Ann flips").join("Cy")
    assert table.can("Cy") == []
    assert table.play("Ann taps", "Bo taps").losers == [["Bo"]]


def test_an_abandoned_round_has_no_race():
    table = circle("Ann Bo", "7H").play("Ann flips", "Ann taps", "Host abandons")
    assert ("race" in table.state, table.due, table.drinks) == (False, None, {})


def test_the_worst_deck_keeps_an_unattended_table_waiting_for_under_a_minute():
    table = circle("Ann Bo", "4H 4S 4C 4D 7H 7S 7C 7D")
    began = table.now
    while table.status == "playing":
        if not table.waiting_for:
            table.wait(table.due - table.now)
        elif give := table.actions("Host").get("give"):
            table.play(f"{table.waiting_for[0]} names {table.name(give['inputs'][0]['seats'][0])}")
        else:
            table.flip()
    assert table.now - began == 40_000


@pytest.mark.parametrize("luck", range(3))
def test_bots_tap_after_a_human_while(luck):
    table = circle("Ann A* B* C* D* E* F* Bo", "7H", luck=luck).play("Ann flips")
    assert table.after(0.799).state["race"]["tapped"] == []
    assert len(table.after(1.701).state["race"]["tapped"]) == 6


def test_bots_are_in_time_for_the_shortest_race():
    table = circle("Ann Bo A* B* C* D* E* F*", "7H", race_seconds=1).play("Ann flips", "Bo taps")
    assert table.after(1).losers == [["Ann"]]


def test_a_race_that_meets_an_outage_is_run_in_full_after_it_and_no_bot_gets_ahead():
    table = circle("Ann Bo Cy*", "7H").play("Ann flips").outage(60_000)
    assert table.events == []
    assert table.play("Bo taps").wait(4999).losers == []
    assert table.wait(1).drinks == {"Ann": 1}
