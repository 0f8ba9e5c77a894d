"""Games from other packages, which the page has only their layouts to draw from."""

import pytest
from playwright.sync_api import expect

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
from tests.browser.support.scenes import NAMES
from tests.support.api import by_its_own_spec
from tests.support.games.packages import with_games
from tests.support.manual import EXAMPLES
from tests.support.servers import ForkedServer

pytestmark = pytest.mark.browser

GAMES = {
    "blackjack": "blackjack:GAME",
    "low_card": "low_card:GAME",
    "runs": "tests.support.games.runs:RUNS",
    "answers": "tests.support.games.answers:ANSWERS",
    "high_card": "tests.support.games.high_card:HIGH_CARD",
}


@pytest.fixture(scope="module")
def others(tmp_path_factory):
    folder = tmp_path_factory.mktemp("games")
    games = with_games(folder, **GAMES)
    for package in (EXAMPLES / "blackjack" / "blackjack", EXAMPLES / "low-card" / "low_card"):
        (folder / "site" / package.name).symlink_to(package)
    with ForkedServer(folder, games) as server:
        yield server


@pytest.fixture
def api(others):
    return by_its_own_spec(others)


@pytest.fixture
def phone(phone, others):
    return lambda: phone(origin=others.url)


def started(party, *top):
    """These have packs of their own, so no more is stacked than a test names."""
    party.act("Host", "start", **({"stack": [list(top)]} if top else {}))
    return party


@pytest.mark.parametrize("count", [2, 7])
def test_blackjack_shows_bets_totals_a_split_and_the_card_in_the_hole(api, phone, count):
    others = ["5C", "9D", "2S", "3S", "4S", "5S"][: count - 1]
    seconds = ["2D", "3D", "4D", "5D", "6D", "7D"][: count - 1]
    party = api.table(" ".join(NAMES[:count]), "blackjack", packs=1)
    started(party, "8H", *others, "KD", "8S", *seconds, "9S", "3H", "2H")
    ann = phone().player(party, "Ann")
    moves(ann, touch, "Place your bet")
    for name in NAMES[1:count]:
        party.act(name, "bet", amount=10)
    ann.reaches(party.view()["version"])
    moves(ann, touch, "Split")

    house = ann.page.locator("[data-place=house]")
    assert (ann.cards("[data-place=house]"), house.locator(".back").count()) == (["KD"], 1)
    assert ann.cards(".own") == ["8H", "3H", "8S", "2H"]
    expect(ann.seat("Ann").locator(".badges > *")).to_have_text(["20", "11"])
    expect(ann.seat("Ann").locator(".note")).to_have_text("10")
    fits_every_phone(ann, f"blackjack-{count}")


def test_a_choice_of_one_card_is_a_tap_in_the_hand(api, phone):
    party = started(api.table("Cy Ann Bo", "low_card"))
    ann, card = phone().player(party, "Ann"), hand(party, "Ann")[1]
    fits_every_phone(ann, "low-card")
    tap(ann, hand(party, "Ann")[0])
    moves(ann, play, card)
    assert len(ann.posts("lay")) == 1
    assert ann.cards(".centre") == [card]
    expect(ann.page.locator("[data-place=middle] figcaption")).to_have_text("Ann")
    assert ann.cards(".own-hand") == hand(party, "Ann")


def test_a_games_own_faces_are_read_in_the_hand_and_chosen_from_the_table(api, phone):
    party = started(api.table("Ann Bo Cy", "answers"))
    first = awaited(party)
    screen = phone().player(party, first)
    texts = {it["card"]: it["text"] for it in party.view(first)["faces"]}
    expect(screen.page.locator(".own-hand .worded")).to_have_text([texts[it] for it in hand(party, first)])
    picture(screen, "answers")
    moves(screen, touch, held(screen).first, "Send")
    party.act(second := awaited(party), "play", cards=hand(party, second)[:1])

    judge = phone().player(party, awaited(party))
    assert playable(judge) == judge.cards(".far")
    picture(judge, "answers-judge")
    moves(judge, touch, held(judge).first, "Send")
    assert sum(seat["points"] for seat in party.view()["seats"]) == 1


def test_a_game_that_says_nothing_of_its_cards_has_those_of_its_view(api, phone):
    party = started(api.table("Ann Bo", "high_card"), "3H", "KS")
    bo = phone().player(party, "Bo")
    moves(bo, touch, "Draw a card")
    expect(bo.page.locator("[data-place=drawn]")).to_have_text("Drawn")
    assert bo.cards(".centre") == ["3H"]


def at_runs(api):
    party = started(api.table("Bo Ann", "runs"), "7H", "8H", "JOKER", "2C", "KC")
    party.act("Ann", "bet", amount="one chip")
    return party


def test_two_moves_share_the_cards_that_are_picked(api, phone):
    party = at_runs(api)
    ann = phone().player(party, "Ann")
    tap(ann, "7H")
    expect(ann.button("Throw away")).to_be_enabled()
    expect(ann.button("Lay a run")).to_be_disabled()
    tap(ann, "8H")
    picture(ann, "runs")
    moves(ann, touch, "Lay a run")
    assert ann.posts("play")[0]["cards"] == ["7H", "8H"]


def test_a_private_moves_form_closes_when_a_shared_phone_sleeps(api, phone):
    shared = phone().host(at_runs(api))
    touch(shared, "Play as Ann", "I am Ann", "Draw")
    expect(shared.dialog.get_by_role("spinbutton")).to_be_visible()
    shared.hide_tab(True)
    expect(shared.dialog).to_have_count(0)
