"""President, Cheat and Hearts by touch, on a phone each and on a shared one."""

import json
import random

import pytest
from playwright.sync_api import expect

from croupier_engine.cards.standard import PACK
from tests.browser.support.hands import (
    awaited,
    fits_every_phone,
    hand,
    held,
    moves,
    picture,
    play,
    playable,
    tap,
    touch,
)
from tests.browser.support.scenes import seating
from tests.browser.support.screen import FAULTS, PHONES

pytestmark = pytest.mark.browser

THREE, FOUR = "Cy Ann Bo", "Di Ann Bo Cy"  # the first seat deals, so Ann plays first


def test_president_takes_a_set_of_one_rank_and_of_the_right_size(api, phone):
    named = ["5H", "5S", "9C", "7H", "7S", "7D"]
    others = [card for card in PACK if card not in named]
    party = api.table(THREE, "president").start(" ".join(named[:3] + others[:15] + named[3:]))
    ann, bo = phone().player(party, "Ann"), phone().player(party, "Bo")
    assert ann.cards("body") == playable(ann) == hand(party, "Ann")
    expect(ann.button("Send")).to_be_disabled()
    tap(ann, "5H", "9C")
    expect(ann.button("Send")).to_be_disabled()
    tap(ann, "9C", "5S")
    fits_every_phone(ann, "president-lead")
    moves(ann, touch, "Send")

    bo.reaches(ann.version)
    assert set(bo.cards(".centre")) == {"5H", "5S"}
    for card, fits in [("7H", False), ("7S", True), ("7D", False), ("7H", True)]:
        tap(bo, card)
        expect(bo.button("Send")).to_be_enabled(enabled=fits)
    fits_every_phone(bo, "president-beat")
    moves(bo, touch, "Send")
    assert party.view()["state"]["president"]["to_beat"] == ["7S", "7D"]
    ann.reaches(party.act("Cy", "pass_turn")["table"]["version"])
    moves(ann, touch, "Pass")
    ann.shows_ledger(party.view())


def test_president_on_a_shared_phone_to_a_pass_and_a_tribute(quick_api, phone):
    party = quick_api.table(THREE, "president").start()
    party.play_out(random.Random(1))
    name = awaited(party.start())
    shared = phone().host(party)
    touch(shared, f"Play as {name}", f"I am {name}")
    given = hand(party, name)[:2]
    tap(shared, *given)
    moves(shared, touch, "Send")
    assert not {*given} & {*hand(party, name)}

    party.act(name, "play", cards=hand(party, name)[-1:])
    next_name = awaited(party)
    touch(shared, f"Play as {next_name}", f"I am {next_name}")
    expect(shared.button("Pass")).to_be_visible()
    assert shared.cards("dialog .peeked") == hand(party, next_name)
    picture(shared, "president-peek")
    moves(shared, touch, "Pass")
    assert party.log()[-1]["text"] == f"{next_name} passes."


def test_hearts_on_ones_own_phone_from_the_pass_to_the_end_of_a_match(quick_api, phone):
    party = quick_api.table("Ann Bo* Cy* Di*", "hearts", match_points=1).start()
    ann = phone().host(party, "Ann")
    tap(ann, *hand(party, "Ann")[:3])
    fits_every_phone(ann, "hearts-pass")
    dealt = hand(party, "Ann")
    moves(ann, touch, "Send")
    received = [card for card in hand(party, "Ann") if card not in dealt]
    assert (ann.cards(".held:has(.fresh)"), len(received)) == (received, 3)
    while ann.playing:
        assert playable(ann) == party.view("Ann")["actions"][0]["inputs"][0]["choices"]
        if len(hand(party, "Ann")) == 11:
            fits_every_phone(ann, "hearts-trick")
        moves(ann, play, playable(ann)[0])

    table = party.view()
    winners = [table["seats"][seat]["name"] for seat in table["match"]["winners"]]
    won = f"{winners[-1]} {'win' if winners[1:] else 'wins'} the match"
    expect(ann.dock.get_by_role("heading")).to_contain_text(won)
    for seat in table["seats"]:
        expect(ann.seat(seat["name"]).locator(".score")).to_have_text(f"★{seat['points']}")
    ann.shows_ledger(table)
    fits_every_phone(ann, "hearts-over")
    touch(ann, "Table", "Past rounds")
    expect(ann.dialog.get_by_role("term").first).to_contain_text("1. ")
    expect(ann.dialog).to_contain_text(f"Points: +{max(seat['points'] for seat in table['seats'])}")
    expect(ann.dialog).to_contain_text(won)

    touch(ann, "Close", "Scores", "Edit Bo")
    expect(ann.dialog.get_by_role("spinbutton")).to_have_count(1)
    ann.wait()
    ann.submit(fields={"Points": -5})
    assert party.view()["seats"][1]["points"] == -5
    ann.page.evaluate("scrollTo(0, 0)")
    touch(ann, "Table", "Rematch")
    expect(ann.dialog.get_by_role("checkbox")).to_have_count(1)
    ann.wait()
    ann.submit("Start afresh")
    assert [seat["points"] for seat in party.view()["seats"]] == [0] * 4


