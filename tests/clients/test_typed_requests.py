"""Where generated models are apt to go wrong: with absence, 0, false, empty lists and unknown fields.

Each program in probes/ takes these steps through its client's own methods:

1. It locks the table, turns takebacks off and resets the clock, in three requests.
2. With seat 0 dealing and then seat 1, it starts a round, guesses for seat 0 and abandons the round.
3. It reads a webhook.
"""

import json

import pytest

from tests.clients.future import NEW_TEXT, later_version, with_additions
from tests.clients.programs import on_dotnet, on_the_jvm, output
from tests.support.servers import eventually

PROBES = {
    "java": on_the_jvm("java", "Probe"),
    "kotlin": on_the_jvm("kotlin", "ProbeKt"),
    "csharp": on_dotnet("Probe"),
}
SETTINGS = {"max_drinks": 3, "unit": "sips", "turn_seconds": 600, "takebacks": True, "keep_seats": True}

pytestmark = pytest.mark.sdks


@pytest.mark.parametrize("language", PROBES)
def test_a_client_sends_just_what_is_set_and_reads_past_what_it_does_not_know(api, beta, receiver, language):
    party = api.table("Ann Bo", settings=SETTINGS | {"test": False}, ace="high")
    before = party.view("Host")
    hooked = beta.table()
    hook = eventually(lambda: receiver.hooks(hooked.id))[0]

    with later_version(api.url) as proxy:
        arguments = proxy.url, party.id, party.tokens["Host"], json.dumps(with_additions(hook.body))
        refusal, first_event, heading, *told = output(*PROBES[language], *arguments).splitlines()

    def each(kind, field):
        return [event[kind][field] for event in party.log() if event["type"] == kind]

    after = party.view("Host")
    assert each("settings_changed", "changed") == [["locked"], ["takebacks"], ["turn_seconds"]]
    del before["settings"]["turn_seconds"]
    assert after["settings"] == before["settings"] | {"locked": True, "takebacks": False}
    assert after["rules"] == before["rules"]

    assert each("round_started", "dealer") == [0, 1]
    assert (refusal, first_event) == ("not_your_turn", NEW_TEXT)
    assert each("guessed", "seat") == [0]

    assert heading == f"table.changed {hooked.id}"
    assert told == [NEW_TEXT, *(event["text"] for event in hook.update["events"])]
