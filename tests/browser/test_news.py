"""The page says what happened and what is at stake."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.support.scenes import seating, stud_showdown
from tests.browser.support.screen import PHONE
from tests.support.engine.story import DRINKING, STUD

pytestmark = pytest.mark.browser


def test_a_drink_stays_until_it_is_dismissed_or_one_moves(api, device):
    party = api.table(stumps_to_pass=9).start("KH 5D 6D")
    bo = device(PHONE).player(party, "Bo")
    bo.move(bo.button("9"))
    dimmed = bo.page.locator(".choice.ruled_out")
    expect(dimmed).to_have_text(["A", *"23456789"])
    bo.move(bo.button("2"))
    expect(bo.news.locator(".key")).to_have_text("Bo guesses two: stumped. The card is K♥. Bo drinks 11.")

    party.act("Ann", "deal")
    party.act("Cy", "guess", guess="5")
    party.act("Ann", "deal")
    bo.page.reload()
    bo.live().reaches(party.view()["version"])
    expect(bo.reminder).to_contain_text("Owed from before: 11")
    ann = device(PHONE).player(party, "Ann")
    bo.move(bo.button("6"))
    expect(bo.reminder).to_have_count(0)

    expect(ann.reminder).to_contain_text("You drink 12")
    ann.reminder.click()
    expect(ann.reminder).to_have_count(0)


def test_stud_marks_whom_the_bad_hit_and_keeps_a_leavers_bet(api, device):
    party = api.table("Ann Bo Cy", STUD, betting="no_limit")
    party.start("2C 9C 4C  9S KS QS  AH KH QH  5D 6D 7D  2H 3H 3D  8H 8D 8S")
    bo = device(PHONE).player(party, "Bo")
    while not (view := party.view("Host"))["state"][STUD].get("bad_rank"):
        action = view["actions"][0]
        party.act("Host", action["action"], seat=action.get("seat"))
    expect(bo.seat("Bo")).to_contain_text("Discarded 9♠")
    expect(bo.reminder).to_contain_text("Bo discards 9♠.")
    expect(bo.page.locator(".seat", has_text="Discarded")).to_have_count(1)

    party.act("Bo", "check")
    party.act("Cy", "bet", amount=50)
    party.send("Cy", "DELETE", "/seats/2")
    expect(bo.seat("Cy")).to_contain_text("50Left")
    expect(bo.page.locator("[data-place=pot]")).to_have_text("53Pot, with bets")


def test_the_stakes_the_help_and_who_deals(api, device):
    party = api.table("Ann Bo", DRINKING, ties="double").start()
    ann = device(PHONE).player(party, "Ann")
    stakes, shown = ann.page.locator(".printed"), []
    expect(stakes).to_have_text("Red or black?At stake: 1 drink.")
    ann.press("How to play")
    expect(ann.dialog).to_contain_text("rides the bus")
    ann.press("Close")
    while ann.page.locator("[data-action=deal]").count() == 0:
        view = party.view("Host")
        action = view["actions"][0]
        party.act("Host", "say", seat=action["seat"], text=action["buttons"][0]["text"])
        ann.reaches(party.view()["version"])
        shown += stakes.all_text_contents()
    assert any(it.endswith("At stake: 2 drinks. Aces are high. Ties lose double.") for it in shown)
    expect(ann.dock.get_by_role("heading")).to_have_text("Waiting for someone to deal")


@pytest.mark.parametrize(("motion", "slides"), [("no-preference", True), ("reduce", False)])
def test_cards_move_unless_the_device_asks_for_less_motion(api, device, motion, slides):
    party = api.table().start("6H")
    bo = device(reduced_motion=motion).player(party, "Bo")
    bo.page.evaluate(
        "() => { Element.prototype.animate = function () { window.slid ||= this.dataset.card } }"
    )
    bo.move(bo.button("6"))
    assert bo.page.evaluate("window.slid") == ("6H" if slides else None)


def test_ones_turn_buzzes_and_chimes_once_that_is_asked_for(api, device):
    party = api.table(stumps_to_pass=9)
    bo = device(PHONE).player(party, "Bo")
    bo.page.evaluate(
        """() => { window.signs = []; navigator.vibrate = () => signs.push("buzz");
        const { start } = OscillatorNode.prototype;
        OscillatorNode.prototype.start = function () { start.call(this); signs.push("chime") } }"""
    )
    bo.press("Table")
    bo.dialog.get_by_label("Buzz and chime").check()
    bo.press("Close")
    bo.reaches(party.start("6H 7H 8H").view()["version"])
    bo.move(bo.button("9"))
    assert bo.page.evaluate("signs") == ["buzz", "chime"]

    bo.press("Table")
    bo.dialog.get_by_label("Buzz and chime").uncheck()
    bo.press("Close")
    bo.move(bo.button("6"))
    party.act("Ann", "deal")
    party.act("Cy", "guess", guess="7")
    party.act("Ann", "deal")
    expect(bo.dock.get_by_role("heading")).to_have_text("Your turn")
    assert bo.page.evaluate("signs") == ["buzz", "chime"]


def test_a_large_showdown_can_be_read_whole_and_its_losers_topped_up(api, device):
    party, name = stud_showdown(seating(api, 7), 7)
    screen = device(PHONE).player(party, name)
    told = [it["text"] for it in party.log() if it["type"] in ("hand_shown", "pot_won", "round_ended")]
    expect(screen.news.get_by_text(told[0])).to_be_hidden()
    expect(screen.news).to_contain_text(re.compile(r"Eli\s(won |\+)400"), use_inner_text=True)
    screen.press("Read all")
    expect(screen.dialog.locator("p")).to_have_text(told)

    broke = [it["name"] for it in party.view()["seats"] if not it["chips"]]
    screen.press("Close", "Top up…")
    screen.submit(fields={broke[0]: False})
    chips = {it["name"]: it["chips"] for it in party.view()["seats"]}
    assert [chips[name] for name in broke] == [0, 200, 200, 200]

    screen.press("More…", "Dealer and cut")
    screen.submit("Start a round")
    assert party.view()["round"] == 2


def test_an_all_in_leavers_winning_hand_stays_on_the_table(api, device):
    party = api.table("Ann Bo", "texas_holdem", chips=[50, 200]).start("2C AH 7D AD 3S 9H JC 4D KS")
    party.act("Ann", "raise", amount=50)
    party.act("Bo", "call")
    party.send("Ann", "DELETE", "/seats/0")
    while party.view()["status"] == "playing":
        party.act("Host", "deal")
    bo = device(PHONE).player(party, "Bo")
    expect(bo.seat("Ann")).to_contain_text("Takes 100")
    assert bo.cards(".won") == ["AH", "AD"]