def test_hearts_on_a_shared_phone_shows_a_hand_only_after_its_peek(api, phone, relay):
    party = api.table(FOUR, "hearts").start()
    shared = phone(origin=relay.url).host(party)
    for name in ("Ann", "Bo", "Cy", "Di"):
        cards = hand(party, name)
        touch(shared, f"Play as {name}")
        assert shared.cards("body") == []
        assert json.dumps(cards, separators=(",", ":")) not in relay.received
        touch(shared, f"I am {name}")
        tap(shared, *cards[-3:])
        assert shared.cards("body") == cards
        assert json.dumps(cards, separators=(",", ":")) in relay.received
        moves(shared, touch, "Send")
    for played in range(3):
        name = awaited(party)
        touch(shared, f"Play as {name}", f"I am {name}")
        expect(held(shared).first).to_be_visible()
        assert len(shared.cards("dialog .spot")) == played
        expect(shared.dialog.get_by_role("heading")).to_have_text(name)
        picture(shared, "hearts-peek")
        moves(shared, play, playable(shared)[0])
        assert len(shared.cards("body")) == played + 1
    fits_every_phone(shared, "hearts-shared")


def test_picked_cards_outlast_the_moves_of_others_and_fingers_need_not_wait(api, phone):
    party = api.table(FOUR, "hearts").start()
    ann, cards = phone().player(party, "Ann"), hand(party, "Ann")[:3]
    tap(ann, *cards[:2])
    ann.reaches(party.act("Bo", "pass_cards", cards=hand(party, "Bo")[:3])["table"]["version"])
    tap(ann, cards[2])
    moves(ann, touch, "Send")
    assert ann.posts("pass_cards")[0]["cards"] == cards


@pytest.mark.parametrize("laps", [1, 3])
def test_cheat_with_a_challenge_and_a_hand_that_holds_the_pile(api, phone, laps):
    party = api.table(THREE, "cheat").start(" ".join(PACK))
    for name in ["Ann", "Bo", "Cy"] * laps:
        party.act(name, "play", cards=hand(party, name)[-4:])
    party.act("Ann", "challenge")
    party.act("Ann", "play", cards=hand(party, "Ann")[:1])
    bo, cy = phone().player(party, "Bo"), phone().player(party, "Cy")
    expect(cy.news).to_contain_text("Ann claims")
    fits_every_phone(bo, f"cheat-turn-{laps}")
    assert min(it.button("Cheat!").bounding_box()["height"] for it in (bo, cy)) >= 40
    picture(cy, f"cheat-waiting-{laps}")
    tap(bo, hand(party, "Bo")[0])
    moves(bo, touch, "Send")

    cy.reaches(bo.version)
    cards = hand(party, "Cy")
    assert playable(cy) == cards
    assert len(cards) >= 25
    picture(cy, f"cheat-many-{laps}")
    assert cy.page.evaluate(FAULTS) == []
    if laps == 1:
        fits_every_phone(cy, "cheat-half-the-pack")
    tap(cy, cards[0], *cards[-4:])
    expect(cy.button("Send")).to_be_disabled()
    tap(cy, cards[0])
    moves(cy, touch, "Send")
    assert hand(party, "Cy") == cards[:-4]
    bo.reaches(cy.version)
    moves(bo, touch, "Cheat!")
    assert party.count("claim_challenged") == 2


def test_cheat_on_a_shared_phone_asks_for_a_free_rank_and_for_who_challenges(api, phone):
    party = api.table(THREE, "cheat", ranks="adjacent").start()
    shared = phone().host(party)
    touch(shared, "Play as Ann", "I am Ann")
    tap(shared, hand(party, "Ann")[0])
    expect(shared.button("Send")).to_be_disabled()
    touch(shared, "Q")
    picture(shared, "cheat-peek")
    moves(shared, touch, "Send")
    assert party.view()["state"]["cheat"]["claim"] == {"seat": 1, "rank": "Q", "count": 1}
    assert shared.cards("body") == []
    fits_every_phone(shared, "cheat-shared")
    moves(shared, touch, "Cy: Cheat!")
    assert "Cy challenges Ann" in " ".join(event["text"] for event in party.log())


