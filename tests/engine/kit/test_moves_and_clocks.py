"""What the table does for a game: silent and optional moves, its timer, its bots and its secrets."""

import msgspec
import pytest

from croupier_engine import LocalTable, Refusal
from croupier_engine.events import event_type
from tests.support.games.gadgets import GADGETS

ANN, BO, CY = range(3)


def dealt(*players, **settings):
    """Ann deals, so Bo is first, with 2C and 3C."""
    table = LocalTable(GADGETS, players or ["Ann", "Bo", "Cy"], seed="a", settings={"test": True} | settings)
    table.act("start", stack=["2C 3C 4D 5D 6H 7H".split()])
    return table


def state(table):
    return table.view().state["gadgets"]


def actions(table, seat):
    return {action.action: action for action in table.view(seat).actions}


def kinds(events):
    return [event_type(type(event.detail)) for event in events]


def refusal(table, action, **body):
    with pytest.raises(Refusal) as refused:
        table.act(action, **body)
    return refused.value


def test_a_move_of_which_the_game_says_nothing_is_kept_and_told():
    table = dealt()
    (event,) = table.act("hum", seat=CY)
    assert (kinds([event]), event.text, event.level) == (["move_made"], "Cy moves.", "minor")
    assert state(table).hums == 1


def test_optional_moves_are_listed_last_for_every_player_and_are_not_waited_for():
    table = dealt()
    assert [(it.action, it.optional) for it in table.view(BO).actions] == [
        ("show_card", None),
        ("hum", True),
        ("wish", True),
        ("knock", True),
    ]
    assert list(actions(table, CY)) == ["hum", "wish", "knock"]
    assert table.view().waiting_for == [BO]


def test_an_optional_move_neither_shortens_nor_lengthens_a_turn():
    table = dealt(turn_seconds=10)
    table.wait(9)
    table.act("show_card", card="2C")
    turn = actions(table, CY)["show_card"].turn
    assert table.wait(6) == []
    table.act("hum", seat=CY)
    table.act("hum", seat=ANN)
    assert actions(table, CY)["show_card"].turn == turn
    assert table.wait(3.999) == []
    assert [event.text for event in table.wait(0.001)] == [
        "Cy is out of time, so the house moves for them.",
        "A card is shown.",
    ]
    assert state(table).hums == 2


def test_the_games_timer_is_the_deadline_and_leaves_the_turn_alone():
    table = dealt(turn_seconds=10)
    table.act("knock", seat=ANN)
    assert table.view().deadline.timestamp() == 3
    assert table.wait(2.999) == []
    assert kinds(table.wait(0.001)) == ["timed_out"]
    assert refusal(table, "ring", seat=ANN).code == "action_not_available"
    assert (table.view().waiting_for, table.view().deadline.timestamp()) == ([BO], 10)


def test_the_timer_stops_with_the_round():
    table = dealt()
    table.act("knock", seat=ANN)
    table.act("abandon")
    assert table.view().deadline is None
    table.act("start")
    assert table.wait(60) == []


def test_a_bot_takes_a_while_to_react_so_a_person_can_win_the_race():
    table = dealt("Ann", "Bo", {"name": "Robo", "bot": True})
    assert table.wait(60) == []
    table.act("knock", seat=ANN)
    assert table.wait(0.9) == []
    table.act("ring", seat=BO)
    assert table.view().deadline.timestamp() == 63, "when a bot will react is its own secret"
    table.wait(1.1)
    assert state(table).rung == (BO, CY)


def test_a_bot_that_is_too_slow_does_not_react_after_the_timer():
    players = ["Ann", "Bo", {"name": "Robo", "bot": True}]
    table = LocalTable(GADGETS, players, seed="a", rules={"bell_seconds": 1})
    table.act("start")
    table.act("knock", seat=ANN)
    assert kinds(table.wait(60)) == ["timed_out"]


def test_a_choice_of_private_cards_is_only_in_that_seats_view_and_no_refusal_quotes_it():
    table = dealt()
    mine = actions(table, BO)["show_card"]
    assert (mine.private, mine.inputs[0].choices) == (True, ("2C", "3C"))
    assert [button.label for button in mine.buttons] == ["2♣", "3♣"]
    assert "show_card" not in actions(table, None)
    refused = refusal(table, "show_card", card="AS")
    assert refused.code == "illegal_move"
    for told in (table.view(), table.view(CY), [refused.detail, refused.text, refused.errors]):
        assert not any(card in msgspec.json.encode(told).decode() for card in ("2C", "2♣"))


def test_private_state_is_only_in_that_seats_view():
    table = dealt()
    assert table.view(BO).you.state["gadgets"].pin == 987_651
    for told in (table.view(), table.view(CY), table.log):
        assert b"987651" not in msgspec.json.encode(told)


@pytest.mark.parametrize(
    "wrong", [{"to": 3}, {"times": 0}, {"times": 6}, {"what": ""}, {"what": "x" * 13}], ids=str
)
def test_the_table_holds_a_move_to_its_inputs_so_the_game_need_not(wrong):
    table, wish = dealt(), {"seat": ANN, "to": CY, "times": 5, "what": "x" * 12}
    refused = refusal(table, "wish", **wish | wrong)
    assert (refused.code, list(refused.errors)) == ("illegal_move", list(wrong))
    assert kinds(table.act("wish", **wish)) == ["problem"]


@pytest.mark.parametrize("what", ["two\nlines", "\u202eback", "\u3164", "   "], ids=ascii)
def test_a_text_input_is_one_line_that_can_be_seen_whatever_the_move_declares(what):
    assert refusal(dealt(), "wish", seat=ANN, to=CY, times=1, what=what).code == "illegal_move"
