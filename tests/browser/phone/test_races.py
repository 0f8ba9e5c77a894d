"""In a race the slowest drinks, and nobody else."""

import pytest
from playwright.sync_api import expect

from tests.browser.support.scenes import NAMES
from tests.support.engine.kings_cup import KINGS

pytestmark = pytest.mark.browser

THUMB = [{"rank": "5", "meaning": "thumb_master"}]


def before_a_race(api, top, names="Ann Bo Cy"):
    """Bo is to turn the first card."""
    return api.table(names, KINGS, race_seconds=60, cards=THUMB).start(top)


def tappers(screen):
    return [it["seat"] for it in screen.posts("tap")]


def test_the_player_whose_turn_it_is_races_like_the_others(api, phone):
    party = before_a_race(api, "5H 3H")
    party.act("Bo", "flip")
    ann, cy = phone().player(party, "Ann"), phone().player(party, "Cy")
    party.act("Bo", "put_thumb_down")
    spot = cy.spot(cy.button("Tap"))
    assert cy.button("Tap").bounding_box() == ann.button("Tap").bounding_box()

    cy.touch(spot)

    expect(cy.seat("Cy")).to_contain_text("✓ 2")
    cy.wait()
    cy.touch(spot)
    cy.tap("Turn a card")
    expect(cy.news).to_contain_text("3♥")
    assert (tappers(cy), len(cy.posts("flip"))) == ([2], 1)


def test_a_tap_counts_while_the_card_that_began_the_race_is_unanswered(api, phone):
    bo = phone().without_sockets().player(before_a_race(api, "4H"), "Bo")
    held = bo.hold("**/flip")
    bo.tap("Turn a card")
    bo.until(lambda: held)
    held[0].fetch()
    bo.touch(bo.spot(bo.button("Tap")))
    expect(bo.seat("Bo")).to_contain_text("✓ 1")


@pytest.mark.parametrize("count", [5, 12])
def test_on_a_shared_phone_each_button_stays_put_and_counts_once(api, phone, count):
    names = [f"Player{seat}" for seat in range(count)]
    party = before_a_race(api, "4H", " ".join(names))
    shared = phone().host(party)
    party.act(names[1], "flip")
    spots = [shared.spot(shared.button(f"{name}: Tap")) for name in names]

    for place, name in enumerate(names[:-1]):
        shared.touch(spots[place])
        expect(shared.seat(name)).to_contain_text(f"✓ {place + 1}")
        shared.touch(spots[place])
        assert shared.spot(shared.button(f"{names[-1]}: Tap")) == spots[-1]

    assert tappers(shared) == list(range(count - 1))


def test_fingers_that_land_together_all_count_before_any_is_answered(api, phone):
    party = before_a_race(api, "4H", "Ann Bo Cy Dee")
    party.act("Bo", "flip")
    shared = phone().without_sockets().host(party)
    held = shared.hold("**/tap")

    shared.touch_together(shared.spot(shared.button(f"{name}: Tap")) for name in ("Ann", "Bo", "Dee"))

    shared.until(lambda: len(held) == 3)
    expect(shared.page.locator(".race > button")).to_have_text(["Ann✓", "Bo✓", "CyTap", "Dee✓"])
    assert sorted(tappers(shared)) == [0, 1, 3]


def test_a_double_tap_on_a_shared_phones_card_races_for_nobody(api, phone):
    shared = phone().host(before_a_race(api, "4H", " ".join(NAMES[:13])))
    spot = shared.spot(shared.button("Turn a card"))
    shared.tap("Turn a card")
    expect(shared.button("Bo: Tap")).to_be_visible()
    assert shared.page.evaluate("at => document.elementFromPoint(...at).closest('button') !== null", spot)

    shared.touch(spot)

    shared.touch(shared.spot(shared.button("Ann: Tap")))
    expect(shared.seat("Ann")).to_contain_text("✓ 1")
    assert tappers(shared) == [0]


@pytest.mark.parametrize("count", [2, 4, 6, 10])
def test_on_a_shared_phone_no_button_of_a_race_lies_where_the_card_was_turned(api, phone, count):
    names = [f"Player{seat}" for seat in range(count)]
    shared = phone().host(before_a_race(api, "4H", " ".join(names)))
    spot = shared.spot(shared.button("Turn a card"))
    shared.tap("Turn a card")
    first = shared.spot(shared.button("Player0: Tap"))

    shared.wait()
    shared.touch(spot)
    shared.wait()
    shared.touch(first)

    expect(shared.seat("Player0")).to_contain_text("✓ 1")
    assert tappers(shared) == [0]


def test_mashing_does_not_turn_the_next_card(api, phone):
    party = before_a_race(api, "4H 3H")
    party.act("Bo", "flip")
    cy = phone().player(party, "Cy")
    for name in ("Ann", "Bo"):
        party.act(name, "tap")
    cy.touch(cy.spot(cy.button("Tap")))
    spot = cy.spot(cy.button("Turn a card"))

    for _ in range(6):
        cy.wait(250)
        cy.touch(spot)

    expect(cy.reminder).to_contain_text("You drink 1")
    assert cy.posts("flip") == []
    cy.tap("Turn a card")
    expect(cy.news).to_contain_text("3♥")


def test_a_dialog_steps_aside_for_a_race_and_returns_as_it_was(api, phone):
    party = before_a_race(api, "4H")
    cy = phone().player(party, "Cy")
    cy.tap("Scores", "Edit Cy")
    cy.dialog.get_by_label("Name").fill("Cyril")

    party.act("Bo", "flip")

    expect(cy.dialog).to_have_count(0)
    cy.touch(cy.spot(cy.button("Tap")))
    expect(cy.seat("Cy")).to_contain_text("✓ 1")
    for name in ("Ann", "Bo"):
        party.act(name, "tap")
    expect(cy.dialog.get_by_label("Name")).to_have_value("Cyril")
    cy.tap("Save")
    expect(cy.seat("Cyril")).to_be_visible()