def test_the_last_claim_of_cheat_has_a_clock(api, phone):
    party = api.table(THREE, "cheat", challenge_seconds=60).start()
    while name := awaited(party):
        party.act(name, "play", cards=hand(party, name)[: 4 if name == "Ann" else 1])
    for name, headline in {"Ann": "Waiting for the clock", "Bo": "Last chance to challenge"}.items():
        screen = phone().player(party, name)
        expect(screen.dock.get_by_role("heading")).to_have_text(headline)
        expect(screen.page.get_by_role("timer")).to_be_visible()
    fits_every_phone(screen, "cheat-last")


@pytest.mark.parametrize("game", ["president", "cheat"])
def test_a_full_table_fits_a_phone_in_german(quick_api, phone, game):
    party = seating(quick_api, 8, "de")(game).start()
    party.act("Bo", "play", cards=hand(party, "Bo")[:1])
    fits_every_phone(phone().player(party, "Cy"), f"{game}-full")
    fits_every_phone(phone().host(party), f"{game}-full-shared")


@pytest.mark.parametrize("with_a_seat", [False, True])
def test_copies_jokers_and_a_games_own_faces_are_read_and_played(api, phone, with_a_seat):
    party = api.table(THREE, "cheat").start()
    cards, text = ["7H", "7H", "JOKER", "skip_turn"], "The next player misses a <b>turn</b>"
    inputs = [{"field": "cards", "kind": "cards", "choices": cards, "min": 3, "max": 3}]
    inputs += [{"field": "to", "kind": "seat", "seats": [2]}] * with_a_seat
    table = party.view("Ann") | {"faces": [{"card": "skip_turn", "text": text}]}
    table["you"]["cards"] = cards
    table["actions"][0] |= {"inputs": inputs, "prompt": "Play three"}
    update = party.poll("Ann", layout="true") | {"table": table}
    areas = update["layout"]["areas"]
    (own,) = (it for it in areas if it["cards"])
    own |= {"cards": cards, "order": "PPPP"}
    areas.append(
        areas[0] | {"place": "market", "style": "row", "cards": cards[2:], "order": "UU", "marks": []}
    )
    ann = phone().pretend(update)
    ann.player(party, "Ann")

    for box in (".private", ".centre"):
        expect(ann.page.locator(f"{box} .worded")).to_have_text(["Joker", text])
    if with_a_seat:
        touch(ann, "Play three", "Send")
        expect(ann.dialog.get_by_role("alert")).to_have_text("Those cards do not fit this move.")
    touch(ann, held(ann).nth(0), held(ann).nth(1), text)
    picture(ann, f"own-faces-{with_a_seat}")
    touch(ann, "Send")
    ann.until(lambda: ann.posts("play"))
    assert ann.posts("play")[0]["cards"] == ["7H", "7H", "skip_turn"]


def test_on_a_shared_phone_each_players_challenge_keeps_its_place(api, phone):
    party = api.table(FOUR, "cheat").start()
    shared, spots = phone().host(party), []
    for name in ("Ann", "Bo"):
        shared.reaches(party.act(name, "play", cards=hand(party, name)[:1])["table"]["version"])
        expect(shared.button(f"{name}: Cheat!")).to_be_disabled()
        spots.append([shared.spot(shared.button(f"{it}: Cheat!")) for it in FOUR.split()])
    assert spots[0] == spots[1]


def test_a_peek_closes_once_its_players_turn_has_gone(api, phone):
    party = api.table(THREE, "president").start()
    shared = phone().host(party)
    touch(shared, "Play as Ann", "I am Ann")
    expect(held(shared).first).to_be_visible()
    party.act("Ann", "play", cards=hand(party, "Ann")[:1])
    expect(shared.dialog).to_have_count(0)


@pytest.mark.parametrize(("width", "height"), PHONES)
def test_a_peeks_move_is_in_view(api, phone, width, height):
    shared = phone().host(api.table(THREE, "cheat").start())
    shared.page.set_viewport_size({"width": width, "height": height})
    touch(shared, "Play as Ann", "I am Ann")
    for control in (shared.button("Send"), held(shared).first, held(shared).last):
        expect(control).to_be_in_viewport(ratio=0.99)
    picture(shared, f"peek-{width}")
