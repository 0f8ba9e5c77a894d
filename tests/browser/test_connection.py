"""Reloads, cuts, stalls and lost replies lose nothing and repeat nothing, by socket or by long poll."""

import pytest
import redis
from playwright.sync_api import expect

from croupier.redis import keys
from tests.browser.support.screen import Screen
from tests.support.engine.story import STUD
from tests.support.servers import eventually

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


@pytest.fixture(params=["socket", "poll"])
def relayed(request, device, relay):
    """A device behind the relay, which for the long poll blocks sockets as some networks do."""
    relay.blocks_sockets = request.param == "poll"
    screen = device(origin=relay.url)
    screen.tolerate("net::ERR_")
    screen.tolerate_sockets()
    return screen


def test_a_cut_connection_resumes_where_it_stopped(api, relayed, relay):
    party = api.table().start("6H")
    screen = relayed.host(party)
    assert ("101 Switching Protocols" in relay.received) != relay.blocks_sockets

    relay.cut()
    expect(screen.page.get_by_role("status")).to_have_text("Connecting…")
    party.act("Bo", "guess", guess="9")
    party.act("Bo", "guess", guess="4")
    relay.mend()

    screen.live().shows_log(party.log())
    screen.shows_ledger(party.view())


def test_a_page_that_was_away_during_a_restore_drops_the_events_that_were_lost(api, server, relayed, relay):
    party = api.table().start("6H")
    screen = relayed.host(party)
    with redis.from_url(server.redis_url) as store:
        backup = {key: store.dump(key) for key in (keys.table(party.id), keys.log(party.id))}
        party.act("Bo", "guess", guess="2")
        screen.shows_log(party.log())
        relay.cut()
        for key, dump in backup.items():
            store.restore(key, 60_000, dump, replace=True)
    party.act("Bo", "guess", guess="9")
    later = party.act("Bo", "guess", guess="4")["events"]
    relay.mend()

    screen.live().shows_log(later)


def test_silence_is_noticed_in_seconds_and_stops_the_clock(api, relayed, relay):
    party = api.table(settings={"turn_seconds": 600}).start("6H")
    screen = relayed.host(party)
    expect(screen.page.get_by_role("timer")).to_be_visible()

    relay.go_silent()
    party.act("Bo", "guess", guess="9")

    expect(screen.page.get_by_role("status")).to_have_text("Connecting…", timeout=3 * 6000)
    expect(screen.page.get_by_role("timer")).to_have_count(0)
    relay.cut()
    relay.mend()
    screen.shows_log(party.log())


def test_a_quiet_socket_is_pinged_and_kept(api, device):
    screen, sockets = device(), []
    screen.page.on("websocket", lambda socket: sockets.append(socket))
    screen.host(api.table())
    for _ in range(2):
        sockets[-1].wait_for_event("framereceived", lambda frame: "heartbeat" in frame)


def test_a_phone_that_wakes_connects_afresh(api, device, relay):
    party = api.table().start("6H")
    screen = device(origin=relay.url).stop_time().host(party)
    relay.stall()
    party.act("Bo", "guess", guess="9")

    screen.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")

    screen.shows_log(party.log())


def test_a_hidden_tab_lets_go_of_its_long_poll_and_catches_up_when_shown(api, device, relay):
    relay.blocks_sockets = True
    party, screen = api.table().start("6H"), device(origin=relay.url)
    screen.tolerate_sockets()
    screen.host(party)
    eventually(lambda: relay.open_streams == 1)

    screen.hide_tab(True)

    eventually(lambda: relay.open_streams == 0)
    party.act("Bo", "guess", guess="9")
    screen.hide_tab(False)
    screen.shows_log(party.log())


def test_a_page_that_finds_the_server_away_says_so_and_keeps_trying(api, device):
    party, screen = api.table(), device()
    screen.tolerate("503")
    screen.page.route("**/v1/**", lambda route: route.fulfill(status=503, body="Away"))
    with screen.page.expect_response(f"**{party.path}/events?*"):
        screen.visit(f"#table={party.id}")
    expect(screen.page.get_by_role("status")).to_have_text("Connecting…")
    screen.page.unroute_all(behavior="wait")
    screen.live()


def test_seven_tabs_of_one_browser_all_follow_the_table(api, server, device):
    party, first = api.table(), device()
    tabs = [first, *(Screen(first.page.context.new_page(), server.url) for _ in range(6))]
    for tab in tabs:
        tab.visit(f"#table={party.id}").live()
    version = party.join("Dee")["table"]["version"]
    for tab in tabs:
        tab.reaches(version)


def test_a_move_goes_by_the_socket_and_after_a_lost_reply_by_http_with_the_same_key(api, device, relay):
    party = api.table().start("6H")
    screen = device(origin=relay.url).host(party)
    screen.move(screen.button("9"))
    assert not [it for it in screen.requests if it.url.endswith("/guess")]
    relay.stall()

    screen.move(screen.button("4"))

    assert [it["guess"] for it in screen.posts("guess")] == ["9", "4", "4"]
    assert guesses(party) == ["9", "4"]
    expect(screen.notice).to_be_empty()


def test_a_lost_reply_is_asked_for_again_with_the_same_key(api, device):
    party = api.table().start("6H")
    screen = device().without_sockets().host(party)
    screen.tolerate("net::ERR_FAILED")
    lose_replies(screen.page, "**/guess", times=1)

    screen.move(screen.button("9"))

    first, second = (it.headers["idempotency-key"] for it in screen.requests if it.url.endswith("/guess"))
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


def test_a_move_on_an_outdated_table_is_refused(api, device, relay):
    party = api.table().start("6H")
    screen = device(origin=relay.url).stop_time().host(party)
    screen.tolerate("409")
    relay.stall()
    party.act("Bo", "guess", guess="9")

    screen.press("K")
    screen.page.clock.resume()

    expect(screen.notice).to_contain_text("Look again")
    expect(screen.dock).to_contain_text("Guess again")
    assert guesses(party) == ["9"]
