import json
from collections import Counter
from random import Random

import pytest
import redis

from croupier_engine.events import event_type
from croupier_engine.games import GAMES
from croupier_engine.language.words import face
from tests.service.store.stored_format import FIXTURES, restore
from tests.support.api import Api, Party
from tests.support.engine.story import Story, enough_for
from tests.support.engine.stud import stud
from tests.support.engine.talk import moments

KEY = {"drank", "pot_won", "hand_shown", "round_ended", "points_scored", "match_ended"}


@pytest.mark.parametrize("game", GAMES)
def test_who_drinks_or_wins_is_key_and_a_shuffle_or_a_face_down_card_is_minor(game):
    *_, story = moments(Story(enough_for(game), game), Random(game))
    kinds = Counter()
    for event in story.log:
        kind = event_type(type(event.detail))
        if kind in KEY:
            kinds["key"] += 1
            assert event.level == "key", event.text
        elif kind == "shuffled" or (kind == "cards_moved" and not event.detail.cards):
            kinds["minor"] += 1
            assert event.level == ("normal" if event.text.endswith("takes the pile.") else "minor"), (
                event.text
            )
    assert kinds["key"] > (story.ending != "abandoned")
    assert kinds["minor"]


def test_the_key_events_alone_say_why_someone_drinks(api):
    party = api.table("Ann Bo").start("9H")
    for guess in (2, 5):
        party.act("Bo", "guess", guess=guess)
    key = [event["text"] for event in party.log() if event["level"] == "key"]
    assert key == ["Bo guesses five: stumped.", "The card is 9♥.", "Bo drinks 4."]


@pytest.mark.parametrize(
    "rules", [{}, {"betting_rounds": 6}, {"betting_rounds": 8}, {"table_cards": False}], ids=str
)
def test_a_stud_deal_is_at_most_one_line_for_each_player_and_shows_every_up_card(rules):
    table, deals = stud("Ann Bo Cy Di", **rules), 0
    while table.table.playing:
        dealt = [it for it in table.events if getattr(it.detail, "from_place", None) == "deck"]
        posted = [
            it
            for it in table.events
            if it.level != "minor" and event_type(type(it.detail)) != "round_started"
        ]
        if dealt:
            deals += 1
            assert max(Counter(it.text.split()[0] for it in posted).values(), default=0) <= 1
            assert len(posted) <= 4
            assert all(
                face(card) in " ".join(it.text for it in posted) for it in dealt for card in it.detail.cards
            )
        table.play(f"Host {table.view('Host')['actions'][0]['action']}s")
    assert deals == 5


@pytest.mark.parametrize("rules", [{"ante": 1}, {"big_blind_ante": 2}], ids=str)
def test_the_antes_of_holdem_are_part_of_the_story(rules):
    table = Story("Ann Bo Cy", "texas_holdem", **rules).start()
    assert {it.level for it in table.log if " antes " in it.text} == {"normal"}


def test_events_that_were_stored_with_no_level_get_one_as_they_are_read(strict_server):
    stored = json.loads((FIXTURES / "1.json").read_text())
    restore(redis.Redis.from_url(strict_server.redis_url), stored["redis"])
    log = [
        it
        for table in stored["tables"].values()
        for it in Party(Api(strict_server.url), table["created"]).log()
    ]
    assert not any("level" in event for table in stored["tables"].values() for event in table["log"])
    wanted = {
        "key": ("stumped.", "The card is", " takes ", ": wrong.", ": right.", "The Good is", "are wild."),
        "normal": ("sits down", "it is higher.", " bets ", " calls ", "The deck passes"),
        "minor": ("are shuffled.", "face down.", "looks at a card", " antes ", "laid out as the row"),
    }
    for level, parts in wanted.items():
        for part in parts:
            assert {event["level"] for event in log if part in event["text"]} == {level}, part
