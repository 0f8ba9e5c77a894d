"""The ledger of a poker night on a phone: nets, top-ups, who pays whom, and coming back."""

import pytest
from playwright.sync_api import expect

from tests.browser.support.hands import fits_every_phone, picture
from tests.support.api import ok
from tests.support.engine.holdem import HOLDEM

pytestmark = pytest.mark.browser

FRIENDS = {"friends": True}
BO_WINS = "AC 2C AD 7D 3S 9H JC 4D KS"
TEXT_HEIGHTS = """all => all.map(it => {
    const text = new Range(); text.selectNodeContents(it); return text.getBoundingClientRect().height })"""


def loses(party, name, chips):
    """Heads up, that seat deals and goes to a showdown with the worse hand."""
    party.start(BO_WINS, dealer=party.seats[name]).act(name, "raise", amount=chips)
    table = party.view("Host")
    while table["status"] == "playing":
        who = next(it for it, seat in party.seats.items() if seat == table["waiting_for"][0])
        table = party.act(who, party.view(who)["actions"][0]["action"])["table"]
    return party


def column(screen, score):
    return screen.page.locator(f".ledger [data-score={score}]")


def edit(screen, name):
    screen.button(f"Edit {name}").scroll_into_view_if_needed()
    screen.tap(f"Edit {name}")


def confirms(screen, *buttons):
    """The table can change on screen before the dialog has had its reply and closed."""
    screen.tap(*buttons)
    expect(screen.dialog).to_have_count(0)


def joins(screen, party, name):
    form = screen.visit(f"#join={party.code}").page.get_by_role("region", name="Join a table")
    form.get_by_label("Your name").fill(name)
    form.get_by_role("button").scroll_into_view_if_needed()
    screen.tap(form.get_by_role("button"))
    return screen.live()


def test_the_scores_have_bought_chips_and_net_and_say_who_pays_whom(api, phone):
    party = loses(api.table("Ann Bo", HOLDEM, settings=FRIENDS), "Ann", 50)
    ann = phone().player(party, "Ann")
    edit(ann, "Ann")
    confirms(ann, "Top up…", "Save")

    expect(column(ann, "bought")).to_have_text(["400", "200"])
    expect(column(ann, "chips")).to_have_text(["350", "250"])
    expect(column(ann, "net")).to_have_text(["\N{MINUS SIGN}50", "+50"])
    expect(ann.page.get_by_role("list", name="Who pays whom")).to_have_text("Ann pays Bo 50 chips.")
    headings = ann.page.locator(".ledger [scope=col]")
    assert len(set(headings.evaluate_all(TEXT_HEIGHTS))) == 1
    ann.button("Table").scroll_into_view_if_needed()
    ann.tap("Table", "Rematch")
    expect(ann.dialog).to_contain_text("settle up first")
    confirms(ann, "Start afresh")
    expect(ann.page.get_by_role("list", name="Who pays whom")).to_have_count(0)
    ann.tap("Table", "Past rounds")
    expect(ann.dialog).to_contain_text("Rematch: ChipsRound 1")
    picture(ann, "history-with-a-rematch")


def test_large_figures_and_long_names_fit_the_narrowest_phone(api, phone):
    names = "Maximiliane-Friederike Bartholomäus"
    party = api.table(names, HOLDEM, chips=[250_000] * 2, settings=FRIENDS | {"language": "de"})
    screen = phone().player(loses(party, names.split()[0], 125_000), names.split()[0])
    screen.page.set_viewport_size({"width": 360, "height": 640})
    screen.page.locator(".payments").scroll_into_view_if_needed()
    picture(screen, "ledger-of-chips")
    assert screen.fits()


def test_dialogs_left_open_across_a_hand_add_to_its_winnings_or_refuse(api, phone):
    party = api.table("Ann Bo", HOLDEM, settings=FRIENDS)
    adding, setting = phone().player(party, "Ann"), phone().player(party, "Bo")
    edit(adding, "Bo")
    adding.tap("Top up…")
    edit(setting, "Bo")
    setting.dialog.get_by_label("Chips").fill("210")

    setting.reaches(loses(party, "Ann", 53).view()["version"])
    setting.tap("Save")
    expect(setting.dialog).to_contain_text("The chips have changed since you opened this.")
    adding.tap("Save")
    expect(column(adding, "chips")).to_have_text(["147", "453"])


def test_a_seat_with_no_chips_tops_up_during_a_hand_and_a_double_tap_buys_once(api, phone):
    party = api.table("Ann Bo Cy Di", HOLDEM, chips=[200, 200, 0, 0], settings=FRIENDS).start()
    cy = phone().player(party, "Cy")
    confirms(cy, "Top up…", "Save")
    expect(cy.page.locator(".ledger")).to_contain_text("200 more after this round")
    expect(cy.dock).to_contain_text("You play from the next round.")

    party.act("Host", "fold")
    held = cy.hold("**/seats/3/chips")
    cy.tap("Top up Di with 200", "Top up Di with 200")
    cy.until(lambda: held)
    held[0].continue_()
    expect(column(cy, "bought")).to_have_text(["200"] * 4)
    assert len(cy.posts("seats/3/chips")) == 1


