"""Who posts the blinds and who deals, as the players change from hand to hand."""

from collections import Counter
from random import Random

import pytest

from croupier_engine.table import changes
from croupier_engine.table.state.callers import HOST, player
from croupier_engine.table.state.requests import RematchRequest, SeatChanges, StartRound
from tests.support.engine.holdem import HOLDEM, holdem
from tests.support.engine.poker import PokerStory
from tests.support.engine.story import STUD

FOUR, SIX = "Ann Bo Cy Di", "Ann Bo Cy Di Ed Flo"


def after_a_hand(names=FOUR, **table):
    """The last seat has dealt, Ann has had the small blind, and Bo the big."""
    table = PokerStory(names, HOLDEM, **table)
    return table.start(dealer=names.split()[-1].rstrip("*")).play("Host abandons")


def hand(table, **start):
    """Deals a hand, and tells it as "Cy deals: Di 1, Ann 2"."""
    posts = [event.detail for event in table.start(**start).events if hasattr(event.detail, "cost")]
    told = ", ".join(f"{table.name(it.seat)} {it.amount}" for it in posts)
    return f"{table.play('Host abandons').dealer} deals: {told}"


def hands(table, count):
    return [hand(table) for _ in range(count)]


def dealt_in(table):
    return {table.name(player["seat"]) for player in table.state["players"]}


def test_with_the_same_players_everything_moves_one_to_the_left():
    assert hands(after_a_hand(), 2) == ["Ann deals: Bo 1, Cy 2", "Bo deals: Cy 1, Di 2"]


def test_when_the_dealer_of_three_busts_the_big_blind_does_not_pay_it_again():
    table = holdem(chips=[50, 50, 2]).go_on()
    assert hands(table, 2) == ["Bo deals: Bo 1, Ann 2", "Ann deals: Ann 1, Bo 2"]


def test_when_the_small_blind_busts_the_next_player_still_pays_the_big():
    assert hand(after_a_hand().set("Ann", chips=0)) == "Di deals: Bo 1, Cy 2"


@pytest.mark.parametrize("how", ["leaves", "busts"])
def test_when_the_big_blind_goes_the_small_blind_is_dead_and_the_button_stays_a_hand(how):
    table = after_a_hand().play("Bo leaves") if how == "leaves" else after_a_hand().set("Bo", chips=0)
    assert hand(table) == "Ann deals: Cy 2"
    assert (
        table.state.items() >= {"small_blind_seat": 1, "small_blind_dead": True, "big_blind_seat": 2}.items()
    )
    assert hand(table) == "Ann deals: Cy 1, Di 2"
    assert "small_blind_dead" not in table.state


def test_with_a_dead_small_blind_the_big_blind_acts_last_before_the_flop_and_first_after_it():
    table = after_a_hand().play("Bo leaves").start().play("Di calls", "Ann calls", "Cy checks", "Ann deals")
    assert table.waiting_for == ["Cy"]


def test_an_arrival_makes_neither_blind_pay_again_and_owes_nothing():
    table = after_a_hand("Ann Bo Cy")
    assert hands(table, 2)[-1] == "Bo deals: Cy 1, Ann 2"
    assert hand(table.seats("Di")) == "Di deals: Ann 1, Bo 2"


def test_a_third_player_joins_two_without_a_blind_being_paid_twice():
    table = after_a_hand("Ann Bo")
    assert hand(table.seats("Cy")) == "Cy deals: Ann 1, Bo 2"


def missed_by_cy(names=SIX):
    table = after_a_hand(names).set("Cy", sitting_out=True)
    assert hand(table) == "Ann deals: Bo 1, Di 2"
    assert table.line("Cy")["owes_blind"]
    return table


def test_whoever_missed_a_blind_posts_a_live_big_blind_once_the_button_has_passed():
    table = missed_by_cy().set("Cy", sitting_out=False)
    assert table.texts == ["Cy is back, and owes a big blind."]
    assert "Cy owes a blind, and waits out this hand." in table.start().texts
    assert (table.dealer, "Cy" in dealt_in(table)) == ("Bo", False)
    table.play("Host abandons").start().play("Ann folds", "Bo folds")
    assert table.may("Cy") == "check, raise 4-200, fold"
    assert "owes_blind" not in table.line("Cy")
    assert hand(table.play("Host abandons")) == "Ed deals: Flo 1, Ann 2"


