"""Private cards and tokens go only where they should, and names stay text."""

import shutil

import pytest
from playwright.sync_api import expect

from tests.browser.support.screen import PHONE
from tests.support.api import by_its_own_spec
from tests.support.engine.story import DRINKING, STUD
from tests.support.games.packages import with_games
from tests.support.servers import ROOT, ForkedServer

pytestmark = pytest.mark.browser

MARKUP = "<img src=x onerror=alert(1)><b>&amp;\"'"
# The three table cards, then the first street from the dealer's left: Bo, Cy, Ann.
# None is a card that the page's own source names.
DECK = "2C 3C 4C  AD KS QS  AH KH QH  5D 6D 7D"
DOWN = {"Bo": ["AD", "AH"], "Cy": ["KS", "KH"], "Ann": ["QS", "QH"]}


def leaks(text):
    return {name for name, cards in DOWN.items() if any(f'"{card}"' in text for card in cards)}


@pytest.mark.parametrize("watched", ["Ann", "Bo", None], ids=["host", "player", "spectator"])
def test_down_cards_reach_only_their_owner(api, device, relay, watched):
    party = api.table("Ann", STUD)
    screen = device(origin=relay.url)
    if watched == "Bo":
        screen.join_party(party, "Bo")
    else:
        party.join("Bo")
    if watched == "Ann":
        screen.host(party, "Ann")
    if watched is None:
        screen.visit(f"#table={party.id}").live()
    party.join("Cy")
    party.start(DECK)
    screen.reaches(party.view()["version"])
    screen.page.reload()
    screen.live()

    owners = {watched} - {None}
    assert screen.cards(".private") == DOWN.get(watched, [])
    assert leaks(screen.page.content()) == owners
    expect(screen.page.get_by_role("button", name="Peek")).to_have_count(0)

    party.act("Ann", "fold")
    if watched == "Bo":
        screen.reaches(party.view()["version"])
        screen.move(screen.button("Fold"))
    else:
        party.act("Bo", "fold")
    screen.shows_log(party.log())
    assert not screen.playing
    assert leaks(relay.received) == owners


def test_a_host_who_deals_sees_the_card_and_the_guesser_does_not(api, device, relay):
    party = api.table("Ann")
    bo = device(origin=relay.url).join_party(party, "Bo")
    ann = device().host(party, "Ann")
    party.start("6H")
    bo.reaches(party.view()["version"])
    bo.move(bo.button("9"))

    expect(ann.page.locator(".centre").get_by_role("img", name="6 of hearts")).to_be_visible()
    expect(
        bo.page.locator(".centre [data-place=hand]").get_by_role("img", name="face-down card")
    ).to_be_visible()
    assert "lower than 9" in relay.received
    assert '"6H"' not in relay.received


def test_a_shared_phone_shows_cards_only_on_a_peek(api, device, relay):
    party = api.table(game=STUD).start(DECK)
    phone = device(PHONE, origin=relay.url).stop_time().host(party, "Ann")
    expect(phone.dock.get_by_role("heading")).to_have_text("Ann’s turn")
    phone.move(phone.button("Check"))
    assert leaks(relay.received) == set()

    phone.press("Peek as Bo", "I am Bo")
    expect(phone.dialog).to_contain_text("A pair of aces")
    assert phone.cards("dialog") == DOWN["Bo"]
    assert leaks(relay.received) == {"Bo"}
    phone.press("Close")
    assert sorted(phone.cards("body")) == ["5D", "6D", "7D"]

    phone.press("Peek as Cy", "I am Cy")
    expect(phone.dialog).to_contain_text("A pair of kings")
    phone.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(phone.dialog).to_have_count(0)

    phone.press("Edit Ann")
    phone.submit(fields={"Keep my cards in view": True})
    assert phone.cards(".private") == DOWN["Ann"]


