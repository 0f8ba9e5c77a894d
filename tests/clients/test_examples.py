"""The examples, as `./run sdks` has just built them, play against a real server."""

import pytest

from tests.clients.future import NEW_TEXT, later_version
from tests.clients.programs import output
from tests.support.api import ok
from tests.support.story import DEALER, DRINKING, STUD

COMMANDS = {
    "python": [".tools/generators/bin/python", "openapi/examples/python/play.py"],
    "typescript": ["node", "openapi/generated/typescript/play.mjs"],
    "go": ["openapi/generated/play-go"],
    "shell": ["openapi/examples/shell/play.sh"],
}

pytestmark = [pytest.mark.sdks, pytest.mark.parametrize("language", COMMANDS)]


def play(language, url):
    return output(*COMMANDS[language], url, PYTHONPATH="openapi/generated/python").splitlines()


def check_the_evening(api, lines):
    """What was printed is what the server says happened, and that is all that the example promises."""
    opening, refusal, cap, *story = lines
    path = f"/v1/tables/{opening.removeprefix('Table ')}/events"
    events, page = [], {"next_after": 0, "has_more": True}
    while page["has_more"]:
        page = ok(api.get(path, params={"after": page["next_after"]}))
        events += page["events"]

    def each(kind, field):
        return [event[kind][field] for event in events if event["type"] == kind]

    assert refusal.startswith("Refused: Fuck the Dealer takes 2 to 12 players")
    assert cap == "At most 3 sips at a time."
    assert each("settings_changed", "changed") == [["max_drinks"]]
    assert each("round_started", "game") == [DEALER, DRINKING, STUD]
    assert each("round_ended", "round") == [1, 2, 3]
    assert not {"abandoned", "not_enough_players"} & {*each("round_ended", "reason")}
    ledger = [f"{it['name']}: {it['drinks']} sips, {it['chips']} chips" for it in page["table"]["seats"]]
    assert story == [event["text"] for event in events] + ledger


def test_an_example_plays_every_game(api, language):
    check_the_evening(api, play(language, api.url))


def test_an_example_plays_on_among_an_unknown_game_event_type_action_and_field(api, language):
    with later_version(api.url) as proxy:
        lines = play(language, proxy.url)
    assert proxy.has_named_the_game
    assert NEW_TEXT in lines
    check_the_evening(api, [line for line in lines if line != NEW_TEXT])
