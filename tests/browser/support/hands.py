"""Playing cards by touch, on a `Phone`."""

import os

from playwright.sync_api import expect

from tests.browser.support.screen import FAULTS, PHONE, PHONES

CODES = "all => all.map(it => it.dataset.card)"


def held(screen):
    return (screen.dialog if screen.dialog.count() else screen.page).locator("button.held")


def playable(screen):
    return held(screen).and_(screen.page.locator(":enabled")).locator("> *").evaluate_all(CODES)


def tap(screen, *cards):
    """A finger lands on each card's corner, with no wait between cards."""
    expect(held(screen).first).to_be_visible()
    screen.wait()
    for card in cards:
        screen.touch(screen.spot(held(screen).filter(has=screen.page.locator(f'[data-card="{card}"]'))))


def play(screen, *cards):
    tap(screen, *cards)
    screen.tap("Send")


def touch(screen, *names):
    screen.tap(*names)


def moves(screen, gesture, *what):
    before = screen.version
    gesture(screen, *what)
    screen.moved_on(before)
    expect(screen.dialog).to_have_count(0)


def hand(party, name):
    return party.view(name)["you"]["cards"]


def awaited(party):
    return next((name for name, seat in party.seats.items() if seat in party.view()["waiting_for"][:1]), None)


def picture(screen, name):
    if folder := os.environ.get("SCREENSHOTS"):
        screen.page.screenshot(path=f"{folder}/{name}.png")


def fits_every_phone(screen, name):
    for width, height in [*PHONES, PHONE.values()]:
        screen.page.set_viewport_size({"width": width, "height": height})
        screen.page.evaluate("dispatchEvent(new Event('resize'))")
        picture(screen, f"{name}-{width}x{height}")
        assert screen.page.evaluate(FAULTS) == [], (width, height)
