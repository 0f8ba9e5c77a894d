"""What serves clients that cannot send null, or that send every list: `reset`, and empty lists."""

import pytest

from tests.support.api import code, ok
from tests.support.engine.kings_cup import KINGS
from tests.support.engine.story import DEALER, DRINKING, STUD

pytestmark = pytest.mark.any_redis

SETTINGS = {"unit": "sips", "max_drinks": 3, "turn_seconds": 600}
CARDS = [{"rank": "4", "text": "Floor"}]


def refused(party, **body):
    """The field at fault and the advice, once it is seen that nothing has changed."""
    before = party.view("Host")
    response = party.send("Host", "PATCH", "", body)
    assert code(response) == (422, "invalid_request")
    assert party.view("Host") == before
    (error,) = response.json()["errors"]
    return error["field"], error["detail"]


@pytest.mark.parametrize(
    ("names", "nulls"),
    [
        (["turn_seconds"], {"settings": {"turn_seconds": None}}),
        (["settings.unit", " Max-Drinks ", "unit"], {"settings": {"unit": None, "max_drinks": None}}),
        (["ace"], {"rules": {DEALER: {"ace": None}}}),
        (["Good Bad Ugly.ace"], {"rules": {DRINKING: {"ace": None}}}),
        ([f"rules.{KINGS}.cards"], {"rules": {KINGS: {"cards": None}}}),
        ([DEALER], {"rules": {DEALER: None}}),
        (["rules", "ace"], {"rules": None}),
        (["settings"], {"settings": None}),
        (["metadata", "external_id"], {"metadata": None, "external_id": None}),
    ],
)
def test_a_reset_does_what_null_does(api, names, nulls):
    def outcome(**body):
        party = api.table(settings=SETTINGS, ace="high", stumps_to_pass=2)
        party.patch(rules={DRINKING: {"ace": "low"}, KINGS: {"cards": CARDS}}, metadata="x", external_id="y")
        update = party.patch(**body)
        kept = {part: update["table"].get(part) for part in ("settings", "rules", "metadata", "external_id")}
        return sorted(event["text"] for event in update["events"]), kept

    texts, kept = outcome(reset=names)
    assert texts
    assert (texts, kept) == outcome(**nulls)


def test_a_bare_rule_is_of_the_game_that_the_same_request_chooses(api):
    party = api.table(ace="high")
    party.patch(rules={STUD: {"ante": 5}})
    field, advice = refused(party, reset=["ante"])
    assert field == "reset[0]"
    assert f"rules.{STUD}.ante" in advice
    assert party.patch(game=STUD, reset=["ante"])["table"]["rules"][STUD]["ante"] == 1


@pytest.mark.parametrize(
    "name", ["clock", "game", "reset", "settings.ace", "rules.snap", "unit.x", ".", "", 7]
)
def test_an_unknown_name_is_refused_by_its_place(api, name):
    assert refused(api.table(settings=SETTINGS), reset=["unit", name])[0] == "reset[1]"


def test_a_name_cannot_be_both_set_and_reset_unless_it_is_set_to_null(api):
    party = api.table(settings=SETTINGS)
    assert refused(party, settings={"pause_ms": 0}, reset=["pause_ms"]) == (
        "reset[0]",
        "`settings.pause_ms` is both set and reset. Leave out one of the two.",
    )
    assert refused(party, rules={DEALER: {"ace": "high"}}, reset=["ace"])[0] == "reset[0]"
    assert party.patch(settings={"unit": None}, reset=["unit"])["table"]["settings"]["unit"] == "drinks"
    assert "max_drinks" not in party.patch(settings=None, reset=["unit"])["table"]["settings"]


def test_the_reset_of_a_group_spares_what_the_same_request_sets(api):
    update = api.table(settings=SETTINGS).patch(settings={"max_drinks": 5}, reset=["settings"])
    assert update["table"]["settings"] == api.table(settings={"max_drinks": 5}).view()["settings"]


def test_what_is_set_at_creation_is_never_reset(api):
    party = api.table(settings={"friends": True})
    for name in ("test", "friends"):
        assert refused(party, reset=[name])[0] == f"settings.{name}"
    assert party.patch(reset=["settings", "shared_control"])["events"] == []


def test_in_mid_round_a_setting_is_reset_and_a_rule_waits_unless_it_has_its_default(api):
    party = api.table(settings=SETTINGS, ace="high").start()
    assert code(party.send("Host", "PATCH", "", {"reset": ["ace"]})) == (409, "action_not_available")
    assert "turn_seconds" not in party.patch(reset=["turn_seconds", "row"])["table"]["settings"]


def test_a_reset_needs_the_same_rights_as_a_change(api):
    assert code(api.table().send("Bo", "PATCH", "", {"reset": ["unit"]})) == (403, "forbidden")
    party = api.table(settings={"friends": True, "unit": "sips"})
    assert code(party.send("Bo", "PATCH", "", {"reset": ["metadata"]})) == (403, "forbidden")
    assert ok(party.send("Bo", "PATCH", "", {"reset": ["unit"]}))["table"]["settings"]["unit"] == "drinks"


def test_an_empty_stack_is_no_stack_even_to_a_retry(api):
    party = api.table(settings={"test": False})
    first = party.act("Host", "start", key="once", stack=[])
    assert party.act("Host", "start", key="once")["events"] == first["events"]


def test_an_empty_list_leaves_a_house_rule_as_it_is(api):
    party = api.table(game=KINGS, cards=CARDS)
    rules = party.patch(rules={KINGS: {"cards": [], "pour": 2}}, reset=[])["table"]["rules"][KINGS]
    assert (rules["cards"], rules["pour"]) == (CARDS, 2)
    assert "cards" not in api.table(game=KINGS, cards=[]).view()["rules"][KINGS]


def test_an_empty_list_is_no_value_for_a_field_that_takes_no_list(api):
    assert refused(api.table(), settings={"unit": []})[0] == "settings.unit"
