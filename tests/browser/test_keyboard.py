"""No test here uses the mouse."""

import pytest
from playwright.sync_api import expect

from tests.browser.support.screen import MOVES
from tests.support.engine.story import STUD

pytestmark = pytest.mark.browser


def tab_to(screen, control, most=40):
    control.wait_for()
    for _ in range(most + 1):
        if control.evaluate("it => it === document.activeElement"):
            return
        screen.page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reaches {control}")


def test_a_table_is_opened_and_a_hand_played_by_keyboard(device):
    ann = device().stack_decks().visit()
    page, keys = ann.page, ann.page.keyboard
    tab_to(ann, page.get_by_role("radio").first)
    keys.press("ArrowDown")
    keys.press("ArrowDown")
    tab_to(ann, page.get_by_label("Your name").last)
    keys.type("Ann")
    tab_to(ann, page.get_by_label("Others playing"))
    keys.type("Bo\nCy")
    tab_to(ann, ann.button("Open the table"))
    keys.press("Enter")
    tab_to(ann, ann.live().button("Start a round"))

    while ann.room.get_attribute("data-status") != "finished":
        move, version = page.locator(MOVES).first, ann.version
        # Focus never leaves the moves, and only Undo, a reminder and long news come before the next.
        tab_to(ann, move, most=4)
        keys.press("Enter")
        ann.moved_on(version)

    expect(page.get_by_role("heading", level=1)).to_contain_text("stud")
    expect(page.locator(".seat.won").first).to_be_visible()


def test_focus_and_a_half_typed_amount_survive_an_update(api, device):
    party = api.table(game=STUD, betting="no_limit").start()
    screen = device().host(party)
    amount = screen.dock.get_by_label("Amount")
    tab_to(screen, amount)
    screen.page.keyboard.type("1")

    screen.reaches(party.join("Dee")["table"]["version"])

    expect(amount).to_be_focused()
    version = screen.version
    screen.page.keyboard.type("5\n")
    screen.moved_on(version)
    assert party.view()["state"][STUD]["current_bet"] == 15


def test_a_held_key_is_one_move(api, device):
    party = api.table().start("6H")
    screen = device().host(party)
    tab_to(screen, screen.button("9"))
    keys, version = screen.page.keyboard, screen.version
    keys.down("Enter")
    screen.moved_on(version)
    version = screen.version
    screen.button("8").focus()

    keys.down("Enter")
    keys.up("Enter")

    tab_to(screen, screen.button("10"))
    keys.press("Enter")
    screen.moved_on(version)
    assert [it["guess"] for it in screen.posts("guess")] == ["9", "10"]


def test_a_dialog_outlasts_an_update_and_gives_focus_back(api, device):
    party = api.table()
    screen = device().host(party)
    tab_to(screen, screen.button("Edit Bo"))
    screen.page.keyboard.press("Enter")
    screen.page.keyboard.press("End")
    screen.page.keyboard.type("bb")

    screen.reaches(party.join("Dee")["table"]["version"])

    screen.page.keyboard.type("y\n")
    expect(screen.page.get_by_role("button", name="Edit Bobby")).to_be_focused()
