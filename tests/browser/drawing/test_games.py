"""Each game from the lobby to its end, and what the page makes of one that it does not know."""

import pytest
from playwright.sync_api import expect

from tests.browser.support.screen import HOME_NETWORK_NAME, MOVES, PHONE
from tests.support.api import ok
from tests.support.engine.story import DEALER, DRINKING, STUD

pytestmark = pytest.mark.browser


def public_view(api, screen):
    return ok(api.get(f"/v1/tables/{screen.table_id}"))


def test_fuck_the_dealer_against_bots_over_plain_http(api, server, device):
    ann = device(PHONE, origin=f"http://{HOME_NETWORK_NAME}:{server.port}")
    ann.create(DEALER, "Ann", bots=3, rules={"Ace": "High", "Stumps to pass": 2}, settings={"Unit$": "sips"})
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
    assert ann.cards("[data-place=row]") == [
        card for rank in table["state"][DEALER]["row"] for card in rank["cards"]
    ]
    assert len(ann.cards("[data-place=row]")) == 52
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
    assert phone.cards("[data-place=bus]") == table["state"][DRINKING]["bus"]["cards"]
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
        mover.move(bet if bet.count() else mover.page.locator(f"{MOVES}:not([data-action=fold])").first)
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

    phone.press("Split…")
    phone.dialog.get_by_label("Bo").fill("1")
    phone.press("Send")
    expect(phone.dialog.get_by_role("alert")).to_have_text("That makes 1. Give out 2.")
    phone.submit("Send", {"Cy": 1})
    assert [seat["drinks"] for seat in party.view()["seats"]] == [1, 2, 2]

    while not phone.page.locator("[data-action=pass]").count():
        phone.move()
    assert phone.cards(".dock") == ["2H"]
    phone.move(phone.button("Cy"))
    expect(phone.seat("Cy").get_by_role("img", name="2 of hearts")).to_be_visible()


def test_an_unknown_game_and_action_are_still_playable(api, device):
    party = api.table()
    inputs = [
        {"field": "at", "kind": "seat", "seats": [0, 2]},
        {"field": "loudness", "kind": "number", "min": 1, "max": 11},
    ]
    table = party.view("Host") | {
        "game": "snap",
        "status": "playing",
        "state": {"snap": {}},
        "actions": [
            {
                "action": "shout",
                "seat": 1,
                "prompt": "Shout snap",
                "inputs": inputs,
                "buttons": [],
                "turn": "t",
            },
            {"action": "hum", "prompt": "Hum", "inputs": [{"field": "tune", "kind": "melody"}], "turn": "u"},
        ],
    }
    event = {"seq": table["version"], "type": "hushed", "text": "The room goes quiet."}
    # With a style and marks that are newer than the page, one of which is also a class of its own.
    pile = {"place": "top", "label": "Top", "style": "spiral", "cards": ["QH"], "face_down": 0, "order": "U"}
    pile |= {"marks": ["dock", "glowing"], "card_marks": [{"card": "QH", "mark": "back"}]}
    update = party.poll("Host", layout="true") | {"table": table, "events": [event]}
    update["layout"]["areas"] = [pile]
    screen = device().pretend(update)
    screen.visit(f"#table={party.id}")

    expect(screen.page.get_by_role("heading", name="Snap")).to_be_visible()
    expect(screen.page.get_by_role("img", name="queen of hearts")).to_be_visible()
    expect(screen.page.locator(".felt :is(.dock, .back)")).to_have_count(0)
    screen.shows_log([event])
    expect(screen.button("Hum")).to_have_count(0)
    screen.press("Shout snap")
    screen.submit("Send", {"At": "Cy", "Loudness": 11})
    assert screen.posts("shout")[0] == {"at": 2, "loudness": 11, "seat": 1, "if_turn": "t"}


def test_kings_cup_with_a_house_rule_a_standing_rule_a_mate_and_a_race(api, device):
    party = api.table(game="kings_cup", race_seconds=60)
    phone = device(PHONE).host(party)
    phone.press("Table", "Change house rules", "Add")
    entry = phone.dialog.locator(".entry")
    entry.get_by_role("combobox").first.select_option("J")
    entry.get_by_role("textbox").fill("Lay down the law")
    phone.submit()
    assert party.view()["rules"]["kings_cup"]["cards"] == [{"rank": "J", "text": "Lay down the law"}]
    phone.reaches(party.start("JH 8H 4H").view()["version"])

    phone.move()
    expect(phone.page.locator(".centre")).to_contain_text("Lay down the law")
    phone.dock.get_by_role("button", name="Bo:").click()
    phone.submit("Send", {"Your answer": "No <b>pointing</b>"})
    expect(phone.page.locator(".printed")).to_contain_text("Rule: “No <b>pointing</b>”.")
    phone.move()
    phone.move(phone.button("Ann"))
    expect(phone.page.locator(".centre")).to_contain_text("Cy → Ann")
    phone.move()
    expect(phone.dock.get_by_role("heading")).to_have_text("Race!")
    for name in ("Ann", "Bo", "Cy"):
        phone.move(phone.page.locator("[data-action=tap]", has_text=name))
    expect(phone.reminder).to_contain_text("Ann and Cy drink 1 each")


def test_holdem_from_a_raise_to_an_all_in_call_and_a_top_up(api, device):
    party = api.table("Ann Bo", "texas_holdem", chips=[200, 50], settings={"friends": True})
    party.start("2C AH 7D AD 3S 9H JC 4D KS")
    ann, bo = device(PHONE).player(party, "Ann"), device(PHONE).player(party, "Bo")
    assert ann.cards(".private") == ["AH", "AD"]
    expect(ann.page.locator(".slider")).to_have_text("4 to 200")
    ann.dock.get_by_label("Amount").fill("10")
    ann.move(ann.button("Raise to"))
    bo.dock.get_by_label("Amount").fill("20")
    bo.move(bo.button("Raise to"))
    ann.reaches(bo.version)
    ann.move(ann.button("All in, 200"))
    bo.move(bo.button("Call 30, all in"))
    while party.view()["status"] == "playing":
        party.act("Host", "deal")

    expect(ann.seat("Ann")).to_contain_text("Takes 100")
    expect(ann.seat("Ann")).to_contain_text("profit 50")
    assert ann.cards("[data-place=board]") == ["3S", "9H", "JC", "4D", "KS"]
    expect(bo.dock).to_contain_text("You have no chips left.")
    for screen in (ann, bo):
        expect(screen.dock).to_contain_text("Bo has no chips")
    bo.move(bo.button("Top up Bo with 200"))
    expect(ann.button("Start a round")).to_be_visible()
