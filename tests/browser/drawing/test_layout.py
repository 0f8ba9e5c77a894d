"""On a phone, one's cards, what is being decided and one's buttons are in view together.

Set SCREENSHOTS to a folder to look at what is measured.
"""

import math
import os

import pytest
from playwright.sync_api import expect

from tests.browser.support.scenes import NAMES, SCENES, play_until, seating, stud
from tests.browser.support.screen import FAULTS, PHONES
from tests.support.engine.kings_cup import KINGS
from tests.support.engine.story import STUD

pytestmark = pytest.mark.browser

SEATS = """all => all.map(it => { const { x, y, width, height } = it.getBoundingClientRect();
    return [it.getAttribute("aria-label"), x + width / 2, y + height / 2]; })"""

# The letters of each name that are in view.
AS_READ = """all => all.map(name => [...(name.children.length ? name.children : [name])].map(part => {
    const range = new Range(), text = part.firstChild, box = part.getBoundingClientRect();
    const dots = part.scrollWidth > part.clientWidth ? 8 : 0;
    const edge = Math.min(box.right, name.getBoundingClientRect().right) - dots;
    return [...text.data].filter((_, at) => (range.setStart(text, at), range.setEnd(text, at + 1),
        range.getBoundingClientRect().right <= edge + 1)).join("") }).join(""))"""


def resize(screen, width, height):
    screen.page.set_viewport_size({"width": width, "height": height})
    screen.page.evaluate("dispatchEvent(new Event('resize'))")


def measure(screen, scene, sizes=PHONES):
    found = []
    for width, height in sizes:
        resize(screen, width, height)
        found += [f"{scene} at {width}x{height}: {fault}" for fault in screen.page.evaluate(FAULTS)]
        if folder := os.environ.get("SCREENSHOTS"):
            screen.page.screenshot(path=f"{folder}/{scene}-{width}.png")
    return found


def unread(screen, party, who, after=0):
    """As if nothing had been dismissed since that event, so that the reminder takes its room."""
    screen.page.evaluate("it => sessionStorage.setItem(...it)", [f"croupier.seen.{party.id}.{who}", after])
    return screen


def before_last_move(party):
    log = party.log()
    return max(it["seq"] for it in log if it["at"] != log[-1]["at"])


@pytest.mark.parametrize("scene", SCENES, ids=lambda scene: scene.__name__)
def test_cards_question_and_buttons_are_in_view_together(quick_api, device, scene):
    """German, whose texts are the longest, is measured at every count, and the others at the fullest."""
    most, screen, found = SCENES[scene], device().visit("/favicon.svg"), []
    cases = [(count, "de") for count in range(2, most + 1)] + [(most, it) for it in ("en", "es", "fr", "pt")]
    for count, language in cases:
        party, name = scene(seating(quick_api, count, language), count)
        unread(screen, party, party.seats[name]).player(party, name)
        assert screen.page.locator(".controls button").count()
        found += measure(screen, f"{scene.__name__}-{count}-{language}")
        if (count, language) == (most, "de"):
            # A shared phone makes every move, and each clears the reminder.
            unread(screen.visit("/favicon.svg"), party, "host", before_last_move(party)).host(party)
            found += measure(screen, f"{scene.__name__}-shared")
    assert not found, "\n".join(found)


@pytest.mark.parametrize("language", ["en", "de", "es", "fr", "pt"])
def test_undo_the_clock_and_dealing_for_another_are_all_in_view(quick_api, device, language):
    party = seating(quick_api, 7, language)(STUD).start(dealer=5)
    while (action := party.view("Host")["actions"][0])["action"] != "deal":
        name = NAMES[action["seat"]]
        party.act(name, "check")
    screen = device().player(party, name)
    expect(screen.page.locator(".asides > button")).to_have_count(3)
    assert measure(screen, f"waiting-{language}") == []


def test_the_measuring_notices_a_dock_that_covers_the_cards(api, device):
    screen = device().player(*stud(seating(api, 2), 2))
    screen.dock.evaluate("it => { it.style.translate = '0 -6rem' }")
    assert any("covers" in fault for fault in measure(screen, "covered", PHONES[:1]))


