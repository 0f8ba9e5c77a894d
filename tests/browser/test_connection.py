"""Reloads, cuts, stalls, lost replies and double taps lose nothing and repeat nothing."""

import pytest
from playwright.sync_api import expect

from tests.support.story import STUD

pytestmark = pytest.mark.browser


def guesses(party):
    return [event["guessed"]["guess"] for event in party.log() if event["type"] == "guessed"]


def lose_replies(page, pattern, times=None):
    """The server gets the request, and the page gets a network error."""

    def lose(route):
        route.fetch()
        route.abort()

    page.route(pattern, lose, times=times)


def test_a_reload_keeps_the_seat_its_cards_the_log_and_a_typed_amount(api, device):
    party = api.table("Ann Bo", STUD, betting="no_limit")
    cy = device().join_party(party, "Cy")
    party.start("2C 3C 4C  5S 6S 7S  5H 6H 7H  8D AD 9D")
    cy.dock.get_by_label("Amount").fill("37")

    cy.page.reload()

    cy.live().shows_log(party.log())
    assert cy.cards(".private") == ["6S", "6H"]
    cy.move(cy.button("Bet"))
    assert party.view()["state"][STUD]["current_bet"] == 37


def test_a_cut_stream_resumes_where_it_stopped(api, device, relay):
    party = api.table().start("6H")
    screen = device(origin=relay.url).host(party)
    screen.tolerate("net::ERR_")
    heard = screen.version

    relay.cut()
    expect(screen.page.get_by_role("status")).to_have_text("Connecting…")
    party.act("Bo", "guess", guess="9")
    party.act("Bo", "guess", guess="4")
    relay.mend()

    screen.live().shows_log(party.log())
    screen.shows_ledger(party.view())
    streams = [it for it in screen.requests if it.url.endswith("/stream")]
    assert streams[-1].headers["last-event-id"] == str(heard)


@pytest.mark.parametrize("cue", ["silence", "waking", "own move"])
def test_a_stalled_stream_is_replaced(api, device, relay, cue):
    party = api.table().start("6H")
    screen = device(origin=relay.url)
    screen.page.clock.install()
    screen.host(party)
    relay.stall()

    if cue == "own move":
        screen.move(screen.button("9"))
        screen.page.clock.fast_forward(4000)
    else:
        party.act("Bo", "guess", guess="9")
    if cue == "silence":
        screen.page.clock.fast_forward(40_000)
    if cue == "waking":
        screen.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")

    screen.shows_log(party.log())


def test_a_lost_reply_is_asked_for_again_with_the_same_key(api, device):
    party = api.table().start("6H")
    screen = device().host(party)
    screen.tolerate("net::ERR_FAILED")
    lose_replies(screen.page, "**/guess", times=1)

    screen.move(screen.button("9"))

    first, second = (it.headers["idempotency-key"] for it in screen.posts("guess"))
    assert first == second
    assert guesses(party) == ["9"]
    expect(screen.notice).to_be_empty()


def test_joining_again_after_a_lost_reply_and_a_reload_takes_one_seat(api, device):
    party = api.table("Ann")
    bo = device().visit(f"#join={party.code}")
    bo.tolerate("net::ERR_FAILED")
    lose_replies(bo.page, "**/v1/join")
    bo.page.get_by_label("Your name").first.fill("Bo")
    with bo.page.expect_event("requestfailed"):
        bo.press("Join")
    bo.page.unroute_all(behavior="wait")
    bo.page.reload()

    bo.join_party(party, "Bo")

    assert [seat["name"] for seat in party.view()["seats"]] == ["Ann", "Bo"]


def test_a_double_tap_is_one_move_even_if_the_reply_comes_between(api, device):
    party = api.table().start("6H")
    screen = device().host(party)
    screen.move(screen.button("9"))

    screen.button("9").dispatch_event("click", {"detail": 2})

    screen.move(screen.button("6"))
    assert guesses(party) == ["9", "6"]


def test_a_move_on_an_outdated_table_is_refused(api, device, relay):
    party = api.table().start("6H")
    screen = device(origin=relay.url).host(party)
    screen.tolerate("409")
    relay.stall()
    party.act("Bo", "guess", guess="9")

    screen.press("K")

    expect(screen.notice).to_contain_text("Look again")
    expect(screen.dock).to_contain_text("Guess again")
    assert guesses(party) == ["9"]
