"""docs/examples/phone.mjs, in the games whose moves are private."""

import subprocess

import pytest

from tests.support.manual import EXAMPLES
from tests.support.servers import eventually

pytestmark = pytest.mark.sdks


@pytest.mark.parametrize("game", ["president", "cheat", "hearts"])
def test_four_phones_play_a_round_and_challenge_nobody(api, game):
    party = api.table("", game, **({"challenge_seconds": 1} if game == "cheat" else {}))
    command = ["node", EXAMPLES / "phone.mjs", api.url, party.code]
    phones = [subprocess.Popen([*command, it], stdout=subprocess.DEVNULL) for it in ("Ann", "Bo", "Cy", "Di")]
    try:
        eventually(lambda: len(party.view()["seats"]) == len(phones), 60)
        party.start()
        eventually(lambda: party.view()["status"] == "finished", 60)
    finally:
        for phone in phones:
            phone.kill()
            phone.wait()
    assert party.count("claim_challenged") == 0
