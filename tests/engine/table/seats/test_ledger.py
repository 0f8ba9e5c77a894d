"""What each seat has bought and won, rebuys, and who pays whom."""

from random import Random

import pytest
from msgspec.structs import replace

from croupier_engine.refusal import Refusal
from croupier_engine.table import changes
from croupier_engine.table.state.callers import HOST
from croupier_engine.table.state.requests import MOST_LINES, NewSeat, Rebuy, RematchRequest, SeatChanges
from croupier_engine.table.views.settlement import payments, settlement
from tests.support.engine.holdem import HOLDEM, holdem
from tests.support.engine.poker import PokerStory
from tests.support.engine.story import STUD, Story


def totals(table, name):
    return tuple(table.line(name)[field] for field in ("bought", "chips", "net"))


def bo_fifty_down(**table):
    return holdem(**table).play("Cy folds", "Ann raises to 50").go_on()


def assert_adds_up(table):
    nets = {seat["seat"]: seat["net"] for seat in table.view()["seats"]}
    assert sum(nets.values()) == 0
    transfers = settlement(table.table).transfers
    assert len(transfers) < max(sum(map(bool, nets.values())), 1)
    for it in transfers:
        assert nets[it.from_seat] <= -it.amount < 0 < it.amount <= nets[it.to_seat]
        nets[it.from_seat] += it.amount
        nets[it.to_seat] -= it.amount
    assert not any(nets.values())


def test_a_rebuy_does_not_look_like_winnings():
    table = bo_fifty_down().rebuys("Bo", 200)
    assert (totals(table, "Ann"), totals(table, "Bo")) == ((200, 250, 50), (400, 350, -50))
    assert table.texts == ["Bo buys 200 chips, and now has 350."]
    assert table.happened("seat_changed")[-1] == {"seat": 1, "chips": 350, "added": 200}


def test_setting_chips_is_buying_or_cashing_out():
    table = bo_fifty_down().set("Bo", chips=200).set("Ann", chips=0)
    assert (totals(table, "Ann"), totals(table, "Bo")) == ((-50, 0, 50), (250, 200, -50))


def test_a_hand_counts_once_it_is_over():
    table = holdem().play("Cy raises to 50")
    assert totals(table, "Cy") == (200, 150, 0)
    assert (
        settlement(table.table).text == "Everyone is level.\nThe round that is being played is not counted."
    )


@pytest.mark.parametrize(
    ("ending", "after"), [("Host abandons", (350, 350, 0)), ("Bo folds", (350, 348, -2))]
)
def test_rebuys_in_mid_hand_wait_for_its_end(ending, after):
    table = holdem().play("Cy folds", "Ann raises to 50").rebuys("Bo", 100).rebuys("Bo", 50)
    assert table.texts == ["Bo buys 50 chips for the next round."]
    assert (totals(table, "Bo"), table.line("Bo")["pending_chips"]) == ((200, 198, 0), 150)
    assert table.may("Bo") == "call 50, raise 98-200, fold"
    assert (totals(table.play(ending), "Bo"), "pending_chips" in table.line("Bo")) == (after, False)
    assert table.happened("round_ended")[0]["results"][1]["chips"] == after[2]


def test_a_seat_that_busts_with_a_rebuy_waiting_is_in_the_next_hand_that_starts_by_itself():
    table = holdem("Ann Bo", settings={"auto_start_seconds": 1}).play("Bo raises to 200").rebuys("Bo", 30)
    assert table.go_on().wait(1000).status == "playing"
    assert totals(table, "Bo")[::2] == (230, -200)


def test_a_seat_with_a_rebuy_waiting_is_not_removed_for_having_no_chips():
    table = Story("Ann Bo Cy", HOLDEM, chips=[50, 50, 0], settings={"free_idle_seats": True}).start()
    assert table.rebuys("Cy", 10).wait(10 * 60_000).line("Cy")["status"] == "in"


def test_a_rebuy_gives_nobody_more_time():
    table = holdem(settings={"turn_seconds": 10})
    assert table.due == table.wait(5000).rebuys("Cy", 5).due


@pytest.mark.parametrize("add", [0, -5, 1.5, "ten", True, 10**12])
def test_a_bad_amount_is_refused_by_name(add):
    with pytest.raises(Refusal) as refused:
        holdem().rebuys("Bo", add)
    assert list(refused.value.errors) == ["add"]


