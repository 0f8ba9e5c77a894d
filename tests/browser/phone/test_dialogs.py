"""A dialog opens at its top, keeps its buttons in view, and closes on Back. A number is typed over."""

import pytest
from playwright.sync_api import expect

from tests.support.engine.holdem import HOLDEM
from tests.support.engine.kings_cup import KINGS
from tests.support.engine.story import STUD

pytestmark = pytest.mark.browser

SHORT = {"width": 360, "height": 400}


def test_a_long_dialog_opens_at_its_top_with_its_buttons_in_view(api, phone):
    party = api.table(game=STUD)
    ann = phone().host(party, "Ann")
    ann.page.set_viewport_size(SHORT)
    for way, buttons in [
        (["How to play"], ["Close"]),
        ([ann.page.locator("[data-key=invite]")], ["Close"]),
        (["Table"], ["Close"]),
        (["Table", "Change game"], ["Save", "Cancel"]),
        (["Table", "Change house rules"], ["Save", "Cancel"]),
        (["Table", "Change settings"], ["Save", "Cancel"]),
        (["Scores", "Edit Bo"], ["Save", "Cancel"]),
    ]:
        ann.tap(*way)
        assert ann.dialog.evaluate("it => [it.scrollHeight > it.clientHeight, it.scrollTop]") == [True, 0], (
            way
        )
        for name in buttons:
            expect(ann.button(name)).to_be_in_viewport(ratio=0.99)
        ann.tap(buttons[-1])
        expect(ann.dialog).to_have_count(0)


def test_a_refusal_is_in_view_beside_save(api, phone):
    party = api.table(game=STUD)
    ann = phone().host(party, "Ann")
    ann.tolerate("422")
    ann.page.set_viewport_size(SHORT)
    ann.tap("Table", "Change house rules")
    ann.dialog.get_by_label("Small bet").fill("10")
    ann.tap("Save")
    expect(ann.dialog.get_by_text("does not go")).to_be_in_viewport(ratio=0.99)


def test_back_closes_a_dialog_and_with_none_open_leaves_the_table(api, phone):
    party = api.table("Ann", KINGS)
    bo = phone().visit(f"#join={party.code}")
    bo.page.get_by_label("Your name").first.fill("Bo")
    bo.tap("Join", "Table", "Past rounds")
    expect(bo.dialog).to_contain_text("No round has finished yet.")

    bo.page.go_back()

    expect(bo.dialog).to_have_count(0)
    bo.tap("How to play", "Close", "Table", "Close")
    bo.page.evaluate("history.back()")
    expect(bo.page.get_by_role("region", name="Join a table")).to_be_visible()


def test_typing_replaces_the_number_in_a_box(api, phone):
    party = api.table("Ann Bo", HOLDEM, chips=[900, 900]).start()
    ann = phone().visit()

    def type_in(box, digits):
        box.scroll_into_view_if_needed()
        ann.tap(box)
        ann.page.keyboard.type(digits)
        expect(box).to_have_value(digits)

    type_in(ann.page.get_by_label("Bots", exact=True), "2")
    ann.host(party, "Ann")
    type_in(ann.dock.get_by_label("Amount"), "7")
    type_in(ann.dock.get_by_label("Amount"), "5")
    ann.tap("Raise to")
    expect(ann.dock).to_contain_text("Bo’s turn")
    assert ann.posts("raise")[0]["amount"] == 5
    ann.tap("Table", "Change settings")
    type_in(ann.dialog.get_by_label("Starting chips"), "50")