@pytest.mark.parametrize("way", ["button", "link", "new code"])
def test_a_leaver_sees_what_they_owe_and_comes_back_to_their_own_line(api, phone, way):
    party = api.table("Bo", HOLDEM, settings=FRIENDS)
    party.join("Ann")
    ann = phone().player(loses(party, "Ann", 50), "Ann")
    ann.tolerate("401")
    confirms(ann, "Table", "Leave the table", "Leave")
    expect(ann.dock).to_contain_text("Bought: 200 · Chips: 150 · Net: \N{MINUS SIGN}50")
    expect(ann.dock).to_contain_text("Ann pays Bo 50 chips.")

    if way == "button":
        fits_every_phone(ann, "leaver")
        ann.tap("Sit down again")
    else:
        if way == "new code":
            party.code = ok(party.send("Host", "POST", "/join_code"))["table"]["join_code"]
        joins(ann, party, "ann")
    expect(ann.button("Start a round")).to_be_visible()
    expect(column(ann, "chips")).to_have_text(["250", "150"])


def test_someone_who_leaves_in_mid_hand_is_told_whom_to_pay_only_when_it_is_over(api, phone):
    party = api.table("Ann Bo Cy", HOLDEM).start(dealer=0)
    for name in ("Ann", "Bo"):
        party.act(name, "fold")
    bo = phone().player(party.start(dealer=2), "Bo")
    bo.tolerate("401")
    bo.tap("Table", "Leave the table", "Leave")
    expect(bo.page.locator(".ledger")).to_contain_text("Bo pays Cy 1 chip.This round is not counted yet.")
    expect(bo.dock).to_contain_text("This round is not counted yet.")
    expect(bo.dock).not_to_contain_text("pays")
    party.act("Cy", "fold")
    expect(bo.dock).to_contain_text("Bo pays Ann 1 chip.Bo pays Cy 1 chip.")


def test_two_friends_who_top_up_the_same_seat_at_once_buy_once(api, phone):
    party = api.table("Ann Bo", HOLDEM, chips=[200, 0], settings=FRIENDS)
    ann = phone().player(party, "Ann")
    ann.tolerate("409")
    held = ann.hold("**/seats/1/chips")
    ann.tap("Top up Bo with 200")
    ann.until(lambda: held)
    ok(party.send("Bo", "POST", "/seats/1/chips", {"add": 200}))
    held[0].continue_()
    expect(ann.notice).to_contain_text("The table changed")
    assert party.view()["seats"][1]["bought"] == 200


def test_someone_removed_while_away_comes_back_in_one_go_and_another_name_is_another_person(api, phone):
    party = api.table("Ann", HOLDEM)
    screen = joins(phone(), party, "Bo")
    screen.tolerate("401")
    screen.visit()
    ok(party.send("Host", "DELETE", "/seats/1"))
    for name in ("Cy", "Bo"):
        joins(screen, party, name).visit()
    assert [(it["name"], it["status"]) for it in party.view()["seats"]] == [
        (it, "in") for it in ("Ann", "Bo", "Cy")
    ]


def test_those_who_play_on_the_hosts_phone_come_back_to_their_lines_too(api, phone):
    party = api.table("Ann Bo Cy", HOLDEM)
    host = phone().host(party, "Ann")
    for seat in (0, 1):
        host.reaches(ok(party.send("Host", "DELETE", f"/seats/{seat}?kicked=false"))["table"]["version"])
    host.button("Add a seat").scroll_into_view_if_needed()
    host.tap("Add a seat")
    host.dialog.get_by_label("Name").fill("Bo")
    confirms(host, "Add")
    joins(host, party, "Ann")
    assert [it["status"] for it in party.view()["seats"]] == ["in"] * 3


def test_whoever_owes_a_blind_is_told_why_they_wait_and_may_choose_to(api, phone):
    party = api.table("Ann Bo Cy Di", HOLDEM).start(dealer=3)
    for sitting_out in (True, False):
        party.act("Host", "abandon")
        party.send("Cy", "PATCH", "/seats/2", {"sitting_out": sitting_out})
        party.start()
    cy = phone().player(party, "Cy")
    expect(cy.dock).to_contain_text("You owe a blind. You play again")
    edit(cy, "Cy")
    cy.tap(cy.dialog.get_by_label("Wait for the big blind"), "Save")
    expect(cy.dock).to_contain_text("waiting for the big blind")


@pytest.mark.parametrize("game", [HOLDEM, "good_bad_ugly_stud"])
def test_hands_that_are_all_in_lie_face_up_for_everyone_before_the_next_card(api, phone, game):
    party = api.table("Ann Bo Cy", game, chips=[1, 1, 1], ante=1).start()
    screen = phone().player(party, "Bo")
    shown = [card for it in party.view()["state"][game]["players"] for card in it["shown"]]
    assert set(screen.cards(".play")) >= set(shown)
    fits_every_phone(screen, f"all-in-{game}")
