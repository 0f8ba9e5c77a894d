"""An evening among friends outlives flat phones and mistakes."""

import pytest
import segno
from playwright.sync_api import expect

from tests.browser.support.screen import PHONE
from tests.support.api import ok
from tests.support.engine.story import DEALER, STUD

pytestmark = pytest.mark.browser


def test_a_new_table_goes_on_without_its_host(api, device):
    ann = device(PHONE).create(DEALER, "Ann")
    path, link = f"/v1/tables/{ann.table_id}", ann.link("join")
    expect(ann.page.get_by_label("Test")).to_have_count(0)
    ann.page.goto("about:blank")
    bo = device(PHONE).join(link, "Bo")
    assert ok(api.get(path))["settings"].items() >= {"friends": True, "takebacks": True}.items()

    bo.press("Dealer and cut")
    bo.submit("Start a round", {"Dealer": "Bo"})
    bo.move(bo.button("Start a clock"))

    expect(bo.page.get_by_role("timer")).to_be_visible()
    assert ok(api.get(path))["settings"]["turn_seconds"] == 30


def test_a_table_for_strangers_is_not_among_friends(api, device):
    ann = device().visit()
    ann.page.get_by_label("Who is playing").select_option("strangers")
    ann.press("Open the table")
    assert not ok(api.get(f"/v1/tables/{ann.live().table_id}"))["settings"]["friends"]


def test_undo_history_and_rematch(api, device):
    party = api.table(game=STUD, settings={"friends": True, "takebacks": True})
    party.start("2C 3C 4C  AD KS QS  AH KH QH  AS 5D 6D")
    bo = device(PHONE).player(party, "Bo")
    bo.move(bo.button("Bet 2"))
    bo.move(bo.button("Undo"))
    assert party.view()["state"][STUD]["current_bet"] == 0
    bo.move(bo.button("Fold"))
    party.act("Cy", "fold")

    bo.press("Table", "Past rounds")
    expect(bo.dialog.get_by_role("definition")).to_have_text(["Chips: +2", "Chips: −1", "Chips: −1"])
    bo.press("Close")
    expect(bo.room).to_have_attribute("data-status", "finished")
    bo.press("Table", "Rematch")
    bo.submit("Start afresh")
    assert [seat["chips"] for seat in party.view()["seats"]] == [200] * 3


def test_older_rounds_come_a_page_at_a_time(quick_api, device):
    party = quick_api.table("Ann Bo", "texas_holdem")
    for _ in range(22):
        party.start().act("Host", "fold")
    bo = device(PHONE).player(party, "Bo")
    titles = [f"Round {number} · Texas hold'em" for number in range(22, 0, -1)]
    bo.press("Table", "Past rounds")
    expect(bo.dialog.locator("h3")).to_have_text(titles[:20])
    bo.press("Older rounds")
    expect(bo.dialog.locator("h3")).to_have_text(titles)
    expect(bo.button("Older rounds")).to_have_count(0)


def test_the_invitation_is_a_qr_code_that_no_address_or_log_holds(api, server, device):
    party = api.table()
    ann = device(PHONE).host(party)
    link = ann.link("join")
    ann.press("Invite", exact=False)
    rows = segno.make_qr(link, error="m", mask=2).matrix
    dark = [f"M{x} {y}h1v1h-1z" for y, row in enumerate(rows) for x, module in enumerate(row) if module]
    expect(ann.dialog.locator(".qr path")).to_have_attribute("d", "".join(dark))
    assert party.code not in server.log + " ".join(it.url for it in ann.requests)


def test_a_watch_link_offers_a_player_their_seat(api, device):
    party = api.table("Ann")
    bo = device(PHONE).join_party(party, "Bo")
    bo.page.goto(bo.link("watch"))
    bo.page.get_by_role("link", name="Back to your seat").click()
    expect(bo.page.get_by_role("banner")).to_contain_text("Bo")


def test_the_lobby_is_in_the_browsers_language_and_a_table_in_its_own(api, server, device):
    party = api.table(settings={"language": "es"}).start("6H")
    bo = device(PHONE, locale="de-AT")
    bo.page.goto(server.url)
    expect(bo.button("Tisch eröffnen")).to_be_visible()
    expect(bo.page.get_by_label("Sprache", exact=True)).to_have_value("de")

    expect(bo.player(party, "Bo").dock.get_by_role("heading")).to_have_text("Te toca")
    party.patch(settings={"language": "fr"})
    expect(bo.dock.get_by_role("heading")).to_have_text("À toi")
    expect(bo.page.locator("html")).to_have_attribute("lang", "fr")


def test_the_lobby_refuses_in_its_own_language_and_not_the_tables(api, device):
    bo = device(PHONE, locale="de")
    bo.tolerate("(404|409|422)")

    def join(name, **settings):
        party = api.table("Ann Robo*", settings=settings)
        bo.page.get_by_label("Code").fill(party.code)
        bo.page.get_by_label("Dein Name").first.fill(name)
        bo.page.keyboard.press("Enter")

    problem = bo.visit().page.locator(".problem:not(:empty)")
    join("Bo", locked=True)
    expect(problem).to_contain_text("Der Tisch ist gesperrt")
    join("Bo", max_seats=2)
    expect(problem).to_have_text("Dieser Tisch ist voll.")
    join("B" * 41)
    expect(problem).to_have_text("Ein Name braucht 1 bis 40 Zeichen.")
    join("Robo", friends=True)
    bo.dialog.locator("[type=submit]").click()
    expect(problem).to_contain_text("Kein Mensch an diesem Tisch heißt so.")
    bo.page.keyboard.press("Escape")
    bo.page.locator("[name=bots]").fill("19")
    bo.page.locator("[name=others]").fill("Cy\nDee")
    bo.press("Tisch eröffnen")
    expect(problem).to_have_text("Das sind mehr Spieler, als der Tisch Plätze hat.")


def test_removing_someone_offers_to_keep_them_out(api, device):
    party = api.table("Ann", settings={"friends": True})
    party.join("Mal")
    ann = device(PHONE).player(party, "Ann")
    ann.press("Edit Mal", "Remove")
    ann.submit("Remove", {"Keep them out": True})
    assert api.post("/v1/join", {"code": party.code, "name": "Mal"}).json()["code"] == "code_not_found"


def test_a_host_who_plays_cannot_abandon_their_own_wager(api, device):
    party = api.table("Ann", "texas_holdem", settings={"friends": True})
    party.join("Bo")
    ann = device(PHONE).host(party.start(), "Ann")
    ann.tolerate("403")
    ann.press("Table", "Abandon the round", "Abandon")
    expect(ann.dialog).to_contain_text("You have chips in this round")


def test_someone_who_finds_the_game_full_is_told_and_gets_the_next_place(api, device):
    party = api.table("A B C D E F G", STUD)
    late = device(PHONE).join_party(party, "Hal")
    expect(late.page.locator(".controls")).to_contain_text("you are waiting for a place")
    ok(party.send("A", "DELETE", "/seats/0"))
    expect(late.page.locator(".controls")).not_to_contain_text("waiting for a place")