def test_a_rematch_of_chips_starts_every_line_afresh_and_one_of_drinks_none():
    table = bo_fifty_down().rebuys("Ann", 7).play("Bo leaves")
    assert totals(table.change(changes.rematch, HOST, RematchRequest(drinks=True)), "Bo") == (200, 150, -50)
    table.change(changes.rematch, HOST, RematchRequest(chips=True))
    assert {totals(table, name) for name in ("Ann", "Bo", "Cy")} == {(200, 200, 0)}


def test_the_host_gives_a_hosted_leaver_their_line_back():
    table = bo_fifty_down().play("Bo leaves").seats("Bo", seat=1)
    assert (len(table.table.seats), totals(table, "Bo")) == (3, (200, 150, -50))
    for seat in (0, 1, 9):
        with pytest.raises(Refusal, match="hosted seat that has left"):
            table.seats("Bo", seat=seat)


def test_the_settlement_reads_as_a_chat_and_tells_namesakes_apart():
    table = bo_fifty_down()
    assert (
        settlement(table.table).text == "Ann is 50 chips up and Bo is 50 chips down.\nBo pays Ann 50 chips."
    )
    assert (
        settlement(table.play("Bo leaves").seats("Bo").table).transfers[0].text == "Bo #1 pays Ann 50 chips."
    )


def test_what_the_house_has_won_or_lost_is_settled_apart():
    table = Story("Ann Bo Cy", HOLDEM).table
    seats = tuple(replace(seat, net=net) for seat, net in zip(table.seats, (30, -10, 5), strict=True))
    settled = settlement(replace(table, seats=seats))
    assert [(it.from_seat, it.to_seat, it.amount) for it in settled.transfers] == [(1, 0, 5), (1, 2, 5)]
    assert [(it.seat, it.amount, it.text) for it in settled.with_house] == [
        (0, 25, "The house pays Ann 25 chips.")
    ]


def test_those_who_match_pay_each_other():
    assert sorted(payments({0: 7, 1: 6, 2: 4, 3: -10, 4: -7})) == [(3, 1, 6), (3, 2, 4), (4, 0, 7)]


def test_a_full_ledger_forgets_those_who_are_level_and_then_adds_lines_together():
    table = bo_fifty_down().play("Bo leaves").start().go_on()
    for number in range(MOST_LINES):
        table.seats(f"Guest{number}").play(f"Guest{number} leaves")
    assert (totals(table, "Bo"), table.name(3)) == ((200, 150, -50), None)

    table.play("Cy leaves")
    for number in range(MOST_LINES + 5):
        table.seats(f"Loser{number}").start(dealer=f"Loser{number}").play(f"Loser{number} leaves")
    assert_adds_up(table)
    (merged,) = (seat for seat in table.view()["seats"] if seat.get("merged"))
    assert (len(table.table.seats), merged["name"], merged["status"]) == (
        MOST_LINES,
        "Earlier group",
        "left",
    )
    assert merged["net"] == merged["chips"] - merged["bought"] < -50


@pytest.mark.parametrize("game", [HOLDEM, STUD])
def test_over_random_evenings_the_nets_always_add_up_and_match_the_results(game):
    for seed in range(6):
        rng = Random(seed)
        table = PokerStory(
            "A B C D*", game, luck=seed, settings={"fill_with_bots": True, "starting_chips": 30}
        )
        given = dict.fromkeys(range(4), 30)
        for _ in range(150):
            seat, offers = rng.choice(table.table.present), table.view("Host")["actions"]
            match rng.choice(["join", "leave", "rebuy", "set", *["move"] * 12]):
                case "join" if len(table.table.present) < 7:
                    table.change(changes.add_seat, HOST, NewSeat("N", bot=rng.random() < 0.3))
                case "leave" if len(table.table.present) > 1:
                    table.change(changes.remove_seat, HOST, seat.number)
                case "rebuy":
                    table.change(changes.add_chips, HOST, seat.number, Rebuy(added := rng.randint(1, 40)))
                    given[seat.number] += added
                case "set" if not table.table.playing:
                    table.change(changes.change_seat, HOST, seat.number, SeatChanges(chips=11))
                    given[seat.number] += 11 - seat.chips
                case "move" if offers:
                    table.play(f"Host {rng.choice(offers)['action']}s")
            given |= {it.number: 30 for it in table.table.seats if it.number not in given}
            assert_adds_up(table)
            lines = table.view()["seats"]
            assert {it["seat"]: it["bought"] + it.get("pending_chips", 0) for it in lines} == given, seed
        results = [it for ended in table.happened("round_ended") for it in ended["results"]]
        assert results
        for line in lines:
            assert line["net"] == sum(it["chips"] for it in results if it["seat"] == line["seat"]), seed