def test_they_may_wait_for_the_big_blind_instead():
    table = missed_by_cy().set("Cy", sitting_out=False, wait_for_blind=True)
    for _ in range(4):
        hand(table)
        assert "Cy" not in dealt_in(table)
    assert hand(table) == "Ann deals: Bo 1, Cy 2"


def test_nobody_posts_in_the_hand_before_their_own_big_blind():
    table = missed_by_cy()
    hands(table, 3)
    assert hands(table.set("Cy", sitting_out=False), 2) == ["Flo deals: Ann 1, Bo 2", "Ann deals: Bo 1, Cy 2"]


def test_missing_only_the_small_blind_counts_too():
    table = after_a_hand(SIX).set("Bo", sitting_out=True)
    hands(table, 2)
    assert hand(table.set("Bo", sitting_out=False)) == "Cy deals: Di 1, Ed 2, Bo 2"


def test_sitting_out_away_from_the_blinds_costs_nothing():
    table = after_a_hand(SIX).set("Flo", sitting_out=True)
    hand(table)
    assert hand(table.set("Flo", sitting_out=False)) == "Bo deals: Cy 1, Di 2"
    assert "Flo" in dealt_in(table)


def test_leaving_and_coming_back_is_no_way_round_a_blind():
    table = after_a_hand(SIX).play("Cy leaves")
    hands(table, 2)
    assert hand(table.seats("Cy", seat=2)) == "Di deals: Ed 1, Flo 2, Cy 2"


def test_a_player_who_moves_away_from_the_big_blind_owes_one_unless_the_host_moved_them():
    def moved(by, name, position):
        table = after_a_hand(SIX, settings={"friends": True})
        table.change(changes.change_seat, table.caller(by), table.seat(name), SeatChanges(position=position))
        return table

    assert hand(moved("Cy", "Cy", 5)) == "Ann deals: Bo 1, Di 2, Cy 2"
    assert hand(moved("Flo", "Flo", 3)) == "Ann deals: Bo 1, Cy 2"
    assert hand(moved("Host", "Cy", 5)) == "Ann deals: Bo 1, Di 2"


def test_having_had_no_chips_or_no_place_owes_nothing():
    table = after_a_hand("Ann Bo Cy D E F G H I J").set("Cy", chips=0).seats("Kim").seats("Lu")
    hands(table, 11)
    assert table.line("Lu")["waiting"]
    assert not any(seat.get("owes_blind") for seat in table.view()["seats"])


def test_nobody_waits_if_that_would_leave_no_game_or_only_bots():
    table = (
        missed_by_cy(FOUR).set("Cy", sitting_out=False, wait_for_blind=True).play("Bo leaves", "Di leaves")
    )
    assert hand(table) == "Cy deals: Cy 1, Ann 2"

    table = PokerStory("Ann* Bo* Cy Di*", HOLDEM, settings={"pause_ms": 1000})
    hand(table, dealer="Di")
    hand(table.set("Cy", sitting_out=True))
    assert hand(table.set("Cy", sitting_out=False, wait_for_blind=True)) == "Cy deals: Di 1, Ann 2, Cy 2"


def test_a_named_dealer_has_the_blinds_on_its_left_and_everyone_is_dealt_in_free():
    table = missed_by_cy().set("Cy", sitting_out=False)
    assert hand(table, dealer="Ed") == "Ed deals: Flo 1, Ann 2"
    assert "Cy" in dealt_in(table)
    assert hand(table) == "Flo deals: Ann 1, Bo 2"


def test_a_rematch_or_another_game_clears_debts_and_the_big_blind_keeps_its_place():
    rematched = missed_by_cy().change(changes.rematch, HOST, RematchRequest(chips=True))
    elsewhere = missed_by_cy().patch(game=STUD).start().play("Host abandons").patch(game=HOLDEM)
    for table in (rematched, elsewhere):
        assert hand(table.set("Cy", sitting_out=False)) == "Cy deals: Di 1, Ed 2"


