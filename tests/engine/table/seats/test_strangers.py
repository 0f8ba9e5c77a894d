"""A table that runs itself: its room, bans, rounds that start alone, fill bots, idle players, the ledger."""

from croupier_engine.table import changes
from croupier_engine.table.state.callers import HOST
from croupier_engine.table.state.requests import JoinRequest, Leaving, NewSeat, SeatChanges
from tests.support.engine.refusals import refused
from tests.support.engine.story import DRINKING, STUD, Story, dealt

AUTO = {"auto_start_seconds": 5}
FILLED = AUTO | {"fill_with_bots": True, "pause_ms": 1000}


def join(table, name, external_id=None):
    return table.change(changes.join, JoinRequest("ABCDEF", name, external_id))


def present(table):
    return " ".join(seat.name for seat in table.table.present)


def run_on(table):
    """Until nothing more is due."""
    for _ in range(5000):
        if table.due is None:
            return table
        table.wait(max(table.due - table.now, 0))
    raise AssertionError("the table never rests")


def sit(table, name, out):
    return table.change(changes.change_seat, HOST, table.seat(name), SeatChanges(sitting_out=out))


def test_nobody_is_seated_past_max_seats_until_someone_leaves():
    table = Story("Ann Bo", settings={"max_seats": 2})
    assert (
        refused(join, table, "Cy")
        == refused(table.change, changes.add_seat, HOST, NewSeat("Cy"))
        == "table_full"
    )
    assert present(join(table.play("Bo leaves"), "Cy")) == "Ann Cy"


def test_a_ban_outlasts_the_ledgers_line_and_binds_the_host_too():
    table = join(Story("Ann"), "Bo", "bo").change(changes.remove_seat, HOST, 1, Leaving(ban=True))
    assert table.happened("seat_left") == [{"seat": 1, "kicked": True, "banned": True}]
    for number in range(2, 110):
        join(table, "Passer").change(changes.remove_seat, HOST, number)
    assert refused(join, table, "Not Bo", "bo") == "banned"
    assert refused(table.change, changes.add_seat, HOST, NewSeat("Bo", "bo")) == "banned"
    assert join(table, "Bo", "another").texts == ["Bo sits down."]


def test_the_ledger_forgets_the_longest_gone_but_nobody_in_the_latest_round():
    table = join(join(dealt("Ann Bo Cy").play("Cy leaves"), "Stays"), "Goes second")
    for number in (4, 3):
        table.change(changes.remove_seat, HOST, number)
    for number in range(5, 101):
        join(table, "Passer").change(changes.remove_seat, HOST, number)
    assert [seat["seat"] for seat in table.view()["seats"]] == [0, 1, 2, 3, *range(5, 101)]
    assert table.play("Host abandons").happened("round_ended")[0]["results"][2]["seat"] == 2


def test_the_deal_goes_on_when_the_last_dealer_has_been_forgotten():
    table = dealt("Ann Bo Cy Di", STUD).play("Host abandons", "Ann leaves").patch(game=DRINKING)
    table.start().play("Host abandons")
    for number in range(4, 102):
        join(table, "Passer").change(changes.remove_seat, HOST, number)
    assert table.patch(game=STUD).start().dealer == "Bo"


def test_a_round_starts_by_itself_once_enough_are_ready_and_again_after_each():
    table = Story("Ann", settings=AUTO)
    assert (table.due, "deadline" in table.view()) == (None, False)
    starts_at = join(table.wait(60_000), "Bo").due
    assert (starts_at, "deadline" in table.view()) == (table.now + 5000, True)
    assert join(table.wait(4000), "Cy").due == starts_at
    assert table.wait(999).status == "waiting"
    assert table.wait(1).status == "playing"
    assert table.play("Host abandons").due == table.now + 5000
    assert sit(table.play("Cy leaves"), "Bo", out=True).due is None


def test_a_new_wait_starts_the_countdown_again_and_none_stops_it():
    table = Story("Ann Bo", settings=AUTO).wait(4000)
    assert table.patch(settings={"auto_start_seconds": 30}).due == table.now + 30_000
    assert table.patch(settings={"auto_start_seconds": None}).due is None


