"""Whoever has gone is dimmed, and the others can start a clock on them."""

import pytest
from playwright.sync_api import expect

from tests.support.engine.story import DEALER

pytestmark = pytest.mark.browser


def away(screen):
    return screen.page.locator(".seat.away")


def test_a_player_who_closes_the_page_is_dimmed_until_they_return(api, phone):
    party = api.table("", settings={"friends": True})
    for name in ("Ann", "Bo", "Cy"):
        party.join(name)
    party.start("6H", dealer=0)
    ann, bo = phone().player(party, "Ann"), phone().player(party, "Bo")
    expect(ann.dock).to_contain_text("Waiting for Bo")
    expect(away(ann)).to_have_attribute("aria-label", "Cy")

    bo.page.goto("about:blank")

    expect(ann.dock).to_contain_text("Bo is away")
    expect(ann.seat("Bo").locator(".plate")).to_have_css("opacity", "0.45")
    expect(ann.page.locator(".ledger tr", has_text="Bo")).to_contain_text("Away")
    ann.tap("Start a clock")
    expect(ann.page.get_by_role("timer")).to_be_visible()
    bo.player(party, "Bo")
    expect(ann.seat("Bo").locator(".plate")).to_have_css("opacity", "1")


def test_a_host_who_plays_is_dimmed_on_going_and_bots_and_its_guests_never_are(api, device):
    ann = device().create(DEALER, "Ann", bots=1, others=["Cy"])
    bo = device().join(ann.link("join"), "Bo")

    def connected():
        return [it.get("connected") for it in api.get(f"/v1/tables/{ann.table_id}").json()["seats"]]

    bo.until(lambda: connected() == [True, False, None, True])
    ann.press("Start", exact=False)
    expect(bo.room).to_have_attribute("data-status", "playing")
    expect(away(bo)).to_have_count(0)

    ann.page.goto("about:blank")

    expect(away(bo)).to_have_attribute("aria-label", "Ann")
