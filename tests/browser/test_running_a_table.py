"""What hosts and players do around the games."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.support.screen import PHONE, fill
from tests.support.engine.story import DEALER, DRINKING, STUD
from tests.support.servers import Server

pytestmark = pytest.mark.browser


def test_the_host_changes_the_game_rules_settings_and_seats(api, device):
    party = api.table("Ann Bo")
    ann = device(PHONE).host(party, "Ann")
    ann.tolerate("422")
    ann.press("Change game")
    ann.dialog.locator(f"[value={STUD}]").check()
    ann.submit()
    expect(ann.dock).to_contain_text("needs 1 more player")

    ann.press("Table", "Change house rules")
    assert ann.fits()
    fill(ann.dialog, {"Small bet": 10})
    ann.press("Save")
    expect(ann.dialog.get_by_role("alert")).to_contain_text("“Big bet” does not go")
    ann.submit(fields={"Big bet": 20, "Betting rounds": "8"})
    ann.press("Table", "Change settings")
    ann.submit(fields={"Max drinks": 5, "Reveal seed": "No"})
    ann.press("Table", "Change settings")
    ann.submit(fields={"Max drinks": ""})
    ann.move(ann.button("Add a bot"))
    ann.press("Add a seat")
    ann.submit("Add", {"Name": "Dee"})
    ann.press("Edit Bo")
    ann.submit(fields={"Chips": 1500, "Place": "1", "Sit out": True})

    table = party.view()
    assert table["rules"][STUD].items() >= {"small_bet": 10, "big_bet": 20, "betting_rounds": 8}.items()
    assert (table["settings"].get("max_drinks"), table["settings"]["reveal_seed"]) == (None, False)
    assert [(it["name"], it["chips"], it["status"], it["bot"]) for it in table["seats"]] == [
        ("Bo", 1500, "sitting_out", False),
        ("Ann", 200, "in", False),
        ("Blondie", 200, "in", True),
        ("Dee", 200, "in", False),
    ]

    ann.press("Dealer and cut")
    ann.submit("Start a round", {"Dealer": "Dee", "Cut": "lucky"})
    expect(ann.seat("Dee").get_by_role("img", name="Dealer")).to_be_visible()
    assert party.view()["shuffle"]["cut"] == "lucky"
    ann.press("Table", "Abandon the round")
    ann.submit("Abandon")
    expect(ann.dock).to_contain_text("it was abandoned")


def test_the_pause_is_in_seconds(api, device):
    party = api.table(settings={"pause_ms": 1500})
    ann = device(PHONE).host(party)
    ann.press("Table", "Change settings")
    expect(ann.dialog.get_by_label("Pause")).to_have_value("1.5")

    ann.submit(fields={"Pause": 0.25})

    assert party.view()["settings"]["pause_ms"] == 250


def test_leaving_being_removed_and_the_table_closing(api, device):
    party = api.table("Ann")
    ann, bo = device().host(party, "Ann"), device().join_party(party, "Bo")
    bo.tolerate("(401|404)")
    expect(bo.button("Edit Ann")).to_have_count(0)
    bo.press("Edit Bo", "Leave the table", "Leave")
    expect(bo.dock).to_contain_text("You have left the table.Drinks: 0")
    expect(bo.dock).not_to_contain_text("Chips")
    expect(ann.page.get_by_role("rowheader", name="Bo left")).to_be_visible()

    bo.join_party(party, "Cy")
    ann.press("Edit Cy", "Move to this device")
    ann.submit("Move the seat")
    expect(ann.page.get_by_role("rowheader", name="Cy On the host’s device")).to_be_visible()
    expect(bo.dock).to_contain_text("Your seat is now on another device.")
    expect(bo.page.get_by_role("banner")).to_contain_text("Watching")

    bo.join_party(party, "Dee")
    ann.press("Edit Dee", "Remove")
    ann.submit("Remove")
    expect(bo.dock).to_contain_text("You were removed")
    bo.page.reload()
    expect(bo.live().dock).to_contain_text("You were removed")
    expect(bo.page.get_by_role("banner")).to_contain_text("Watching")

    ann.press("Table", "Close the table", "Close for good")
    expect(bo.notice).to_have_text("That table has closed.")
    expect(ann.page.get_by_role("region", name="Open a table")).to_be_visible()
    expect(ann.page.get_by_role("region", name="Return to a table")).to_have_count(0)


def test_the_lobby_explains_a_wrong_code_and_remembers_a_seat(api, device):
    party = api.table("Ann")
    bo = device(PHONE).visit("#join=000000")
    bo.tolerate("404")
    bo.page.get_by_label("Your name").first.fill("Bo")
    bo.press("Join")
    expect(bo.page.get_by_role("alert").first).to_have_text("No table has that code.")
    assert bo.fits()

    bo.page.get_by_label("Join code").fill(f"Come and play! {bo.origin}/play#join={party.code.lower()} now")
    bo.press("Join")
    bo.live().press("Table")
    bo.dialog.get_by_role("link", name="All tables").click()
    bo.page.get_by_role("link", name=f"{party.code}, as Bo").click()
    expect(bo.page.get_by_role("rowheader", name="Bo you")).to_be_visible()


def test_the_clock_counts_down_in_the_servers_time(api, device):
    party = api.table(settings={"turn_seconds": 3600}).start()
    screen = device()
    screen.page.clock.install(time="2001-01-01")
    timer = screen.host(party).page.get_by_role("timer")
    expect(timer).to_have_text(re.compile(r"^59:\d\d$"))
    expect(screen.page.locator(".seat.turn .name")).to_have_text("Bo")
    screen.page.clock.set_system_time(screen.page.evaluate("Date.now()") / 1000 + 1800)
    expect(timer).to_have_text(re.compile(r"^29:\d\d$"))


@pytest.mark.parametrize(("game", "seats"), [(DEALER, 12), (DRINKING, 12), (STUD, 7)])
def test_a_full_table_of_long_names_fits_a_phone(api, device, game, seats):
    names = " ".join(f"{'W' * 38}{seat}*" for seat in range(seats))
    rules = {"bus_length": 10} if game == DRINKING else {}
    party = api.table(names, game, chips=[10**12] * seats, settings={"unit": "W" * 40}, **rules).start()
    phone = device(PHONE).host(party)
    expect(phone.room).to_have_attribute("data-status", "finished")
    assert phone.fits()


def test_a_server_with_api_keys_asks_for_one(tmp_path, server, device):
    with Server(
        tmp_path, redis_url=server.redis_url, api_keys="a-key-for-this-test-only", rate_limits="off"
    ) as guarded:
        ann = device(origin=guarded.url).visit()
        ann.tolerate("401")
        expect(ann.page.get_by_label("API key")).to_be_hidden()
        ann.press("Open the table")
        ann.page.get_by_label("API key").fill("a-key-for-this-test-only")
        ann.press("Open the table")
        expect(ann.live().page.get_by_role("banner")).to_contain_text("Host")
        ann.page.goto("about:blank")