@pytest.fixture(scope="module")
def low_card(tmp_path_factory):
    """The manual's game, whose one move is private, since it lists a hand."""
    folder = tmp_path_factory.mktemp("low-card")
    shutil.copytree(ROOT / "docs/examples/low-card/low_card", folder / "site/low_card")
    with ForkedServer(folder, with_games(folder, low_card="low_card:GAME")) as server:
        yield by_its_own_spec(server)


def test_a_playing_host_is_offered_its_own_private_move_and_nobody_elses(low_card, device):
    party = low_card.table("Ann", "low_card")
    party.join("Bo")
    party.start()
    hands = {name: party.view(name)["you"]["cards"] for name in ("Ann", "Bo")}
    ann = device(PHONE, origin=low_card.url).host(party, "Ann")
    expect(ann.dock.get_by_role("heading")).to_have_text("Bo is away")
    assert ann.cards("body") == hands["Ann"]

    ann.reaches(party.act("Bo", "lay", card=hands["Bo"][0])["table"]["version"])

    assert ann.cards("button") == hands["Ann"]
    ann.page.locator("button.held").first.click()
    ann.move()
    assert party.view("Ann")["you"]["cards"] == hands["Ann"][1:]


def test_on_a_shared_phone_a_private_move_is_made_from_a_peek(low_card, device):
    party = low_card.table("Ann Bo", "low_card").start()
    hand = party.view("Bo")["you"]["cards"]
    phone = device(PHONE, origin=low_card.url).stop_time().host(party)
    expect(phone.dock.get_by_role("heading")).to_have_text("Bo’s turn")
    assert phone.cards("body") == []

    phone.press("Peek as Bo", "I am Bo")
    phone.dialog.locator("button.held").nth(1).click()
    phone.move(phone.button("Send"))

    expect(phone.dialog).to_have_count(0)
    assert phone.cards("body") == [hand[1]]


def test_no_address_holds_a_token_and_a_copied_one_only_watches(api, device):
    party = api.table()
    ann = device().host(party, "Ann")
    ann.move(ann.button("Start a round"))
    addresses = [ann.page.url, ann.link("join"), ann.link("watch"), *(it.url for it in ann.requests)]
    assert not [it for it in addresses if any(token in it for token in party.tokens.values() if token)]

    stranger = device()
    stranger.page.goto(ann.page.url)
    expect(stranger.live().page.get_by_role("banner")).to_contain_text("Watching")
    expect(stranger.dock.get_by_role("button")).to_have_count(0)
    assert party.code not in stranger.page.content()
    expect(stranger.page.locator(".qr")).to_have_count(0)


def test_a_name_full_of_markup_is_shown_as_typed(api, device):
    party = api.table("Ann", DRINKING, settings={"unit": "<i>sips</i>"})
    guest = device(PHONE).join_party(party, MARKUP)
    party.start("2H").act("Ann", "guess", guess="red")
    ann = device(PHONE).host(party, "Ann")
    ann.move(ann.button(MARKUP))

    for screen in (ann, guest):
        screen.shows_log(party.log())
        expect(screen.seat(MARKUP).locator(".name")).to_have_text(MARKUP)
        expect(screen.page.get_by_role("rowheader").last).to_contain_text(MARKUP)
        screen.press(f"Edit {MARKUP}")
        expect(screen.dialog.get_by_role("heading")).to_have_text(MARKUP)
        expect(screen.dialog.get_by_label("Name")).to_have_value(MARKUP)
        expect(screen.page.locator("img[src=x], i")).to_have_count(0)
        assert screen.fits()


def test_the_policy_blocks_inline_script_and_the_harness_notices(device):
    screen = device().visit()
    with screen.page.expect_console_message():
        screen.page.evaluate(
            "document.body.append(Object.assign(document.createElement('script'), {text: 'window.ran = 1'}))"
        )
    assert screen.page.evaluate("window.ran") is None
    [complaint] = screen.complaints()
    assert "Content Security Policy" in complaint
    screen.errors.clear()
