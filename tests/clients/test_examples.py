"""The examples, as `./run sdks` has just built them, play against a real server."""

import pytest

from croupier_engine.games import GAMES
from tests.clients.future import NEW_GAME, NEW_MOVE, NEW_TEXT, later_version
from tests.clients.programs import on_dotnet, on_the_jvm, output
from tests.support.api import ok

COMMANDS = {
    "python": [".tools/generators/bin/python", "openapi/examples/python/play.py"],
    "typescript": ["node", "openapi/generated/typescript/play.mjs"],
    "go": ["openapi/generated/play-go"],
    "java": on_the_jvm("java", "Play"),
    "kotlin": on_the_jvm("kotlin", "PlayKt"),
    "csharp": on_dotnet("Play"),
    "shell": ["openapi/examples/shell/play.sh"],
}

pytestmark = [pytest.mark.sdks, pytest.mark.timeout(600), pytest.mark.parametrize("language", COMMANDS)]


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
    assert each("round_started", "game") == list(GAMES)
    assert each("round_ended", "round") == list(range(1, len(GAMES) + 1))
    assert not {"abandoned", "not_enough_players"} & {*each("round_ended", "reason")}
    table = page["table"]
    ledger = [f"{it['name']}: {it[score]} {score}" for it in table["seats"] for score in table["scores"]]
    assert story == [event["text"] for event in events] + ledger


def test_an_example_plays_every_game(api, language):
    check_the_evening(api, play(language, api.url))


def test_an_example_plays_a_new_game_among_unknown_event_types_inputs_and_fields(api, language):
    with later_version(api.url) as proxy:
        lines = play(language, proxy.url)
    assert proxy.named == {NEW_GAME, NEW_MOVE}
    assert NEW_TEXT in lines
    check_the_evening(api, [line for line in lines if line != NEW_TEXT])