def test_no_round_starts_by_itself_for_bots_alone():
    assert sit(Story("Ann Robo* Tin*", settings=AUTO), "Ann", out=True).due is None
    assert Story("Ann Robo* Tin* Zed*", STUD, chips=[0, 9, 9, 9], settings=AUTO).due is None


def test_a_table_rests_after_three_rounds_with_no_persons_move_until_someone_stirs():
    table = run_on(Story("Ann Bo Cy", STUD, settings=AUTO | {"turn_seconds": 1}))
    assert (table.view()["round"], table.happened("table_rested")) == (3, [{"rounds": 3}])
    table.start().play("Host checks")
    assert run_on(table).view()["round"] == 7
    assert join(table, "Di").due == table.now + 5000


def test_each_round_that_starts_by_itself_commits_to_the_seed_that_it_is_given():
    table = Story("Ann Bo", settings=AUTO)
    assert changes.tick(table.due, table.table, b"fresh").table.next_seed == b"fresh"


def test_bots_make_up_the_minimum_and_give_way_between_rounds():
    table = Story("", STUD, settings=FILLED | {"max_seats": 3})
    assert table.due is None
    assert present(join(table, "Ann").wait(5000)) == "Ann Robo Tin"
    assert present(join(table, "Bo")) == "Ann Robo Tin Bo"
    assert present(table.play("Host abandons")) == "Ann Robo Bo"
    assert present(join(table, "Cy")) == "Ann Bo Cy"
    assert refused(join, table, "Di") == "table_full"
    assert present(table.play("Bo leaves").wait(5000)) == "Ann Cy Robo"


def test_start_is_offered_to_one_person_and_a_broke_fill_bot_is_replaced():
    table = Story("Ann", STUD, settings={"fill_with_bots": True, "pause_ms": 1000})
    assert list(table.actions("Host")) == ["start"]
    table.start().play("Host abandons").change(changes.change_seat, HOST, 1, SeatChanges(chips=0))
    assert [seat.number for seat in table.start().table.present] == [0, 2, 3]
    assert present(table.play("Host abandons").patch(settings={"fill_with_bots": False})) == "Ann"


def test_a_bot_that_the_host_added_never_gives_way():
    assert present(join(join(Story("Ann Mine*", settings=FILLED), "Bo"), "Cy")) == "Ann Mine Bo Cy"


def test_only_timeouts_in_a_row_sit_a_seat_out_and_it_can_come_back():
    table = dealt(
        "Ann Bo",
        deck="AH AD 7H 7D",
        settings={"turn_seconds": 1, "idle_turns": 2, "auto_deal": True},
        stumps_to_pass=12,
    )
    table.wait(1000).play("Bo guesses A").wait(1000)
    assert table.view()["seats"][1]["status"] == "in"
    assert table.wait(1000).happened("seat_changed") == [{"seat": 1, "status": "sitting_out"}]
    assert table.status == "playing"
    assert sit(table, "Bo", out=False).wait(1000).view()["seats"][1]["status"] == "in"


def test_a_deserted_round_is_abandoned_and_the_table_goes_quiet():
    table = run_on(dealt("Ann Bo Robo*", DRINKING, settings=AUTO | {"turn_seconds": 1, "idle_turns": 2}))
    assert (table.ending, table.view()["round"]) == ("abandoned", 1)
    assert len(table.happened("timed_out")) <= 5


def test_a_round_is_abandoned_when_nobody_turns_the_houses_cards():
    table = dealt("Ann Bo", DRINKING, settings={"turn_seconds": 1})
    while table.state["phase"] == "questions":
        table.wait(1000)
    before = len(table.happened("timed_out"))
    assert run_on(table.patch(settings={"idle_turns": 2})).ending == "abandoned"
    assert len(table.happened("timed_out")) - before <= 4


def test_someone_who_comes_back_gets_their_line_only_with_keep_seats():
    for keep, lines in ((True, [(0, 0, 200), (1, 7, 0)]), (False, [(0, 0, 200), (1, 7, 0), (2, 0, 200)])):
        table = join(Story("Ann", settings={"keep_seats": keep}), "Bo", "bo")
        table.change(changes.change_seat, HOST, 1, SeatChanges(chips=0, drinks=7)).play("Bo leaves")
        seats = join(table, "Bob", "bo").view()["seats"]
        assert [(seat["seat"], seat["drinks"], seat["chips"]) for seat in seats] == lines