class Evening:
    """Random changes between hands, each of which is folded out. Only what a client sees is remembered."""

    def __init__(self, seed):
        self.rng, self.table = Random(seed), after_a_hand(SIX, settings={"friends": True})
        self.last, self.away = (
            1,
            set(),
        )  # `away` may owe a blind: they sat out, left or moved since they played
        # For each seat, those who were in the hand of its last big blind, and have not posted one since.
        self.yet_to_pay = {}

    def change_something(self):
        table, rng = self.table, self.rng
        seat = rng.choice(table.table.seats)
        what = rng.choice(
            ["join", "leave", "bust", "rebuy", "rebuy", "sit", "sit", "move", "be moved", "wait"]
        )
        if seat.status == "left" or what == "join":
            if len(table.table.present) < 12:
                table.seats(f"P{table.table.version}", seat=seat.number if seat.status == "left" else None)
        elif what == "leave" and len(table.table.present) > 1:
            table.change(changes.remove_seat, HOST, seat.number)
        elif what in ("move", "be moved"):
            self.away.add(seat.number)
            caller = player(seat.number) if what == "move" else HOST
            position = SeatChanges(position=rng.randrange(len(table.table.seats)))
            table.change(changes.change_seat, caller, seat.number, position)
            self.yet_to_pay.pop(seat.number, None)
            if what == "be moved" or seat.number == self.last:
                self.yet_to_pay.clear()
        else:
            fields = {
                "bust": {"chips": 0},
                "wait": {"wait_for_blind": not seat.wait_for_blind},
                "sit": {"sitting_out": seat.status == "in" and rng.random() < 0.6},
            }.get(what, {"chips": 200, "sitting_out": False})
            table.change(changes.change_seat, HOST, seat.number, SeatChanges(**fields))

    def play_a_hand(self):
        """Checks one hand, and says what was special about it."""
        lines = self.table.view()["seats"]
        at = [it["seat"] for it in lines].index(self.last) + 1
        ready = [it["seat"] for it in lines[at:] + lines[:at] if it["status"] == "in" and it["chips"]]
        if len(ready) < 2:
            return {}
        wagers = [it.detail for it in self.table.act(HOST, StartRound()).events if hasattr(it.detail, "cost")]
        small, bigs = ([it.seat for it in wagers if it.kind == kind] for kind in ("small_blind", "big_blind"))
        players, big = [it["seat"] for it in self.table.state["players"]], self.table.state["big_blind_seat"]

        assert ready[0] == big == bigs[0] != self.last
        assert set(ready) - self.away <= set(players) <= set(ready)
        assert set(bigs[1:]) <= self.away - set(small)
        assert self.table.view()["dealer"] == players[-1]
        if len(players) == 2:
            assert players == [big, *small]
        else:
            assert small == [self.last] * (self.last in players)
            assert players[: len(small) + 1] == [*small, big]

        # Nobody plays through a lap of the big blind for nothing, unless they had no chips or no place.
        excused = {it["seat"] for it in lines if not it["chips"] or it.get("waiting")}
        paid = {*bigs, *excused, *(players if len(players) == 2 else ())}
        self.yet_to_pay = {seat: others - paid for seat, others in self.yet_to_pay.items()}
        assert self.yet_to_pay.get(big, set()).isdisjoint(players)
        has_lapped = big in self.yet_to_pay
        self.yet_to_pay[big] = set(players) - {*bigs}

        self.away = (self.away - set(players)) | {it["seat"] for it in lines if it["status"] != "in"}
        self.last = big
        while self.table.table.playing:
            self.table.play("Host folds")
        waited, heads_up = len(players) < len(ready), len(players) == 2
        return {
            "dead": not small,
            "posted": len(bigs) > 1,
            "waited": waited,
            "two": heads_up,
            "lap": has_lapped,
        }


def test_over_random_evenings_the_big_blind_goes_round_and_nobody_dodges_it():
    seen = Counter()
    for seed in range(20):
        evening = Evening(seed)
        try:
            for _ in range(40):
                for _ in range(evening.rng.choice([0, 0, 1, 1, 3])):
                    evening.change_something()
                seen.update(evening.play_a_hand())
        except AssertionError as error:
            error.add_note(f"in the evening with seed {seed}")
            raise
    assert min(seen.values()) > 10, seen