def test_seats_read_clockwise_at_every_count(api, device):
    party = seating(api, 2)(KINGS)
    screen = device().player(party, "Bo")
    resize(screen, *PHONES[1])
    for count in range(3, 21):
        screen.reaches(party.join(NAMES[count - 1])["table"]["version"])
        middle = screen.page.locator(".centre").bounding_box()
        x, y = middle["x"] + middle["width"] / 2, middle["y"] + middle["height"] / 2
        seats = screen.page.locator(".seat").evaluate_all(SEATS)
        # From straight down, by way of the left.
        angles = {name: (math.atan2(x - across, down - y) + 0.01) % math.tau for name, across, down in seats}
        assert sorted(angles, key=angles.get) == [*NAMES[1:count], "Ann"]
        assert screen.page.evaluate(FAULTS) == []


def test_seats_stay_put_through_a_hand_and_a_leaving(api, device):
    party = seating(api, 7)(STUD).start()
    screen = device().player(party, "Ann")
    resize(screen, *PHONES[0])
    before = screen.page.locator(".seat").evaluate_all(SEATS)
    party.send("Host", "DELETE", "/seats/3")
    play_until(party, lambda it, state: state["cards_dealt"] == 6)
    screen.reaches(party.view()["version"])
    assert screen.page.locator(".seat").evaluate_all(SEATS) == before


def test_a_big_screen_reads_across_a_room(api, device):
    party, _ = stud(seating(api, 7), 7)
    screen = device().visit(f"#table={party.id}&join={party.code}").live()
    expect(screen.page.locator(".qr path")).not_to_have_attribute("d", "")
    assert measure(screen, "television", [(1920, 1080)]) == []
    for selector, least in {".name": 24, ".news .key": 36, ".seat .card": 90, ".qr": 300}.items():
        assert screen.page.locator(selector).first.bounding_box()["height"] >= least


def test_the_measuring_notices_a_card_that_shows_only_a_sliver(api, device):
    screen = device().player(*stud(seating(api, 7), 7))
    screen.page.locator(".far .spread").first.evaluate("it => { it.style.gridAutoColumns = '5px' }")
    assert any("corner covered" in fault for fault in measure(screen, "sliver", PHONES[:1]))


def test_names_that_begin_alike_are_told_apart_at_a_full_table(api, phone):
    alike = ["Sam", "Samantha", "Samuel", "Alexandra", "Alexander"]
    party = api.table(" ".join([*alike, *NAMES[:12], *NAMES[-1:]]), KINGS).start("2H")
    party.act("Samantha", "flip")
    screen = phone().player(party, "Samantha")
    assert measure(screen, "alike") == []
    resize(screen, *PHONES[0])
    for box in (".seat", ".person"):
        read = screen.page.locator(f"{box} .name").evaluate_all(AS_READ)
        assert len(set(read)) == len(read) >= 17
        assert "Sam" in read


def test_a_showdown_names_the_winning_hand_and_who_gets_each_pot(api, phone):
    party = api.table("Ann Bo Cy", "texas_holdem", chips=[10, 50, 50]).start(
        "KH 2C AH KD 7D AD 5S JH 6H QC 3D"
    )
    for name, action, body in [
        ("Ann", "raise", {"amount": 10}),
        ("Bo", "raise", {"amount": 50}),
        ("Cy", "call", {}),
    ]:
        party.act(name, action, **body)
    screen = phone().player(party, "Cy")
    expect(screen.page.locator(".tally")).to_have_text(
        ["Main pot 30 for Bo, Cy or Ann", "Side pot 1 80 for Bo or Cy"]
    )
    play_until(party, lambda it, state: False)
    expect(screen.page.locator(".printed > p")).to_have_text(
        ["Ann wins with a pair of aces.", "Bo wins with a pair of kings."]
    )
    expect(screen.page.locator(".tally")).to_have_text(["Main pot 30 to Ann", "Side pot 1 80 to Bo"])


def test_how_to_play_has_the_meanings_of_kings_cup_before_a_round(api, phone):
    screen = phone().player(api.table(game=KINGS), "Ann")
    screen.tap("How to play")
    expect(screen.dialog.locator("p")).to_have_count(14)
    expect(screen.dialog.locator("p").first).to_be_in_viewport(ratio=0.99)


def test_the_lobby_shows_its_first_form_without_scrolling(phone):
    screen = phone().visit()
    resize(screen, *PHONES[0])
    expect(screen.page.get_by_role("button", name="Join")).to_be_in_viewport(ratio=0.99)
