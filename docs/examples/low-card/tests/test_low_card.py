from low_card import GAME

from croupier_conformance import check_game
from croupier_engine import LocalTable


def test_it_keeps_every_promise() -> None:
    check_game(GAME, tables=18)


def test_the_lowest_card_drinks() -> None:
    table = LocalTable(GAME, ["Ann", "Bo"], seed="any", rules={"hand_size": 1}, settings={"test": True})
    table.act("start", stack=[["3H", "KS"]])  # Ann deals, so Bo gets the first card
    table.act("lay", card="3H")
    table.act("lay", card="KS")
    assert [seat.drinks for seat in table.view().seats] == [0, 1]
