"""What the page says is in view, is still true, and is in the table's language."""

import pytest
from playwright.sync_api import expect

from tests.support.engine.kings_cup import KINGS

pytestmark = pytest.mark.browser


def test_what_to_drink_now_is_told_apart_from_what_is_owed(api, phone):
    party = api.table("Ann Bo Cy Dee", KINGS).start("AH AS 3H AD")
    ann, shared = phone().player(party, "Ann"), phone().host(party)
    party.act("Bo", "flip")
    expect(ann.reminder).to_have_text("You drink 1×")
    party.act("Cy", "flip")
    expect(ann.reminder).to_have_text("You drink 1Owed from before: 1×")

    party.act("Dee", "flip")

    expect(ann.reminder).to_have_text("Owed from before: 2×")
    expect(shared.reminder).to_have_text("Dee drinks 1Owed from before: Ann, Bo, Cy and Dee 2 each×")
    ann.tap(ann.reminder)
    expect(ann.reminder).to_have_count(0)


def test_a_rematch_clears_the_drinks_and_the_news(api, phone):
    party = api.table(game=KINGS).start("AH")
    ann = phone().player(party, "Ann")
    party.act("Bo", "flip")
    party.act("Host", "abandon")
    expect(ann.reminder).to_be_visible()

    party.act("Host", "rematch", drinks=True)

    expect(ann.news).to_have_text("Rematch: the count starts again from nothing.")
    expect(ann.page.locator(".reminder, .bubble")).to_have_count(0)


def test_after_a_switch_of_language_the_news_and_the_unit_are_in_it(api, phone):
    party = api.table(game=KINGS).start("AH")
    ann = phone().host(party, "Ann")
    party.act("Bo", "flip")
    expect(ann.news).to_contain_text("drinks")

    party.patch(settings={"language": "de"})

    expect(ann.news).to_have_text(party.log()[-1]["text"])
    expect(ann.reminder).to_contain_text("trinken je 1")
    ann.tap("Tisch", ann.dialog.get_by_text("Einstellungen", exact=True))
    expect(ann.dialog.locator("dt:text-is('Einheit') + dd")).to_have_text("Schlucke")
    ann.tap("Einstellungen ändern")
    expect(ann.dialog.get_by_label("Einheit", exact=True)).to_have_value("Schlucke")
    ann.tap("Speichern")
    expect(ann.dialog).to_have_count(0)
    assert party.view()["settings"]["unit"] == "drinks"


def test_the_bar_leads_to_the_scores(api, phone):
    ann = phone().host(api.table(), "Ann")
    expect(ann.button("Edit Cy")).not_to_be_in_viewport()
    ann.tap("Scores", "Edit Cy", "Remove")
    expect(ann.dialog).to_contain_text("Remove Cy?")
