"""Late taps, double taps and slow replies do no harm."""

import pytest
from playwright.sync_api import expect

from tests.browser.support.screen import PHONE
from tests.support.engine.story import STUD

pytestmark = pytest.mark.browser

LONG = 10**7  # for a button to settle, so that a slow machine's tap is still a quick one


def settle_slowly(screen):
    """What is on the screen has settled, and what comes next will not."""
    screen.page.evaluate(
        """long => { const now = performance.now.bind(performance);
        const { get } = Object.getOwnPropertyDescriptor(Event.prototype, "timeStamp");
        performance.now = () => now() + long;
        Object.defineProperty(Event.prototype, "timeStamp", { get() { return get.call(this) + long } });
        document.body.style.setProperty("--settling", long) }""",
        LONG,
    )


def test_a_button_ignores_taps_for_half_a_second(api, device):
    party = api.table().start("6H")
    bo = device(settling=None).stop_time().player(party, "Bo")
    bo.page.clock.run_for(450)
    bo.press("8")
    bo.page.clock.run_for(100)
    bo.move(bo.button("9"))
    assert [it["guess"] for it in bo.posts("guess")] == ["9"]


def test_dealing_for_another_is_set_apart_and_a_late_tap_does_not_fold(api, device):
    party = api.table(game=STUD, table_cards=False, settings={"friends": True})
    party.start("AS 2C 3C  AH 4C 5C  AD 6C 7C")
    for name in ("Bo", "Cy", "Ann"):
        party.act(name, "check")
    bo = device(PHONE).player(party, "Bo")
    stand_in = bo.button("For Ann: Deal", exact=False).bounding_box()
    settle_slowly(bo)

    party.act("Ann", "deal")
    bo.press("Fold")

    assert bo.button("Fold").bounding_box()["y"] > stand_in["y"] + 2 * stand_in["height"]
    version = bo.version
    bo.button("Check").press("Enter")
    bo.moved_on(version)
    assert (len(bo.posts("fold")), len(bo.posts("check"))) == (0, 1)


def test_a_double_tap_adds_one_bot_and_does_not_reopen_a_dialog(api, device):
    party = api.table("Ann")
    ann = device(PHONE).host(party, "Ann")
    settle_slowly(ann)
    ann.move(ann.button("Add a bot"))
    ann.press("Add a bot", "Table")
    ann.button("Close").press("Enter")
    ann.press("Invite", exact=False)
    expect(ann.dialog).to_have_count(0)
    assert len(ann.posts("seats")) == 1


@pytest.mark.parametrize("meanwhile", ["time passes", "the table moves on"])
def test_a_peek_that_comes_late_stays_hidden(api, device, meanwhile):
    party = api.table().start("6H")
    phone = device(PHONE).stop_time().host(party)
    held = phone.hold("**/events?*seat=0")
    phone.press("Peek as Ann")
    assert not held
    phone.press("I am Ann")
    expect(phone.dialog).to_contain_text("Loading…")
    phone.until(lambda: held)
    reply = held[0].fetch()

    if meanwhile == "time passes":
        phone.page.clock.set_system_time(phone.page.evaluate("Date.now()") / 1000 + 4)
    else:
        phone.reaches(party.act("Bo", "guess", guess="9")["table"]["version"])
    held[0].fulfill(response=reply)

    expect(phone.dialog).to_contain_text("came too late")
    assert "6H" not in phone.cards("body")


def test_a_slow_dialog_shows_progress_and_once_closed_does_not_act_later(api, device):
    party = api.table()
    ann = device(PHONE).stop_time().host(party)
    ann.hold("**/seats/1")
    ann.press("Edit Bo", "Remove", "Remove")
    expect(ann.button("Sending…")).to_be_disabled()

    ann.press("Cancel")

    expect(ann.notice).to_contain_text("Stopped.")
    ann.page.clock.run_for(2000)
    assert len([it for it in ann.requests if it.method == "DELETE"]) == 1


def test_back_and_join_again_is_the_same_seat(api, device):
    party = api.table("Ann")
    bo = device(PHONE).join_party(party, "Bo")
    bo.page.go_back()
    bo.press("Join")
    bo.live()
    assert [seat["name"] for seat in party.view()["seats"]] == ["Ann", "Bo"]


def test_a_leaving_that_is_heard_before_its_reply_is_no_removal_and_no_failure(api, device):
    bo = device(PHONE).player(api.table(), "Bo")
    bo.tolerate("401")
    bo.page.route("**/seats/1", lambda route: route.fetch())
    bo.press("Table", "Leave the table", "Leave")
    expect(bo.dock).to_contain_text("You have left the table.")
    assert bo.notice.text_content() == ""
