from typing import Any

from blackjack import GAME
from blackjack.model import Hand

from croupier_conformance import check_game
from croupier_engine import PACK, LocalTable


def dealt(cards: str, *bets: int, **rules: Any) -> LocalTable:
    """Each seat has 200 chips, and bets. Cards go to each seat and then the house, twice round."""
    names = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus"][: len(bets)]
    table = LocalTable(GAME, names, seed="any", rules=rules, settings={"test": True, "turn_seconds": 10})
    table.act("start", stack=[cards.split()])
    for seat, bet in enumerate(bets):
        table.act("bet", seat=seat, amount=bet)
    return table


def chips(table: LocalTable) -> list[int]:
    return [seat.chips for seat in table.view().seats]


def offered(table: LocalTable) -> list[str]:
    return [action.action for action in table.view().actions]


def seen(table: LocalTable) -> Any:
    return table.view().state["blackjack"]


def test_it_keeps_every_promise() -> None:
    check_game(GAME, tables=7)


def test_one_wins_one_pushes_and_one_loses() -> None:
    table = dealt("10H 10S 10D 10C  9H 8S 7D 8C", 10, 10, 10)
    assert seen(table).house_total == 10  # the hole card does not count yet
    for _ in range(3):
        table.act("stand")
    assert chips(table) == [210, 200, 190]


def test_blackjack_pays_three_to_two_rounded_down() -> None:
    assert chips(dealt("AH 9C  KH 7C", 15)) == [222]


def test_the_house_peeks_and_only_a_blackjack_pushes_with_its_own() -> None:
    table = dealt("AH 10S AC  KH 10D KC", 10, 10)
    assert table.view().status == "finished"
    assert chips(table) == [200, 190]


def test_a_bust_hand_loses_even_if_the_house_busts() -> None:
    table = dealt("10H 10S 10C  6H 2S 6C  KH KC", 10, 10)
    table.act("hit")
    table.act("stand")
    assert chips(table) == [190, 210]


def test_the_house_hits_a_soft_17_only_by_house_rule() -> None:
    for hits, left in [(False, 210), (True, 190)]:
        table = dealt("10H 6C  8H AC  4C", 10, hits_soft_17=hits)
        table.act("stand")
        assert chips(table) == [left]


def test_a_double_takes_one_card_for_twice_the_bet() -> None:
    table = dealt("5H 10C  4H 7C  9H", 50)
    table.act("double")
    assert chips(table) == [300]


def test_doubling_and_splitting_need_the_chips() -> None:
    assert offered(dealt("KH 9C  10H 9D", 100)) == ["hit", "stand", "double", "split"]
    assert offered(dealt("KH 9C  10H 9D", 101)) == ["hit", "stand"]


def test_a_split_makes_two_hands_that_are_played_in_turn() -> None:
    table = dealt("8H 10C  8S 7C  8D 3S  9S", 10)
    table.act("split")
    assert offered(table) == ["hit", "stand", "double"]  # a pair again, but no second split
    table.act("stand")
    table.act("double")
    assert seen(table).hands == (Hand(0, "hand", 10, 16, True, -10), Hand(0, "split", 20, 20, True, 20))
    assert chips(table) == [210]


def test_split_aces_get_one_card_each_and_make_no_blackjack() -> None:
    table = dealt("AH 10C  AS 7C  KH 7S", 10)
    table.act("split")
    assert chips(table) == [220]


def test_a_seat_with_less_than_the_minimum_bets_all_it_has() -> None:
    table = dealt("10H 10C  6H 9C", 195)
    table.act("stand")
    table.act("start")
    (amount,) = table.view().actions[0].inputs
    assert (amount.min, amount.max) == (5, 5)


def test_a_late_player_bets_the_least_and_stands() -> None:
    table = LocalTable(GAME, ["Ann"], seed="any", settings={"test": True, "turn_seconds": 10})
    table.act("start", stack=[["2H", "10C", "3H", "9C"]])
    table.wait(10)
    table.wait(10)
    assert seen(table).hands == (Hand(0, "hand", bet=10, total=5, done=True, won=-10),)


def test_a_bet_goes_back_to_one_who_leaves_before_the_deal() -> None:
    table = LocalTable(GAME, ["Ann", "Bo"], seed="any")
    table.act("start")
    table.act("bet", seat=0, amount=50)
    table.leave(0)
    assert chips(table) == [200, 200]


def test_one_who_leaves_after_the_deal_loses_the_bet_and_is_not_waited_for() -> None:
    table = dealt("10H 10S 10C  9H 9S 7C", 10, 10)
    table.act("stand")
    table.leave(1)
    assert chips(table) == [210, 190]


def test_an_abandoned_round_gives_every_bet_back() -> None:
    table = dealt("8H 10C  8S 7C  2H 3S", 10)
    table.act("split")
    table.act("abandon")
    assert chips(table) == [200]


def test_the_shoe_lasts_until_it_is_low() -> None:
    table = dealt(" ".join(PACK), 10, packs=1)
    sizes: list[int] = []
    while not sizes or sizes[-1] < 52:
        table.act("abandon" if table.view().status == "playing" else "start")
        if offered(table) == ["bet"]:
            sizes.append(seen(table).count("deck"))
            table.act("bet", amount=10)
    assert sizes == [48, 44, 40, 36, 32, 28, 24, 20, 16, 52]


def test_a_shoe_that_runs_out_goes_on_with_the_discards() -> None:
    table = dealt(" ".join(PACK), *[10] * 7, packs=1)
    for _ in range(2):  # Three deals take 48 of the 52 cards.
        table.act("abandon")
        table.act("start")
        for seat in range(7):
            table.act("bet", seat=seat, amount=10)
    assert seen(table).count("deck") == 4
    while table.view().status == "playing":
        table.act("hit")
    assert seen(table).count("deck") > 4
