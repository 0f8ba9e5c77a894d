"""A seat moves between phones by a question and a tap. The tap guard is on, and the taps are touches."""

import os

import pytest
from playwright.sync_api import expect

from tests.browser.support.screen import PHONE
from tests.support.engine.holdem import HOLDEM

pytestmark = pytest.mark.browser

BOS_CARDS = ["AD", "AH"]


@pytest.fixture
def party(api):
    """Bo's is the host's own seat, as at a table that was opened at /play."""
    party = api.table("", HOLDEM, settings={"friends": True})
    party.join("Ann")
    party.seats["Bo"], party.tokens["Bo"] = 1, party.act("Host", "seats", name="Bo")["token"]
    party.join("Cy")
    return party


@pytest.fixture
def phone(device):
    def new():
        screen = device(PHONE, settling=None, has_touch=True)
        screen.tolerate("(401|403|409)")
        return screen

    return new


def deal(party):
    party.start("AD KS QS  AH KH QH", dealer=0)


def tap(screen, *names):
    for name in names:
        screen.button(name).wait_for()
        screen.page.wait_for_timeout(600)  # as long as a person takes to read it, which the guard insists on
        if folder := os.environ.get("SCREENSHOTS"):
            screen.page.screenshot(path=f"{folder}/before {name}.png")
        screen.button(name).tap()


def ask_for_bos_seat(screen, party):
    screen.visit(f"#join={party.code}").page.get_by_label("Your name").first.fill("bo")
    tap(screen, "Join")
    screen.dialog.wait_for()
    tap(screen, "Yes, that is me")
    return screen


def mark_on(screen):
    return screen.page.locator(".mark").inner_text()


def holds_the_cards(screen):
    expect(screen.page.locator(".private .card")).to_have_count(2)
    return screen.cards(".private") == BOS_CARDS


@pytest.mark.parametrize("role", ["host", "player"])
def test_a_seat_moves_to_another_phone_in_mid_hand_and_back(party, phone, role):
    deal(party)
    first = getattr(phone(), role)(party, "Bo")
    spare = ask_for_bos_seat(phone(), party)
    assert mark_on(spare) == mark_on(first) == party.view()["claims"][0]["mark"]
    assert spare.cards(".private") == []
    assert first.fits()
    tap(first, "Yes, move it")
    assert holds_the_cards(spare)
    expect(first.dock).to_contain_text("Your seat is now on another device.")
    assert first.cards(".private") == []

    tap(first, "Move it back here")
    assert mark_on(first) == mark_on(spare)
    tap(spare, "Yes, move it")
    assert holds_the_cards(first)
    expect(spare.dock).to_contain_text("Your seat is now on another device.")
    expect(first.page.get_by_role("banner")).to_contain_text("Bo · Host" if role == "host" else "Bo")
    expect(first.visit().page.locator(".tables a")).to_have_count(1)


def test_a_namesake_who_is_refused_sees_nothing(party, phone):
    deal(party)
    bo, other = phone().player(party, "Bo"), ask_for_bos_seat(phone(), party)
    tap(bo, "No")
    expect(other.dock).to_contain_text("You were not let in.")
    assert (other.cards(".private"), holds_the_cards(bo)) == ([], True)


def test_a_friend_lets_in_a_player_whose_phone_is_flat_even_across_a_reload(party, phone):
    deal(party)
    party.patch(settings={"locked": True})
    ann, cy, spare = (
        phone().player(party, "Ann"),
        phone().player(party, "Cy"),
        ask_for_bos_seat(phone(), party),
    )
    tap(cy, "Ignore")
    expect(cy.page.locator(".claims")).to_have_count(0)
    tap(ann, "Yes, move it")
    expect(spare.dock).to_contain_text("as soon as it holds no hidden cards")
    spare.page.reload()
    party.act("Host", "abandon")
    expect(spare.page.get_by_role("banner")).to_contain_text("Bo")
    deal(party)
    assert holds_the_cards(spare)


@pytest.mark.parametrize("role", ["host", "player"])
def test_a_displaced_phone_takes_its_seat_back_without_asking(party, phone, role):
    bo = getattr(phone(), role)(party, "Bo")
    party.join("Bo", resume=True)
    party.send("Cy", "POST", "/seats/1/claim", {"allow": True})
    deal(party)
    expect(bo.room).to_have_attribute("data-status", "playing")
    tap(bo, "Move it back here", "Take it back now")
    expect(bo.page.get_by_role("banner")).to_contain_text("Bo")
    assert (party.send("Bo", "GET").status_code, bo.cards(".private")) == (401, [])


def test_a_host_who_comes_back_by_a_new_code_is_still_the_host(party, phone):
    bo = phone().host(party, "Bo")
    bo.visit()
    party.join("Bo", resume=True)
    party.send("Host", "POST", "/seats/1/claim", {"allow": True})
    party.code = party.act("Host", "join_code")["table"]["join_code"]
    mark = mark_on(ask_for_bos_seat(bo, party))
    party.send("Bo", "POST", "/seats/1/claim", {"allow": True, "mark": mark})
    expect(bo.page.get_by_role("banner")).to_contain_text("Bo · Host")
    expect(bo.visit().page.locator(".tables a")).to_have_count(1)


def test_a_phone_that_missed_a_new_code_is_sent_to_enter_it(party, phone):
    bo = phone().player(party, "Cy")
    bo.tolerate("404")
    party.join("Cy", resume=True)
    tap(bo, "Yes, move it")
    bo.button("Move it back here").wait_for()
    party.act("Host", "join_code")
    tap(bo, "Move it back here")
    expect(bo.notice).to_contain_text("The table has a new code.")
    expect(bo.page.get_by_label("Join code")).to_be_visible()