def test_whoever_claims_a_line_in_mid_hand_sees_none_of_its_cards_and_keeps_its_winnings():
    table = join(
        Story("Ann Bo", STUD, settings={"keep_seats": True, "starting_chips": 1}, chips=[9, 9]), "Cy", "cy"
    )
    table.start("2C 3C 4C 5H AH 6D 7H AD 8D 9H AS 10D", dealer="Ann").play("Cy leaves")
    back = join(table, "Cy", "cy").view("Cy")
    assert (back["you"], back["actions"]) == ({"role": "player", "cards": [], "seat": 2}, [])
    join(table.play("Cy leaves"), "Cy", "cy").play("Bo leaves", "Ann leaves")
    assert table.chips[2] == 3


def test_leaving_first_is_no_escape_from_a_ban():
    table = join(Story("Ann Bo"), "Cy", "cy").play("Cy leaves")
    table.change(changes.remove_seat, HOST, 2, Leaving(ban=True))
    assert refused(join, table, "Cy", "cy") == "banned"
    assert refused(table.change, changes.remove_seat, HOST, 2, Leaving(ban=True)) == "seat_not_found"


def test_a_kept_seat_gets_no_new_chips_until_the_round_that_it_left_is_over():
    table = join(Story("Ann Bo", STUD, settings={"keep_seats": True}), "Cy", "cy").start().play("Cy leaves")
    rich = NewSeat("Cy", "cy", chips=500)
    assert refused(table.change, changes.add_seat, HOST, rich) == "action_not_available"
    assert table.play("Host abandons").change(changes.add_seat, HOST, rich).table.seat(2).chips == 500


def resume(table, name):
    return table.change(changes.join, JoinRequest("ABCDEF", name, resume=True))


def test_someone_who_left_does_not_resume_a_namesakes_seat():
    table = Story("Ann Ann", settings={"friends": True}).change(changes.remove_seat, HOST, 0)
    assert refused(resume, table, "Ann") == "seat_not_found"
    assert [seat.label for seat in join(resume(table, "ann (2)"), "Ann").table.present] == ["Ann (2)", "Ann"]


def test_a_ban_with_no_id_replaces_the_code_once_even_if_they_left_first():
    for leaves_first in ([], ["Cy leaves"]):
        table = join(Story("Ann Bo"), "Cy").play(*leaves_first)
        table.change(changes.remove_seat, HOST, 2, Leaving(ban=True), "FEDCBA")
        assert (table.view("Ann")["join_code"], refused(join, table, "Cy")) == ("FEDCBA", "code_not_found")
        assert refused(table.change, changes.remove_seat, HOST, 2, Leaving(ban=True), "X") == "seat_not_found"


FREEING = {"turn_seconds": 30, "idle_turns": 2, "free_idle_seats": True}


def test_an_idle_seat_is_freed_and_the_round_goes_on():
    table = dealt("Ann Bo Cy", deck="7H", settings=FREEING).wait(30_000)
    assert present(table) == "Ann Bo Cy"
    assert table.wait(30_000).happened("seat_left") == [{"seat": 1, "kicked": True, "idle": True}]
    assert (present(table), table.status) == ("Ann Cy", "playing")


def test_so_is_one_that_has_sat_out_or_been_broke_for_five_minutes_but_not_one_that_came_back():
    table = Story("Ann Bo Cy Di", STUD, chips=[0, 9, 9, 9], settings=FREEING)
    sit(sit(table.wait(1000), "Bo", out=True), "Cy", out=True).wait(298_000)
    assert present(sit(table, "Cy", out=False)) == "Ann Bo Cy Di"
    assert present(table.wait(table.due - table.now)) == "Bo Cy Di"
    assert present(run_on(table)) == "Cy Di"


def test_a_seat_that_waits_for_a_place_is_not_idle():
    assert Story("A B C D E F G H", STUD, settings=FREEING).due is None
