"""Each game from the lobby to its end, and what the page makes of one that it does not know."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.screen import HOME_NETWORK_NAME, MOVES, PHONE
from tests.support.api import ok
from tests.support.story import DEALER, DRINKING, STUD

pytestmark = pytest.mark.browser


def public_view(api, screen):
    return ok(api.get(f"/v1/tables/{screen.table_id}"))


def test_fuck_the_dealer_against_bots_over_plain_http(api, server, device):
    ann = device(PHONE, origin=f"http://{HOME_NETWORK_NAME}:{server.port}")
    ann.create(DEALER, "Ann", bots=3, rules={"Ace": "High", "Stumps to pass": 2}, settings={"Unit": "sips"})
    assert (
        ann.page.evaluate("[isSecureContext, 'randomUUID' in crypto, 'clipboard' in navigator]")
        == [False] * 3
    )
    ann.press("Invite")
    ann.button("Copy").first.click()
    expect(ann.button("Copied")).to_be_visible()
    ann.press("Close")
    ann.move(ann.button("Start a round"))

    while ann.playing:
        assert ann.fits()
        ann.move()

    table = public_view(api, ann)
    assert (table["rules"][DEALER]["ace"], table["rules"][DEALER]["stumps_to_pass"]) == ("high", 2)
    assert ann.cards(".row") == [card for rank in table["state"][DEALER]["row"] for card in rank["cards"]]
    assert len(ann.cards(".row")) == 52
    ann.shows_ledger(table)
    expect(ann.page.get_by_role("columnheader", name="Sips")).to_be_visible()


def test_the_drinking_game_on_one_phone(api, device):
    phone = device(PHONE).create(DRINKING, "Ann", others=["Bo"], bots=1, rules={"Bus length": 2})
    phone.move(phone.button("Start a round"))
    seen = set()
    while phone.playing:
        assert phone.fits()
        seen |= {phone.page.locator(MOVES).first.get_attribute("data-action")}
        phone.move()

    table = public_view(api, phone)
    assert seen >= {"guess", "deal", "flip"}
    assert phone.cards(".bus") == table["state"][DRINKING]["bus"]["cards"]
    phone.shows_ledger(table)
    expect(phone.dock).to_contain_text("Round 1 is over")


def test_stud_between_two_browsers(api, device):
    ann = device().create(STUD, "Ann", rules={"Heads up": True, "Table cards": False})
    bo = device(PHONE).join(ann.link("join"), "Bo")
    ann.reaches(bo.version)
    ann.move(ann.button("Start a round"))
    bo.reaches(ann.version)
    assert len({*ann.cards(".private"), *bo.cards(".private")}) == 4

    while ann.playing:
        mover, other = (bo, ann) if bo.page.locator(MOVES).count() else (ann, bo)
        bet = mover.page.locator("[data-action=bet]")
        mover.move(bet if bet.count() else None)
        other.reaches(mover.version)
        assert bo.fits()

    table = public_view(api, ann)
    state = table["state"][STUD]
    assert sum(pot["amount"] for pot in state["pots"]) == 2 * (1 + 2 + 2 + 4 + 4 + 4)
    for screen in (ann, bo):
        screen.shows_ledger(table)
        assert sorted(screen.cards()) == sorted(
            card for it in state["players"] for card in it["up"] + it["shown"]
        )
        expect(screen.page.locator(".seat.won")).to_have_count(len(state["pots"][0]["winners"]))


def test_drinks_are_split_and_a_card_is_passed(api, device):
    party = api.table(game=DRINKING).start("2H 3H 4H 9S 10S JS 5D 6D 7D QC KC AC", "8S 8H 2C")
    for name, guess in [("Ann", "black"), ("Bo", "black"), ("Cy", "black"), ("Ann", "higher")]:
        party.act(name, "guess", guess=guess)
    phone = device(PHONE).host(party)

    phone.dock.get_by_text("Split them").click()
    phone.dock.get_by_label("Bo").fill("1")
    phone.press("Give")
    expect(phone.notice).to_have_text("That makes 1. Give out 2.")
    phone.dock.get_by_label("Cy").fill("1")
    phone.move(phone.button("Give"))
    assert [seat["drinks"] for seat in party.view()["seats"]] == [1, 2, 2]

    while not phone.page.locator("[data-action=pass]").count():
        phone.move()
    assert phone.cards(".dock") == ["2H"]
    phone.move(phone.button("To Cy"))
    expect(phone.seat("Cy").get_by_role("img", name="2 of hearts")).to_be_visible()


def test_an_unknown_game_and_action_are_still_playable(api, device):
    party = api.table()
    table = party.view("Host") | {
        "game": "snap",
        "status": "playing",
        "state": {"snap": {"top_card": "QH", "tricks": [{"seat": 0, "count": 3}]}},
        "actions": [{"action": "shout", "seat": 1, "prompt": "Shout snap", "loudness": 11}],
    }
    event = {"seq": table["version"], "type": "hushed", "text": "The room goes quiet."}
    update = {"table": table, "events": [event], "next_after": table["version"], "reset": False}
    screen = device()
    screen.page.route(f"**{party.path}", lambda route: route.fulfill(json=table))
    screen.page.route("**/stream", lambda route: route.fulfill(body=f"data: {json.dumps(update)}\n\n"))
    screen.page.route("**/shout", lambda route: route.fulfill(json=update))
    screen.visit(f"#table={party.id}")

    expect(screen.page.get_by_role("heading", name="Snap")).to_be_visible()
    expect(screen.page.get_by_role("img", name="queen of hearts")).to_be_visible()
    screen.shows_log([event])
    with screen.page.expect_request("**/shout") as sent:
        screen.press("Shout snap")
    assert sent.value.post_data_json == {"seat": 1, "if_version": table["version"]}
