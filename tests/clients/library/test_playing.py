"""The installed library at real servers, over bad connections."""

import json
import subprocess
import time
from random import Random

import pytest

from croupier_engine import GAMES
from tests.clients.programs import NODE, output
from tests.support.api import Api, Party
from tests.support.faults.proxy import Proxy
from tests.support.servers import ForkedServer, eventually

pytestmark = pytest.mark.sdks

SHORT_RULES = {
    "good_bad_ugly": {"bus_length": 2},
    "kings_cup": {"race_seconds": 1},
    "cheat": {"challenge_seconds": 1},
}
A_SOCKETS_MESSAGE = b"\x81"
MOST_LOSSES = 40  # or the last move of all could lose every one of its tries


def harm(party, proxy, server, move, rng):
    """Loses the answers to moves, cuts every line and restarts the server once. Then lets the party end."""
    losses = 0
    while party.poll() is None and losses < MOST_LOSSES:
        if not proxy.lose_reply(move, cut=rng.random() < 0.7).wait(1):
            continue
        losses += 1
        if losses == 3:
            server.kill()
            server.start()
        elif losses % 5 == 0:
            proxy.cut()
        time.sleep(0.02 * losses)
    party.wait(120)
    return losses


@pytest.mark.parametrize("device", ["with_sockets", "without_sockets", "like_react_native"])
def test_every_game_is_played_through_cuts_lost_replies_and_a_restart(app, tmp_path, server, device):
    games, report = {game: SHORT_RULES.get(game, {}) for game in GAMES}, tmp_path / "report.json"
    move = b"/say " if device == "without_sockets" else A_SOCKETS_MESSAGE
    with (
        ForkedServer(tmp_path, redis_url=server.redis_url, rate_limits="off") as nearest,
        Proxy(nearest.port) as proxy,
        report.open("w") as printed,
    ):
        command = [*NODE, "party.mjs", f"http://127.0.0.1:{proxy.port}", device, json.dumps(games)]
        joins = []
        proxy.lose_reply(b"POST /v1/tables ", meanwhile=lambda: joins.append(proxy.lose_reply(b"/v1/join ")))
        party = subprocess.Popen(command, cwd=app, stdout=printed)
        try:
            eventually(lambda: joins and joins[0].is_set(), 60)
            losses = harm(party, proxy, nearest, move, Random(device))
        finally:
            party.kill()
    assert (party.returncode, losses > 5) == (0, True)

    tables = json.loads(report.read_text())
    assert [it["game"] for it in tables] == list(GAMES)
    for table in tables:
        watched = Party(Api(server.url), table["created"])
        last = watched.view()
        assert (last["status"], last["round"], len(last["seats"])) == ("finished", 1, 4)
        assert table["heard"] == [watched.log()] * 4
        # A move that was made twice, or whose retry was not recognised, would have been refused.
        assert table["refused"] == []


def test_it_keeps_each_of_its_promises(app, tmp_path):
    with ForkedServer(tmp_path, rate_limits="off", max_token_streams=2) as server:
        said = output(*NODE, "--test-reporter=tap", "promises.mjs", cwd=app, CROUPIER=server.url)
    assert "# fail 0" in said
