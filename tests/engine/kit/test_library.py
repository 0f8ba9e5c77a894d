"""The engine as a library: `LocalTable`, and the bounds that hold with no server in front."""

from typing import Annotated

import pytest

from croupier_engine import Between, Gift, GiveDrinks, LocalTable, Options, Refusal, Shape
from croupier_engine.bounds import built
from tests.support.engine.story import DEALER, DRINKING, STUD, Story, dealt
from tests.support.games.gadgets import GADGETS, Limits, Question, changed

THREE = ["Ann", "Bo", "Cy"]


def refused(call, *arguments, **more):
    with pytest.raises(Refusal) as caught:
        call(*arguments, **more)
    return caught.value.code, *caught.value.errors


def texts(seed):
    table = LocalTable(STUD, [{"name": name, "bot": True} for name in THREE], seed=seed)
    for _ in range(2):
        table.act("start")
    return [event.text for event in table.log]


def test_one_seed_plays_one_way_and_another_another():
    assert texts("a") == texts("a") != texts("b")


def test_each_round_has_its_own_shuffle_and_is_committed_to_in_advance():
    table, commitments = LocalTable(DEALER, THREE, seed="a"), []
    for _ in range(3):
        commitments.append(table.view().shuffle.next_commitment)
        table.act("start")
        assert table.view().shuffle.commitment == commitments[-1]
        table.act("abandon")
    assert len(set(commitments)) == 3


def test_a_script_plays_in_words_looks_as_a_seat_and_has_a_seat_leave():
    table = LocalTable(DEALER, THREE, seed="a", settings={"test": True})
    table.act("start", stack=[["7H"]])
    assert (table.view(0).you.cards, table.view(1).you.cards, table.view().you.cards) == (("7H",), (), ())
    assert table.act("say", seat=1, text="seven!")[0].text == "Bo guesses seven: right."
    assert table.leave(2)[0].text == "Cy leaves the table."
    assert refused(table.view, 2) == refused(table.leave, 2) == ("seat_not_found",)


def test_bots_alone_play_a_long_round_out_with_no_waiting():
    table = LocalTable(
        DEALER, [{"name": name, "bot": True} for name in THREE], seed="a", rules={"row": "empty"}
    )
    events = table.act("start")
    assert table.view().status == "finished"
    assert events == table.log[-len(events) :]
    assert events[-1].text.startswith("Round 1 is over")


def test_a_refused_move_changes_nothing():
    table = LocalTable(DEALER, THREE, seed="a")
    table.act("start")
    before = table.view(), list(table.log)
    assert refused(table.act, "guess", guess="7", seat=2) == ("not_your_turn",)
    assert refused(table.act, "guess", guess="purple") == ("illegal_move", "guess")
    assert refused(table.act, "guess") == ("invalid_request", "guess")
    assert refused(table.act, "guess", guess="7", colour="red") == ("invalid_request", "colour")
    assert refused(table.act, "juggle") == ("action_not_available",)
    assert (table.view(), table.log) == before


def test_time_does_not_run_backwards():
    assert refused(LocalTable(DEALER, THREE, seed="a").wait, -1) == ("invalid_request", "seconds")


@pytest.mark.parametrize(
    ("given", "field"),
    [
        ({"game": "snap"}, "game"),
        ({"players": "Ann"}, "players"),
        ({"players": ["Ann", ""]}, "players[1].name"),
        ({"players": [{"name": "Ann", "chips": -1}]}, "players[0].chips"),
        ({"players": ["Ann"] * 21}, "players"),
        ({"rules": {"ante": -5}}, f"rules.{STUD}.ante"),
        ({"rules": {"ante": True}}, f"rules.{STUD}.ante"),
        ({"rules": {"ante": 1.5}}, f"rules.{STUD}.ante"),
        ({"rules": {"betting": "wild"}}, f"rules.{STUD}.betting"),
        ({"rules": {"jokers": 2}}, f"rules.{STUD}.jokers"),
        ({"settings": {"turn_seconds": 0}}, "settings.turn_seconds"),
        ({"settings": {"language": "tlh"}}, "settings.language"),
        ({"game": GADGETS, "rules": {"lucky": [1, 14]}}, "rules.gadgets.lucky[1]"),
        ({"game": GADGETS, "rules": {"lucky": [1] * 4}}, "rules.gadgets.lucky"),
        ({"game": GADGETS, "rules": {"opener": {}}}, "rules.gadgets.opener.words"),
        ({"game": GADGETS, "rules": {"questions": [Question("")]}}, "rules.gadgets.questions[0].words"),
        ({"game": GADGETS, "rules": {"limits": {"high": 10}}}, "rules.gadgets.limits.high"),
        ({"game": GADGETS, "rules": {"limits": {"low": 6}}}, "rules.gadgets.limits.low"),
    ],
)
def test_what_is_out_of_bounds_is_refused_by_its_path(given, field):
    arguments = {"game": STUD, "players": THREE, "seed": "a"} | given
    assert refused(LocalTable, **arguments) == ("invalid_request", field)


def test_the_bounds_hold_below_local_table_too():
    assert refused(Story, "Ann Bo Cy", STUD, ante=-5) == ("invalid_request", f"rules.{STUD}.ante")
    assert refused(Story, "Ann Bo Cy", "snap") == ("invalid_request", "game")


def test_gifts_of_100_and_minus_99_are_not_a_gift_of_one():
    table = dealt("Ann Bo Cy", DRINKING, deck="7H").play("Ann guesses red")
    assert table.actions("Ann")["give"]["amount"] == 1
    gifts = GiveDrinks((Gift(1, 100), Gift(2, -99)))
    assert refused(table.act, table.caller("Ann"), gifts) == ("illegal_move", "drinks[1].amount")


class Tier(Shape, frozen=True):
    limits: Annotated[Limits, "Options inside a shape."] = Limits()


class Tiered(Options, frozen=True):
    limits: Annotated[Limits, "As in Gadgets."] = Limits()
    tier: Annotated[Tier, "A shape."] = Tier()
    steps: Annotated[tuple[Limits, ...], "Options in a list.", Between(0, 3)] = ()


def test_options_inside_a_shape_or_a_list_are_built_whole_and_checked():
    assert built(Tier, {"limits": {"high": 7}}) == Tier(Limits(1, 7))
    game = changed(rules_type=Tiered)
    given = {"tier": Tier(Limits(2, 3)), "steps": [{"low": 4}]}
    rules = LocalTable(game, THREE, seed="a", rules=given).view().rules["gadgets"]
    assert rules == Tiered(tier=Tier(Limits(2, 3)), steps=(Limits(4, 5),))
    for wrong, field in [
        ({"steps": [{"low": 6}]}, "steps[0]"),
        ({"tier": {"limits": {"low": 6}}}, "tier.limits"),
    ]:
        assert refused(LocalTable, game, THREE, seed="a", rules=wrong)[1] == f"rules.gadgets.{field}.low"
