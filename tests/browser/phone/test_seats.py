"""Whoever is out of the game is told why, and a table is easy to find again."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.engine.holdem import HOLDEM
from tests.support.engine.kings_cup import KINGS

pytestmark = pytest.mark.browser


def test_a_removed_host_is_told_and_one_who_left_is_not(api, phone):
    party = api.table(settings={"friends": True})
    ann, cy = phone().host(party, "Ann"), phone().host(party, "Cy")

    party.send("Bo", "DELETE", "/seats/0")
    cy.tap("Table", "Leave the table", "Leave")

    expect(ann.dock).to_contain_text("You were removed from the table. You are still its host.")
    expect(cy.news).to_contain_text("Cy")
    expect(cy.dock).not_to_contain_text("You were removed")


def test_a_cancelled_leaving_does_not_hide_a_later_removal(api, phone):
    party = api.table()
    bo = phone().player(party, "Bo")
    bo.tolerate("401")
    held = bo.hold("**/seats/1")
    bo.tap("Table", "Leave the table", "Leave")
    bo.until(lambda: held)
    bo.tap("Cancel")
    expect(bo.notice).to_contain_text("Stopped.")

    party.send("Host", "DELETE", "/seats/1")

    expect(bo.dock).to_contain_text("You were removed from the table.")


def test_whoever_is_not_dealt_in_is_told_why(api, phone):
    party = api.table("Ann Bo Cy Dee", HOLDEM, chips=[200, 200, 0, 200])
    party.send("Dee", "PATCH", "/seats/3", {"sitting_out": True})
    party.start().join("Eli")
    screen = phone()
    for name, why in {
        "Cy": "You have no chips, so you are not in this round.",
        "Dee": "You are sitting out.",
        "Eli": "You play from the next round.",
    }.items():
        expect(screen.player(party, name).dock).to_contain_text(why)
    expect(screen.host(party).dock).to_contain_text("Not in this round, for lack of chips: Cy")
    expect(screen.player(party, "Bo").page.locator(".told")).to_have_count(0)


def test_the_way_back_to_a_table_has_its_game_its_date_and_ones_present_name(api, phone):
    party = api.table()
    bo = phone(timezone_id="UTC").player(party, "Bo")
    party.send("Bo", "PATCH", "/seats/1", {"name": "Bob"})
    bo.reaches(party.patch(game=KINGS)["table"]["version"])

    bo.tap("Table", bo.dialog.get_by_role("link", name="All tables"))

    way_back = bo.page.get_by_role("region", name="Return to a table").get_by_role("link")
    expect(way_back).to_have_text(re.compile(f"^Kings Cup{party.code}, as Bob · Jan 2, 12:00"))
    bo.tap(way_back)
    expect(bo.page.get_by_role("banner")).to_contain_text("Bob")
